//! The one search for what lies straight below a point.

use glam::DVec3;

use super::polygon::SurfaceFlags;
use super::trace::{Hit, Sweep};
use super::tree::Tree;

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

    /// A height that is below every polygon.
    pub fn underside(&self) -> f64 {
        self.bounds().min.y - 1.0
    }
}
