//! Flat shapes and words on a picture. Positions are pixels from the top left.

use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2};
use image::{Rgb, RgbImage, RgbaImage};

use crate::format::font::cell_of;
use crate::geom::polygon::edges;

pub type Ink = [u8; 3];

/// Pixels that a character takes up.
pub const LETTER: DVec2 = dvec2(12.0, 20.0);

pub struct Canvas {
    pub image: RgbImage,
    pub font: Arc<RgbaImage>,
}

impl Canvas {
    fn dot(&mut self, x: u32, y: u32, ink: Ink) {
        if let Some(pixel) = self.image.get_pixel_mut_checked(x, y) {
            *pixel = Rgb(ink);
        }
    }

    /// `corners` are those of a convex polygon.
    pub fn fill(&mut self, corners: &[DVec2], ink: Ink) {
        let heights = corners.iter().map(|corner| corner.y);
        for y in pixels_within(heights, self.image.height()) {
            let middle = f64::from(y) + 0.5;
            let crossings = edges(corners)
                .filter(|(a, b)| (a.y <= middle) != (b.y <= middle))
                .map(|(a, b)| a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y));
            for x in pixels_within(crossings, self.image.width()) {
                self.dot(x, y, ink);
            }
        }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, width: f64, ink: Ink) {
        let along = (to - from).normalize_or(DVec2::X) * width / 2.0;
        let (from, to, aside) = (from - along, to + along, along.perp());
        self.fill(&[from - aside, to - aside, to + aside, from + aside], ink);
    }

    pub fn outline(&mut self, corners: &[DVec2], width: f64, ink: Ink) {
        for (&from, &to) in edges(corners) {
            self.line(from, to, width, ink);
        }
    }

    /// `text` is ASCII.
    pub fn write(&mut self, top_left: DVec2, text: &str, ink: Ink) {
        let (font_size, letter) = (UVec2::from(self.font.dimensions()), LETTER.as_uvec2());
        for (place, (sheet, cell)) in (0..).zip(text.chars().filter_map(cell_of)) {
            let cell_size = font_size.as_dvec2() / sheet.grid().as_dvec2();
            let corner = (top_left + DVec2::X * LETTER.x * f64::from(place)).as_uvec2();
            for (x, y) in (0..letter.y).flat_map(|y| (0..letter.x).map(move |x| (x, y))) {
                let within = (dvec2(x.into(), y.into()) + 0.5) / LETTER;
                let texel = ((cell.as_dvec2() + within) * cell_size).as_uvec2();
                let texel = self.font.get_pixel_checked(texel.x, texel.y);
                if texel.is_some_and(|texel| texel[3] > 0) {
                    self.dot(corner.x + x, corner.y + y, ink);
                }
            }
        }
    }
}

/// The corners of a polygon that passes for a circle.
pub fn circle(centre: DVec2, radius: f64) -> [DVec2; 16] {
    let step = std::f64::consts::TAU / 16.0;
    std::array::from_fn(|corner| centre + DVec2::from_angle(step * corner as f64) * radius)
}

/// The pixels, of `count`, whose middles lie between the least and the greatest of `positions`.
fn pixels_within(positions: impl Iterator<Item = f64>, count: u32) -> std::ops::Range<u32> {
    let (least, most) = positions.fold((f64::INFINITY, 0.0_f64), |(least, most), position| {
        (least.min(position), most.max(position))
    });
    least.round() as u32..(most.round() as u32).min(count)
}
