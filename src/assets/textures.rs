//! Finds and decodes textures, each once.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Cursor;
use std::sync::Once;

use image::{ImageReader, ImageResult, Rgba, RgbaImage};

use super::texture::Texture;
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

pub struct Textures {
    pub all: Vec<Texture>,
    /// By lower-case path. A failure is kept too, so that it is reported once.
    known: HashMap<String, TextureId>,
    /// How many more pixels the level's own textures may have.
    spare_pixels: u64,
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
            spare_pixels: limits::TEXTURE_PIXELS,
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
            Some(path) => self
                .read_image(files, &path)
                .map_err(|problem| format!("a checkerboard replaces the texture {problem}")),
            None => Err(missing(from, written, &paths)),
        };
        let id = image
            .map_err(warn)
            .map_or(TextureId::CHECKERBOARD, |image| {
                self.all.push(Texture::new(image));
                TextureId(self.all.len() as u32 - 1)
            });
        self.known.insert(key, id);
        id
    }

    /// The limits are checked against the file's header, before anything is unpacked.
    fn read_image(&mut self, files: &Vfs, path: &str) -> Result<RgbaImage, Diagnostic> {
        let file = files.read(path)?;
        let problem = |cause: &dyn Display| Diagnostic::in_file(&file.name, cause);
        let open = || image_reader(&file.bytes, &split_extension(path).1);
        let size = open().and_then(ImageReader::into_dimensions);
        let (width, height) = size.map_err(|error| problem(&error))?;
        // Built-in textures are outside the budget, so that no level can crowd out the weapon.
        let cost = match files.is_in_mod(path) {
            true => u64::from(width) * u64::from(height),
            false => 0,
        };
        if let Some(limit) = self.broken_limit(width.max(height), cost) {
            let cause = format!("it is {width}x{height}, and the limit is {limit}");
            return Err(problem(&cause));
        }
        let image = open().and_then(ImageReader::decode);
        let image = image.map_err(|error| problem(&error))?;
        self.spare_pixels -= cost;
        Ok(image.into_rgba8())
    }

    fn broken_limit(&self, longest_side: u32, cost: u64) -> Option<String> {
        if longest_side > limits::IMAGE_SIDE {
            Some(format!("{} pixels a side", limits::IMAGE_SIDE))
        } else if cost > self.spare_pixels {
            Some(format!(
                "{} pixels in all of a level's own textures, of which {} are left",
                limits::TEXTURE_PIXELS,
                self.spare_pixels
            ))
        } else {
            None
        }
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

fn image_reader<'a>(
    bytes: &'a [u8],
    extension: &str,
) -> ImageResult<ImageReader<Cursor<&'a [u8]>>> {
    static ADD_SGI: Once = Once::new();
    ADD_SGI.call_once(image_extras::register);

    // The contents name the format where they can. TGA has no signature, so it goes by extension.
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Some(format) = image::ImageFormat::from_extension(extension) {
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
    use image::ImageFormat;

    use super::*;

    /// A mod with a PNG of each size, named as `4x2.png` is.
    fn mod_with(sizes: &[(u32, u32)]) -> Vfs {
        let file = |&(width, height): &(u32, u32)| {
            let mut png = Cursor::new(Vec::new());
            let image = RgbaImage::new(width, height);
            image.write_to(&mut png, ImageFormat::Png).unwrap();
            (format!("{width}x{height}.png"), png.into_inner().into())
        };
        Vfs::in_memory("a.ac", sizes.iter().map(file).collect())
    }

    fn warning_for(textures: &mut Textures, files: &Vfs, name: &str) -> Option<String> {
        let mut warning = None;
        let id = textures.load(files, "a.ac", name, |message| warning = Some(message));
        assert_eq!(id == TextureId::CHECKERBOARD, warning.is_some(), "{name}");
        warning
    }

    #[test]
    fn the_budget_can_be_spent_exactly_and_leaves_the_built_in_textures_alone() {
        let files = mod_with(&[(4, 4), (3, 3), (4, 2)]);
        let mut textures = Textures {
            spare_pixels: 24,
            ..Textures::default()
        };
        let mut load = |name| warning_for(&mut textures, &files, name);
        assert_eq!(load("4x4.png"), None);
        assert_eq!(
            load("3x3.png").unwrap(),
            "a checkerboard replaces the texture 3x3.png: it is 3x3, and the limit is 268435456 \
             pixels in all of a level's own textures, of which 8 are left"
        );
        assert_eq!((load("4x2.png"), load("sky.png")), (None, None));
    }

    #[test]
    fn a_side_past_the_limit_is_named_with_the_limit() {
        let files = mod_with(&[(8192, 1), (1, 8193)]);
        let mut textures = Textures::default();
        assert_eq!(warning_for(&mut textures, &files, "8192x1.png"), None);
        let warning = warning_for(&mut textures, &files, "1x8193.png").unwrap();
        assert!(warning.ends_with("it is 1x8193, and the limit is 8192 pixels a side"));
    }
}
