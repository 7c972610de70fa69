//! Subtracts the opaque polygons from the face between two leaves. What is left are the portals.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use crate::bsp::polygon::SurfaceFlags;
use crate::bsp::tree::{Fragment, Tree};
use crate::geom::polygon::{self, Corners};
use crate::geom::tolerance::{HAIRLINE, PARALLEL, ROUNDING};
use crate::geom::{Plane, Side, Vertex};

/// A face that breaks into more openings than this, such as a grille, is left wholly open.
const MOST_OPENINGS: usize = 64;

/// An opaque polygon that lies in a node's plane.
pub struct OpaqueFragment<'a> {
    /// The corners of the polygon's fragment in that node.
    pub corners: &'a [Vertex],
    /// Which sides of the node's plane it blocks sight from.
    pub faces_front: bool,
    pub faces_back: bool,
    /// Its edges, facing outwards. They are moved out a little, to close the hairline gaps that
    /// rounding leaves between one wall and the next.
    edges: SmallVec<[Plane; 4]>,
}

impl<'a> OpaqueFragment<'a> {
    pub fn new(tree: &'a Tree, fragment: &'a Fragment, plane: &Plane) -> Self {
        let whole = tree.owner_of(fragment);
        let alignment = whole.plane.normal.dot(plane.normal);
        let is_two_sided = whole.flags.has(SurfaceFlags::TWO_SIDED) && alignment.abs() > PARALLEL;
        Self {
            corners: tree.corners_of(fragment),
            faces_front: is_two_sided || alignment > PARALLEL,
            faces_back: is_two_sided || alignment < -PARALLEL,
            edges: grown_edges(&whole.corners, whole.plane.normal),
        }
    }

    /// Adds to `open` the parts of `face` that this occluder does not cover.
    fn subtract_from(&self, mut face: Corners<DVec3>, open: &mut Openings) {
        let is_outside = |edge: &Plane| polygon::span(&face, edge).0 > -ROUNDING;
        if self.edges.iter().any(is_outside) {
            return open.push(face);
        }
        for edge in &self.edges {
            match polygon::side(&face, edge, ROUNDING) {
                Side::Back | Side::On => {}
                Side::Front => return open.push(face),
                Side::Spanning => {
                    let [outside, inside] = polygon::split(&face, edge, ROUNDING);
                    open.push(outside);
                    face = inside;
                }
            }
        }
    }
}

fn grown_edges(corners: &[Vertex], normal: DVec3) -> SmallVec<[Plane; 4]> {
    /// The cosine of the turn at a corner sharp enough to need a bevel. Without one, its two edges
    /// would meet far beyond its tip once they are moved out.
    const SHARP: f64 = -0.5;
    let outwards = |(a, b): (&Vertex, &Vertex)| {
        Some((
            a.position,
            (b.position - a.position).cross(normal).try_normalize()?,
        ))
    };
    let sides: SmallVec<[(DVec3, DVec3); 6]> =
        polygon::edges(corners).filter_map(outwards).collect();
    let grown =
        |point: DVec3, outwards: DVec3| Plane::through(point + outwards * HAIRLINE, outwards);
    let mut edges = SmallVec::new();
    for (&(_, before), &(corner, after)) in polygon::edges(&sides) {
        edges.push(grown(corner, after));
        if before.dot(after) < SHARP {
            edges.push(grown(corner, normal.cross(before - after).normalize()));
        }
    }
    edges
}

type Openings = SmallVec<[Corners<DVec3>; 2]>;

/// Convex polygons that cover whatever `occluders` leave open of `face`.
pub fn openings<'a>(
    face: &Corners<DVec3>,
    occluders: impl Iterator<Item = &'a OpaqueFragment<'a>>,
) -> Openings {
    let mut open: Openings = smallvec![face.clone()];
    for occluder in occluders {
        for part in std::mem::take(&mut open) {
            occluder.subtract_from(part, &mut open);
        }
        if open.len() > MOST_OPENINGS {
            return smallvec![face.clone()];
        }
    }
    open
}
