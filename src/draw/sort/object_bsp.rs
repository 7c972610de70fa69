//! Orders objects among themselves, by a BSP whose leaves hold one object each.
//!
//! Its planes are those that pass between the objects. An object that spans one is cut in two. The
//! tree is walked as it is made, since it is different in every frame.

use glam::DVec3;

use crate::geom::polygon::{self, Corners};
use crate::geom::tolerance::ROUNDING;
use crate::geom::{Bounds, Plane, Side, Vertex};

/// How many objects' boxes are tried for a plane.
const CANDIDATES: usize = 8;

/// A polygon of an object, or a part of one, in the world's space.
#[derive(Clone, Debug)]
pub struct ObjectFragment {
    pub instance: usize,
    /// An index into the model's polygons.
    pub polygon: u32,
    pub plane: Plane,
    pub corners: Corners<Vertex>,
}

/// A rigid object, or a part of one. Its fragments are already in order, and cuts keep them so.
#[derive(Clone, Debug)]
pub struct ObjectPieces {
    pieces: Vec<ObjectFragment>,
    bounds: Bounds,
}

impl ObjectPieces {
    pub fn new(pieces: Vec<ObjectFragment>) -> Option<Self> {
        let bounds = Bounds::of_boxes(pieces.iter().map(|piece| polygon::bounds(&piece.corners)));
        (!pieces.is_empty()).then_some(Self { pieces, bounds })
    }

    fn side(&self, plane: &Plane) -> Side {
        Side::of_span(self.bounds.span(plane), ROUNDING)
    }
}

/// Objects sorted by their side of a plane.
#[derive(Default)]
pub struct Partition {
    pub front: Vec<ObjectPieces>,
    pub on: Vec<ObjectFragment>,
    pub back: Vec<ObjectPieces>,
}

pub fn partition(objects: Vec<ObjectPieces>, plane: &Plane) -> Partition {
    let mut sides = Partition::default();
    for object_pieces in objects {
        match object_pieces.side(plane) {
            Side::Front => sides.front.push(object_pieces),
            Side::Back => sides.back.push(object_pieces),
            Side::On | Side::Spanning => cut(object_pieces, plane, &mut sides),
        }
    }
    sides
}

fn cut(object_pieces: ObjectPieces, plane: &Plane, sides: &mut Partition) {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for piece in object_pieces.pieces {
        // A fragment counts as on its own plane despite rounding, or the ordering might never end.
        let side = if piece.plane == *plane {
            Side::On
        } else {
            polygon::side(&piece.corners, plane, ROUNDING)
        };
        match side {
            Side::Front => front.push(piece),
            Side::Back => back.push(piece),
            Side::On => sides.on.push(piece),
            Side::Spanning => {
                let [front_corners, back_corners] = polygon::split(&piece.corners, plane, ROUNDING);
                front.push(ObjectFragment {
                    corners: front_corners,
                    ..piece
                });
                back.push(ObjectFragment {
                    corners: back_corners,
                    ..piece
                });
            }
        }
    }
    sides.front.extend(ObjectPieces::new(front));
    sides.back.extend(ObjectPieces::new(back));
}

pub fn back_to_front(objects: Vec<ObjectPieces>, eye: DVec3, mut emit: impl FnMut(ObjectFragment)) {
    if objects.is_empty() {
        return;
    }
    let mut stack = vec![objects];
    while let Some(objects) = stack.pop() {
        if objects.len() < 2 {
            objects
                .into_iter()
                .flat_map(|object_pieces| object_pieces.pieces)
                .for_each(&mut emit);
            continue;
        }
        let (plane, Partition { front, on, back }) = separate(objects);
        let (near, far) = if plane.distance(eye) >= 0.0 {
            (front, back)
        } else {
            (back, front)
        };
        stack.extend([near, Vec::from_iter(ObjectPieces::new(on)), far]);
    }
}

/// Divides two or more objects, so that each side has fewer objects or fewer planes to go.
fn separate(objects: Vec<ObjectPieces>) -> (Plane, Partition) {
    if let Some(plane) = plane_between(&objects) {
        return (plane, partition(objects, &plane));
    }
    // The objects interpenetrate, so split by the plane of one of the simplest object's polygons.
    let simplest = objects
        .iter()
        .min_by_key(|object_pieces| object_pieces.pieces.len());
    let pieces = &simplest.unwrap_or(&objects[0]).pieces;
    let plane = pieces[pieces.len() / 2].plane;
    // Boxes cannot be used here: the box of a piece of a warped polygon can miss its own plane.
    let mut sides = Partition::default();
    for object_pieces in objects {
        cut(object_pieces, &plane, &mut sides);
    }
    (plane, sides)
}

/// The face of a bounding box that best separates the objects, if any leaves a whole object on each
/// side.
fn plane_between(objects: &[ObjectPieces]) -> Option<Plane> {
    /// Cutting an object is as bad as this many more on one side than on the other.
    const CUT_COST: usize = 3;
    let sides = objects
        .iter()
        .step_by(objects.len().div_ceil(CANDIDATES))
        .flat_map(|object_pieces| {
            let sides_along = |axis: DVec3| {
                [object_pieces.bounds.min, object_pieces.bounds.max]
                    .map(|corner| Plane::through(corner, axis))
            };
            DVec3::AXES.map(sides_along).into_iter().flatten()
        });
    let scored = sides.filter_map(|plane| {
        let count = |side: Side| {
            objects
                .iter()
                .filter(|object_pieces| object_pieces.side(&plane) == side)
                .count()
        };
        let (front, back) = (count(Side::Front), count(Side::Back));
        let cost = front.abs_diff(back) + CUT_COST * (objects.len() - front - back);
        (front > 0 && back > 0).then_some((cost, plane))
    });
    scored.min_by_key(|&(cost, _)| cost).map(|(_, plane)| plane)
}
