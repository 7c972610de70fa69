//! Everything that is placed in a level, as one list.
//!
//! An [`Entity`] is what never changes about a placed thing. What does change is in the game's
//! `World`, which refers to the entity by its [`EntityId`].

mod enemies;
mod identity;
mod lights;
mod links;
mod motion;
mod mover;
mod sounds;
mod spawn;
mod spawner;
mod volumes;

use std::ops::Index;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::assets::{Catalog, ChosenClips, KindId, ModelId};
use crate::format::Difficulties;
use crate::format::placements::{ActsOn, EntityType, Opens};
use crate::geom::{Bounds, Pose};

pub use enemies::PhaseLinks;
pub use identity::Identity;
pub use lights::Light;
pub use motion::Motion;
pub use mover::{Mover, Returns, Sensor, WhenBlocked};
pub use sounds::{MusicChange, PlacedSound};
pub use spawner::spawn_entities;
pub use volumes::{Teleporter, Trigger};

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
    /// Where it is placed. Only a `reversed` mover rests somewhere else.
    pub pose: Pose,
    /// Degrees, as its entry has them.
    pub yaw: f64,
    /// Around it at rest.
    pub bounds: Bounds,
    /// Around everywhere that it can be.
    pub travel: Bounds,
    /// It is not there until something targets it.
    pub is_hidden: bool,
    /// On any other, it is never there.
    pub difficulties: Difficulties,
    /// Something `removes` it.
    pub is_removable: bool,
    /// It was lowered onto the floor below where it was placed.
    pub is_dropped: bool,
    /// Only an object has one: a prop, a mover, a switch, a breakable, a ladder or a pad.
    pub shape: Option<Shape>,
    /// What it sets off when it opens, breaks, dies, or is pressed, entered or taken.
    pub action: TriggerAction,
}

/// How an entity behaves.
#[derive(Clone, Debug)]
pub enum Class {
    Prop(KindId),
    Mover(Box<Mover>),
    Switch(Switch),
    Breakable {
        health: i32,
        sound: String,
    },
    /// Its wall is the way that it faces.
    Ladder,
    Teleporter(Teleporter),
    Push {
        velocity: DVec3,
    },
    Enemy(EnemySpawn),
    Pickup {
        kind: KindId,
        /// It lies on whatever is under it, as one that is dropped in play does.
        is_loose: bool,
    },
    Trigger(Trigger),
    Hazard {
        damage_per_second: f64,
    },
    Secret(ActsOn),
    Exit {
        next_level: Option<String>,
    },
    Relay(Relay),
    Light(Light),
    Sound(PlacedSound),
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub model_when_on: ModelId,
    pub repeats: bool,
    pub is_shootable: bool,
    /// In lower case.
    pub key: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Relay {
    /// At least 1.
    pub needs: u32,
    pub counts_aloud: bool,
    pub repeats: bool,
    pub sound: Option<String>,
    pub music: Option<MusicChange>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub model: ModelId,
    /// What stops a body, if anything does.
    pub solid: Option<ModelId>,
    /// Around both, and any volume that the entity has, in the model's space.
    pub extent: Bounds,
    pub is_drawn: bool,
    /// Its polygons came from the level's mesh, and are lit as the walls are.
    pub is_own: bool,
}

#[derive(Clone, Debug, Default)]
pub struct EnemySpawn {
    pub kind: KindId,
    pub deaf: bool,
    pub patrol: Vec<DVec3>,
    /// It was not placed, but is kept in reserve for this enemy to call up.
    pub summoner: Option<EntityId>,
    /// One for each of its kind's phases.
    pub phases: Vec<PhaseLinks>,
}

#[derive(Clone, Debug, Default)]
pub struct TriggerAction {
    pub targets: Vec<EntityId>,
    pub removes: Vec<EntityId>,
    pub message: Option<String>,
    pub is_checkpoint: bool,
    /// Seconds until it does all that.
    pub delay: f64,
}

impl TriggerAction {
    pub fn affects_others(&self) -> bool {
        !self.targets.is_empty() || !self.removes.is_empty()
    }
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

    pub fn is_summoned(&self) -> bool {
        self.as_enemy()
            .is_some_and(|spawn| spawn.summoner.is_some())
    }

    /// It is there from first to last, on every difficulty, unless it is broken, killed or taken.
    pub fn is_always_there(&self) -> bool {
        !self.is_hidden && !self.is_removable && self.difficulties == Difficulties::default()
    }

