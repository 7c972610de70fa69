//! The bitmap font, whose shapes are in `font.txt`.
//!
//! Each line of that file is a character, then its rows from the top with `#` for ink.
//! Capitals take seven rows, and descenders two more.

use super::canvas::{Canvas, Point};
use crate::palette::Ink;
use image::{Rgba, RgbaImage};

const GLYPHS: &str = include_str!("font.txt");
const CELL_WIDTH: i32 = 6;
const CELL_HEIGHT: i32 = 10;
const SHEET_COLUMNS: i32 = 16;
const SHEET_ROWS: i32 = 6;
/// One blank row above the capitals keeps lines of text apart.
const TOP_MARGIN: i32 = 1;

/// The inked texels of a character, from the top left of its cell.
fn glyph_points(character: char) -> Vec<Point> {
    let rows = GLYPHS.lines().find_map(|line| line.strip_prefix(character));
    let mut points = Vec::new();
    for (y, row) in (TOP_MARGIN..).zip(rows.unwrap_or_default().split_whitespace()) {
        points.extend(row.match_indices('#').map(|(x, _)| (x as i32, y)));
    }
    points
}

pub fn width(text: &str) -> i32 {
    text.len() as i32 * CELL_WIDTH
}

pub fn write(canvas: &mut Canvas, (left, top): Point, text: &str, ink: Ink) {
    for (column, character) in (0..).zip(text.chars()) {
        for (x, y) in glyph_points(character) {
            canvas.put((left + column * CELL_WIDTH + x, top + y), ink);
        }
    }
}

/// ASCII 32 to 127 in pure white, so that the game can tint it.
pub fn sheet() -> RgbaImage {
    let (width, height) = (SHEET_COLUMNS * CELL_WIDTH, SHEET_ROWS * CELL_HEIGHT);
    let mut image = RgbaImage::from_pixel(width as u32, height as u32, Rgba([255, 255, 255, 0]));
    for (index, character) in (0..).zip(' '..='~') {
        let left = index % SHEET_COLUMNS * CELL_WIDTH;
        let top = index / SHEET_COLUMNS * CELL_HEIGHT;
        for (x, y) in glyph_points(character) {
            image.put_pixel((left + x) as u32, (top + y) as u32, Rgba([255; 4]));
        }
    }
    image
}
