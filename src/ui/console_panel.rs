//! The console: its log, and under that the line that is being typed.

use std::collections::VecDeque;

use glam::{Vec2, Vec4, vec2};

use super::overlay::{GLYPH, Overlay, TextStyle, colors, width_of, wrap};

/// The share of the screen's height that it covers.
const HEIGHT: f32 = 0.6;
/// In the overlay's pixels.
const MARGIN: f32 = 4.0;
const PROMPT: &str = "> ";

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub tone: Tone,
    pub text: String,
    /// How many times it came in a row.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Typed,
    Reply,
    Signal,
    Warning,
    Error,
}

impl LogLine {
    fn color(&self) -> Vec4 {
        match self.tone {
            Tone::Typed => colors::FADED,
            Tone::Reply => colors::BONE,
            Tone::Signal => colors::SKY,
            Tone::Warning => colors::AMBER,
            Tone::Error => colors::RUST.lerp(colors::BONE, 0.25),
        }
    }

    fn shown(&self) -> String {
        let prefix = match self.tone {
            Tone::Typed => PROMPT,
            Tone::Warning => "warning: ",
            Tone::Error => "error: ",
            Tone::Reply | Tone::Signal => "",
        };
        match self.count {
            1 => format!("{prefix}{}", self.text),
            count => format!("{prefix}{} (×{count})", self.text),
        }
    }

    /// As it is broken to fit a screen of this `width`.
    fn rows(&self, width: f32) -> impl DoubleEndedIterator<Item = (String, Vec4)> {
        let rows = wrap(&self.shown(), width - 2.0 * MARGIN).into_iter();
        rows.map(|text| (text, self.color()))
    }
}

/// Lines of the log that show over the game, at the top left.
pub struct Notices {
    rows: Vec<(String, Vec4)>,
    top: f32,
    /// Of the screen.
    pub share_of_height: f32,
}

impl Notices {
    const ROW_HEIGHT: f32 = GLYPH.y + 2.0;

    pub fn new<'a>(lines: impl Iterator<Item = &'a LogLine>, overlay: &Overlay) -> Self {
        let rows = Vec::from_iter(lines.flat_map(|line| line.rows(overlay.size.x)));
        Self {
            top: overlay.free_top.ceil(),
            share_of_height: rows.len() as f32 * Self::ROW_HEIGHT / overlay.size.y,
            rows,
        }
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let mut corner = Vec2::Y * self.top;
        for (text, color) in &self.rows {
            let size = vec2(width_of(text) + 2.0 * MARGIN, Self::ROW_HEIGHT);
            overlay.panel(corner, size, colors::NIGHT.with_w(0.8));
            overlay.text(corner + vec2(MARGIN, 1.0), text, *color);
            corner.y += size.y;
        }
    }
}

pub struct ConsolePanel<'a> {
    /// The oldest first.
    pub lines: &'a VecDeque<LogLine>,
    /// How many of the newest are scrolled out of view.
    pub scrolled: usize,
    /// What has been typed, on each side of the cursor.
    pub typed: [&'a str; 2],
}

impl ConsolePanel<'_> {
    pub fn draw(&self, overlay: &mut Overlay) {
        let size = (overlay.size * vec2(1.0, HEIGHT) + Vec2::Y * overlay.free_top / 2.0).ceil();
        overlay.panel(Vec2::ZERO, size, colors::NIGHT.with_w(0.96));
        overlay.panel(Vec2::Y * size.y, size.with_y(1.0), colors::MOSS);
        let prompt = vec2(MARGIN, size.y - MARGIN - GLYPH.y);
        self.draw_typed(overlay, prompt);
        if self.scrolled > 0 {
            let style = TextStyle::new(colors::FADED).flush_right();
            overlay.write(
                prompt.with_x(size.x - MARGIN),
                &format!("{} more below", self.scrolled),
                style,
            );
        }

        let lines = self.lines.iter().rev().skip(self.scrolled);
        let rows = lines.flat_map(|line| line.rows(size.x).rev());
        let mut corner = prompt - Vec2::Y * MARGIN;
        for (text, color) in rows {
            corner.y -= GLYPH.y;
            if corner.y < overlay.free_top {
                break;
            }
            overlay.text(corner, &text, color);
        }
    }

    /// A long line slides leftwards, to keep the cursor in view.
    fn draw_typed(&self, overlay: &mut Overlay, corner: Vec2) {
        let [before, after] = self.typed;
        let reach = width_of(PROMPT) + width_of(before);
        let spare = overlay.size.x - 2.0 * MARGIN - reach;
        let corner = corner + Vec2::X * spare.min(0.0).floor();
        overlay.text(corner, &format!("{PROMPT}{before}{after}"), colors::BONE);
        overlay.panel(
            corner + Vec2::X * (reach - 1.0),
            vec2(1.0, GLYPH.y),
            colors::AMBER,
        );
    }
}
