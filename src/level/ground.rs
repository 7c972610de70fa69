//! Questions about floors and walls that placing, linting and play all ask.

use glam::DVec3;

use crate::bsp::{Cylinder, SurfaceFlags, Sweep, Tree};

pub const PLAYER_BODY: Cylinder = Cylinder {
    radius: 0.3,
    half_height: 0.9,
};

/// Metres. The search for a floor starts this far up, so that a thing placed exactly on a floor,
/// or sunk a little into it, does not fall to the storey below.
pub const DROP_HEADROOM: f64 = 0.25;

/// Whether a floor with this normal is no steeper than 45 degrees, give or take rounding.
pub fn is_walkable(normal: DVec3) -> bool {
    normal.y >= 0.705
}

/// From just above `at` to below the whole level.
pub fn way_down(tree: &Tree, at: DVec3) -> Sweep {
    let bottom = tree.bounds().min.y.min(at.y) - 1.0;
    Sweep::ray(at + DVec3::Y * DROP_HEADROOM, at.with_y(bottom))
}

/// The point on the floor below `at`, or `at` itself if there is none.
pub fn dropped(tree: &Tree, at: DVec3) -> DVec3 {
    let down = way_down(tree, at);
    tree.trace(&down, SurfaceFlags::SOLID)
        .map_or(at, |hit| down.at(hit.fraction))
}

/// The yaw, in degrees, that looks from one point to another.
pub fn yaw_towards(from: DVec3, to: DVec3) -> f64 {
    libm::atan2(from.x - to.x, from.z - to.z).to_degrees()
}
