//! Finds a sample point for each luxel, on the same side of every wall as its patch is.

use glam::{DVec2, DVec3};

use super::buried::is_in_solid;
use super::{Sample, Sampling};
use crate::geom::polygon::{self, Corners, edges};
use crate::geom::tolerance::{FLATNESS, PLANE_THICKNESS};
use crate::light::curve::Curve;
use crate::light::grid::LuxelGrid;
use crate::light::patch::Patch;
use crate::light::rays::{Occluders, RayHit};

/// Metres by which a sample stands off its own polygon, and off any wall beside it.
const CLEARANCE: f64 = 0.02;
/// Metres beyond the edge of a patch.
const LONG_WAY: f64 = 0.5;
/// In cells of the grid. A luxel shows in the cells round it, and a little beyond when enlarged.
const REACH: f64 = 1.15;
/// A patch whose normal turns by a radian is no more tiny than a flat one of this many metres.
const METRES_A_RADIAN: f64 = 4.0;

/// Feels for the walls round one side of a patch.
pub struct Probe<'a> {
    pub walls: &'a Occluders,
    pub patch: &'a Patch,
    /// That of its plane.
    pub normal: DVec3,
    grid: LuxelGrid,
    curve: Option<Curve<'a>>,
}

impl<'a> Probe<'a> {
    pub fn new(walls: &'a Occluders, sampling: &Sampling<'a>) -> Self {
        Self {
            walls,
            patch: sampling.patch,
            normal: sampling.normal,
            grid: sampling.grid,
            curve: Curve::of(sampling.patch, sampling.normal),
        }
    }

    /// Metres. A measure of how much the light can vary over the patch.
    pub fn size(&self) -> f64 {
        let turn = self.curve.as_ref().map_or(0.0, Curve::turn);
        let width = self.patch.bounds.size().max_element();
        width.max(turn * METRES_A_RADIAN)
    }

    /// Tells whether the luxel at a place in the grid shows anywhere on the patch.
    pub fn shown_places(&self) -> impl Fn(DVec2) -> bool + use<> {
        let corners = self.patch.corners.iter();
        let outline: Corners<DVec2> = corners.map(|&corner| self.grid.locate(corner)).collect();
        let area: f64 = edges(&outline).map(|(from, to)| from.perp_dot(*to)).sum();
        let side = |(&from, &to): (&DVec2, &DVec2)| {
            let outwards = (from - to).perp() * area.signum();
            let margin = outwards.abs().element_sum() * REACH;
            (outwards, outwards.dot(from) + margin)
        };
        let sides: Corners<(DVec2, f64)> = edges(&outline).map(side).collect();
        move |place| sides.iter().all(|(way, limit)| way.dot(place) <= *limit)
    }

    pub fn middle(&self) -> Sample {
        self.above(polygon::centre(&self.patch.corners))
    }

    /// A luxel beyond the edge is sampled at its own grid point, to match the next polygon, unless
    /// there is a wall on the way.
    pub fn luxel(&self, place: DVec2) -> Sample {
        let wanted = self.grid.point(&self.patch.plane, place);
        let Some(inside) = nearest_inside(self.patch, wanted) else {
            return self.above(wanted);
        };
        let from = self.stand_off(inside);
        let (outwards, length) = (wanted - inside).normalize_and_length();
        let wall = self.walls.trace(from, outwards, length + PLANE_THICKNESS);
        let length = wall.map_or(length, |hit| (hit.distance - CLEARANCE).max(0.0));
        let at = from + outwards * length;
        // A long way can end in a solid without crossing a wall, as under the open foot of a stair.
        let is_lost = length > LONG_WAY && is_in_solid(self.walls, at, self.normal);
        Sample {
            at: if is_lost { from } else { at },
            normal: self.normal_at(wanted),
        }
    }

    /// The sample for a point of the patch.
    pub fn above(&self, point: DVec3) -> Sample {
        Sample {
            at: self.stand_off(point),
            normal: self.normal_at(point),
        }
    }

    fn normal_at(&self, point: DVec3) -> DVec3 {
        let curve = self.curve.as_ref();
        curve.map_or(self.normal, |curve| curve.normal_at(point))
    }

    /// Rises from the patch, but not through a wall that leans over it, as a roof does at the eaves.
    fn stand_off(&self, point: DVec3) -> DVec3 {
        let bulge = self.curve.as_ref().map(|curve| curve.bulge_at(point));
        let from = point + self.normal * FLATNESS;
        let rise = self.normal * (CLEARANCE - FLATNESS) + bulge.unwrap_or_default();
        let (way, height) = rise.normalize_and_length();
        let lies_on_patch =
            |hit: &RayHit| hit.distance < CLEARANCE && hit.is_parallel_to(self.normal.as_vec3a());
        let height = match self.walls.trace(from, way, height) {
            None => height,
            // A sign that lies on the patch is to cast no shadow round itself.
            Some(hit) if lies_on_patch(&hit) => CLEARANCE,
            Some(hit) => hit.distance / 2.0,
        };
        from + way * height
    }
}

/// A point just inside the edge that is nearest to `point`. `None` if that is well inside itself.
fn nearest_inside(patch: &Patch, point: DVec3) -> Option<DVec3> {
    let on_edges = edges(&patch.corners).map(|(&from, &to)| {
        let edge = to - from;
        from + edge * (edge.dot(point - from) / edge.length_squared()).clamp(0.0, 1.0)
    });
    let with_distance = on_edges.map(|on_edge| (on_edge, on_edge.distance_squared(point)));
    let nearer = |best: (DVec3, f64), next: (DVec3, f64)| if next.1 < best.1 { next } else { best };
    let (nearest, square) = with_distance.fold((point, f64::INFINITY), nearer);
    let is_inside = square > PLANE_THICKNESS * PLANE_THICKNESS
        && polygon::surrounds(&patch.corners, patch.plane.normal, point, 0.0);
    (!is_inside).then(|| nearest.move_towards(polygon::centre(&patch.corners), CLEARANCE))
}
