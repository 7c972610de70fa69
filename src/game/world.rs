//! Everything that changes in play, as plain data, and the order of one tick.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::TICK;
use super::ai::{self, Activity, Enemy, Navigation};
use super::combat::damage;
use super::combat::shots::{self, Projectile, Shot};
use super::command::Command;
use super::event::GameEvent;
use super::mechanisms::movers::{self, FixtureState, with_collision};
use super::mechanisms::triggers::{self, VolumeState};
use super::player::pickups::{self, Pickup};
use super::player::{Inventory, Player};
use super::setup::Setup;
use crate::format::Difficulty;
use crate::level::{Level, VolumeKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// Ticks since the level began.
    pub ticks: u64,
    pub state: State,
    /// Those of them that passed before the player died or won.
    ticks_played: u64,
    pub difficulty: Difficulty,
    pub player: Player,
    /// One for each of the level's enemies, fixtures and volumes, in the same order.
    pub enemies: Vec<Enemy>,
    pub fixtures: Vec<FixtureState>,
    pub volumes: Vec<VolumeState>,
    pub pickups: Vec<Pickup>,
    pub projectiles: Vec<Projectile>,
    #[serde(default)]
    #[serde(rename = "routes")]
    pub nav: Navigation,
    /// The only source of chance.
    #[serde(rename = "dice")]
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
        Self {
            ticks: 0,
            state: State::Playing,
            ticks_played: 0,
            difficulty: setup.difficulty,
            player: Player::new(level, setup.inventory.clone()),
            enemies: level
                .enemies
                .iter()
                .map(|spawn| Enemy::new(spawn, level, setup.difficulty))
                .collect(),
            fixtures: vec![FixtureState::default(); level.fixtures.len()],
            volumes: vec![VolumeState::default(); level.volumes.len()],
            pickups: pickups::as_placed(level),
            projectiles: Vec::new(),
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

        let mut shots = Vec::from_iter(self.tick_player(level, command));
        ai::tick_all(self, level, &mut shots);
        let mut damages = Vec::new();
        shots::fire(self, level, &shots, &mut damages);
        shots::fly(self, level, &mut damages);
        if self.state == State::Playing {
            pickups::collect(self, level);
            triggers::tick(self, level, command, &mut damages);
        }
        damage::deal(self, level, damages);
        movers::tick(self, level, command);
    }

    fn tick_player<'a>(&mut self, level: &'a Level, command: &Command) -> Option<Shot<'a>> {
        with_collision(level, &self.fixtures, |collision| {
            self.player
                .tick(collision, command, &self.enemies, &mut self.events)
        });
        self.player.use_weapons(level, command, &mut self.events)
    }

    /// Sets every enemy that is present hunting.
    pub fn wake_enemies(&mut self, level: &Level) {
        for enemy in &mut self.enemies {
            enemy.wake(level, &mut self.events);
        }
    }

    pub fn stats(&self, level: &Level) -> LevelStats {
        let secrets = level
            .volumes
            .iter()
            .zip(&self.volumes)
            .filter(|(volume, _)| matches!(volume.kind, VolumeKind::Secret));
        LevelStats {
            seconds: self.ticks_played as f64 * TICK,
            kills: self
                .enemies
                .iter()
                .filter(|enemy| enemy.activity == Activity::Dead)
                .count(),
            enemies: level
                .enemies
                .iter()
                .filter(|spawn| spawn.difficulty <= self.difficulty)
                .count(),
            secrets_found: secrets
                .clone()
                .filter(|(_, state)| state.was_entered)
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

    /// Whether a world that was read from a file can be played in `level`.
    pub fn fits(&self, level: &Level) -> bool {
        let catalog = &level.catalog;
        let kinds = self.enemies.iter().map(|enemy| enemy.kind);
        let is_known = |pickup: &Pickup| {
            pickup.kind < catalog.pickups.len()
                && pickup
                    .supply
                    .is_none_or(|index| index < level.supplies.len())
        };
        kinds.eq(level.enemies.iter().map(|spawn| spawn.kind))
            && self.fixtures.len() == level.fixtures.len()
            && self.volumes.len() == level.volumes.len()
            && self.pickups.iter().all(is_known)
            && self
                .projectiles
                .iter()
                .all(|projectile| (projectile.model.0 as usize) < catalog.models.len())
            && self.ticks.max(self.ticks_played) < u64::MAX / 2
    }
}
