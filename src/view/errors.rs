//! What is wrong with the level's files, shown until it is mended.

use glam::{Vec2, vec2};

use super::Overlay;
use super::overlay::{GLYPH, ink, wrap};
use crate::format::Problem;

/// In the overlay's pixels.
const MARGIN: f32 = 6.0;
const MOST_LINES: usize = 6;

pub fn draw_errors(overlay: &mut Overlay, errors: &[Problem]) {
    let heading = match errors.len() {
        0 => return,
        1 => "An error. This is the last good level.".to_owned(),
        count => format!("{count} errors. This is the last good level."),
    };
    let width = overlay.size.x;
    let lines = errors
        .iter()
        .flat_map(|error| wrap(&error.to_string(), width - 2.0 * MARGIN));
    let lines: Vec<String> = lines.take(MOST_LINES).collect();
    let height = GLYPH.y * (lines.len() + 1) as f32 + 2.0 * MARGIN;
    overlay.panel(Vec2::ZERO, vec2(width, height), ink::NIGHT);
    overlay.panel(vec2(0.0, height), vec2(width, 2.0), ink::RUST);
    overlay.text(Vec2::splat(MARGIN), &heading, ink::AMBER);
    for (row, line) in (1u8..).zip(&lines) {
        overlay.text(
            vec2(0.0, GLYPH.y * f32::from(row)) + MARGIN,
            line,
            ink::BONE,
        );
    }
}
