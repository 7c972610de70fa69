//! Draws the editor: boxes and arrows in the level, marks over it, and panels round it.

mod marks;
mod panels;

pub use marks::{Figure, Mark, MarkShape, Role, Shape, draw_figures};
pub use panels::{Column, Item, Layout, Look, Panels, Side};
