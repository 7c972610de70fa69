//! The way to the player from anywhere near, worked out from the level's collision alone.
//!
//! A [`FlowField`] spreads from the player's feet by a fixed amount of work each tick, and all enemies
//! share it. There are two: a small one that keeps up with the player, and a large one that lags.
//! Both are part of the world, and of a save, so a loaded game has no work to catch up on.

mod field;
mod follower;
mod probe;
mod shortcuts;
#[cfg(test)]
mod tests;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::field::{FieldLimit, FieldOrigin, FlowField, Lead};
use crate::level::{CollisionWorld, Level};

pub use follower::PathFollower;
pub use probe::{LONGEST_DROP, is_hazardous};

const NEAR: FieldLimit = FieldLimit {
    metres: 10.0,
    nodes: 1_000,
};
const FAR: FieldLimit = FieldLimit {
    metres: 90.0,
    nodes: 50_000,
};
/// Strides tried in one tick, by both fields together.
const STRIDES_PER_TICK: u32 = 128;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Navigation {
    near: FieldPair,
    far: FieldPair,
}

/// One field serves while the next spreads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct FieldPair {
    spreading: Option<FlowField>,
    finished: Option<FlowField>,
}

impl Navigation {
    /// Does one tick's work. `collision` leaves out the doors that would open for an enemy.
    pub fn tick(&mut self, collision: &CollisionWorld, goal_feet: DVec3, is_wanted: bool) {
        if !is_wanted {
            *self = Self::default();
            return;
        }
        let origin = || FieldOrigin::new(collision, goal_feet);
        let spent = self
            .near
            .advance(collision.level, NEAR, STRIDES_PER_TICK / 2, origin);
        self.far
            .advance(collision.level, FAR, STRIDES_PER_TICK - spent, origin);
    }

    /// Where to head from `feet`: a place about a stride away. There is none at the goal itself, or
    /// where no way is known.
    fn next_point(&self, level: &Level, feet: DVec3) -> Option<DVec3> {
        let near = self.near.lead(level, feet);
        match near.or_else(|| self.far.lead(level, feet))? {
            Lead::Towards(point) => Some(point),
            Lead::Arrived => None,
        }
    }
}

impl FieldPair {
    /// Returns the strides that it spent: all of them, or none if its field is up to date.
    fn advance(
        &mut self,
        level: &Level,
        limit: FieldLimit,
        strides: u32,
        origin: impl Fn() -> FieldOrigin,
    ) -> u32 {
        if self.spreading.is_none() {
            let origin = origin();
            let is_current = |field: &FlowField| field.origin.is_like(&origin);
            if self.finished.as_ref().is_some_and(is_current) {
                return 0;
            }
            self.spreading = Some(FlowField::new(level, origin, limit));
        }
        let finishes = |field: &mut FlowField| field.spread(level, limit, strides);
        if let Some(field) = self.spreading.take_if(finishes) {
            self.finished = Some(field);
        }
        strides
    }

    fn lead(&self, level: &Level, feet: DVec3) -> Option<Lead> {
        let mut newest_first = self.spreading.iter().chain(&self.finished);
        newest_first.find_map(|field| field.lead(level, feet))
    }
}
