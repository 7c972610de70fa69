//! Points, lines and solids that go round the origin.

use glam::{Vec2, Vec3};

use crate::levels::finish::Skin;
use crate::levels::kit::*;

/// Degrees of a ring that are one straight piece.
pub const BAY: i32 = 10;
/// The height of the masonry's underside, which is inside the rock.
pub const FOOTING: f32 = -4.0;

/// The terraces are laid out in whole degrees.
pub fn polar(bearing: i32, radius: f32, y: f32) -> Point {
    towards(bearing as f32, radius, y)
}

/// The joints between bays. As a wall, it faces the origin if the bearings go down.
pub fn arc([from, to]: [i32; 2], radius: f32, y: f32) -> Vec<Point> {
    let joint = |index: i32| polar(from + index * BAY * (to - from).signum(), radius, y);
    (0..=(to - from).abs() / BAY).map(joint).collect()
}

/// A straight line of joints. As a wall, it faces the lower bearings if it leads outwards.
pub fn ray(bearing: i32, [from, to]: [f32; 2], y: f32) -> Vec<Point> {
    const SPACING: f32 = 4.5;
    let count = ((to - from).abs() / SPACING).round().max(1.0);
    let joint = |index: i32| polar(bearing, from + (to - from) * index as f32 / count, y);
    (0..=count as i32).map(joint).collect()
}

/// A site half-way between two points, whose +x leads to the second, and the distance between them.
pub fn span<'a>(site: &'a mut Site, from: Point, to: Point) -> (Site<'a>, f32) {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    let facing = Vec2::new(to.x - from.x, from.z - to.z).to_angle();
    (
        site.at(from.midpoint(to).into(), facing.to_degrees()),
        from.distance(to),
    )
}

/// A site on the wall of the bay that starts at `bearing`, looking at the origin.
pub fn bay<'a>(site: &'a mut Site, bearing: i32, radius: f32, y: f32) -> Site<'a> {
    span(
        site,
        polar(bearing + BAY, radius, y),
        polar(bearing, radius, y),
    )
    .0
}

pub fn wedge([from, to]: [i32; 2], [inner, outer]: [f32; 2], [bottom, top]: [f32; 2]) -> Shape {
    let corners = [(from, inner), (from, outer), (to, outer), (to, inner)];
    let outline = corners.map(|(bearing, radius)| polar(bearing, radius, bottom));
    prism(&outline, [0.0, top - bottom, 0.0])
}

pub fn terrace(site: &mut Site, [from, to]: [i32; 2], radii: [f32; 2], top: f32, skin: Skin) {
    for bearing in (from..to).step_by(BAY as usize) {
        site.fill(wedge([bearing, bearing + BAY], radii, [FOOTING, top]), skin);
    }
}
