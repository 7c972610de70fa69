//! Tells whether a point is inside something, where nobody can see the light on it.

use glam::{DAffine3, DVec3};

use super::Sample;
use crate::bsp::SurfaceFlags;
use crate::light::rays::{Occluders, RayHit};

/// Metres. A point with the backs of polygons this near on two sides is inside something.
pub const THICKEST_WALL: f64 = 1.5;
/// Metres. The backs of two-sided polygons may be the walls of a room, but not if they are closer
/// together than this, or closer than [`THICKEST_WALL`] both ways.
const NARROWEST_ROOM: f64 = 0.8;
/// Metres. A wall this near in front of a surface hides it.
const COVERED: f64 = 0.1;
/// Metres. Nothing is further away.
const FAR: f64 = 1e6;

/// Whether a ray along `way` has met a polygon from within a solid, or from within thick mud.
pub fn is_from_within(hit: &RayHit, way: DVec3) -> bool {
    !hit.is_facing() || (hit.flags.has(SurfaceFlags::LIQUID) && way.y > 0.0)
}

/// Whether a point, which is just off a surface with `normal`, is inside something sunk into that.
pub fn is_enclosed(walls: &Occluders, at: DVec3, normal: DVec3) -> bool {
    let is_upright = normal.y.abs() < 0.7;
    if is_upright && is_under_ground(walls, at) {
        return true;
    }
    let back = |way: DVec3| {
        let hit = walls.trace(at, way, THICKEST_WALL);
        hit.filter(|hit| hit.is_behind)
    };
    let (across, up) = normal.any_orthonormal_pair();
    let pairs = [across, up].map(|way| [back(way), back(-way)]);
    let around = pairs.as_flattened().iter().flatten();
    if around.clone().next().is_none() {
        return false;
    }
    let ahead = back(normal);
    let unseen_backs = around.chain(&ahead).filter(|hit| !hit.is_facing());
    let distance = |hit: Option<RayHit>| hit.map_or(f64::INFINITY, |hit| hit.distance);
    let [width, length] = pairs.map(|[one, other]| distance(one) + distance(other));
    unseen_backs.count() >= 2
        || width.min(length).min(distance(ahead)) < NARROWEST_ROOM
        || width.max(length) < THICKEST_WALL
}

fn is_under_ground(walls: &Occluders, at: DVec3) -> bool {
    let above = walls.trace(at, DVec3::Y, THICKEST_WALL);
    above.is_some_and(|hit| hit.is_behind) && walls.trace(at, DVec3::NEG_Y, FAR).is_none()
}

/// A sample of something that moves. If it is hidden where it is, as the side of a lift is in its
/// pit, it is taken to the first of `moves` at which it shows.
pub fn uncovered(walls: &Occluders, sample: Sample, moves: &[DAffine3]) -> Sample {
    if moves.is_empty() || !is_covered(walls, &sample) {
        return sample;
    }
    let mut moved = moves.iter().map(|motion| Sample {
        at: motion.transform_point3(sample.at),
        normal: motion.transform_vector3(sample.normal),
    });
    let open = moved.find(|moved| !is_covered(walls, moved));
    open.unwrap_or(sample)
}

fn is_covered(walls: &Occluders, sample: &Sample) -> bool {
    let Sample { at, normal } = *sample;
    // The sample may have passed through a wall that its surface touches.
    let near = walls.trace(at - normal * COVERED / 2.0, normal, 1.5 * COVERED);
    if near.is_some_and(|hit| !hit.is_behind) {
        return true;
    }
    let ways = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let hits = ways.filter_map(|way| walls.trace(at, way, FAR));
    let votes = hits.map(|hit| if hit.is_facing() { -1 } else { 1 });
    votes.sum::<i32>() > 0
}
