//! A map's space, which has z up and its own unit, in terms of ours.

use glam::{DVec3, dvec3};

pub const UNITS_PER_METRE: f64 = 32.0;
/// Degrees. The map's angle of our yaw of 0.
pub const NORTH: f64 = 90.0;

/// Changes the axes, and keeps the length.
pub fn direction(in_map: DVec3) -> DVec3 {
    // Subtracting from zero never gives -0.
    dvec3(in_map.x, in_map.z, 0.0 - in_map.y)
}

pub fn point(in_map: DVec3) -> DVec3 {
    direction(in_map) / UNITS_PER_METRE
}
