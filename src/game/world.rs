//! Everything that changes in play, as plain data, and the order of one tick.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::TICK;
use super::ai::{self, Activity, Enemy, Navigation};
use super::combat::shots::{self, Projectile, Shot};
use super::combat::{Areas, areas, damage};
use super::command::Command;
use super::event::GameEvent;

use super::mechanisms::{
    ObjectStates, Signals, VolumeState, tick_movers, tick_signals, tick_switches, tick_transport,
    tick_volumes,
};
use super::player::pickups::{self, Pickup};
use super::player::{Inventory, Player};
use super::setup::Setup;
use crate::format::Difficulty;
use crate::format::placements::EntityType;
use crate::level::{Entity, EntityId, Level};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// Ticks since the level began.
    pub ticks: u64,
    pub state: State,
    /// Those of them that passed before the player died or won.
    pub ticks_played: u64,
    pub difficulty: Difficulty,
    pub player: Player,
    /// In the order of their ids.
    pub enemies: Vec<Enemy>,
    pub objects: ObjectStates,
    pub volumes: BTreeMap<EntityId, VolumeState>,
    #[serde(default)]
    pub signals: Signals,
    pub pickups: Vec<Pickup>,
    pub projectiles: Vec<Projectile>,
    #[serde(default)]
    pub areas: Areas,
    pub nav: Navigation,
    /// The only source of chance.
    pub rng: Pcg32,
    /// Those of the latest tick.
    #[serde(skip)]
    pub events: Vec<GameEvent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum State {
    Playing,
    Dead,
    Won { next: Option<String> },
}

/// How a level went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelStats {
    pub seconds: f64,
    pub kills: usize,
    pub enemies: usize,
    pub secrets_found: usize,
    pub secrets: usize,
}

impl World {
    pub fn new(level: &Level, setup: &Setup) -> Self {
        let objects = ObjectStates::new(level, setup.difficulty);
        Self {
            ticks: 0,
            state: State::Playing,
            ticks_played: 0,
            difficulty: setup.difficulty,
            player: Player::new(level, setup.inventory.clone()),
            enemies: level
                .entities
                .iter()
                .filter_map(|(id, _)| Enemy::spawn(id, level, setup.difficulty))
                .collect(),
            pickups: pickups::as_placed(level, &objects),
            objects,
            volumes: BTreeMap::new(),
            signals: Signals::default(),
            projectiles: Vec::new(),
            areas: Areas::default(),
            nav: Navigation::default(),
            rng: Pcg32::seed_from_u64(setup.seed),
            events: Vec::new(),
        }
    }

    /// After a death the machines carry on. After a win everything stands still.
    pub fn tick(&mut self, level: &Level, command: &Command) {
        self.events.clear();
        self.ticks += 1;
        self.ticks_played += u64::from(self.state == State::Playing);
        if let State::Won { .. } = self.state {
            return;
        }
        let command = if self.state == State::Playing {
            command
        } else {
            &Command::default()
        };

        let bodies_before = Vec::from_iter(self.bodies(level));
        let mut shots = Vec::from_iter(self.tick_player(level, command));
        let mut damages = Vec::new();
        ai::tick_all(self, level, &mut shots, &mut damages);
        shots::tick(self, level, &shots, &mut damages);
        areas::tick(self, level, &mut damages);
        if self.state == State::Playing {
            pickups::collect(self, level);
            tick_switches(self, level, command);
            tick_volumes(self, level, &mut damages);
        }
        damage::deal(self, level, &mut damages);
        tick_signals(self, level);
        tick_movers(self, level, command, &mut damages);
        damage::deal(self, level, &mut damages);
        tick_transport(self, level, &bodies_before);
        pickups::settle(self, level);
    }

    fn tick_player<'a>(&mut self, level: &'a Level, command: &Command) -> Option<Shot<'a>> {
        let collision = self.objects.collision(level);
        self.player
            .tick(&collision, command, &self.enemies, &mut self.events);
        self.player.use_weapons(level, command, &mut self.events)
    }

    pub fn enemy(&self, id: EntityId) -> Option<&Enemy> {
        let place = self.enemies.binary_search_by_key(&id, |enemy| enemy.id);
        self.enemies.get(place.ok()?)
    }

    /// Sets every enemy that is present hunting.
    pub fn wake_enemies(&mut self, level: &Level) {
        for enemy in &mut self.enemies {
            enemy.wake(level, &mut self.events);
        }
    }

    pub fn stats(&self, level: &Level) -> LevelStats {
        let is_included = |(_, entity): &(_, &Entity)| entity.difficulties.has(self.difficulty);
        let secrets = level.entities.of(EntityType::Secret).filter(is_included);
        let placed = self
            .enemies
            .iter()
            .filter(|enemy| enemy.summoner(level).is_none());
        let is_dead = |enemy: &&Enemy| enemy.activity == Activity::Dead;
        LevelStats {
            seconds: self.ticks_played as f64 * TICK,
            kills: placed.filter(is_dead).count(),
            enemies: level.entities.placed_enemies().filter(is_included).count(),
            secrets_found: secrets
                .clone()
                .filter(|(id, _)| self.volumes.contains_key(id))
                .count(),
            secrets: secrets.count(),
        }
    }

    /// What the player takes to the next level: no keys, and enough health to make a start.
    pub fn carried_on(&self) -> Inventory {
        const LEAST_HEALTH: i32 = 50;
        let inventory = self.player.inventory.clone();
        Inventory {
            health: inventory.health.max(LEAST_HEALTH),
            keys: Default::default(),
            ..inventory
        }
    }

    /// A copy to interpolate from. It leaves out the routes, which are large and never drawn.
    pub fn visible_copy(&mut self) -> Self {
        let nav = std::mem::take(&mut self.nav);
        let copy = self.clone();
        self.nav = nav;
        copy
    }
}