    /// All that it may set off: as it acts, as it shuts, and in its phases. One that is targeted
    /// twice is listed twice.
    pub fn all_targets(&self) -> impl Iterator<Item = EntityId> {
        let when_shut = self
            .as_mover()
            .into_iter()
            .flat_map(|mover| &mover.shut_targets);
        let phases = self.as_enemy().into_iter().flat_map(|spawn| &spawn.phases);
        let of_phases = phases.flat_map(|phase| &phase.targets);
        self.action
            .targets
            .iter()
            .chain(when_shut)
            .chain(of_phases)
            .copied()
    }

    /// What sets off a trigger or a secret.
    pub fn acts_on(&self) -> Option<ActsOn> {
        match self.class {
            Class::Trigger(Trigger { acts_on, .. }) | Class::Secret(acts_on) => Some(acts_on),
            _ => None,
        }
    }

    /// Whether a shot works it, as opposed to harming it.
    pub fn is_worked_by_shots(&self) -> bool {
        match &self.class {
            Class::Switch(switch) => switch.is_shootable,
            Class::Mover(mover) => mover.opens == Some(Opens::Shot),
            _ => self.acts_on() == Some(ActsOn::Shot),
        }
    }

    /// [`Motion`] says what `progress` measures.
    pub fn pose_at(&self, progress: f64) -> Pose {
        let moved = |mover: &Mover| mover.motion.pose_at(&self.pose, progress);
        self.as_mover().map_or(self.pose, moved)
    }

    pub fn bounds_at(&self, progress: f64) -> Bounds {
        match (self.as_mover().map(|mover| &mover.motion), self.shape) {
            (Some(Motion::Slide(slide)), _) => self.bounds.moved(slide * progress),
            (Some(_), Some(shape)) => self.pose_at(progress).world_bounds(&shape.extent),
            _ => self.bounds,
        }
    }

    /// The animations that its kind plays.
    pub fn clips<'a>(&self, catalog: &'a Catalog) -> Option<&'a ChosenClips> {
        match &self.class {
            Class::Prop(kind) => catalog.props[*kind].clips.as_ref(),
            Class::Enemy(spawn) => catalog.enemies[spawn.kind].clips.as_ref(),
            _ => None,
        }
    }

    /// Around everywhere that an object can be seen, which its animations add to.
    pub fn reach(&self, catalog: &Catalog) -> Bounds {
        let animated = self
            .clips(catalog)
            .map(|clips| self.pose.world_bounds(&clips.bounds));
        animated.map_or(self.travel, |animated| animated.union(&self.travel))
    }

    /// Whether a box, which counts as an upright cylinder if the entity is turned, reaches into its own.
    pub fn is_touched_by(&self, body: &Bounds) -> bool {
        let in_model = || Bounds::around(self.pose.to_model(body.centre()), body.size() / 2.0);
        self.bounds.meets(body)
            && self
                .shape
                .is_none_or(|shape| shape.extent.meets(&in_model()))
    }

    fn with_shape(self, shape: Shape, yaw: f64, scale: f64) -> Self {
        let pose = Pose::new(self.pose.at, yaw, scale);
        let bounds = pose.world_bounds(&shape.extent);
        let swept = |mover: &Mover| mover.motion.travel(&shape.extent, &pose);
        let placed = Self {
            pose,
            yaw,
            bounds,
            travel: self.as_mover().map_or(bounds, swept),
            shape: Some(shape),
            ..self
        };
        Self {
            bounds: placed.bounds_at(0.0),
            ..placed
        }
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

    /// Puts `enemies` in the place of the level's own, for a benchmark. No enemy stays a target.
    pub fn replace_enemies(&mut self, enemies: Vec<Entity>) {
        let object_count = self.objects().count();
        self.0.retain(|entity| entity.as_enemy().is_none());
        self.0.extend(enemies);
        self.0.sort_by_key(|entity| entity.identity.entity_type);
        for entity in &mut self.0 {
            entity.action.targets.retain(|id| id.index() < object_count);
            entity.action.removes.retain(|id| id.index() < object_count);
            if let Class::Mover(mover) = &mut entity.class {
                mover.shut_targets.retain(|id| id.index() < object_count);
            }
            if let Class::Enemy(spawn) = &mut entity.class {
                (spawn.summoner, spawn.phases) = (None, Vec::new());
            }
        }
    }
}

impl Index<EntityId> for Entities {
    type Output = Entity;

    fn index(&self, id: EntityId) -> &Entity {
        &self.0[id.index()]
    }
}
