//! The way to the player from anywhere near, worked out from the level's collision alone.
//!
//! A [`FlowField`] spreads from the player's feet by a fixed amount of work each tick, and all enemies
//! share it. There are two: a small one that keeps up with the player, and a large one that lags.
//! Only what a field started from and how far it has got are state. The field itself follows from
//! those, so it is never saved or copied.

mod field;
mod follower;
mod probe;
mod survey;
#[cfg(test)]
mod tests;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::level::{CollisionWorld, Level};
use field::{Extent, Lead};
pub use follower::PathFollower;
pub use probe::{LONGEST_DROP, is_hazardous};
use survey::{Origin, Survey};

const NEAR: Extent = Extent {
    metres: 10.0,
    places: 1_000,
};
const FAR: Extent = Extent {
    metres: 90.0,
    places: 50_000,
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
    spreading: Option<Survey>,
    finished: Option<Survey>,
}

impl Navigation {
    /// Does one tick's work. `scene` leaves out the doors that would open for an enemy.
    pub fn tick(&mut self, collision: &CollisionWorld, goal_feet: DVec3, is_wanted: bool) {
        if !is_wanted {
            *self = Self::default();
            return;
        }
        let origin = || Origin::new(collision, goal_feet);
        let spent = self
            .near
            .advance(collision.level, NEAR, STRIDES_PER_TICK / 2, origin);
        self.far
            .advance(collision.level, FAR, STRIDES_PER_TICK - spent, origin);
    }

    /// Where to head from `feet`: a place about a stride away. There is none at the goal itself, or
    /// where no way is known.
    fn next_point(&self, level: &Level, feet: DVec3) -> Option<DVec3> {
        let near = self.near.lead(level, NEAR, feet);
        match near.or_else(|| self.far.lead(level, FAR, feet))? {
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
        extent: Extent,
        strides: u32,
        origin: impl Fn() -> Origin,
    ) -> u32 {
        if self.spreading.is_none() {
            let origin = origin();
            let is_current = |survey: &Survey| survey.origin.is_like(&origin);
            if self.finished.as_ref().is_some_and(is_current) {
                return 0;
            }
            self.spreading = Some(Survey::new(origin));
        }
        let finishes = |survey: &mut Survey| survey.advance(level, extent, strides);
        if let Some(survey) = self.spreading.take_if(finishes) {
            self.finished = Some(survey);
        }
        strides
    }

    fn lead(&self, level: &Level, extent: Extent, feet: DVec3) -> Option<Lead> {
        let mut newest_first = self.spreading.iter().chain(&self.finished);
        newest_first.find_map(|survey| survey.lead(level, extent, feet))
    }
}
