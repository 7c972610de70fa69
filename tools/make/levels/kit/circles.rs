//! Points and solids round the origin.

use glam::Vec2;

use super::{Point, Shape, prism};

/// The point that is `radius` from the y axis towards `bearing`.
pub fn towards(bearing: f32, radius: f32, y: f32) -> Point {
    let way = Vec2::from_angle(bearing.to_radians());
    [way.y * radius, y, way.x * radius]
}

/// The corners of a regular polygon, with the first repeated. As a wall, it faces outwards.
pub fn circle(radius: f32, y: f32, sides: usize) -> Vec<Point> {
    let corner = |index: usize| towards((index % sides) as f32 * 360.0 / sides as f32, radius, y);
    (0..=sides).map(corner).collect()
}

/// The solid under such a polygon.
pub fn disc(radius: f32, [bottom, top]: [f32; 2], sides: usize) -> Shape {
    prism(
        &circle(radius, bottom, sides)[1..],
        [0.0, top - bottom, 0.0],
    )
}
