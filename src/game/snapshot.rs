//! Takes a world out of its level, and puts it into the same level or an edited one.
//!
//! Saves, reloading and the editor all keep a game in this one way. In an unchanged level the world
//! comes back exactly. In an edited one, what was killed, taken or opened stays so, new entities
//! start fresh, removed ones go, and a body that is now in a wall moves to the nearest free place.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::ai::{Activity, Enemy, find_enemy};
use super::combat::shots::{Projectile, Shooter};
use super::mechanisms::{ObjectStates, Signals, remove};
use super::physics::Walker;
use super::player::Player;
use super::player::pickups::{self, Pickup};
use super::setup::Setup;
use super::world::World;
use crate::assets::ModelId;
use crate::bsp::Cylinder;
use crate::level::{EntityId, Identity, Level, has_room, nearest_free_place};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// What the ids in `world` stand for.
    pub entities: Vec<Identity>,
    pub pickup_kinds: Vec<String>,
    pub projectile_models: BTreeMap<ModelId, String>,
    /// Of the level, if it is known.
    pub collision_hash: Option<u64>,
    /// It leaves out the enemies that are still as they began, so those follow any edit.
    pub world: World,
}

impl Snapshot {
    pub fn capture(world: &World, level: &Level) -> Self {
        let mut world = world.clone();
        let difficulty = world.difficulty;
        world
            .enemies
            .retain(|enemy| Enemy::spawn(enemy.id, level, difficulty).as_ref() != Some(enemy));
        let catalog = &level.catalog;
        let models = catalog
            .projectiles()
            .map(|(_, kind, model)| (model, kind.model.clone()));
        Self {
            entities: level.entities.identities(),
            pickup_kinds: catalog
                .pickups
                .iter()
                .map(|kind| kind.name.clone())
                .collect(),
            projectile_models: models.collect(),
            collision_hash: Some(level.collision_hash()),
            world,
        }
    }

    /// Whatever a damaged snapshot refers to that the level does not have is left out.
    pub fn restore(&self, level: &Level) -> World {
        /// Leaves room for any amount of play.
        const MOST_TICKS: u64 = u64::MAX / 2;
        let saved = &self.world;
        let restorer = Restorer {
            snapshot: self,
            level,
            matches: level.entities.recognise(&self.entities),
        };
        let fresh = World::new(
            level,
            &Setup {
                difficulty: saved.difficulty,
                ..Setup::default()
            },
        );
        let objects = restorer.objects(fresh.objects);
        let mut world = World {
            ticks: saved.ticks.min(MOST_TICKS),
            ticks_played: saved.ticks_played.min(MOST_TICKS),
            state: saved.state.clone(),
            player: restorer.player(),
            enemies: restorer.enemies(fresh.enemies),
            pickups: restorer.pickups(pickups::as_placed(level, &objects)),
            objects,
            volumes: restorer.renumbered(&saved.volumes).collect(),
            signals: restorer.signals(),
            projectiles: restorer.projectiles(),
            areas: saved.areas.clone(),
            rng: saved.rng.clone(),
            ..fresh
        };
        for id in restorer.ids(&saved.objects.removed) {
            remove(&mut world, level, id);
        }
        if self.collision_hash == Some(level.collision_hash()) {
            world.nav = saved.nav.clone();
        } else {
            move_out_of_walls(&mut world, level);
        }
        world
    }
}

struct Restorer<'a> {
    snapshot: &'a Snapshot,
    level: &'a Level,
    /// For each of the snapshot's entities, the level's.
    matches: Vec<Option<EntityId>>,
}

