//! Takes objects down the tree with the walk, so that each meets the mask at the right moment.

use glam::DVec3;

use crate::geom::polygon::{self, Corners};
use crate::geom::tolerance::{PLANE_THICKNESS, ROUNDING};
use crate::geom::{Bounds, Plane, Side};

/// Metres behind a plane at which a box is cut. Whatever of the box is nearer than that may show in
/// front of the polygons in the plane, which stray from it by its thickness.
const CUT_DEPTH: f64 = 2.0 * PLANE_THICKNESS;

/// What there is to cull besides the level, in this frame.
#[derive(Default)]
pub struct Objects {
    /// Round each thing that may be hidden.
    pub boxes: Vec<Bounds>,
    /// Opaque, convex polygons that face the eye and hide what is behind them, such as a door's.
    pub occluders: Vec<Corners<DVec3>>,
}

/// The objects that have come down to one subtree.
#[derive(Default)]
pub struct Contents {
    /// Indices into [`Objects::boxes`], each with the part of that box which came this way.
    pub boxes: Vec<(usize, Bounds)>,
    /// The parts of the occluders that lie in the subtree's cell.
    pub occluders: Vec<Corners<DVec3>>,
}

impl Contents {
    pub fn all_of(objects: &Objects) -> Option<Box<Self>> {
        let all = Self {
            boxes: objects.boxes.iter().copied().enumerate().collect(),
            occluders: objects.occluders.clone(),
        };
        all.boxed()
    }

    /// What goes to the near side of `plane`, which faces the eye, and what to the far side.
    ///
    /// What spans the plane is cut, so that each part has its turn. A slanted plane cannot cut a box
    /// into boxes, so that goes to the near side, where it is tested too early rather than too late.
    pub fn divide(self, plane: &Plane) -> [Option<Box<Self>>; 2] {
        let (mut near, mut far) = (Self::default(), Self::default());
        for (index, bounds) in self.boxes {
            let (least, most) = bounds.span(plane);
            if most < -PLANE_THICKNESS {
                far.boxes.push((index, bounds));
            } else if least < -CUT_DEPTH
                && let Some([front, back]) = cut(&bounds, plane)
            {
                near.boxes.push((index, front));
                far.boxes.push((index, back));
            } else {
                near.boxes.push((index, bounds));
            }
        }
        for occluder in self.occluders {
            match polygon::side(&occluder, plane, PLANE_THICKNESS) {
                Side::Front => near.occluders.push(occluder),
                Side::Back | Side::On => far.occluders.push(occluder),
                Side::Spanning => {
                    let [front, back] = polygon::split(&occluder, plane, ROUNDING);
                    near.occluders.push(front);
                    far.occluders.push(back);
                }
            }
        }
        [near.boxed(), far.boxed()]
    }

    /// Most subtrees have no objects, and then the walk carries only a null pointer.
    fn boxed(self) -> Option<Box<Self>> {
        let is_empty = self.boxes.is_empty() && self.occluders.is_empty();
        (!is_empty).then(|| Box::new(self))
    }
}

/// The parts of a box in front of a plane and behind it, if that is square to an axis.
fn cut(bounds: &Bounds, plane: &Plane) -> Option<[Bounds; 2]> {
    let axis = plane.normal.abs().max_position();
    let sign = plane.normal[axis].signum();
    if plane.normal != DVec3::AXES[axis] * sign {
        return None;
    }
    let (mut above, mut below) = (*bounds, *bounds);
    above.min[axis] = (plane.offset - CUT_DEPTH) * sign;
    below.max[axis] = above.min[axis];
    Some(if sign > 0.0 {
        [above, below]
    } else {
        [below, above]
    })
}
