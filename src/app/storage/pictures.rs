//! Screenshots, and the small pictures that go with saves.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use chrono::Local;
use image::{ImageFormat, RgbImage, RgbaImage};

use super::Storage;
use crate::diag::Diagnostic;
use crate::format::image_file;
use crate::format::views::View;
use crate::vfs::{File, write_atomically};

/// Pixels along a side, past which a save's picture is not shown.
const LARGEST_THUMBNAIL: u32 = 1024;

/// What the app has asked the main loop to draw, since it cannot draw anything itself.
#[derive(Default)]
pub struct WantedPictures {
    pub screenshot: bool,
    /// Where each save's picture goes, and what it is to show.
    pub thumbnails: BTreeMap<PathBuf, View>,
}

impl Storage {
    /// Gives its path.
    pub fn write_screenshot(&self, level: &str, image: &RgbImage) -> Result<PathBuf, Diagnostic> {
        let stem = format!(
            "screenshots/{level}-{}",
            Local::now().format("%Y%m%d-%H%M%S")
        );
        let (mut path, mut number) = (self.path(&format!("{stem}.png"))?, 1);
        while path.exists() {
            number += 1;
            path = self.path(&format!("{stem}-{number}.png"))?;
        }
        write_png(&path, image).map(|()| path)
    }
}

pub fn write_png(path: &Path, image: &RgbImage) -> Result<(), Diagnostic> {
    let mut png = Cursor::new(Vec::new());
    let encoded = image.write_to(&mut png, ImageFormat::Png);
    encoded.map_err(|error| Diagnostic::in_file(path.display(), error))?;
    write_atomically(path, png.get_ref())
}

pub(super) fn read_thumbnail(path: &Path) -> Option<RgbaImage> {
    let bytes = File::from_disk(path).ok()?.bytes;
    let (width, height) = image_file::dimensions(&bytes, "png").ok()?;
    (width.max(height) <= LARGEST_THUMBNAIL).then(|| image_file::decode(&bytes, "png").ok())?
}
