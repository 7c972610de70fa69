//! One body's progress along the routes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Navigation;
use super::probe::SPACING;
use crate::geom::{horizontal_distance, yaw_rotation};
use crate::level::Level;

/// Metres. A point this close has been reached.
const REACHED: f64 = 0.15;
/// Metres. A point this far off has been left behind, as by a teleporter.
const LOST: f64 = 4.0 * SPACING;
/// Metres. A body that gains less than this on its point in a tick is held up.
const LEAST_GAIN: f64 = 0.004;
/// Ticks of being held up before it tries something else.
const PATIENCE: u32 = 6;
/// Degrees off the route at which it tries to get round what holds it up, one after another.
const DETOURS: [f64; 4] = [80.0, -80.0, -130.0, 130.0];

/// It keeps to one point until it gets there, or it would dither between two places' routes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PathFollower {
    point: Option<DVec3>,
    /// Metres. The nearest that it has been to the point.
    nearest: f64,
    ticks_held_up: u32,
    detours_taken: u8,
}

impl PathFollower {
    /// Where to head in this tick, if a way is known.
    pub fn next_point(&mut self, nav: &Navigation, level: &Level, feet: DVec3) -> Option<DVec3> {
        let distance_to = |point: DVec3| horizontal_distance(feet, point);
        let distance = self.point.map_or(0.0, distance_to);
        if distance < self.nearest - LEAST_GAIN {
            self.nearest = distance;
        } else {
            self.ticks_held_up = self.ticks_held_up.saturating_add(1);
        }
        let is_pending = (REACHED..LOST).contains(&distance);
        if is_pending && self.ticks_held_up < PATIENCE {
            return self.point;
        }
        // Going on from the very point keeps to one route where two places are close together.
        let reached = self
            .point
            .filter(|point| distance < REACHED && point.distance(feet) < SPACING);
        self.point = nav.next_point(level, reached.unwrap_or(feet));
        if is_pending {
            self.point = self.point.map(|point| self.detour(feet, point));
        }
        self.nearest = self.point.map_or(0.0, distance_to);
        self.ticks_held_up = 0;
        self.point
    }

    pub fn is_on_a_route(&self) -> bool {
        self.point.is_some()
    }

    fn detour(&mut self, feet: DVec3, point: DVec3) -> DVec3 {
        let degrees = DETOURS[usize::from(self.detours_taken) % DETOURS.len()];
        self.detours_taken = self.detours_taken.wrapping_add(1);
        let ahead = (point - feet).with_y(0.0).normalize_or_zero();
        feet + yaw_rotation(degrees) * ahead * SPACING
    }
}
