//! Draws the editor: boxes and arrows in the level, marks over it, and panels round it.

mod marks;
mod panels;

use glam::Vec2;

pub use marks::{Figure, FigureShape, Highlight, Mark, MarkShape, draw_figures, draw_marks};
pub use panels::{Column, Dock, Look, PanelItem, PanelLayout, Panels};

/// In the overlay's pixels, from its top left corner.
#[derive(Clone, Copy)]
struct Rectangle {
    corner: Vec2,
    size: Vec2,
}

impl Rectangle {
    fn holds(&self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.corner + self.size).all()
    }

    fn overlaps(&self, other: &Self) -> bool {
        let end = (self.corner + self.size).min(other.corner + other.size);
        self.corner.max(other.corner).cmplt(end).all()
    }
}
