//! The 96 colours that all of the art is drawn in: twelve ramps of eight shades.
//!
//! Every ramp drifts towards blue or purple in its shadows and towards yellow in its lights,
//! which looks richer than scaling one colour up and down.

use image::{Rgba, RgbaImage};

/// The number of shades in each ramp.
pub const SHADES: usize = 8;

/// A family of colours that runs from dark to light.
#[derive(Clone, Copy, PartialEq)]
pub enum Ramp {
    Stone,
    Iron,
    Bone,
    Wood,
    Rust,
    Red,
    Sodium,
    Moss,
    Verdigris,
    Frost,
    Dusk,
    Plum,
}

/// `0xRRGGBB`, a row for each [`Ramp`] in the order of its variants.
#[rustfmt::skip]
const COLOURS: [[u32; SHADES]; 12] = [
    [0x211f26, 0x38353a, 0x514d4d, 0x6b665f, 0x858073, 0x9f9987, 0xb9b39d, 0xd4ceb6],
    [0x101119, 0x22252f, 0x363b47, 0x4c535f, 0x656e78, 0x828c93, 0xa5aeb0, 0xd0d6d2],
    [0x463a35, 0x6b5c4e, 0x8e7e68, 0xac9d81, 0xc5b899, 0xdad0b2, 0xece5cc, 0xfffcf0],
    [0x1f1517, 0x35241f, 0x4d3527, 0x674830, 0x825e3b, 0x9d7749, 0xb8935d, 0xd3b37b],
    [0x2b171b, 0x48241f, 0x683425, 0x87462c, 0xa45c36, 0xbf7846, 0xd99b62, 0xf0c590],
    [0x2a0f1b, 0x4c1520, 0x731c22, 0x9a2823, 0xbe3b26, 0xdb5a2c, 0xef8242, 0xfbb274],
    [0x4a2812, 0x784214, 0xa66216, 0xcd861c, 0xe9aa2c, 0xf9cb4e, 0xffe588, 0xfff8cf],
    [0x141d1a, 0x21311f, 0x324724, 0x475f2a, 0x617932, 0x80943d, 0xa5b251, 0xd2d678],
    [0x112127, 0x1b373a, 0x27514e, 0x366c62, 0x4a8776, 0x66a28a, 0x8bbea1, 0xbcdcc0],
    [0x22334a, 0x344f69, 0x4a6e88, 0x658ea5, 0x85aec0, 0xa8cbd7, 0xcbe4e9, 0xeefafa],
    [0x12142b, 0x1c2244, 0x27335f, 0x33477b, 0x415e99, 0x527bb8, 0x6c9fd6, 0x9ccaf0],
    [0x2a2140, 0x413359, 0x5c446c, 0x7d5578, 0xa2677d, 0xc67e7c, 0xe49b7c, 0xf7bf88],
];

/// A place on a ramp. The shade is fractional so that faint strokes add up before rounding.
#[derive(Clone, Copy)]
pub struct Ink {
    pub ramp: Ramp,
    pub shade: f32,
}

impl Ramp {
    /// The ink at `shade`, from 0 (darkest) to 7 (lightest).
    pub const fn at(self, shade: f32) -> Ink {
        Ink { ramp: self, shade }
    }
}

impl Ink {
    /// The same ink, `steps` shades lighter, or darker if `steps` is negative.
    pub fn lighter(self, steps: f32) -> Ink {
        self.ramp.at(self.shade + steps)
    }

    /// The nearest palette colour.
    pub fn rgba(self, alpha: u8) -> Rgba<u8> {
        let shade = self.shade.round().clamp(0.0, (SHADES - 1) as f32) as usize;
        let [_, red, green, blue] = COLOURS[self.ramp as usize][shade].to_be_bytes();
        Rgba([red, green, blue, alpha])
    }
}

/// Every colour, in one row.
pub fn strip() -> RgbaImage {
    let colours = COLOURS.as_flattened();
    RgbaImage::from_fn(colours.len() as u32, 1, |x, _| {
        let [_, red, green, blue] = colours[x as usize].to_be_bytes();
        Rgba([red, green, blue, u8::MAX])
    })
}
