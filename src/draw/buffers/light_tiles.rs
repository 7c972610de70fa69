//! Cuts a lightmap into tiles, so that light which arrives during play is uploaded, and enlarged
//! for crisp reads, only where it has changed.

use glam::UVec2;
use image::{RgbImage, RgbaImage};

use super::crisp_light::LIGHTMAP_ENLARGEMENT;

/// Texels. It is low because charts lie in rows, and those of one batch side by side.
const TILE_SIZE: UVec2 = UVec2::new(32, 8);
/// For each enlarged texel across one texel: its eighths of the one before, of that one, and of the
/// one after.
const WEIGHTS: [[u16; 3]; LIGHTMAP_ENLARGEMENT as usize] =
    [[3, 5, 0], [1, 7, 0], [0, 7, 1], [0, 5, 3]];

/// A rectangle of a lightmap, in texels.
#[derive(Clone, Copy, Debug)]
pub struct LightTile {
    pub origin: UVec2,
    size: UVec2,
}

impl LightTile {
    pub fn all_of(image: &RgbImage) -> impl Iterator<Item = Self> + use<> {
        let whole = UVec2::from(image.dimensions());
        let steps = move |axis: usize| (0..whole[axis]).step_by(TILE_SIZE[axis] as usize);
        let origins = steps(1).flat_map(move |y| steps(0).map(move |x| UVec2::new(x, y)));
        origins.map(move |origin| Self {
            origin,
            size: TILE_SIZE.min(whole - origin),
        })
    }

    /// The tiles that hold any of the texels at these row-major `indices`, or are next to one.
    pub fn touching(image: &RgbImage, indices: impl Iterator<Item = u32>) -> Vec<Self> {
        let whole = UVec2::from(image.dimensions());
        let across = whole.x.div_ceil(TILE_SIZE.x);
        let mut is_touched = vec![false; (across * whole.y.div_ceil(TILE_SIZE.y)) as usize];
        for index in indices {
            let at = UVec2::new(index % whole.x, index / whole.x);
            let first = at.saturating_sub(UVec2::ONE) / TILE_SIZE;
            let last = (at + 1).min(whole - 1) / TILE_SIZE;
            for y in [first.y, last.y] {
                is_touched[(y * across + first.x) as usize] = true;
                is_touched[(y * across + last.x) as usize] = true;
            }
        }
        let all = Self::all_of(image).zip(is_touched);
        all.filter_map(|(tile, is_touched)| is_touched.then_some(tile))
            .collect()
    }

    /// Copies the tile between two images of one size.
    pub fn copy(self, from: &RgbImage, to: &mut RgbImage) {
        for y in self.origin.y..self.origin.y + self.size.y {
            let start = 3 * (y * from.width() + self.origin.x) as usize;
            let row = start..start + 3 * self.size.x as usize;
            (**to)[row.clone()].copy_from_slice(&from.as_raw()[row]);
        }
    }

    /// The texels round the tile count too, since they are blended into its enlargement.
    pub fn differs(self, old: &RgbImage, new: &RgbImage) -> bool {
        let first = self.origin.saturating_sub(UVec2::ONE);
        let end = (self.origin + self.size + 1).min(new.dimensions().into());
        (first.y..end.y).any(|y| {
            let [from, to] = [first.x, end.x].map(|x| 3 * (y * new.width() + x) as usize);
            old.as_raw()[from..to] != new.as_raw()[from..to]
        })
    }

