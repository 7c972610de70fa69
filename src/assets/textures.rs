//! Finds and decodes textures, each once.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Once;

use image::{ImageReader, ImageResult, Rgba, RgbaImage};

use crate::diag::Diagnostic;
use crate::limits;
use crate::vfs::{Vfs, beside, search_paths, split_extension};

/// An index into the level's textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(pub u32);

impl TextureId {
    /// For a surface that names no texture.
    pub const WHITE: Self = Self(0);
    /// Replaces a texture that is missing or cannot be decoded.
    pub const CHECKERBOARD: Self = Self(1);
}

/// What a texture's alpha channel is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Opaque,
    /// Alpha-tested holes, as in leaves or a grate.
    CutOut,
    /// Alpha-blended, as in tinted glass.
    Blended,
}

pub struct Texture {
    /// The top row comes first.
    pub image: RgbaImage,
    pub alpha: Alpha,
}

impl Texture {
    fn new(image: RgbaImage) -> Self {
        let count = |levels: std::ops::Range<u8>| {
            image
                .pixels()
                .filter(|pixel| levels.contains(&pixel[3]))
                .count()
        };
        let (holes, film) = (count(0..16), count(16..240));
        // A cut-out's soft edges are translucent too, but it has fewer such texels than clear ones.
        let alpha = match (holes, film) {
            (0, 0) => Alpha::Opaque,
            _ if film > holes => Alpha::Blended,
            _ => Alpha::CutOut,
        };
        Self { image, alpha }
    }
}

pub struct Textures {
    pub all: Vec<Texture>,
    /// By lower-case path. A failure is kept too, so that it is reported once.
    known: HashMap<String, TextureId>,
    /// The total of all the textures loaded so far.
    pixels: usize,
}

impl Default for Textures {
    fn default() -> Self {
        const SQUARE: u32 = 8;
        let shade = |x: u32, y: u32| {
            if (x / SQUARE + y / SQUARE).is_multiple_of(2) {
                208
            } else {
                144
            }
        };
        let grey = |level: u8| Rgba([level, level, level, u8::MAX]);
        let white = RgbaImage::from_pixel(1, 1, grey(u8::MAX));
        let checkerboard = RgbaImage::from_fn(4 * SQUARE, 4 * SQUARE, |x, y| grey(shade(x, y)));
        Self {
            all: vec![Texture::new(white), Texture::new(checkerboard)],
            known: HashMap::new(),
            pixels: 0,
        }
    }
}

impl Textures {
    pub fn get(&self, id: TextureId) -> &Texture {
        &self.all[id.0 as usize]
    }

    /// Loads the texture that the file `from` calls `written`. On failure, `warn` gets the reason
    /// and the result is the checkerboard.
    pub fn load(
        &mut self,
        files: &Vfs,
        from: &str,
        written: &str,
        warn: impl FnOnce(String),
    ) -> TextureId {
        let paths = search_paths(from, written, "textures");
        let found = files.first_of(&paths).or_else(|| as_png(files, &paths));
        let key = found.as_deref().unwrap_or(written).to_lowercase();
        if let Some(&id) = self.known.get(&key) {
            return id;
        }
        let image = match found {
            Some(_) if self.pixels > limits::TEXTURE_PIXELS => Err(format!(
                "`{written}` is left out: the textures are over {} pixels in all, the limit",
                limits::TEXTURE_PIXELS
            )),
            Some(path) => read_image(files, &path)
                .map_err(|problem| format!("cannot use the texture {problem}")),
            None => Err(missing(from, written, &paths)),
        };
        let id = image
            .map_err(warn)
            .map_or(TextureId::CHECKERBOARD, |image| {
                self.pixels += image.pixels().len();
                self.all.push(Texture::new(image));
                TextureId(self.all.len() as u32 - 1)
            });
        self.known.insert(key, id);
        id
    }
}

/// Finds a PNG of the same name, which a user may supply for a missing or unreadable texture.
fn as_png(files: &Vfs, paths: &[String]) -> Option<String> {
    let renamed = |path: &String| format!("{}.png", split_extension(path).0);
    let paths: Vec<String> = paths.iter().map(renamed).collect();
    files.first_of(&paths).filter(|path| files.is_in_mod(path))
}

fn missing(from: &str, written: &str, paths: &[String]) -> String {
    let mut message = format!(
        "the texture `{written}` is missing; looked for {}",
        paths.join(", ")
    );
    if split_extension(written).1 != "png" {
        message += ", or the same as .png";
    }
    if written.starts_with("..") && beside(from, written).is_none() {
        message += "; its path leaves the mod's folder, so name a wider one with --mod";
    }
    message
}

fn read_image(files: &Vfs, path: &str) -> Result<RgbaImage, Diagnostic> {
    let file = files.read(path)?;
    decode(&file.bytes, &split_extension(path).1)
        .map_err(|error| Diagnostic::in_file(&file.name, error))
}

fn decode(bytes: &[u8], extension: &str) -> ImageResult<RgbaImage> {
    static ADD_SGI: Once = Once::new();
    ADD_SGI.call_once(image_extras::register);

    // The contents name the format where they can. TGA has no signature, so it goes by extension.
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = image::ImageFormat::from_extension(extension) {
        reader.set_format(format);
    }
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(limits::IMAGE_SIDE);
    limits.max_image_height = Some(limits::IMAGE_SIDE);
    reader.limits(limits);
    Ok(reader.with_guessed_format()?.decode()?.into_rgba8())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_limit_on_pixels_nothing_more_is_unpacked() {
        let files = Vfs::in_memory("a.ac", Default::default());
        let mut textures = Textures {
            pixels: limits::TEXTURE_PIXELS,
            ..Textures::default()
        };
        let mut load = |name| textures.load(&files, "a.ac", name, drop);
        assert_ne!(load("door.png"), TextureId::CHECKERBOARD);
        assert_eq!(load("lift.png"), TextureId::CHECKERBOARD);
    }
}
