//! The player's choice of how the scene looks. Whatever is off costs nothing.

use glam::{IVec3, UVec3};
use image::{Rgb, RgbImage, RgbaImage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Draw the scene in pixels this many times as wide
    pub pixel_size: u32,
    /// Use only the colours of assets/ui/palette.png
    pub palette: bool,
    /// Mix few colours in a fine pattern
    pub dither: bool,
    /// Blend the texels of textures and of light
    pub smooth: bool,
    /// A percentage that lightens or darkens the middle tones
    pub brightness: u32,
    /// Samples in each pixel. At 1 multisampling is off, and the sample is at the pixel's centre
    pub samples: u32,
    /// The most taps of a texture that is seen at a slant. At 1 anisotropic filtering is off
    pub anisotropy: u32,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            pixel_size: 1,
            palette: false,
            dither: false,
            smooth: false,
            brightness: 100,
            samples: 1,
            anisotropy: 1,
        }
    }
}

/// For each of 32 levels of red, green and blue, the nearest of the colours in `palette`. Red runs
/// across each of 32 squares in a row, green down it, and blue chooses the square.
pub fn palette_table(palette: &RgbaImage) -> RgbImage {
    const LEVELS: u32 = 32;
    /// How much the eye makes of a difference in each of the three.
    const WEIGHTS: IVec3 = IVec3::new(3, 4, 2);
    const MOST_COLORS: usize = 256;
    let mut colors: Vec<[u8; 3]> = palette
        .pixels()
        .map(|pixel| [pixel[0], pixel[1], pixel[2]])
        .collect();
    colors.sort_unstable();
    colors.dedup();
    let colors: Vec<[u8; 3]> = colors
        .iter()
        .copied()
        .step_by(colors.len().div_ceil(MOST_COLORS).max(1))
        .collect();
    RgbImage::from_fn(LEVELS * LEVELS, LEVELS, |x, y| {
        let wanted = (UVec3::new(x % LEVELS, y, x / LEVELS) * 255 / (LEVELS - 1)).as_ivec3();
        let difference = |color: &&[u8; 3]| {
            let apart = IVec3::from(color.map(i32::from)) - wanted;
            (apart * apart).dot(WEIGHTS)
        };
        Rgb(colors
            .iter()
            .min_by_key(difference)
            .copied()
            .unwrap_or_default())
    })
}
