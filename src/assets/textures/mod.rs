//! Decodes textures, each once and within the limits.

mod alpha;
mod material;
mod resolver;
mod texture;

use std::collections::HashMap;
use std::fmt::Display;

use image::{Rgba, RgbaImage};

use self::alpha::with_alpha_of;
use self::resolver::ImageKey;
use crate::diag::Diagnostic;
use crate::format::image_file::{checkerboard, decode, dimensions};
use crate::format::mesh::{AlphaMode, ImageContents};
use crate::limits;
use crate::vfs::split_extension;

pub use alpha::{Alpha, LEAST_DRAWN};
pub use material::MaterialTextures;
pub use resolver::ImageResolver;
pub use texture::Texture;

/// An animated texture shows this many frames a second, as Quake's do.
const FRAME_RATE: f64 = 5.0;

/// An index into the level's textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(pub u32);

impl TextureId {
    /// For a surface that names no texture.
    pub const WHITE: Self = Self(0);
    /// Replaces a texture that is missing or cannot be decoded.
    pub const CHECKERBOARD: Self = Self(1);
}

/// What multiplies a surface's colour, and what multiplies its emission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TexturePair {
    pub color: TextureId,
    pub emission: TextureId,
}

/// An index into the level's animated textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FramesId(u32);

/// Where a texture's alpha comes from, and what it means.
#[derive(Clone, Copy, Default)]
pub struct AlphaSource<'a> {
    pub mode: AlphaMode,
    /// The name of another image.
    pub image: Option<&'a str>,
}

pub struct Textures {
    pub all: Vec<Texture>,
    animations: Vec<Vec<TexturePair>>,
    /// By the images of colour and of alpha. A failure is kept too, so that it is reported once.
    known: HashMap<[Option<ImageKey>; 2], Vec<(AlphaMode, TextureId)>>,
    /// How many more pixels the level's own textures may have.
    spare_pixels: u64,
}

impl Default for Textures {
    fn default() -> Self {
        Self {
            all: [white(1, 1), checkerboard(false)]
                .map(|image| Texture::new(image, AlphaMode::Opaque))
                .into(),
            animations: Vec::new(),
            known: HashMap::new(),
            spare_pixels: limits::TEXTURE_PIXELS,
        }
    }
}

impl Textures {
    pub fn get(&self, id: TextureId) -> &Texture {
        &self.all[id.0 as usize]
    }

    pub fn add_frames(&mut self, frames: Vec<TexturePair>) -> FramesId {
        self.animations.push(frames);
        FramesId(self.animations.len() as u32 - 1)
    }

    pub fn frame_at(&self, id: FramesId, seconds: f64) -> TexturePair {
        let frames = &self.animations[id.0 as usize];
        frames[(seconds * FRAME_RATE) as usize % frames.len()]
    }

    /// Loads the texture that is called `written`, which is white if there is none. On failure,
    /// `warn` gets the name and the reason, and the result is the checkerboard.
    pub fn load(
        &mut self,
        resolver: &ImageResolver,
        written: Option<&str>,
        alpha: AlphaSource,
        warn: &mut dyn FnMut(&str, String),
    ) -> TextureId {
        let key = [written, alpha.image].map(|name| Some(resolver.key_of(name?)));
        if key == [None, None] {
            return TextureId::WHITE;
        }
        let mut known = self.known.get(&key).into_iter().flatten();
        let fits = |&&(mode, id): &&_| mode == alpha.mode || id == TextureId::CHECKERBOARD;
        if let Some(&(_, id)) = known.find(fits) {
            return id;
        }
        let mut read = |name| {
            self.read_image(resolver, name)
                .map_err(|cause| warn(name, cause))
        };
        let image = match (written.map(&mut read), alpha.image.map(&mut read)) {
            (color, Some(Ok(source))) => {
                let color = color.unwrap_or_else(|| Ok(white(source.width(), source.height())));
                color.ok().map(|image| with_alpha_of(&source, image))
            }
            (color, _) => color.and_then(Result::ok),
        };
        let id = image.map_or(TextureId::CHECKERBOARD, |image| {
            self.all.push(Texture::new(image, alpha.mode));
            TextureId(self.all.len() as u32 - 1)
        });
        self.known.entry(key).or_default().push((alpha.mode, id));
        id
    }

