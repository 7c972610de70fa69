//! A brush as a convex solid, with a polygon on each side.

use glam::DVec3;

use super::Winding;
use crate::format::mesh::map::source::BrushSide;
use crate::format::mesh::map::space::UNITS_PER_METRE;
use crate::format::mesh::map::style::BrushStyle;
use crate::geom::tolerance::{ROUNDING, SLIVER};
use crate::geom::{Bounds, Plane, polygon};
use crate::limits;

/// Metres. No corner of a closed brush is further than this along any axis.
const REACH: f64 = limits::MAGNITUDE / UNITS_PER_METRE;

/// What fills a brush, which decides whose faces it buries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushContents {
    /// Solid and opaque. It buries every face, where the others bury only those of their own sort.
    Solid,
    /// Solid, but see-through: a fence or a window.
    Fence,
    /// Solid, but not drawn.
    Clip,
    Liquid,
    /// Drawn, but not solid. It buries nothing, since the player may be inside it.
    Illusionary,
}

pub struct Brush {
    /// Only those that have any area.
    pub sides: Vec<BrushSide>,
    /// One for each side.
    pub windings: Vec<Winding>,
    pub bounds: Bounds,
    pub contents: BrushContents,
    pub style: BrushStyle,
}

impl Brush {
    /// Fails with what is wrong with it.
    pub fn new(
        written: &[BrushSide],
        contents: BrushContents,
        style: BrushStyle,
    ) -> Result<Self, &'static str> {
        let has_area = |index| Some((written[index], winding_of(written, index)?));
        let (sides, windings): (Vec<_>, Vec<_>) = (0..written.len()).filter_map(has_area).unzip();
        let bounds = Bounds::of_boxes(windings.iter().map(|corners| polygon::bounds(corners)));
        if !bounds.is_empty() && bounds.min.abs().max(bounds.max.abs()).max_element() > REACH {
            return Err("its sides do not close it");
        }
        /// Those of a tetrahedron.
        const FEWEST_SIDES: usize = 4;
        if sides.len() < FEWEST_SIDES {
            return Err("there is no space behind all of its sides");
        }
        Ok(Self {
            sides,
            windings,
            bounds,
            contents,
            style,
        })
    }

    /// Whether `point` is inside it, or on it.
    pub fn holds(&self, point: DVec3) -> bool {
        let mut sides = self.sides.iter();
        sides.all(|side| side.plane.distance(point) <= SLIVER)
    }
}

/// A square in `plane` that reaches past any brush.
pub fn endless_winding(plane: &Plane) -> Winding {
    let (across, up) = plane.normal.any_orthonormal_pair();
    let corner = |way: DVec3| plane.normal * plane.offset + way * 4.0 * REACH;
    let ways = [across, up, -across, -up];
    ways.into_iter().map(corner).collect()
}

/// What the other sides leave of one side's plane. Of two sides in one plane, the first counts.
fn winding_of(sides: &[BrushSide], index: usize) -> Option<Winding> {
    let plane = &sides[index].plane;
    let mut corners = endless_winding(plane);
    for (other_index, BrushSide { plane: other, .. }) in sides.iter().enumerate() {
        let is_same = plane.normal.abs_diff_eq(other.normal, ROUNDING)
            && (plane.offset - other.offset).abs() < SLIVER;
        if !is_same {
            polygon::clip(&mut corners, &other.flipped());
        } else if other_index < index {
            return None;
        }
    }
    for corner in &mut corners {
        *corner = corner.map(snapped);
    }
    corners.dedup_by(|a, b| a.abs_diff_eq(*b, ROUNDING));
    polygon::plane(&corners).map(|_| corners)
}

/// Undoes the rounding of the cuts for a coordinate that is on the editor's finest grid.
fn snapped(metres: f64) -> f64 {
    const STEPS_PER_METRE: f64 = 8.0 * UNITS_PER_METRE;
    let on_grid = (metres * STEPS_PER_METRE).round() / STEPS_PER_METRE;
    match (metres - on_grid).abs() < ROUNDING {
        // Adding zero turns -0 into 0.
        true => on_grid + 0.0,
        false => metres,
    }
}
