//! Closed shapes, facing outwards, with no texture mapping yet.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Polygon;

/// A box between two opposite corners.
pub fn cuboid(min: Vec3, max: Vec3) -> Vec<Polygon> {
    let underside = [
        Vec3::new(min.x, min.y, min.z),
        Vec3::new(min.x, min.y, max.z),
        Vec3::new(max.x, min.y, max.z),
        Vec3::new(max.x, min.y, min.z),
    ];
    prism(&underside, Vec3::Y * (max.y - min.y))
}

/// A flat outline, wound either way, swept along `sweep`.
pub fn prism(outline: &[Vec3], sweep: Vec3) -> Vec<Polygon> {
    let mut start = outline.to_vec();
    if Polygon::new(start.clone()).normal().dot(sweep) < 0.0 {
        start.reverse();
    }
    let end = start.iter().map(|&point| point + sweep).collect();
    loft(&[start, end])
}

/// A profile of (radius, height) points, listed from the bottom up, turned about the y axis.
/// A radius of zero makes a point; other ends get a flat cap. Two points make a cylinder.
pub fn lathe(profile: &[Vec2], sides: usize) -> Vec<Polygon> {
    let rings: Vec<_> = profile
        .iter()
        .map(|point| ring(point.x, point.y, sides))
        .collect();
    loft(&rings)
}

/// A level regular polygon that faces up, with a flat side towards +z. `radius` reaches its corners.
pub fn ring(radius: f32, height: f32, sides: usize) -> Vec<Vec3> {
    let corner = |index: usize| {
        let angle = (index as f32 + 0.5) * TAU / sides as f32;
        // glam's sine gives the same bits on every platform; the standard library's may not.
        let direction = Vec2::from_angle(angle);
        Vec3::new(direction.y * radius, height, direction.x * radius)
    };
    (0..sides).map(corner).collect()
}

/// Skins a series of rings with equal numbers of corners, and caps both ends. Each ring runs
/// counter-clockwise when seen from the next.
pub fn loft(rings: &[Vec<Vec3>]) -> Vec<Polygon> {
    let mut outlines: Vec<Vec<Vec3>> = Vec::new();
    for pair in rings.windows(2) {
        let (lower, upper) = (&pair[0], &pair[1]);
        for this in 0..lower.len() {
            let next = (this + 1) % lower.len();
            outlines.push(vec![lower[this], lower[next], upper[next], upper[this]]);
        }
    }
    if let [first, .., last] = rings {
        outlines.push(first.iter().rev().copied().collect());
        outlines.push(last.clone());
    }
    outlines.into_iter().filter_map(without_repeats).collect()
}

/// Drops the corners that coincide where a ring has shrunk to a point.
fn without_repeats(mut outline: Vec<Vec3>) -> Option<Polygon> {
    outline.dedup();
    if outline.first() == outline.last() {
        outline.pop();
    }
    (outline.len() >= 3).then(|| Polygon::new(outline))
}
