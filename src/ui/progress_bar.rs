//! Shows how far a wait has got.

use glam::{Vec2, vec2};

use super::menu_page::MenuPage;
use super::overlay::{GLYPH, Overlay, TextStyle, colors};
use crate::assets::Catalog;

// All in the overlay's pixels.
const SIZE: Vec2 = vec2(160.0, 3.0);
const GAP: f32 = 4.0;
/// From the middle of the screen down to the bar.
const DROP: f32 = 40.0;

#[derive(Clone, Copy)]
pub struct ProgressBar {
    label: &'static str,
    /// From 0 to 1.
    share: f32,
}

impl ProgressBar {
    pub fn new(label: &'static str, (done, total): (usize, usize)) -> Self {
        Self {
            label,
            share: (done as f32 / total.max(1) as f32).min(1.0),
        }
    }

    /// Fills the screen, with the game's logo above the bar.
    pub fn draw_page(&self, overlay: &mut Overlay, catalog: &Catalog) {
        overlay.tint(colors::NIGHT);
        let top = (overlay.size.y / 2.0).floor() + DROP;
        MenuPage::default().draw_heading(overlay, catalog, top - GLYPH.y - GAP);
        self.draw(overlay, top);
    }

    /// In a band across the top of the screen, over whatever is there.
    pub fn draw_at_top(&self, overlay: &mut Overlay) {
        let drop = GLYPH.y + 2.0 * GAP;
        let band = vec2(overlay.size.x, drop + SIZE.y + 2.0 * GAP);
        overlay.panel(Vec2::Y * overlay.free_top, band, colors::NIGHT.with_w(0.9));
        self.draw(overlay, overlay.free_top + drop);
    }

    fn draw(&self, overlay: &mut Overlay, top: f32) {
        let middle = (overlay.size.x / 2.0).floor();
        let style = TextStyle::new(colors::FADED).centred();
        overlay.write(vec2(middle, top - GLYPH.y - GAP), self.label, style);
        let top_left = vec2(middle - SIZE.x / 2.0, top);
        let filled = SIZE.with_x((SIZE.x * self.share).round());
        overlay.panel(top_left, SIZE, colors::FADED.with_w(0.3));
        overlay.panel(top_left, filled, colors::MOSS);
    }
}
