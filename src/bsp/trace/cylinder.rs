//! A moving cylinder against one polygon.
//!
//! Grow the polygon by the cylinder (their Minkowski sum) and shrink the cylinder to a point. The
//! grown polygon is convex, so like a Quake brush it is the space behind a set of planes: its own
//! plane pushed out to both sides, and bevels round its edges. The point hits it if it is ever
//! behind all of them at once. Without the bevels, a wall's plane would block the doorway beside
//! it.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::ControlFlow;

use glam::DVec3;

use super::{Cylinder, Sweep};
use crate::bsp::polygon::Polygon;
use crate::geom::tolerance::{GRAZE, SKIN};
use crate::geom::{Plane, polygon};

/// The bevels approximate the cylinder with an octagon, whose corners stick out by this factor.
pub const ROUNDING_OFF: f64 = 1.09;

/// The normals of the cylinder's caps and of the eight sides of that octagon, one for each opposite
/// pair.
const BODY_AXES: [DVec3; 5] = [
    DVec3::Y,
    DVec3::X,
    DVec3::Z,
    DVec3::new(FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
    DVec3::new(FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2),
];

/// Calls `visit` with each plane of the grown polygon, facing outwards, until it asks to stop.
fn grown_planes(
    polygon: &Polygon,
    body: Cylinder,
    mut visit: impl FnMut(Plane) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut slab = |axis: DVec3| {
        let Some(normal) = axis.try_normalize() else {
            return ControlFlow::Continue(());
        };
        let (least, most) = polygon::span(
            &polygon.corners,
            &Plane {
                normal,
                offset: 0.0,
            },
        );
        let reach = body.reach(normal);
        visit(Plane {
            normal,
            offset: most + reach,
        })?;
        visit(Plane {
            normal: -normal,
            offset: reach - least,
        })
    };
    slab(polygon.plane.normal)?;
    BODY_AXES.into_iter().try_for_each(&mut slab)?;
    // Most edges run along the world's axes, whose planes have just been visited.
    let mut bevel = |axis: DVec3| match axis.cmpeq(DVec3::ZERO).bitmask().count_ones() {
        0 | 1 => slab(axis),
        _ => ControlFlow::Continue(()),
    };
    // Caps the ends of a wall that is not axial, or they would stick out into a doorway beside it.
    bevel(polygon.plane.normal.cross(DVec3::Y))?;
    polygon::edges(&polygon.corners).try_for_each(|(a, b)| {
        let edge = b.position - a.position;
        // The edge against the body's side, and then against the rims of its ends.
        let level = edge.cross(DVec3::Y);
        bevel(level)?;
        let is_slanted = edge.y.abs() > GRAZE && level.length() > GRAZE;
        if is_slanted {
            let along = DVec3::Y.cross(level);
            [level, along + level, along - level]
                .into_iter()
                .try_for_each(|rim| bevel(edge.cross(rim)))?;
        }
        ControlFlow::Continue(())
    })
}

/// Whether a cylinder at rest penetrates the polygon by more than the grazing tolerance.
pub fn overlaps(polygon: &Polygon, centre: DVec3, body: Cylinder) -> bool {
    let stop_outside = |plane: Plane| match plane.distance(centre) > -GRAZE {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    grown_planes(polygon, body, stop_outside).is_continue()
}

/// The distances of a sweep's two ends from one plane of the grown polygon.
#[derive(Clone, Copy)]
struct Crossing {
    start: f64,
    end: f64,
    normal: DVec3,
}

impl Crossing {
    /// The fraction of the sweep at which it is `distance` in front of the plane.
    fn reaches(&self, distance: f64) -> f64 {
        (self.start - distance) / (self.start - self.end)
    }

    fn stays_clear(&self) -> bool {
        let is_leaving = self.start > -GRAZE && self.end >= self.start;
        is_leaving || self.start.min(self.end) > 0.0
    }
}

pub fn contact(polygon: &Polygon, sweep: &Sweep) -> Option<(f64, DVec3)> {
    let mut last_entered: Option<Crossing> = None;
    let mut first_left = f64::INFINITY;
    let mut shallowest: Option<Crossing> = None;
    let mut grazed: Option<DVec3> = None;
    let search = grown_planes(polygon, sweep.body, |plane| {
        let crossing = Crossing {
            start: plane.distance(sweep.from),
            end: plane.distance(sweep.to),
            normal: plane.normal,
        };
        if crossing.stays_clear() {
            return ControlFlow::Break(());
        }
        if crossing.start > 0.0
            && last_entered.is_none_or(|last| crossing.reaches(0.0) > last.reaches(0.0))
        {
            last_entered = Some(crossing);
        }
        if crossing.end > 0.0 {
            first_left = first_left.min(crossing.reaches(0.0));
        }
        if shallowest.is_none_or(|other| crossing.start > other.start) {
            shallowest = Some(crossing);
        }
        if crossing.start.min(crossing.end) > -GRAZE {
            grazed = grazed.or(Some(crossing.normal));
        }
        ControlFlow::Continue(())
    });
    search.continue_value()?;

    let Some(entry) = last_entered else {
        // A body that starts inside may go any way but deeper, so it is never stuck for good.
        return shallowest
            .filter(|way_out| way_out.end < way_out.start)
            .map(|way_out| (0.0, way_out.normal));
    };
    // A body that slides along a wall into the seam with the next gets the wall's normal, not the
    // edge's, so that it does not snag.
    let normal = grazed.unwrap_or(entry.normal);
    (entry.reaches(0.0) <= first_left).then(|| (entry.reaches(SKIN).max(0.0), normal))
}
