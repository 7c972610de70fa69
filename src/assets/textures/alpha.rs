//! What a texture's alpha channel is used for, and the changes that a material asks of it.

use image::{GrayImage, Luma, Pixel, RgbaImage};

use crate::format::mesh::AlphaMode;

/// A texel with less alpha than this is a hole.
const LEAST_VISIBLE: u8 = 16;
/// A texel with this much alpha hides what is behind it.
const LEAST_OPAQUE: u8 = 240;
/// A cut-out's texel with this much alpha is drawn.
pub const LEAST_DRAWN: u8 = 128;
/// Cells along a side of a mask. A lightmap could show no finer a shadow.
const LONGEST_MASK: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Opaque,
    /// Alpha-tested holes, as in leaves or a grate.
    CutOut,
    /// Alpha-blended, as in tinted glass.
    Blended,
}

/// Rewrites the alpha channel so that drawing need not know `mode`, and says what it then holds.
pub fn apply_mode(image: &mut RgbaImage, mode: AlphaMode) -> Alpha {
    let cutoff = match mode {
        AlphaMode::Opaque => Some(0.0),
        AlphaMode::Mask(cutoff) => Some(cutoff * 255.0),
        AlphaMode::Unstated | AlphaMode::Blend => None,
    };
    if let Some(cutoff) = cutoff {
        for pixel in image.pixels_mut() {
            pixel[3] = u8::MAX * u8::from(f32::from(pixel[3]) >= cutoff);
        }
    }
    let count_below = |level: u8| image.pixels().filter(|pixel| pixel[3] < level).count();
    let not_opaque = count_below(LEAST_OPAQUE);
    if not_opaque == 0 {
        return Alpha::Opaque;
    }
    // A cut-out's soft edges are translucent too, but it has fewer such texels than clear ones.
    let holes = count_below(LEAST_VISIBLE);
    let most_translucent = if mode == AlphaMode::Blend { 0 } else { holes };
    match not_opaque - holes > most_translucent {
        true => Alpha::Blended,
        false => Alpha::CutOut,
    }
}

/// Gives `image` the alpha of `source`, or its brightness if that is opaque all over.
pub fn with_alpha_of(source: &RgbaImage, mut image: RgbaImage) -> RgbaImage {
    let has_alpha = source.pixels().any(|pixel| pixel[3] < LEAST_OPAQUE);
    let (width, height) = image.dimensions();
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let from = source[(x * source.width() / width, y * source.height() / height)];
        pixel[3] = if has_alpha {
            from[3]
        } else {
            from.to_luma()[0]
        };
    }
    image
}

/// For each cell of a coarse grid, the share of a cut-out's texels that are drawn.
pub fn mask_of(image: &RgbaImage) -> GrayImage {
    let (width, height) = image.dimensions();
    let (columns, rows) = (width.min(LONGEST_MASK), height.min(LONGEST_MASK));
    GrayImage::from_fn(columns, rows, |column, row| {
        let across = column * width / columns..(column + 1) * width / columns;
        let down = row * height / rows..(row + 1) * height / rows;
        let count = across.len() * down.len();
        let texels = down.flat_map(|y| across.clone().map(move |x| image[(x, y)]));
        let drawn = texels.filter(|texel| texel[3] >= LEAST_DRAWN).count();
        Luma([(drawn * 255 / count) as u8])
    })
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    fn row_of(alphas: &[u8]) -> RgbaImage {
        RgbaImage::from_fn(alphas.len() as u32, 1, |x, _| {
            Rgba([9, 9, 9, alphas[x as usize]])
        })
    }

    #[test]
    fn a_stated_mode_overrides_what_the_texels_suggest() {
        let soft = [0, 0, 100, 255];
        for (mode, alpha, left) in [
            (AlphaMode::Unstated, Alpha::CutOut, soft),
            (AlphaMode::Blend, Alpha::Blended, soft),
            (AlphaMode::Opaque, Alpha::Opaque, [255; 4]),
            (AlphaMode::Mask(0.3), Alpha::CutOut, [0, 0, 255, 255]),
            (AlphaMode::Mask(0.5), Alpha::CutOut, [0, 0, 0, 255]),
        ] {
            let mut image = row_of(&soft);
            assert_eq!(apply_mode(&mut image, mode), alpha, "{mode:?}");
            assert_eq!(image, row_of(&left), "{mode:?}");
        }
    }

    #[test]
    fn alpha_is_copied_from_alpha_or_else_from_brightness() {
        let image = with_alpha_of(&row_of(&[0, 200]), row_of(&[255; 4]));
        assert_eq!(image, row_of(&[0, 0, 200, 200]));
        assert_eq!(with_alpha_of(&row_of(&[255]), image), row_of(&[9; 4]));
    }

    #[test]
    fn a_mask_holds_the_share_of_each_cell_that_is_drawn() {
        let mask = mask_of(&row_of(&[255, 0, 0, 0].repeat(256)));
        assert_eq!(mask.into_raw(), [63; 256]);
    }
}
