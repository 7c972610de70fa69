//! Finds the image that a file means by a name: in the file itself, or else among the others.

use std::collections::HashMap;

use crate::format::mesh::{ImageContents, ImportedImage};
use crate::vfs::{Vfs, beside, search_paths, split_extension};

/// Looks for images on behalf of the file at `path`.
pub struct ImageResolver<'a> {
    pub files: &'a Vfs,
    pub path: &'a str,
    /// Those that the file itself holds, by name.
    pub images: HashMap<&'a str, &'a ImageContents>,
}

/// Tells one image from another, whatever they are called.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ImageKey {
    /// By lower-case path.
    File(String),
    /// By the path of the file that holds it, and its name there.
    Embedded(String, String),
}

impl<'a> ImageResolver<'a> {
    pub fn new(files: &'a Vfs, path: &'a str, images: &'a [ImportedImage]) -> Self {
        let images = images.iter().map(|image| (&*image.name, &image.contents));
        Self {
            files,
            path,
            images: images.collect(),
        }
    }

    /// The path of the file that is called `written`, or else a message.
    pub fn find(&self, written: &str) -> Result<String, String> {
        let paths = search_paths(self.path, written, "textures");
        let found = self
            .files
            .first_of(&paths)
            .or_else(|| as_png(self.files, &paths));
        found.ok_or_else(|| missing(self.path, written, &paths))
    }

    pub fn key_of(&self, written: &str) -> ImageKey {
        match self.images.contains_key(written) {
            true => ImageKey::Embedded(self.path.to_lowercase(), written.to_owned()),
            false => ImageKey::File(
                self.find(written)
                    .as_deref()
                    .unwrap_or(written)
                    .to_lowercase(),
            ),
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
