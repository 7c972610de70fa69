//! From brushes, which overlap and touch, to the faces that can be seen or touched.
//!
//! 1. `brush` cuts each side's plane down to a polygon.
//! 2. `csg` takes from each polygon what is inside or against another brush.
//! 3. `outside` drops the pieces that face the void round a sealed map.
//! 4. `merge` joins the pieces that lie side by side and look alike.

mod brush;
mod csg;
mod merge;
mod outside;

use glam::DVec3;

use crate::geom::polygon::Corners;

pub use brush::{Brush, BrushContents};
pub use csg::{Budget, Solids};
pub use merge::{cell, merge};
pub use outside::drop_outside;

/// A convex polygon.
pub type Winding = Corners<DVec3>;

/// A part of a side of a brush.
pub struct SidePiece {
    pub corners: Winding,
    /// An index into [`Solids::brushes`], and one into that brush's sides.
    pub brush: u32,
    pub side: u32,
}
