//! Tells whether a point is inside something, where nobody can see the light on it.
//!
//! A soup of polygons has no inside, so each test looks for the backs of polygons round the point.
//! They differ in what they have to find:
//!
//! - [`is_in_solid`] looks any distance, and so trusts only backs that are not drawn. It is the
//!   surest, and is used alone where a mistake would darken open floor.
//! - [`is_enclosed`] adds what that misses: a solid with no top, and one of two-sided polygons,
//!   which only its small size tells from a room.
//! - `is_covered` is for a mover. Its pit is no solid, so a wall close in front counts too, and
//!   with no surface to lie on, all six directions have an equal say.

use glam::{DAffine3, DVec3};

use super::Sample;
use crate::bsp::SurfaceFlags;
use crate::geom::axis_directions;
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
    /// The cosine of 18 degrees.
    const HORIZONTAL: f64 = 0.95;
    let is_horizontal = normal.y.abs() > HORIZONTAL;
    if (!is_horizontal && is_under_ground(walls, at)) || is_in_solid(walls, at, normal) {
        return true;
    }
    let ways = sideways(normal);
    let backs = ways.map(|way| back_ahead(walls, at, way, THICKEST_WALL));
    if backs.iter().all(Option::is_none) {
        return false;
    }
    let ahead = back_ahead(walls, at, normal, THICKEST_WALL);
    let all = backs.iter().chain([&ahead]).flatten();
    all.filter(|hit| !hit.is_facing()).count() >= 2
        || is_narrow(ways, backs)
        || is_low(walls, at, normal, ways)
}

/// Whether it is in a solid of any size: the undrawn backs of polygons are ahead and on two sides.
pub fn is_in_solid(walls: &Occluders, at: DVec3, normal: DVec3) -> bool {
    let meets_a_back = |way: &DVec3| {
        let hit = walls.trace(at, *way, FAR);
        hit.is_some_and(|hit| !hit.is_facing())
    };
    meets_a_back(&normal)
        && sideways(normal)
            .into_iter()
            .filter(meets_a_back)
            .nth(1)
            .is_some()
}

/// Two pairs of opposite directions along a surface.
fn sideways(normal: DVec3) -> [DVec3; 4] {
    let (across, up) = normal.any_orthonormal_pair();
    [across, -across, up, -up]
}

fn back_ahead(walls: &Occluders, from: DVec3, way: DVec3, reach: f64) -> Option<RayHit> {
    walls.trace(from, way, reach).filter(|hit| hit.is_behind)
}

/// Whether the `backs` met along `ways`, which are two pairs of opposites, are a wall's or a pillar's.
fn is_narrow(ways: [DVec3; 4], backs: [Option<RayHit>; 4]) -> bool {
    let widths = [0, 2].map(|first| {
        let (Some(one), Some(other)) = (backs[first], backs[first + 1]) else {
            return (f64::INFINITY, false);
        };
        let width = one.distance + other.distance;
        let thickness = width * one.normal.as_dvec3().dot(ways[first]);
        (
            width,
            one.is_parallel_to(other.normal) && thickness < NARROWEST_ROOM,
        )
    });
    widths.iter().any(|&(_, is_wall)| is_wall)
        || widths.iter().all(|&(width, _)| width < THICKEST_WALL)
}

/// Whether it is under something like a step, whose top reaches to its sides in every direction.
fn is_low(walls: &Occluders, at: DVec3, normal: DVec3, ways: [DVec3; 4]) -> bool {
    /// The cosine of 25 degrees. What is steeper may be the eaves of a room's roof.
    const FLAT_TOP: f64 = 0.9;
    /// The shares of the way to each side at which the top is looked for.
    const SHARES: [f64; 2] = [0.5, 0.9];
    let has_top = |point: DVec3| {
        let top = back_ahead(walls, point, normal, NARROWEST_ROOM);
        top.is_some_and(|top| top.normal.as_dvec3().dot(normal).abs() > FLAT_TOP)
    };
    let reaches_side = |way: DVec3| {
        let side = back_ahead(walls, at, way, FAR);
        side.is_some_and(|side| {
            SHARES
                .iter()
                .all(|share| has_top(at + way * side.distance * *share))
        })
    };
    has_top(at) && ways.into_iter().all(reaches_side)
}

fn is_under_ground(walls: &Occluders, at: DVec3) -> bool {
    back_ahead(walls, at, DVec3::Y, THICKEST_WALL).is_some()
        && walls.trace(at, DVec3::NEG_Y, FAR).is_none()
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
    let hits = axis_directions().filter_map(|way| walls.trace(at, way, FAR));
    let votes = hits.map(|hit| if hit.is_facing() { -1 } else { 1 });
    votes.sum::<i32>() > 0
}