impl Restorer<'_> {
    fn id(&self, saved: EntityId) -> Option<EntityId> {
        *self.matches.get(saved.index())?
    }

    /// The same, but `None` too for an entity whose entry now has another `at`.
    fn unmoved(&self, saved: EntityId) -> Option<EntityId> {
        let was_at = self.snapshot.entities.get(saved.index())?.at;
        self.id(saved)
            .filter(|&id| self.level.entities[id].identity.at == was_at)
    }

    fn ids(&self, saved: &BTreeSet<EntityId>) -> BTreeSet<EntityId> {
        saved.iter().filter_map(|&id| self.id(id)).collect()
    }

    fn renumbered<T: Copy>(
        &self,
        states: &BTreeMap<EntityId, T>,
    ) -> impl Iterator<Item = (EntityId, T)> {
        states
            .iter()
            .filter_map(|(&id, &state)| Some((self.id(id)?, state)))
    }

    fn walker(&self, mut walker: Walker) -> Walker {
        if let Some(ground) = &mut walker.ground {
            ground.object = ground.object.and_then(|id| self.id(id));
        }
        walker
    }

    fn player(&self) -> Player {
        let mut player = self.snapshot.world.player.clone();
        player.walker = self.walker(player.walker);
        player.movement = self.level.movement;
        player.inventory.drop_unknown_weapons(&self.level.catalog);
        player
    }

    fn enemies(&self, mut enemies: Vec<Enemy>) -> Vec<Enemy> {
        for saved in &self.snapshot.world.enemies {
            let Some(fresh) = self
                .id(saved.id)
                .and_then(|id| find_enemy(&mut enemies, id))
            else {
                continue;
            };
            let is_unedited = self.unmoved(saved.id).is_some() && saved.activity == fresh.activity;
            if saved.is_awake() || saved.activity == Activity::Dead || is_unedited {
                let (id, kind) = (fresh.id, fresh.kind);
                *fresh = saved.clone();
                (fresh.id, fresh.kind, fresh.walker) = (id, kind, self.walker(saved.walker));
                fresh.renumber_grudge(|id| self.id(id));
            }
        }
        enemies
    }

    fn objects(&self, mut objects: ObjectStates) -> ObjectStates {
        let saved = &self.snapshot.world.objects;
        for (id, mut state) in self.renumbered(&saved.movers) {
            if let Some(mover) = self.level.entities[id].as_mover() {
                state.progress = state.progress.clamp(0.0, mover.last_progress());
                objects.movers.insert(id, state);
            }
        }
        objects.damage.extend(self.renumbered(&saved.damage));
        objects.cooldowns.extend(self.renumbered(&saved.cooldowns));
        objects.broken = self.ids(&saved.broken);
        objects.pressed = self.ids(&saved.pressed);
        objects.switched_lights = self.ids(&saved.switched_lights);
        objects.switched_sounds = self.ids(&saved.switched_sounds);
        objects.revealed = self.ids(&saved.revealed);
        objects.hidden = &objects.hidden - &self.ids(&(&saved.revealed - &saved.hidden));
        objects
    }

    fn signals(&self) -> Signals {
        let saved = &self.snapshot.world.signals;
        let pending = saved
            .pending
            .iter()
            .filter_map(|&(id, ticks)| Some((self.id(id)?, ticks)));
        Signals {
            counts: self.renumbered(&saved.counts).collect(),
            pending: pending.collect(),
            music: saved.music.and_then(|id| self.id(id)),
            requested: saved
                .requested
                .iter()
                .filter_map(|&id| self.id(id))
                .collect(),
        }
    }

    fn pickups(&self, mut pickups: Vec<Pickup>) -> Vec<Pickup> {
        let saved = &self.snapshot.world.pickups;
        let mut taken: BTreeSet<EntityId> = self.matches.iter().flatten().copied().collect();
        for id in saved.iter().filter_map(|pickup| self.id(pickup.entity?)) {
            taken.remove(&id);
        }
        let taken = &taken - &self.ids(&self.snapshot.world.objects.hidden);
        pickups.retain(|pickup| pickup.entity.is_none_or(|id| !taken.contains(&id)));
        let place = |pickup: &Pickup| Some((self.unmoved(pickup.entity?)?, pickup.at));
        let moved: BTreeMap<_, _> = saved.iter().filter_map(place).collect();
        for pickup in pickups
            .iter_mut()
            .filter(|pickup| pickup.is_loose(self.level))
        {
            let saved_at = pickup.entity.and_then(|id| moved.get(&id));
            pickup.at = saved_at.copied().unwrap_or(pickup.at);
        }
        pickups.extend(saved.iter().filter_map(|pickup| self.dropped(pickup)));
        pickups
    }

    /// `None` for a pickup that was placed, or whose kind is gone.
    fn dropped(&self, saved: &Pickup) -> Option<Pickup> {
        let name = self
            .snapshot
            .pickup_kinds
            .get(saved.kind)
            .filter(|_| saved.entity.is_none())?;
        let mut kinds = self.level.catalog.pickups.iter();
        let kind = kinds.position(|kind| kind.name == *name)?;
        Some(Pickup { kind, ..*saved })
    }

    fn projectiles(&self) -> Vec<Projectile> {
        let restored = |saved: &Projectile| {
            let name = self.snapshot.projectile_models.get(&saved.model)?;
            let mut projectile = saved.clone();
            if let Shooter::Enemy(id) = saved.shooter {
                projectile.shooter = self.id(id).map_or(Shooter::Unknown, Shooter::Enemy);
            }
            (.., projectile.model) = self
                .level
                .catalog
                .projectiles()
                .find(|(_, kind, _)| kind.model == *name)?;
            Some(projectile)
        };
        self.snapshot
            .world
            .projectiles
            .iter()
            .filter_map(restored)
            .collect()
    }
}

/// A body with no free place near goes back to where it began.
fn move_out_of_walls(world: &mut World, level: &Level) {
    let collision = world.objects.collision(level);
    let free = |walker: &mut Walker, body: Cylinder, home| {
        if !has_room(&collision, walker.feet, body) {
            let feet = nearest_free_place(&collision, walker.feet).unwrap_or(home);
            *walker = Walker::at(feet);
        }
    };
    if !world.player.flying {
        let body = world.player.body();
        free(&mut world.player.walker, body, level.start.feet);
    }
    for enemy in world.enemies.iter_mut().filter(|enemy| enemy.is_awake()) {
        let body = enemy.body(level);
        free(&mut enemy.walker, body, level.entities[enemy.id].pose.at);
    }
}
