//! The banner that lists the errors in a level's files until they are fixed.

use glam::{Vec2, vec2};

use super::overlay::{GLYPH, Overlay, colors, wrap};
use crate::diag::Diagnostic;

/// In the overlay's pixels.
const MARGIN: f32 = 6.0;
const RULE: f32 = 2.0;
const MOST_LINES: usize = 6;

/// Lies across the top of the screen, over everything else.
pub struct ErrorBand {
    heading: String,
    lines: Vec<String>,
}

impl ErrorBand {
    /// `None` if there are no errors.
    pub fn new(errors: &[Diagnostic], width: f32) -> Option<Self> {
        let heading = match errors.len() {
            0 => return None,
            1 => "An error. This is the last good level.".to_owned(),
            count => format!("{count} errors. This is the last good level."),
        };
        let lines = errors
            .iter()
            .flat_map(|error| wrap(&error.to_string(), width - 2.0 * MARGIN));
        let lines = lines.take(MOST_LINES).collect();
        Some(Self { heading, lines })
    }

    pub fn height(&self) -> f32 {
        GLYPH.y * (self.lines.len() + 1) as f32 + 2.0 * MARGIN + RULE
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let (width, height) = (overlay.size.x, self.height() - RULE);
        overlay.panel(Vec2::ZERO, vec2(width, height), colors::NIGHT);
        overlay.panel(vec2(0.0, height), vec2(width, RULE), colors::RUST);
        overlay.text(Vec2::splat(MARGIN), &self.heading, colors::AMBER);
        for (row, line) in (1u8..).zip(&self.lines) {
            overlay.text(
                vec2(0.0, GLYPH.y * f32::from(row)) + MARGIN,
                line,
                colors::BONE,
            );
        }
    }
}
