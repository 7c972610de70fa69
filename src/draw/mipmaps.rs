//! A texture's mipmaps.
//!
//! Where there is alpha, plain averaging mixes in the colour of the holes, which is usually black,
//! and takes a fence's thin bars below the alpha test. So colours are weighted by alpha, and a
//! cut-out's alpha is dithered, which keeps the same share of each part of it drawn at every size.
//!
//! Opaque textures are not left to `glGenerateMipmap` either. Mesa's software driver makes them by
//! drawing, and can then take the texture for a target that is still in use: each frame that binds
//! it stops to wait for all that was sent before.

use std::ops::Range;

use glam::{UVec3, UVec4, Vec4Swizzles};
use image::{Rgba, RgbaImage};

use crate::assets::{Alpha, LEAST_DRAWN};

/// A cut-out's smallest mipmap has this many texels. With fewer it could not keep its share.
const FEWEST_CUT_OUT_TEXELS: usize = 64;

/// `image` itself, and then ever smaller copies.
pub fn mipmaps(image: RgbaImage, alpha: Alpha) -> Vec<RgbaImage> {
    let is_cut_out = alpha == Alpha::CutOut;
    let mut levels = vec![image];
    while let Some(last) = levels.last().filter(|last| last.pixels().len() > 1) {
        levels.push(halved(last, is_cut_out && levels.len() == 1));
    }
    if alpha == Alpha::Opaque {
        return levels;
    }
    for larger in (0..levels.len() - 1).rev() {
        let (large, small) = levels.split_at_mut(larger + 1);
        color_holes(&mut large[larger], &small[0]);
    }
    if is_cut_out {
        let kept = levels.partition_point(|level| level.pixels().len() >= FEWEST_CUT_OUT_TEXELS);
        levels.truncate(kept.max(1));
        levels[1..].iter_mut().for_each(dither);
    }
    levels
}

/// If `is_tested`, each texel counts as wholly drawn or as a hole.
fn halved(image: &RgbaImage, is_tested: bool) -> RgbaImage {
    let [columns, rows] = [image.width(), image.height()].map(halves);
    RgbaImage::from_fn(columns.len() as u32, rows.len() as u32, |column, row| {
        let (mut sum, mut count) = (UVec4::ZERO, 0);
        for y in rows[row as usize].clone() {
            for x in columns[column as usize].clone() {
                let Rgba([color @ .., alpha]) = image[(x, y)];
                let weight = match is_tested {
                    true => 255 * u32::from(alpha >= LEAST_DRAWN),
                    false => alpha.into(),
                };
                sum += UVec3::from(color.map(u32::from)).extend(1) * weight;
                count += 1;
            }
        }
        let color = (sum.xyz() + sum.w / 2) / sum.w.max(1);
        let texel = color.extend((sum.w + count / 2) / count);
        Rgba(texel.to_array().map(|level| level as u8))
    })
}

/// For each texel along a side of the next mipmap, the texels of this one that it stands for.
fn halves(side: u32) -> Vec<Range<u32>> {
    let count = (side / 2).max(1);
    let start = |texel: u32| texel * side / count;
    (0..count)
        .map(|texel| start(texel)..start(texel + 1))
        .collect()
}

/// Gives each hole the colour of what is near it, so that filtering leaves no dark fringe.
fn color_holes(image: &mut RgbaImage, smaller: &RgbaImage) {
    let (right, bottom) = (smaller.width() - 1, smaller.height() - 1);
    for (x, y, texel) in image
        .enumerate_pixels_mut()
        .filter(|(.., texel)| texel[3] == 0)
    {
        let Rgba([red, green, blue, _]) = smaller[((x / 2).min(right), (y / 2).min(bottom))];
        *texel = Rgba([red, green, blue, 0]);
    }
}

/// Makes each texel a hole or wholly drawn, and passes the difference on as Floyd and Steinberg do.
fn dither(image: &mut RgbaImage) {
    // For this row and the next, with a spare place at each end.
    let mut errors = [(); 2].map(|()| vec![0.0; image.width() as usize + 2]);
    for row in image.rows_mut() {
        let [here, below] = &mut errors;
        for (x, texel) in (1..).zip(row) {
            let wanted = f32::from(texel[3]) + here[x];
            texel[3] = u8::MAX * u8::from(wanted >= LEAST_DRAWN.into());
            let sixteenth = (wanted - f32::from(texel[3])) / 16.0;
            here[x + 1] += 7.0 * sixteenth;
            below[x - 1] += 3.0 * sixteenth;
            below[x] += 5.0 * sixteenth;
            below[x + 1] += sixteenth;
        }
        // The texture repeats, so what leaves one side comes in at the other.
        let last = here.len() - 2;
        below[1] += here[last + 1] + below[last + 1];
        below[last] += below[0];
        here.fill(0.0);
        errors.swap(0, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opaque_image_of_any_size_is_averaged_down_to_one_texel() {
        let stripes = RgbaImage::from_fn(12, 5, |x, _| Rgba([200 * (x % 2) as u8, 7, 0, 255]));
        let levels = mipmaps(stripes, Alpha::Opaque);
        let sizes = Vec::from_iter(levels.iter().map(RgbaImage::dimensions));
        assert_eq!(sizes, [(12, 5), (6, 2), (3, 1), (1, 1)]);
        let mut smaller = levels[1..].iter().flat_map(RgbaImage::pixels);
        assert!(smaller.all(|texel| texel.0 == [100, 7, 0, 255]));
    }

    #[test]
    fn a_fence_keeps_its_share_and_its_colour_at_every_size() {
        for (size, pitch) in [(64, 8), (256, 32), (100, 10), (64, 2)] {
            let image =
                RgbaImage::from_fn(size, size, |x, y| match x % pitch == 0 || y % pitch == 0 {
                    true => Rgba([200, 100, 50, 255]),
                    false => Rgba([0; 4]),
                });
            let share = |image: &RgbaImage| {
                let drawn = image.pixels().filter(|texel| texel[3] >= LEAST_DRAWN);
                drawn.count() as f64 / image.pixels().len() as f64
            };
            let levels = mipmaps(image, Alpha::CutOut);
            assert!(levels.len() >= 4);
            for level in &levels {
                assert!(
                    (share(level) - share(&levels[0])).abs() < 0.05,
                    "{size} {pitch}"
                );
                assert!(level.pixels().all(|texel| texel.0[..3] == [200, 100, 50]));
            }
        }
    }
}
