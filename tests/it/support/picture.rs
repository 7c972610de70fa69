//! Judges pictures by hue, which stays the same when the light changes.

use image::{Rgb, RgbImage};

/// Below this level a pixel is too dark to have a hue.
const DARKEST: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Black,
    Red,
    Green,
    Blue,
    Yellow,
    Magenta,
    Cyan,
    Grey,
}

impl Hue {
    pub fn of(&Rgb([red, green, blue]): &Rgb<u8>) -> Self {
        let brightest = red.max(green).max(blue);
        let is_strong = |level| level >= DARKEST && level > brightest / 2;
        match [red, green, blue].map(is_strong) {
            [false, false, false] => Self::Black,
            [true, false, false] => Self::Red,
            [false, true, false] => Self::Green,
            [false, false, true] => Self::Blue,
            [true, true, false] => Self::Yellow,
            [true, false, true] => Self::Magenta,
            [false, true, true] => Self::Cyan,
            [true, true, true] => Self::Grey,
        }
    }
}

/// How much of the picture has this hue, from 0 to 1.
pub fn share(picture: &RgbImage, hue: Hue) -> f64 {
    let matching = picture.pixels().filter(|pixel| Hue::of(pixel) == hue);
    matching.count() as f64 / picture.pixels().len() as f64
}

/// The hue in the middle of each quarter: top left, top right, bottom left, bottom right.
pub fn quarters(picture: &RgbImage) -> [Hue; 4] {
    let (across, down) = (picture.width() / 4, picture.height() / 4);
    let hue_at = |(x, y)| Hue::of(picture.get_pixel(x * across, y * down));
    [(1, 1), (3, 1), (1, 3), (3, 3)].map(hue_at)
}

/// The mean of every channel of every pixel, from 0 to 255.
pub fn brightness(picture: &RgbImage) -> f64 {
    let total: f64 = picture.iter().copied().map(f64::from).sum();
    total / picture.len() as f64
}