    fn read_image(&mut self, resolver: &ImageResolver, written: &str) -> Result<RgbaImage, String> {
        let replaced =
            |problem: Diagnostic| format!("a checkerboard replaces the texture {problem}");
        let (name, image, path) = match resolver.images.get(written) {
            Some(&held) => (written.to_owned(), held.clone(), resolver.path.to_owned()),
            None => {
                let path = resolver.find(written)?;
                let file = resolver.files.read(&path).map_err(replaced)?;
                (file.name, ImageContents::Encoded(file.bytes), path)
            }
        };
        // Built-in textures are outside the budget, so that no level can crowd out the weapon.
        let is_counted = resolver.files.is_in_mod(&path);
        self.unpack(&name, image, is_counted).map_err(replaced)
    }

    /// The limits are checked against a file's header, before anything is unpacked.
    fn unpack(
        &mut self,
        name: &str,
        contents: ImageContents,
        is_counted: bool,
    ) -> Result<RgbaImage, Diagnostic> {
        let problem = |cause: &dyn Display| Diagnostic::in_file(name, cause);
        let (_, extension) = split_extension(name);
        let size = match &contents {
            ImageContents::Encoded(bytes) => dimensions(bytes, &extension),
            ImageContents::Decoded(image) => Ok(image.dimensions()),
        };
        let (width, height) = size.map_err(|error| problem(&error))?;
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 {
            return Err(problem(&"it has no pixels"));
        }
        let cost = if is_counted { pixels } else { 0 };
        if let Some(limit) = self.broken_limit(width.max(height), cost) {
            let cause = format!("it is {width}x{height}, and the limit is {limit}");
            return Err(problem(&cause));
        }
        let image = match contents {
            ImageContents::Encoded(bytes) => {
                decode(&bytes, &extension).map_err(|error| problem(&error))?
            }
            ImageContents::Decoded(image) => image,
        };
        self.spare_pixels -= cost;
        Ok(image)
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

fn white(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba([u8::MAX; 4]))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::ImageFormat;

    use super::*;
    use crate::format::mesh::ImportedImage;
    use crate::vfs::Vfs;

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
        let resolver = ImageResolver::new(files, "a.ac", &[]);
        let mut warn = |_: &str, message| warning = Some(message);
        let id = textures.load(&resolver, Some(name), AlphaSource::default(), &mut warn);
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
    fn images_of_one_name_in_two_files_are_kept_apart_and_have_the_limits_of_files() {
        let (files, mut textures, mut warnings) = (mod_with(&[]), Textures::default(), Vec::new());
        let mut load = |path, width| {
            let images = [ImportedImage {
                name: "sky.png".into(),
                contents: ImageContents::Decoded(RgbaImage::new(width, 1)),
            }];
            let resolver = ImageResolver::new(&files, path, &images);
            let mut warn = |_: &str, message| warnings.push(message);
            textures.load(
                &resolver,
                Some("sky.png"),
                AlphaSource::default(),
                &mut warn,
            )
        };
        let ids = [load("a.glb", 2), load("b.glb", 3), load("a.glb", 2)];
        assert_eq!(load("c.glb", 8193), TextureId::CHECKERBOARD);
        assert_eq!(ids.map(|id| textures.get(id).size.x), [2, 3, 2]);
        assert_eq!((ids[0], warnings.len()), (ids[2], 1));
    }

    #[test]
    fn frames_go_round_five_to_the_second() {
        let mut textures = Textures::default();
        let pair = |number| TexturePair {
            color: TextureId(number),
            emission: TextureId(number + 10),
        };
        let id = textures.add_frames([2, 3, 4].map(pair).into());
        let shown = [0.0, 0.19, 0.21, 0.5, 0.61].map(|seconds| textures.frame_at(id, seconds));
        assert_eq!(shown, [2, 2, 3, 4, 2].map(pair));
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
