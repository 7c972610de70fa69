//! Directions and distances in a space where y is up.

use glam::{DQuat, DVec3};

/// Yaw 0 looks along -z and yaw 90 along -x. Degrees.
pub fn yaw_rotation(yaw: f64) -> DQuat {
    DQuat::from_rotation_y(yaw.to_radians())
}

/// Turns -z into the direction of a view. Positive pitch looks up. Degrees.
pub fn look_rotation(yaw: f64, pitch: f64) -> DQuat {
    yaw_rotation(yaw) * DQuat::from_rotation_x(pitch.to_radians())
}

/// The horizontal unit vector that `yaw` looks along. Degrees.
pub fn forward(yaw: f64) -> DVec3 {
    yaw_rotation(yaw) * DVec3::NEG_Z
}

/// The six unit vectors along the axes.
pub fn axis_directions() -> impl Iterator<Item = DVec3> {
    DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis])
}

/// The distance as seen from above.
pub fn horizontal_distance(a: DVec3, b: DVec3) -> f64 {
    (b - a).with_y(0.0).length()
}

/// A key for a set or a map, which is equal only for the very same point.
pub fn exact_key(point: DVec3) -> [u64; 3] {
    point.to_array().map(f64::to_bits)
}