    pub fn copied(self, image: &RgbImage) -> RgbaImage {
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            texel(image, self.origin + UVec2::new(x, y)).into()
        })
    }

    /// The tile's part of the whole image, enlarged with bilinear filtering.
    pub fn enlarged(self, image: &RgbImage) -> RgbaImage {
        let rows = Vec::from_iter(self.with_border(image, 1).map(|y| self.widened(image, y)));
        let mut bytes = Vec::with_capacity(rows.len() * rows[0].len() * WEIGHTS.len());
        for near in rows.windows(3) {
            for weights in WEIGHTS {
                let columns = near[0].iter().zip(&near[1]).zip(&near[2]);
                let sums = columns.map(|((&a, &b), &c)| weighted([a, b, c], weights));
                bytes.extend(sums.map(|sixty_fourths| ((sixty_fourths + 32) / 64) as u8));
            }
        }
        let size = self.size * LIGHTMAP_ENLARGEMENT;
        RgbaImage::from_raw(size.x, size.y, bytes).unwrap_or_default()
    }

    /// The channels of one row, enlarged across only, in eighths.
    fn widened(self, image: &RgbImage, y: u32) -> Vec<u16> {
        let at = |x| texel(image, UVec2::new(x, y)).map(u16::from);
        let texels = Vec::from_iter(self.with_border(image, 0).map(at));
        let blends = texels.windows(3).map(|near| {
            let channels = [0, 1, 2, 3].map(|at| [near[0][at], near[1][at], near[2][at]]);
            WEIGHTS.map(|weights| channels.map(|levels| weighted(levels, weights)))
        });
        Vec::from_iter(blends).into_flattened().into_flattened()
    }

    /// The tile's coordinates along an axis, and one more at each end, kept within the image.
    fn with_border(self, image: &RgbImage, axis: usize) -> impl Iterator<Item = u32> {
        let (start, last) = (self.origin[axis], UVec2::from(image.dimensions())[axis] - 1);
        (start..start + self.size[axis] + 2).map(move |next| next.saturating_sub(1).min(last))
    }
}

fn texel(image: &RgbImage, at: UVec2) -> [u8; 4] {
    let [red, green, blue] = image[at.into()].0;
    [red, green, blue, u8::MAX]
}

fn weighted(levels: [u16; 3], weights: [u16; 3]) -> u16 {
    levels[0] * weights[0] + levels[1] * weights[1] + levels[2] * weights[2]
}

#[cfg(test)]
mod tests {
    use image::imageops::{self, FilterType};
    use image::{Pixel, Rgb};

    use super::*;
    use crate::testing::TestRng;

    #[test]
    fn enlarging_the_tiles_that_differ_gives_the_bilinear_enlargement_of_the_whole() {
        let mut rng = TestRng::new(1);
        let mut below = |limit: u32| rng.between(0.0, f64::from(limit) - 0.01) as u32;
        let mut image = RgbImage::from_fn(70, 19, |_, _| Rgb([0; 3].map(|_| below(256) as u8)));
        let mut large = RgbaImage::new(280, 76);
        let mut tiles = Vec::from_iter(LightTile::all_of(&image));
        for _ in 0..30 {
            for tile in tiles {
                let at = (tile.origin * LIGHTMAP_ENLARGEMENT).as_i64vec2();
                imageops::replace(&mut large, &tile.enlarged(&image), at.x, at.y);
            }
            let expected = imageops::resize(&image, 280, 76, FilterType::Triangle);
            let found = large.pixels().flat_map(|pixel| pixel.to_rgb().0);
            assert!(found.zip(expected.iter()).all(|(a, &b)| a.abs_diff(b) <= 1));

            let old = image.clone();
            image[(below(70), below(19))].invert();
            tiles =
                Vec::from_iter(LightTile::all_of(&image).filter(|tile| tile.differs(&old, &image)));
            assert!((1..=4).contains(&tiles.len()));

            let changed = (0..).zip(old.pixels().zip(image.pixels()));
            let changed = changed.filter_map(|(at, (old, new))| (old != new).then_some(at));
            let touched = LightTile::touching(&image, changed);
            let origin = |tile: &LightTile| tile.origin;
            assert!(touched.iter().map(origin).eq(tiles.iter().map(origin)));
            let mut patched = old;
            for tile in touched {
                tile.copy(&image, &mut patched);
            }
            assert!(patched == image);
        }
    }
}
