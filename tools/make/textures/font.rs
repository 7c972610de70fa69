//! The bitmap font, whose shapes are in `font.txt`.
//!
//! Each line of that file is a character, then its rows from the top with `#` for ink.
//! Capitals take seven rows, and descenders two more. A letter with an accent has no line: it is
//! put together from the plain letter and the accent.

use std::ops::RangeInclusive;

use super::canvas::{Canvas, Point};
use crate::palette::Ink;
use image::{Rgba, RgbaImage};

const GLYPHS: &str = include_str!("font.txt");
const CELL_WIDTH: i32 = 6;
const CELL_HEIGHT: i32 = 10;
const SHEET_COLUMNS: i32 = 16;
/// One blank row above the capitals keeps lines of text apart.
const TOP_MARGIN: i32 = 1;
/// The top row of a small letter that has no ascender.
const X_LINE: i32 = 3;

/// Each accent, the letters that have it, and the same letters plain.
const ACCENTS: [(char, &str, &str); 8] = [
    ('`', "ÀÈÌÒÙàèìòù", "AEIOUaeiou"),
    ('´', "ÁÉÍÓÚÝáéíóúý", "AEIOUYaeiouy"),
    ('ˆ', "ÂÊÎÔÛâêîôû", "AEIOUaeiou"),
    ('˜', "ÃÑÕãñõ", "ANOano"),
    ('¨', "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeiouy"),
    ('ˇ', "ŠŽšž", "SZsz"),
    ('°', "å", "a"),
    ('¸', "Çç", "Cc"),
];

/// The inked texels of a character, from the top left of its cell.
fn glyph_points(character: char) -> Vec<Point> {
    let accented = ACCENTS.iter().find_map(|&(accent, letters, plain)| {
        let mut pairs = letters.chars().zip(plain.chars());
        let (_, letter) = pairs.find(|&(own, _)| own == character)?;
        Some(with_accent(letter, accent))
    });
    accented.unwrap_or_else(|| drawn_points(character))
}

/// An accent takes the top two rows, so a capital loses a row to it, and an i its dot.
fn with_accent(letter: char, accent: char) -> Vec<Point> {
    let (mut points, mark) = (drawn_points(letter), drawn_points(accent));
    if accent == '¸' {
        return [points, mark].concat();
    }
    if letter.is_uppercase() {
        let spare = TOP_MARGIN + 1;
        points.retain(|&(_, y)| y != spare);
        points.iter_mut().for_each(|(_, y)| *y = spare.max(*y));
    } else {
        points.retain(|&(_, y)| y >= X_LINE);
    }
    let rise = i32::from(letter.is_uppercase() || accent != '¨');
    points.extend(mark.into_iter().map(|(x, y)| (x, y - rise)));
    points
}

fn drawn_points(character: char) -> Vec<Point> {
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

/// ASCII 32 to 127.
pub fn sheet() -> RgbaImage {
    sheet_of(32..=127)
}

/// Latin-1 and common punctuation.
pub fn latin_sheet() -> RgbaImage {
    sheet_of(128..=255)
}

/// These characters of Windows-1252 in pure white, so that the game can tint them.
fn sheet_of(codes: RangeInclusive<u8>) -> RgbaImage {
    let bytes = Vec::from_iter(codes);
    let rows = bytes.len() as i32 / SHEET_COLUMNS;
    let (width, height) = (SHEET_COLUMNS * CELL_WIDTH, rows * CELL_HEIGHT);
    let mut image = RgbaImage::from_pixel(width as u32, height as u32, Rgba([255, 255, 255, 0]));
    for (index, character) in (0..).zip(encoding_rs::WINDOWS_1252.decode(&bytes).0.chars()) {
        let left = index % SHEET_COLUMNS * CELL_WIDTH;
        let top = index / SHEET_COLUMNS * CELL_HEIGHT;
        for (x, y) in glyph_points(character) {
            image.put_pixel((left + x) as u32, (top + y) as u32, Rgba([255; 4]));
        }
    }
    image
}
