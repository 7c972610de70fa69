//! The shapes that models are made of.

use super::shape::{Shape, Triple};
use crate::mesh::{Polygon, shapes};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

/// How many times a texture goes round a turned shape.
const WRAPS: f32 = 2.0;
/// How much of its narrower side each corner of a hull loses.
const CHAMFER: f32 = 0.24;
const HOSE_SIDES: usize = 5;
/// The corners of one link in a strip: how far across each is, and which end it is on.
const QUAD: [(f32, usize); 4] = [(0.0, 0), (1.0, 0), (1.0, 1), (0.0, 1)];

/// A level slice through a hull: its height, width, depth, and the z of its middle.
pub type Section = [f32; 4];

/// A box, centred on the origin.
pub fn block(size: Triple) -> Shape {
    let half = Vec3::from(size) / 2.0;
    Shape::box_mapped(shapes::cuboid(-half, half))
}

/// A casing with chamfered corners, through sections listed from the bottom up.
pub fn hull(sections: &[Section]) -> Shape {
    let rings: Vec<_> = sections.iter().map(chamfered_ring).collect();
    Shape::box_mapped(shapes::loft(&rings))
}

fn chamfered_ring(&[height, width, depth, middle]: &Section) -> Vec<Vec3> {
    let cut = CHAMFER * width.min(depth);
    let (x, z) = (width / 2.0, depth / 2.0);
    let right = [(x - cut, z), (x, z - cut), (x, cut - z), (x - cut, -z)];
    let left = right.map(|(x, z)| (-x, -z));
    let corners = right.into_iter().chain(left);
    corners.map(|(x, z)| vec3(x, height, z + middle)).collect()
}

/// A convex side view, as (z, y) points, cut from a sheet `width` thick.
pub fn slab(width: f32, outline: &[(f32, f32)]) -> Shape {
    let left_side = outline.iter().map(|&(z, y)| vec3(-width / 2.0, y, z));
    let left_side: Vec<_> = left_side.collect();
    Shape::box_mapped(shapes::prism(&left_side, Vec3::X * width))
}

/// A profile of (radius, height) points turned about the y axis, with the texture wrapped
/// round it. The profile runs up the outside, and may turn back down to make a hollow.
pub fn turned(sides: usize, profile: &[(f32, f32)]) -> Shape {
    let profile: Vec<Vec2> = profile.iter().map(|&point| point.into()).collect();
    let mut shape = Shape(shapes::lathe(&profile, sides));
    let (low, high) = shape.bounds();
    let wall_count = sides * (profile.len() - 1);
    let (walls, caps) = shape.0.split_at_mut(wall_count);
    for (index, wall) in walls.iter_mut().enumerate() {
        wrap(wall, index % sides, sides, (low.y, high.y));
    }
    for cap in caps {
        *cap = cap.clone().fitted(Vec2::ZERO, Vec2::ONE);
    }
    shape
}

/// Maps the wall that is number `side` of the `sides` round a turned shape.
fn wrap(wall: &mut Polygon, side: usize, sides: usize, (bottom, top): (f32, f32)) {
    let middle: Vec2 = wall.corners.iter().map(|each| each.position.xz()).sum();
    let clockwise = middle.normalize().perp();
    for corner in &mut wall.corners {
        let edge = corner.position.xz().normalize_or_zero().dot(clockwise);
        let across = if edge == 0.0 { 0.0 } else { edge.signum() };
        let turn = (side as f32 + 0.5 - across / 2.0) / sides as f32;
        corner.uv = vec2(turn * WRAPS, (corner.position.y - bottom) / (top - bottom));
    }
}

/// A cylinder that stands on the origin.
pub fn drum(sides: usize, radius: f32, height: f32) -> Shape {
    turned(sides, &[(radius, 0.0), (radius, height)])
}

/// A cone that stands on the origin.
pub fn spike(sides: usize, radius: f32, height: f32) -> Shape {
    turned(sides, &[(radius, 0.0), (0.0, height)])
}

/// A cylinder between two points.
pub fn rod(sides: usize, radius: f32, from: Triple, to: Triple) -> Shape {
    limb(sides, (radius, from), (radius, to))
}

