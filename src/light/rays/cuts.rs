//! Finds the lines along which occluders pass through a polygon.

use glam::DVec3;

use super::{OccluderQuad, Occluders};
use crate::bsp::SurfaceFlags;
use crate::geom::polygon::{self, edges};
use crate::geom::tolerance::FLATNESS;
use crate::geom::{Bounds, Plane};

/// The sine of three degrees. An occluder at less of an angle to a polygon only lies on it.
const SHALLOWEST: f64 = 0.05;

pub struct Cut {
    pub ends: [DVec3; 2],
    /// That of the occluder, as are the flags.
    pub normal: DVec3,
    pub flags: SurfaceFlags,
}

/// The part of a line that is between two distances from a point of it.
struct LineSpan {
    start: DVec3,
    way: DVec3,
    from: f64,
    to: f64,
}

impl Occluders {
    /// Where they cross `plane` over the convex polygon with `corners`, which is parallel to it.
    /// One that has all of the polygon on one side does not count.
    pub fn cuts(&self, corners: &[DVec3], plane: &Plane) -> Vec<Cut> {
        let raised = |corner: &DVec3| corner - plane.normal * plane.distance(*corner);
        let bounds = Bounds::of_points(corners.iter().map(raised));
        let mut cuts = Vec::new();
        self.bvh.visit_across(&bounds, plane, |item| {
            cuts.extend(self.cut(&self.quads[item as usize], corners, plane));
        });
        cuts
    }

    fn cut(&self, quad: &OccluderQuad, corners: &[DVec3], plane: &Plane) -> Option<Cut> {
        let in_world = |local: glam::Vec4| {
            let normal = local.truncate().as_dvec3();
            let offset = f64::from(local.w) + normal.dot(self.bvh.origin);
            Plane { normal, offset }
        };
        let wall = in_world(quad.plane);
        let (low, high) = polygon::span(corners, &wall);
        if low > -FLATNESS || high < FLATNESS {
            return None;
        }
        let mut span = LineSpan::shared_by(plane, &wall)?;
        for lane in 0..4 {
            span.keep_behind(&in_world(quad.edges.map(|part| part[lane]).into()));
        }
        let normal = polygon::newell(corners);
        for (&from, &to) in edges(corners) {
            span.keep_behind(&Plane::through(from, (to - from).cross(normal)));
        }
        Some(Cut {
            ends: span.ends()?,
            normal: wall.normal,
            flags: quad.flags,
        })
    }
}

impl LineSpan {
    /// The whole line in which two planes meet.
    fn shared_by(first: &Plane, second: &Plane) -> Option<Self> {
        let (way, sine) = first.normal.cross(second.normal).normalize_and_length();
        let start =
            second.normal.cross(way) * first.offset + way.cross(first.normal) * second.offset;
        (sine > SHALLOWEST).then(|| Self {
            start: start / sine,
            way,
            from: f64::NEG_INFINITY,
            to: f64::INFINITY,
        })
    }

    /// The plane's normal may have any length.
    fn keep_behind(&mut self, plane: &Plane) {
        let (height, slope) = (plane.distance(self.start), plane.normal.dot(self.way));
        if slope > 0.0 {
            self.to = self.to.min(-height / slope);
        } else if slope < 0.0 {
            self.from = self.from.max(-height / slope);
        } else if height > 0.0 {
            self.to = f64::NEG_INFINITY;
        }
    }

    /// `None` if nothing is left of it.
    fn ends(&self) -> Option<[DVec3; 2]> {
        let length = self.to - self.from;
        let ends = [self.from, self.to].map(|distance| self.start + self.way * distance);
        (length > 0.0 && length.is_finite()).then_some(ends)
    }
}
