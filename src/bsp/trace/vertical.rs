//! Searches straight down and straight up.

use glam::DVec3;

use super::{Hit, Sweep};
use crate::bsp::polygon::SurfaceFlags;
use crate::bsp::tree::Tree;

/// Metres by which a search goes on past the last polygon.
const OVERSHOOT: f64 = 1.0;

impl Tree {
    /// The first polygon with any of `flags` below `point` and above the height `lowest`, and the
    /// point on it.
    pub fn floor_below(
        &self,
        point: DVec3,
        lowest: f64,
        flags: SurfaceFlags,
    ) -> Option<(DVec3, Hit)> {
        let down = Sweep::ray(point, point.with_y(lowest));
        self.trace(&down, flags)
            .map(|hit| (down.at(hit.fraction), hit))
    }

    /// The first polygon with any of `flags` above `point`, and the point on it.
    pub fn ceiling_above(&self, point: DVec3, flags: SurfaceFlags) -> Option<(DVec3, Hit)> {
        let highest = self.bounds().max.y.max(point.y) + OVERSHOOT;
        let up = Sweep::ray(point, point.with_y(highest));
        self.trace(&up, flags).map(|hit| (up.at(hit.fraction), hit))
    }

    /// A point straight below `point`, and below every polygon.
    pub fn under(&self, point: DVec3) -> DVec3 {
        point.with_y(self.underside().min(point.y - OVERSHOOT))
    }

    /// A height that is below every polygon.
    pub fn underside(&self) -> f64 {
        self.bounds().min.y - OVERSHOOT
    }
}
