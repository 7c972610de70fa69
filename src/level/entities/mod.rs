//! Everything that is placed in a level, as one list.
//!
//! An [`Entity`] is what never changes about a placed thing. What does change is in the game's
//! `World`, which refers to the entity by its [`EntityId`].

mod identity;
mod mover;
mod spawn;
mod spawner;

use std::ops::Index;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::assets::{KindId, ModelId};
use crate::format::Difficulty;
use crate::format::placements::EntityType;
use crate::geom::{Bounds, Pose};

pub use identity::Identity;
pub use mover::{Mover, Sensor, WhenBlocked};
pub use spawner::spawn_entities;

/// An entity of one loaded level. Across an edit of the level, go by its [`Identity`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId(u32);

impl EntityId {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// For tables that have a row for each entity, or for each of [`Entities::objects`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Entity {
    pub identity: Identity,
    /// The byte at which its entry starts in the placement file.
    pub source_offset: usize,
    pub class: Class,
    /// Where it begins.
    pub pose: Pose,
    /// Around it where it begins.
    pub bounds: Bounds,
    /// It was lowered onto the floor below where it was placed.
    pub is_dropped: bool,
    /// Only an object has one: a prop, a mover or a switch.
    pub shape: Option<Shape>,
    /// What it sets off when it is pressed, entered, taken or killed.
    pub action: TriggerAction,
}

/// How an entity behaves.
#[derive(Clone, Debug)]
pub enum Class {
    Prop(KindId),
    Mover(Mover),
    Switch { model_when_on: ModelId },
    Enemy(EnemySpawn),
    Pickup(KindId),
    Trigger { repeats: bool },
    Hazard { damage_per_second: f64 },
    Secret,
    Exit { next_level: Option<String> },
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub model: ModelId,
    /// What stops a body, if anything does.
    pub solid: Option<ModelId>,
}

#[derive(Clone, Debug)]
pub struct EnemySpawn {
    pub kind: KindId,
    /// Degrees.
    pub yaw: f64,
    /// It is left out below this.
    pub difficulty: Difficulty,
    /// It is not there until something targets it.
    pub hidden: bool,
    pub deaf: bool,
    pub patrol: Vec<DVec3>,
}

#[derive(Clone, Debug, Default)]
pub struct TriggerAction {
    pub targets: Vec<EntityId>,
    pub message: Option<String>,
}

impl Entity {
    pub fn as_mover(&self) -> Option<&Mover> {
        match &self.class {
            Class::Mover(mover) => Some(mover),
            _ => None,
        }
    }

    pub fn as_enemy(&self) -> Option<&EnemySpawn> {
        match &self.class {
            Class::Enemy(spawn) => Some(spawn),
            _ => None,
        }
    }

    /// How far it is from where it began when `progress`, from 0 to 1, of its travel is done.
    pub fn offset_at(&self, progress: f64) -> DVec3 {
        self.as_mover()
            .map_or(DVec3::ZERO, |mover| mover.slide * progress)
    }

    pub fn pose_at(&self, progress: f64) -> Pose {
        self.pose.moved(self.offset_at(progress))
    }

    pub fn bounds_at(&self, progress: f64) -> Bounds {
        self.bounds.moved(self.offset_at(progress))
    }

    /// Around everywhere that it can be.
    pub fn travel(&self) -> Bounds {
        self.bounds.union(&self.bounds_at(1.0))
    }
}

/// Sorted by type, so that the entities of one type are found without a search of the rest.
#[derive(Clone, Debug, Default)]
pub struct Entities(Vec<Entity>);

impl Entities {
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &Entity)> + Clone {
        (0..).map(EntityId).zip(&self.0)
    }

    pub fn of(&self, entity_type: EntityType) -> impl Iterator<Item = (EntityId, &Entity)> + Clone {
        let type_of = |entity: &Entity| entity.identity.entity_type;
        let start = self.0.partition_point(|one| type_of(one) < entity_type);
        let end = self.0.partition_point(|one| type_of(one) <= entity_type);
        (start..end).map(|index| (EntityId::from_index(index), &self.0[index]))
    }

    /// Those with a shape. They never leave one box, so the tree files them. Their ids count from 0.
    pub fn objects(&self) -> impl Iterator<Item = (EntityId, &Entity, Shape)> + Clone {
        self.iter()
            .map_while(|(id, entity)| Some((id, entity, entity.shape?)))
    }

    /// Whether a box reaches into a hazard.
    pub fn is_hazardous(&self, bounds: &Bounds) -> bool {
        self.of(EntityType::Hazard)
            .any(|(_, hazard)| hazard.bounds.meets(bounds))
    }

    /// Puts `enemies` in the place of the level's own, for a benchmark. No enemy stays a target.
    pub fn replace_enemies(&mut self, enemies: Vec<Entity>) {
        let object_count = self.objects().count();
        self.0.retain(|entity| entity.as_enemy().is_none());
        self.0.extend(enemies);
        self.0.sort_by_key(|entity| entity.identity.entity_type);
        for entity in &mut self.0 {
            entity.action.targets.retain(|id| id.index() < object_count);
        }
    }
}

impl Index<EntityId> for Entities {
    type Output = Entity;

    fn index(&self, id: EntityId) -> &Entity {
        &self.0[id.index()]
    }
}
