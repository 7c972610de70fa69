//! Migrates a save of version 1, which lists the states of entities in order, with no identities.
//!
//! The order is that of the level as it was when the game was saved. For the built-in levels
//! `built_in.json` records that, so they may be edited freely. For any other level it has to be
//! inferred from the level as it is now, which is exact if no entry was added or removed.

mod alignment;

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3Swizzles};
use rand_pcg::Pcg32;
use serde::Deserialize;

use self::alignment::{align_enemies, align_objects, align_volumes, remaining_pickups};
use super::{SaveBody, polygon_key};
use crate::assets::{Kind, KindId, ModelId};
use crate::format::Difficulty;
use crate::format::kinds::{Attack, ProjectileKind};
use crate::game::{
    Activity, Enemy, MoverState, Navigation, ObjectStates, Pickup, Player, Projectile, Setup,
    Signals, Snapshot, State, VolumeState, Walker, World,
};
use crate::level::{EntityId, Identity, Level};

#[derive(Deserialize)]
pub struct SaveV1 {
    /// Of the files that the level was made from.
    level_hash: u64,
    /// Indices of the level's polygons.
    seen: BTreeSet<u32>,
    world: WorldV1,
}

#[derive(Deserialize)]
pub struct WorldV1 {
    ticks: u64,
    state: State,
    ticks_played: u64,
    difficulty: Difficulty,
    player: Player,
    enemies: Vec<Enemy>,
    /// Props, doors, lifts and then switches.
    fixtures: Vec<FixtureV1>,
    /// Triggers, hazards, secrets and then exits.
    volumes: Vec<VolumeV1>,
    /// Those that have not been taken.
    pickups: Vec<PickupV1>,
    projectiles: Vec<Projectile>,
    dice: Pcg32,
}

#[derive(Deserialize)]
pub struct FixtureV1 {
    #[serde(flatten)]
    mover: MoverState,
    damage: i32,
    is_broken: bool,
    is_on: bool,
}

#[derive(Deserialize)]
pub struct VolumeV1 {
    was_entered: bool,
    #[serde(flatten)]
    state: VolumeState,
}

#[derive(Deserialize)]
pub struct PickupV1 {
    at: DVec3,
    /// Its place among the level's pickups, unless something dropped it.
    supply: Option<usize>,
}

/// A level as a save of version 1 counted it.
#[derive(Deserialize)]
struct LevelV1 {
    level_hash: u64,
    entities: Vec<Identity>,
    polygon_keys: Vec<u32>,
}

impl SaveV1 {
    pub fn ticks(&self) -> u64 {
        self.world.ticks
    }

    pub fn migrate(&self, level: &Level) -> SaveBody {
        let built_in: Vec<LevelV1> =
            serde_json::from_str(include_str!("built_in.json")).expect("a test reads this file");
        let recorded = built_in
            .into_iter()
            .find(|then| then.level_hash == self.level_hash);
        let then = recorded.unwrap_or_else(|| LevelV1 {
            level_hash: self.level_hash,
            entities: level.entities.identities(),
            polygon_keys: level.tree().polygons.iter().map(polygon_key).collect(),
        });
        let seen = self
            .seen
            .iter()
            .filter_map(|&index| then.polygon_keys.get(index as usize));
        let mut snapshot = Snapshot::capture(&World::new(level, &Setup::default()), level);
        snapshot.world = self.world.migrate(&then.entities, level);
        (snapshot.entities, snapshot.collision_hash) = (then.entities, None);
        SaveBody {
            seen: seen.copied().collect(),
            snapshot,
        }
    }
}

impl WorldV1 {
    /// The ids of the result are places in `entities`. Routes are left to be found again.
    fn migrate(&self, entities: &[Identity], level: &Level) -> World {
        let object_ids = align_objects(&self.fixtures, entities);
        let with_object_id = |mut walker: Walker| {
            if let Some(ground) = &mut walker.ground {
                ground.object = ground.object.and_then(|id| *object_ids.get(id.index())?);
            }
            walker
        };
        let mut enemies = Vec::new();
        for (enemy, id) in self
            .enemies
            .iter()
            .zip(align_enemies(&self.enemies, entities))
        {
            if let Some(id) =
                id.filter(|_| !matches!(enemy.activity, Activity::Idle | Activity::Absent))
            {
                let mut enemy = enemy.clone();
                (enemy.id, enemy.walker) = (id, with_object_id(enemy.walker));
                enemies.push(enemy);
            }
        }
        let mut player = self.player.clone();
        player.walker = with_object_id(player.walker);
        let objects = self.objects(&object_ids);
        World {
            ticks: self.ticks,
            state: self.state.clone(),
            ticks_played: self.ticks_played,
            difficulty: self.difficulty,
            player,
            pickups: self.pickups(entities, &enemies, &objects, level),
            enemies,
            objects,
            volumes: self.volumes(entities),
            projectiles: self.projectiles(level),
            areas: Default::default(),
            signals: Signals::default(),
            nav: Navigation::default(),
            rng: self.dice.clone(),
            events: Vec::new(),
        }
    }

