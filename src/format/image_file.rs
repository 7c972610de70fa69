//! Unpacks the bytes of an image file, in any supported format.

use std::io::Cursor;
use std::sync::Once;

use image::{ImageFormat, ImageReader, ImageResult, Rgba, RgbaImage};

use crate::limits;

/// The width and height, from the header alone.
pub fn dimensions(bytes: &[u8], extension: &str) -> ImageResult<(u32, u32)> {
    reader(bytes, extension)?.into_dimensions()
}

pub fn decode(bytes: &[u8], extension: &str) -> ImageResult<RgbaImage> {
    let reader = reader(bytes, extension)?;
    let is_tga = reader.format() == Some(ImageFormat::Tga);
    let mut image = reader.decode()?.into_rgba8();
    if is_tga && (declares_no_alpha(bytes) || image.pixels().all(|pixel| pixel[3] == 0)) {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Ok(image)
}

/// What stands in for a texture that cannot be had. With `has_holes`, its dark squares are clear.
pub fn checkerboard(has_holes: bool) -> RgbaImage {
    /// Pixels along a side of one square, and of the whole.
    const SQUARE: u32 = 8;
    const SIDE: u32 = 4 * SQUARE;
    const LIGHT: u8 = 208;
    const DARK: u8 = 144;
    let dark_alpha = if has_holes { 0 } else { u8::MAX };
    let squares = [
        Rgba([LIGHT, LIGHT, LIGHT, u8::MAX]),
        Rgba([DARK, DARK, DARK, dark_alpha]),
    ];
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        squares[((x / SQUARE + y / SQUARE) % 2) as usize]
    })
}

/// A TGA may have a fourth byte in each pixel that means nothing.
fn declares_no_alpha(tga: &[u8]) -> bool {
    /// The header's last byte, whose low four bits count the bits of alpha.
    const DESCRIPTOR: usize = 17;
    tga.get(DESCRIPTOR).is_some_and(|byte| byte & 0x0f == 0)
}

fn reader<'a>(bytes: &'a [u8], extension: &str) -> ImageResult<ImageReader<Cursor<&'a [u8]>>> {
    static ADD_SGI: Once = Once::new();
    ADD_SGI.call_once(image_extras::register);

    // The contents name the format where they can. TGA has no signature, so it goes by extension.
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = ImageFormat::from_extension(extension) {
        reader.set_format(format);
    }
    // The usual allowance is too small for the largest image at 16 bits a channel.
    let mut allowance = image::Limits::default();
    allowance.max_alloc = Some(limits::FILE_BYTES);
    reader.limits(allowance);
    Ok(reader.with_guessed_format()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tga_has_alpha_only_if_it_declares_some_and_uses_it() {
        for (bits, written, read) in [
            (0, [0, 70], [255, 255]),
            (8, [0, 70], [0, 70]),
            (8, [0, 0], [255, 255]),
        ] {
            let mut tga = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, bits];
            tga.extend(written.iter().flat_map(|&alpha| [0, 0, 200, alpha]));
            let expected = read.map(|alpha| [200, 0, 0, alpha]).concat();
            assert_eq!(decode(&tga, "tga").unwrap().into_raw(), expected);
        }
    }
}
