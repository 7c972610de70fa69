//! A picture in palette inks. Drawing wraps round its edges, so whatever is drawn tiles.

use crate::palette::{Ink, Ramp};
use image::{Rgba, RgbaImage};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::ops::Range;

/// A texel's column and row, counted from the top left.
pub type Point = (i32, i32);

/// The side of an ordinary texture: two metres of wall.
pub const TILE: i32 = 64;

const SEED: u64 = 1997;

/// A rectangle of texels.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub const fn area(x: i32, y: i32, width: i32, height: i32) -> Area {
    Area {
        x,
        y,
        width,
        height,
    }
}

impl Area {
    pub fn right(self) -> i32 {
        self.x + self.width - 1
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height - 1
    }

    pub fn inset(self, by: i32) -> Area {
        area(
            self.x + by,
            self.y + by,
            self.width - 2 * by,
            self.height - 2 * by,
        )
    }

    pub fn moved(self, x: i32, y: i32) -> Area {
        area(self.x + x, self.y + y, self.width, self.height)
    }

    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            (self.x, self.y),
            (right, self.y),
            (self.x, bottom),
            (right, bottom),
        ]
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..=self.bottom()).flat_map(move |y| (self.x..=self.right()).map(move |x| (x, y)))
    }
}

/// Each canvas has its own random numbers, so editing one texture never changes another.
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    texels: Vec<Option<Ink>>,
    random: Pcg32,
}

impl Canvas {
    pub fn transparent(width: i32, height: i32) -> Canvas {
        Canvas {
            width,
            height,
            texels: vec![None; (width * height) as usize],
            random: Pcg32::seed_from_u64(SEED),
        }
    }

    pub fn new(width: i32, height: i32, ink: Ink) -> Canvas {
        let mut canvas = Canvas::transparent(width, height);
        canvas.fill(canvas.all(), ink);
        canvas
    }

    pub fn tile(ink: Ink) -> Canvas {
        Canvas::new(TILE, TILE, ink)
    }

    pub fn all(&self) -> Area {
        area(0, 0, self.width, self.height)
    }

    fn index(&self, (x, y): Point) -> usize {
        (y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize
    }

    pub fn get(&self, point: Point) -> Option<Ink> {
        self.texels[self.index(point)]
    }

    pub fn put(&mut self, point: Point, ink: Ink) {
        let index = self.index(point);
        self.texels[index] = Some(ink);
    }

    pub fn fill(&mut self, area: Area, ink: Ink) {
        for point in area.points() {
            self.put(point, ink);
        }
    }

    pub fn lighten(&mut self, point: Point, steps: f32) {
        if let Some(ink) = self.get(point) {
            self.put(point, ink.lighter(steps));
        }
    }

    pub fn lighten_area(&mut self, area: Area, steps: f32) {
        for point in area.points() {
            self.lighten(point, steps);
        }
    }

    /// Changes a texel's ramp but not its shade, so the relief beneath still shows.
    pub fn tint(&mut self, point: Point, ramp: Ramp) {
        if let Some(ink) = self.get(point) {
            self.put(point, ramp.at(ink.shade));
        }
    }

    pub fn roll(&mut self, range: Range<i32>) -> i32 {
        self.random.random_range(range)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random.random_range(low..high)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..choices.len() as i32) as usize]
    }

    pub fn anywhere(&mut self) -> Point {
        (self.roll(0..self.width), self.roll(0..self.height))
    }

    pub fn to_image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let point = (x as i32, y as i32);
            match self.get(point) {
                Some(ink) => ink.rgba(u8::MAX),
                None => self.hidden_colour(point),
            }
        })
    }

    /// Filtering blends in transparent texels' colours, so they copy a nearby opaque one.
    fn hidden_colour(&self, (x, y): Point) -> Rgba<u8> {
        (1..self.width.max(self.height))
            .flat_map(|reach| area(x, y, 1, 1).inset(-reach).points())
            .find_map(|point| self.get(point))
            .map_or(Rgba([0; 4]), |ink| ink.rgba(0))
    }
}
