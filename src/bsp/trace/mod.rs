//! Sweeps a cylinder or a ray through the tree and finds the first polygon that it hits.
//!
//! This one trace serves movement, shots and sight, each of which is stopped by its own flag.

mod cylinder;
mod posed;
mod vertical;

use glam::DVec3;
use smallvec::smallvec;

use super::polygon::{Polygon, SurfaceFlags};
use super::tree::{NodeId, NodeKind, Split, Stack, Tree};
use crate::geom::tolerance::{EDGE_OVERLAP, PLANE_THICKNESS, SKIN};
use crate::geom::{Bounds, Pose, polygon};

/// An upright cylinder, located by its centre. Metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    pub radius: f64,
    pub half_height: f64,
}

impl Cylinder {
    pub const POINT: Self = Self {
        radius: 0.0,
        half_height: 0.0,
    };

    /// How far it reaches from its centre along a unit vector.
    pub fn reach(&self, direction: DVec3) -> f64 {
        let sideways = (direction.x * direction.x + direction.z * direction.z).sqrt();
        self.radius * sideways + self.half_height * direction.y.abs()
    }

    pub fn half_size(&self) -> DVec3 {
        DVec3::new(self.radius, self.half_height, self.radius)
    }

    /// Its centre, when it stands on `feet`.
    pub fn centre_over(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * self.half_height
    }

    /// Its box, when it stands on `feet`.
    pub fn bounds_over(&self, feet: DVec3) -> Bounds {
        Bounds::around(self.centre_over(feet), self.half_size())
    }
}

/// A straight move of a body's centre.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub from: DVec3,
    pub to: DVec3,
    pub body: Cylinder,
}

impl Sweep {
    pub fn ray(from: DVec3, to: DVec3) -> Self {
        Self {
            from,
            to,
            body: Cylinder::POINT,
        }
    }

    pub fn at_rest(centre: DVec3, body: Cylinder) -> Self {
        Self {
            from: centre,
            to: centre,
            body,
        }
    }

    pub fn at(&self, fraction: f64) -> DVec3 {
        self.from + (self.to - self.from) * fraction
    }

    /// The box round everything that the cylinder passes through.
    pub fn bounds(&self) -> Bounds {
        Bounds::of_points([self.from, self.to]).grown(self.body.half_size() + SKIN)
    }

    /// The same move in the space of a model.
    pub fn in_model(&self, pose: &Pose) -> Self {
        let body = Cylinder {
            radius: self.body.radius / pose.scale,
            half_height: self.body.half_height / pose.scale,
        };
        Self {
            from: pose.to_model(self.from),
            to: pose.to_model(self.to),
            body,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How much of the sweep is completed before the hit, from 0 to 1.
    pub fraction: f64,
    /// Points away from what was hit, towards the side that the sweep came from.
    pub normal: DVec3,
    pub polygon: u32,
}

/// The interval of a sweep, as fractions of it, that may touch a node's cell.
#[derive(Clone, Copy)]
struct Segment {
    node: NodeId,
    start: f64,
    end: f64,
}

/// A small cache of the polygons already tested. A cylinder spans many leaves, and the same floor
/// is listed in all of them.
struct Tried([u32; 32]);

impl Tried {
    const NONE: Self = Self([u32::MAX; _]);

    /// Returns whether the polygon is new. An evicted one is tested again, which costs only time.
    fn insert(&mut self, polygon: u32) -> bool {
        let slot = polygon as usize % self.0.len();
        std::mem::replace(&mut self.0[slot], polygon) != polygon
    }
}

impl Tree {
    /// The first polygon with any of `flags` that the sweep hits, from either side.
    pub fn trace(&self, sweep: &Sweep, flags: SurfaceFlags) -> Option<Hit> {
        let swept = sweep.bounds();
        let mut first: Option<Hit> = None;
        let mut tried = Tried::NONE;
        let mut stack: Stack<Segment> = smallvec![Segment {
            node: Self::ROOT,
            start: 0.0,
            end: 1.0
        }];
        while let Some(segment) = stack.pop() {
            let node = self.node(segment.node);
            let is_too_late = first.is_some_and(|hit| hit.fraction < segment.start);
            if is_too_late || !node.bounds.meets(&swept) {
                continue;
            }
            if let NodeKind::Split(split) = &node.kind {
                divide(segment, split, sweep, &mut stack);
                continue;
            }
            for &index in self.polygons_in(segment.node) {
                let polygon = self.polygon(index);
                if polygon.flags.has(flags)
                    && polygon.bounds.meets(&swept)
                    && tried.insert(index)
                    && let Some((fraction, normal)) = contact(polygon, sweep)
                    && first.is_none_or(|hit| fraction < hit.fraction)
                {
                    first = Some(Hit {
                        fraction,
                        normal,
                        polygon: index,
                    });
                }
            }
        }
        first
    }

    /// Whether a body at rest is sunk into a solid polygon.
    pub fn overlaps(&self, centre: DVec3, body: Cylinder) -> bool {
        let bounds = Bounds::around(centre, body.half_size());
        let is_sunk_into = |&index: &u32| {
            let polygon = self.polygon(index);
            polygon.flags.has(SurfaceFlags::SOLID)
                && polygon.bounds.meets(&bounds)
                && cylinder::overlaps(polygon, centre, body)
        };
        let mut found = false;
        self.leaves_touching(&bounds, |leaf| {
            found = found || self.polygons_in(leaf).iter().any(is_sunk_into)
        });
        found
    }
}

/// Pushes the parts of a segment on each side of a split, so that the nearer is popped first. They
/// overlap by the cylinder's extent, and by as much as a polygon may stray across the plane.
fn divide(segment: Segment, split: &Split, sweep: &Sweep, stack: &mut Stack<Segment>) {
    let mut margin = PLANE_THICKNESS + EDGE_OVERLAP;
    if sweep.body != Cylinder::POINT {
        margin += SKIN + cylinder::ROUNDING_OFF * sweep.body.reach(split.plane.normal);
    }
    let start = split.plane.distance(sweep.from);
    let change = split.plane.distance(sweep.to) - start;
    let (first, last) = (start + change * segment.start, start + change * segment.end);
    if first.min(last) > margin {
        return stack.push(Segment {
            node: split.front,
            ..segment
        });
    }
    if first.max(last) < -margin {
        return stack.push(Segment {
            node: split.back,
            ..segment
        });
    }
    let (near, far) = if change < 0.0 {
        (split.front, split.back)
    } else {
        (split.back, split.front)
    };
    // For a sweep parallel to the plane these are not finite, and `max` and `min` keep the whole
    // segment.
    let crossing = -start / change;
    let overlap = margin / change.abs();
    stack.push(Segment {
        node: far,
        start: segment.start.max(crossing - overlap),
        ..segment
    });
    stack.push(Segment {
        node: near,
        end: segment.end.min(crossing + overlap),
        ..segment
    });
}

/// The fraction at which the sweep hits one polygon, and the normal there.
pub fn contact(polygon: &Polygon, sweep: &Sweep) -> Option<(f64, DVec3)> {
    if sweep.body != Cylinder::POINT {
        return cylinder::contact(polygon, sweep);
    }
    let start = polygon.plane.distance(sweep.from);
    let end = polygon.plane.distance(sweep.to);
    if (start >= 0.0) == (end >= 0.0) {
        return None;
    }
    let fraction = start / (start - end);
    let normal = polygon.plane.normal;
    let is_inside = polygon::surrounds(&polygon.corners, normal, sweep.at(fraction), EDGE_OVERLAP);
    is_inside.then_some((fraction, if start >= 0.0 { normal } else { -normal }))
}
