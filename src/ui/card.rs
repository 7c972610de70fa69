//! The details of a menu's selected row, which show beside the rows.

use std::sync::Arc;

use glam::{Vec2, vec2};
use image::RgbaImage;

use super::menu_page::Row;
use super::overlay::{GLYPH, Overlay, TextStyle, colors, elide, width_of};

// All in the overlay's pixels.
const PICTURE: Vec2 = vec2(128.0, 72.0);
const PADDING: f32 = 6.0;

#[derive(Default)]
pub struct Card {
    /// A save has a place for its picture even if it has none.
    pub picture: Option<Option<Arc<RgbaImage>>>,
    /// Groups of lines. The first of each stands out.
    pub groups: Vec<Vec<Row>>,
}

impl Card {
    pub const SIZE: Vec2 = vec2(PICTURE.x + 2.0 * PADDING, 120.0);

    pub fn draw(&self, overlay: &mut Overlay, top_left: Vec2) {
        let mut corner = top_left + PADDING;
        if let Some(picture) = &self.picture {
            overlay.panel(corner - 1.0, PICTURE + 2.0, colors::FADED.with_w(0.4));
            overlay.panel(corner, PICTURE, colors::NIGHT);
            let middle = corner + (PICTURE - Vec2::Y * GLYPH.y) / 2.0;
            match picture {
                Some(image) => overlay.image(image, corner, PICTURE),
                None => overlay.write(
                    middle,
                    "No picture",
                    TextStyle::new(colors::FADED).centred(),
                ),
            }
            corner.y += PICTURE.y + PADDING - 1.0;
        }
        for group in &self.groups {
            for (index, Row { label, value, .. }) in group.iter().enumerate() {
                let color = if index == 0 {
                    colors::BONE
                } else {
                    colors::FADED
                };
                overlay.text(corner, &elide(label, PICTURE.x - width_of(value)), color);
                let style = TextStyle::new(color).flush_right();
                overlay.write(corner + Vec2::X * PICTURE.x, value, style);
                corner.y += GLYPH.y + 1.0;
            }
            corner.y += PADDING - 1.0;
        }
    }
}
