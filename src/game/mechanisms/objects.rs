//! The state of the level's objects, and which of its entities are hidden.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::mover_state::MoverState;
use crate::format::Difficulty;
use crate::level::{CollisionWorld, EntityId, Level, ObjectProgress};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ObjectStates {
    pub movers: BTreeMap<EntityId, MoverState>,
    /// What each prop or breakable has taken, if it has taken any.
    pub damage: BTreeMap<EntityId, i32>,
    pub broken: BTreeSet<EntityId>,
    /// The switches that are on.
    pub pressed: BTreeSet<EntityId>,
    /// Ticks until a switch or a trigger answers again, or a teleporter that was targeted goes off.
    #[serde(default)]
    pub cooldowns: BTreeMap<EntityId, u32>,
    /// What is not there, or not yet, enemies and lights apart.
    #[serde(default)]
    pub hidden: BTreeSet<EntityId>,
    /// What was hidden, and has been targeted.
    #[serde(default)]
    pub revealed: BTreeSet<EntityId>,
    /// What has been taken out of the level for good.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub removed: BTreeSet<EntityId>,
    /// The lights that are not as they began.
    #[serde(default)]
    pub switched_lights: BTreeSet<EntityId>,
    /// Likewise, the placed sounds.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub switched_sounds: BTreeSet<EntityId>,
}

impl ObjectStates {
    pub fn new(level: &Level, difficulty: Difficulty) -> Self {
        let all = level.entities.iter();
        let movers = all
            .clone()
            .filter_map(|(id, entity)| Some((id, MoverState::new(entity.as_mover()?))));
        let hidden = all
            .filter(|(_, entity)| entity.is_hidden || !entity.difficulties.has(difficulty))
            .filter(|(_, entity)| entity.as_enemy().is_none() && entity.as_light().is_none());
        Self {
            movers: movers.collect(),
            hidden: hidden.map(|(id, _)| id).collect(),
            ..Self::default()
        }
    }

    /// All that is solid now.
    pub fn collision<'a>(&'a self, level: &'a Level) -> CollisionWorld<'a> {
        CollisionWorld {
            level,
            objects: self,
        }
    }
}

impl ObjectProgress for ObjectStates {
    fn progress(&self, id: EntityId) -> Option<f64> {
        match self.movers.get(&id) {
            _ if self.hidden.contains(&id) => None,
            Some(mover) => Some(mover.progress),
            None => (!self.broken.contains(&id)).then_some(0.0),
        }
    }
}
