//! The state of the level's props, movers and switches.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::movers::MoverState;
use crate::level::{CollisionWorld, EntityId, Level, ObjectProgress};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ObjectStates {
    pub movers: BTreeMap<EntityId, MoverState>,
    /// What each prop has taken, if it has taken any.
    pub damage: BTreeMap<EntityId, i32>,
    pub broken: BTreeSet<EntityId>,
    /// The switches that are on.
    pub pressed: BTreeSet<EntityId>,
}

impl ObjectStates {
    pub fn new(level: &Level) -> Self {
        let objects = level.entities.objects();
        let movers = objects.filter(|(_, entity, _)| entity.as_mover().is_some());
        Self {
            movers: movers.map(|(id, ..)| (id, MoverState::default())).collect(),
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
            Some(mover) => Some(mover.progress),
            None => (!self.broken.contains(&id)).then_some(0.0),
        }
    }
}
