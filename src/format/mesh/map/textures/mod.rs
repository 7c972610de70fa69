//! The textures that a map names, and the materials that are made of them.

mod library;
mod materials;
mod names;
mod sky;
mod wad;

use std::collections::HashMap;

use glam::UVec2;

use self::library::{Library, MapImage, Missing};
use super::source::TextureName;
use crate::diag::Diagnostic;
use crate::format::mesh::{ImageContents, OpenSibling};

pub use materials::{Finish, MapMaterials};
pub use names::{Liquid, Purpose};

pub struct MapTexture {
    pub name: String,
    /// Where it is first used.
    pub line: usize,
    pub purpose: Purpose,
    pub size: UVec2,
    /// Some of it is not opaque.
    pub is_see_through: bool,
}

pub struct MapTextures<'a> {
    /// In the order of [`super::source::MapSource::textures`].
    pub all: Vec<MapTexture>,
    library: Library<'a>,
    /// By name, with marks as a WAD has them.
    pictures: HashMap<String, Result<MapImage, Missing>>,
}

impl<'a> MapTextures<'a> {
    /// `wads` is the value of the `wad` key.
    pub fn load(
        names: Vec<TextureName>,
        wads: &str,
        open: OpenSibling<'a>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut textures = Self {
            all: Vec::new(),
            library: Library::new(wads, open, warnings),
            pictures: HashMap::new(),
        };
        for TextureName { name, line } in names {
            let purpose = Purpose::of(&name);
            let (size, is_see_through) = match purpose.is_drawn().then(|| textures.picture(&name)) {
                Some(Ok(picture)) => (picture.size, has_alpha(&picture.image.contents)),
                Some(Err(missing)) => (missing.size(), false),
                None => (UVec2::ONE, false),
            };
            textures.all.push(MapTexture {
                name,
                line,
                purpose,
                size,
                is_see_through: purpose == Purpose::CutOut || is_see_through,
            });
        }
        textures
    }

    fn picture(&mut self, name: &str) -> &Result<MapImage, Missing> {
        let entry = self.pictures.entry(names::with_mark(name));
        entry.or_insert_with(|| self.library.find(name))
    }
}

fn has_alpha(contents: &ImageContents) -> bool {
    match contents {
        ImageContents::Decoded(image) => image.pixels().any(|pixel| pixel[3] < u8::MAX),
        ImageContents::Encoded(_) => false,
    }
}
