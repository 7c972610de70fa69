//! The closing text, a page at a time, and the roll of credits.

use glam::{Vec2, Vec4, vec2};

use super::menu_page::LOGO;
use super::overlay::{GLYPH, Overlay, TextStyle, colors, wrap};
use crate::assets::Catalog;

// All in the overlay's pixels.
const TEXT_WIDTH: f32 = 270.0;
const LINE: f32 = 14.0;
const COLUMN: f32 = 130.0;
/// At the top and the bottom of the screen, within which the credits fade.
const FRINGE: f32 = 24.0;
/// Each second.
const ROLL_SPEED: f32 = 22.0;

const LINES_IN_PAGE: usize = 9;
/// Seconds for a line to fade in, and from one line to the next.
const FADE_TIME: f32 = 1.0;
const LINE_TIME: f32 = 0.5;

/// The lines of one page of the closing text.
#[derive(Debug, PartialEq)]
pub struct EndingPage(Vec<String>);

impl EndingPage {
    /// A blank line starts a page, as does the end of the screen. Any other break is a space.
    pub fn split(text: &str) -> Vec<Self> {
        let lines = Vec::from_iter(text.lines().map(str::trim));
        let paragraphs = lines
            .split(|line| line.is_empty())
            .filter(|lines| !lines.is_empty());
        let mut pages = Vec::new();
        for paragraph in paragraphs {
            let lines = wrap(&paragraph.join(" "), TEXT_WIDTH);
            pages.extend(lines.chunks(LINES_IN_PAGE).map(|page| Self(page.to_vec())));
        }
        pages
    }

    /// Seconds until all of it shows.
    pub fn duration(&self) -> f32 {
        (self.0.len() - 1) as f32 * LINE_TIME + FADE_TIME
    }

    /// As it is `seconds` after it began.
    pub fn draw(&self, overlay: &mut Overlay, seconds: f32, hint: &str) {
        draw_backdrop(overlay, if seconds < self.duration() { "" } else { hint });
        let top = (overlay.size - Vec2::Y * LINE * self.0.len() as f32) / 2.0;
        for (row, line) in self.0.iter().enumerate() {
            let opacity = ((seconds - row as f32 * LINE_TIME) / FADE_TIME).clamp(0.0, 1.0);
            let style = TextStyle::new(colors::BONE.with_w(opacity)).centred();
            overlay.write(top + Vec2::Y * LINE * row as f32, line, style);
        }
    }
}

pub struct Credits {
    /// Each heading, and the names under it.
    pub sections: Vec<(&'static str, Vec<String>)>,
    /// It comes last, and stays in the middle of the screen.
    pub farewell: &'static str,
}

impl Credits {
    /// As they are `seconds` after they began, with the logo in the middle.
    pub fn draw(&self, overlay: &mut Overlay, catalog: &Catalog, seconds: f32, hint: &str) {
        /// Seconds for which the logo stands still.
        const PAUSE: f32 = 1.5;
        draw_backdrop(overlay, hint);
        let (screen, lines) = (overlay.size, self.lines());
        let last = lines.last().map_or(0.0, |(place, ..)| place.y) + screen.y / 2.0;
        let rolled = ((seconds - PAUSE) * ROLL_SPEED).clamp(0.0, last + GLYPH.y);
        let origin = (screen / 2.0 - Vec2::Y * rolled).floor();
        let opacity = |y: f32| (y.min(screen.y - FRINGE - y) / FRINGE).clamp(0.0, 1.0);

        let logo = origin - LOGO * vec2(0.5, 1.0);
        overlay.picture(
            catalog.logo,
            logo,
            LOGO,
            Vec4::ONE.with_w(opacity(origin.y - FRINGE)),
        );
        for (place, text, color) in lines {
            let top = origin + place;
            overlay.write(
                top,
                text,
                TextStyle::new(color.with_w(opacity(top.y))).centred(),
            );
        }
        let top = origin + Vec2::Y * last;
        let style = TextStyle::new(colors::BONE.with_w(opacity(top.y)));
        overlay.write(top, self.farewell, style.scaled(2.0).centred());
    }

    /// Each with its place from the foot of the logo. A long list goes in two columns.
    fn lines(&self) -> Vec<(Vec2, &str, Vec4)> {
        const LONG_LIST: usize = 6;
        let (mut lines, mut y) = (Vec::new(), 0.0);
        for (heading, names) in &self.sections {
            y += 2.0 * LINE;
            lines.push((Vec2::Y * y, *heading, colors::AMBER));
            let columns: &[f32] = if names.len() < LONG_LIST {
                &[0.0]
            } else {
                &[-0.5, 0.5]
            };
            for row in names.chunks(columns.len()) {
                y += LINE;
                let placed = columns.iter().zip(row);
                lines.extend(
                    placed.map(|(x, name)| (vec2(x * COLUMN, y), name.as_str(), colors::BONE)),
                );
            }
        }
        lines
    }
}

fn draw_backdrop(overlay: &mut Overlay, hint: &str) {
    overlay.tint(colors::NIGHT.with_w(0.8));
    let footer = vec2(overlay.size.x / 2.0, overlay.size.y - LINE);
    overlay.write(footer, hint, TextStyle::new(colors::FADED).centred());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_line_or_a_full_screen_starts_a_page() {
        let pages = EndingPage::split(&format!("\nOne\n  two.\n \n\n{}", "seed ".repeat(100)));
        assert_eq!(pages[0], EndingPage(vec!["One two.".into()]));
        assert_eq!(
            Vec::from_iter(pages.iter().map(|page| page.0.len())),
            [1, 9, 3]
        );
    }
}