/// A tapered rod. Each end is a radius and a point.
pub fn limb(sides: usize, start: (f32, Triple), end: (f32, Triple)) -> Shape {
    let span = Vec3::from(end.1) - Vec3::from(start.1);
    let aim = Quat::from_rotation_arc(Vec3::Y, span.normalize());
    let upright = turned(sides, &[(start.0, 0.0), (end.0, span.length())]);
    upright.transformed(Affine3A::from_quat(aim)).at(start.1)
}

/// A pipe along a path, mitred at each bend.
pub fn hose(radius: f32, path: &[Triple]) -> Shape {
    let points: Vec<Vec3> = path.iter().map(|&point| point.into()).collect();
    let mut shape = Shape::box_mapped(shapes::loft(&mitred_rings(radius, &points)));
    let wall_count = HOSE_SIDES * (path.len() - 1);
    for (index, wall) in shape.0[..wall_count].iter_mut().enumerate() {
        let side = (index % HOSE_SIDES) as f32;
        for (corner, (across, along)) in wall.corners.iter_mut().zip(QUAD) {
            corner.uv = vec2((side + across) / HOSE_SIDES as f32, along as f32);
        }
    }
    shape
}

/// Slides one ring down each straight in turn, so that the pipe never twists.
fn mitred_rings(radius: f32, path: &[Vec3]) -> Vec<Vec<Vec3>> {
    let heading = |ends: &[Vec3]| (ends[1] - ends[0]).normalize();
    let headings: Vec<Vec3> = path.windows(2).map(heading).collect();
    let aim = Quat::from_rotation_arc(Vec3::Y, headings[0]);
    let level = shapes::ring(radius, 0.0, HOSE_SIDES).into_iter();
    let mut rings: Vec<Vec<Vec3>> = vec![level.map(|point| path[0] + aim * point).collect()];
    for (index, &along) in headings.iter().enumerate() {
        let mitre = along + headings.get(index + 1).unwrap_or(&along);
        let slide = |&point: &Vec3| {
            let distance = (path[index + 1] - point).dot(mitre) / along.dot(mitre);
            point + along * distance
        };
        rings.push(rings[index].iter().map(slide).collect());
    }
    rings
}

/// A flat picture that faces the front, centred on the origin.
pub fn card(width: f32, height: f32) -> Shape {
    ribbon(width, &[(0.0, -height / 2.0), (0.0, height / 2.0)])
}

/// A flat round picture that faces the front, centred on the origin.
pub fn disc(sides: usize, radius: f32) -> Shape {
    let level = Polygon::new(shapes::ring(radius, 0.0, sides));
    let face = Shape(vec![level]).forward().0.remove(0);
    Shape(vec![face.fitted(Vec2::ZERO, Vec2::ONE)])
}

/// A strip that bends along a spine of (z, y) points, with the texture's foot at the first.
fn ribbon(width: f32, spine: &[(f32, f32)]) -> Shape {
    let links = spine.len() - 1;
    let link = |index: usize| {
        let mut polygon = Polygon::new([Vec3::ZERO; 4]);
        for (corner, (across, step)) in polygon.corners.iter_mut().zip(QUAD) {
            let (z, y) = spine[index + step];
            corner.position = vec3((0.5 - across) * width, y, z);
            corner.uv = vec2(across, (index + step) as f32 / links as f32);
        }
        polygon
    };
    Shape((0..links).map(link).collect())
}

/// A ribbon creased along its spine, so that it does not vanish when seen from the side.
pub fn frond(width: f32, spine: &[(f32, f32)]) -> Shape {
    /// How far the edges drop, and fall forwards, for each metre out from the spine.
    const DROOP: Vec3 = vec3(0.0, -0.45, -0.25);
    let mut half = ribbon(width / 2.0, spine)
        .at([width / 4.0, 0.0, 0.0])
        .repeated(0.5, 1.0);
    for corner in half.0.iter_mut().flat_map(|link| &mut link.corners) {
        // The foot stays level, so that it does not dig into the ground.
        if corner.uv.y > 0.0 {
            corner.position += DROOP * corner.position.x;
        }
    }
    let mut other_half = half.clone().mirrored();
    for corner in other_half.0.iter_mut().flat_map(|link| &mut link.corners) {
        corner.uv.x = 1.0 - corner.uv.x;
    }
    Shape([half.0, other_half.0].concat()).triangulated()
}