    fn objects(&self, ids: &[Option<EntityId>]) -> ObjectStates {
        let mut objects = ObjectStates::default();
        for (fixture, &id) in self.fixtures.iter().zip(ids) {
            let Some(id) = id else { continue };
            objects.movers.insert(id, fixture.mover);
            objects
                .damage
                .extend((fixture.damage > 0).then_some((id, fixture.damage)));
            objects.broken.extend(fixture.is_broken.then_some(id));
            objects.pressed.extend(fixture.is_on.then_some(id));
        }
        objects
    }

    fn volumes(&self, entities: &[Identity]) -> BTreeMap<EntityId, VolumeState> {
        let aligned = self
            .volumes
            .iter()
            .zip(align_volumes(self.volumes.len(), entities));
        let entered = aligned.filter(|(volume, _)| volume.was_entered);
        entered
            .filter_map(|(volume, id)| Some((id?, volume.state)))
            .collect()
    }

    /// Version 1 numbered kinds by the order of loading, so a dropped pickup is known by the dead
    /// enemy or the broken prop that it lies under.
    fn pickups(
        &self,
        entities: &[Identity],
        enemies: &[Enemy],
        objects: &ObjectStates,
        level: &Level,
    ) -> Vec<Pickup> {
        let catalog = &level.catalog;
        let dead = enemies
            .iter()
            .filter(|enemy| enemy.activity == Activity::Dead);
        let dead = dead.map(|enemy| {
            (
                enemy.walker.feet,
                drops_of(&catalog.enemies, &entities[enemy.id.index()]),
            )
        });
        let broken = objects.broken.iter().map(|id| &entities[id.index()]);
        let broken = broken.map(|prop| (prop.at, drops_of(&catalog.props, prop)));
        let drops: BTreeMap<_, _> = dead
            .chain(broken)
            .filter_map(|(at, kind)| Some((column_key(at), kind?)))
            .collect();
        let remaining = remaining_pickups(&self.pickups, entities, &self.player.inventory, catalog);
        // Restoring takes a placed pickup's kind and position from the level.
        let placed = remaining.into_iter().map(|id| Pickup {
            kind: 0,
            at: DVec3::ZERO,
            entity: Some(id),
        });
        let dropped = self.pickups.iter().filter(|pickup| pickup.supply.is_none());
        let dropped = dropped.filter_map(|&PickupV1 { at, .. }| {
            let kind = *drops.get(&column_key(at))?;
            Some(Pickup {
                kind,
                at,
                entity: None,
            })
        });
        placed.chain(dropped).collect()
    }

    /// Models were numbered by the order of loading too, so a projectile is known by its speed
    /// and its damage.
    fn projectiles(&self, level: &Level) -> Vec<Projectile> {
        let migrated = |saved: &Projectile| {
            let difference = |(attack, kind, _): &(&Attack, &ProjectileKind, ModelId)| {
                let in_damage = attack.damage.abs_diff(saved.damage);
                (kind.speed.0 - saved.velocity.length()).abs() + f64::from(in_damage)
            };
            let mut projectile = saved.clone();
            (.., projectile.model) = level
                .catalog
                .projectiles()
                .min_by(|a, b| difference(a).total_cmp(&difference(b)))?;
            Some(projectile)
        };
        self.projectiles.iter().filter_map(migrated).collect()
    }
}

fn drops_of<T>(kinds: &[Kind<T>], identity: &Identity) -> Option<KindId> {
    kinds.iter().find(|kind| kind.name == identity.kind)?.drops
}

/// The same for a point and for where it lands when dropped.
fn column_key(at: DVec3) -> [i64; 2] {
    (at.xz() * 1000.0).round().as_i64vec2().to_array()
}
