//! Finds a texture by its name: in the WADs that the map lists, or else in a file of its own.

use std::collections::BTreeSet;

use glam::UVec2;
use image::RgbaImage;

use super::names::{self, Purpose};
use super::wad::{WadPalette, Wads};
use crate::diag::Diagnostic;
use crate::format::image_file;
use crate::format::mesh::{ImageContents, ImportedImage, OpenSibling};
use crate::limits;
use crate::vfs::{File, bare_name, split_extension};

/// What is assumed of a texture that is missing.
const USUAL_SIZE: UVec2 = UVec2::splat(64);
const EXTENSIONS: [&str; 9] = [
    "png", "tga", "jpg", "jpeg", "bmp", "webp", "gif", "rgb", "rgba",
];
/// What follows a texture's name in that of the file with its full-bright texels.
const GLOW_SUFFIXES: [&str; 2] = ["_glow", "_luma"];
/// No more of the `wad` key is read. Each has to be looked for, and may be large.
const MOST_WADS: usize = 200;

pub struct MapImage {
    pub image: ImportedImage,
    pub glow: Option<ImportedImage>,
    pub size: UVec2,
}

/// Why there is no picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Missing {
    File,
    /// It is in a WAD, and has this size.
    Palette(UVec2),
}

pub struct Library<'a> {
    open: OpenSibling<'a>,
    wads: Wads,
    /// The bare names of those that were listed and not found.
    pub missing_wads: BTreeSet<String>,
    /// How many more pixels may be unpacked.
    spare_pixels: u64,
}

impl Missing {
    pub fn size(self) -> UVec2 {
        match self {
            Self::File => USUAL_SIZE,
            Self::Palette(size) => size,
        }
    }
}

impl<'a> Library<'a> {
    /// `listed` is the value of the `wad` key.
    pub fn new(listed: &str, open: OpenSibling<'a>, warnings: &mut Vec<Diagnostic>) -> Self {
        let (mut wads, mut missing_wads) = (Wads::default(), BTreeSet::new());
        let mut added = BTreeSet::new();
        let paths = listed.split(';').map(str::trim);
        for path in paths.filter(|path| !path.is_empty()).take(MOST_WADS) {
            let file =
                open_in_mod(open, path, "textures").or_else(|| open_in_mod(open, path, "wads"));
            let Some(file) = file else {
                missing_wads.insert(bare_name(path).to_owned());
                continue;
            };
            if added.insert(file.name.clone())
                && let Err(cause) = wads.add(&file.bytes)
            {
                let message = format!("this WAD is left out: {cause}");
                warnings.push(Diagnostic::in_file(&file.name, message));
            }
        }
        if !added.is_empty() && wads.palette.is_none() {
            let file = open_in_mod(open, "gfx/palette.lmp", "textures");
            wads.palette = file.and_then(|file| WadPalette::new(&file.bytes));
        }
        Self {
            open,
            wads,
            missing_wads,
            spare_pixels: limits::TEXTURE_PIXELS,
        }
    }

    pub fn find(&mut self, name: &str) -> Result<MapImage, Missing> {
        self.in_wads(name)
            .or_else(|missing| self.in_own_file(name).ok_or(missing))
    }

    fn in_wads(&mut self, name: &str) -> Result<MapImage, Missing> {
        let indexed = self.wads.get(&names::with_mark(name));
        let indexed = indexed
            .or(self.wads.get(name))
            .ok_or(Missing::File)?
            .clone();
        let palette = indexed.own_palette.clone().or(self.wads.palette.clone());
        let palette = palette.ok_or(Missing::Palette(indexed.size))?;
        if !self.afford(indexed.size) {
            return Err(Missing::File);
        }
        let purpose = Purpose::of(name);
        let may_glow = matches!(purpose, Purpose::Wall | Purpose::CutOut);
        let (lit, glow) = indexed.paint(&palette, purpose == Purpose::CutOut, may_glow);
        let stem = &names::file_stems(name)[0];
        Ok(MapImage {
            image: decoded(format!("{stem}.png"), lit),
            glow: glow.map(|glow| decoded(format!("{stem}_glow.png"), glow)),
            size: indexed.size,
        })
    }

    fn in_own_file(&mut self, name: &str) -> Option<MapImage> {
        let stems = names::file_stems(name);
        let tries = stems
            .iter()
            .flat_map(|stem| EXTENSIONS.map(|extension| (stem, extension)));
        let open = self.open;
        let mut found = tries
            .flat_map(|(stem, extension)| {
                let files = images_called(open, format!("{stem}.{extension}"));
                files.map(move |file| (stem, extension, file))
            })
            .peekable();
        // The user's own file comes before a built-in one, in whatever format.
        let built_in = found.next_if(|(.., file)| file.is_built_in());
        let (stem, extension, file) = found.find(|(.., file)| !file.is_built_in()).or(built_in)?;
        let (image, size) = self.unpack(format!("{stem}.{extension}"), file);

        let glow = GLOW_SUFFIXES.into_iter().find_map(|suffix| {
            let name = format!("{stem}{suffix}.{extension}");
            let file = images_called(open, name.clone()).next()?;
            Some(self.unpack(name, file).0)
        });
        Some(MapImage { image, glow, size })
    }

    /// A file that is too large or is broken is passed on as it is, to be refused as any texture is.
    fn unpack(&mut self, name: String, file: File) -> (ImportedImage, UVec2) {
        let extension = &split_extension(&name).1;
        let size = image_file::dimensions(&file.bytes, extension).ok();
        let size = size.map(UVec2::from).filter(|&size| self.afford(size));
        let image = size.and_then(|_| image_file::decode(&file.bytes, extension).ok());
        let contents = image.map_or(ImageContents::Encoded(file.bytes), ImageContents::Decoded);
        (ImportedImage { name, contents }, size.unwrap_or(USUAL_SIZE))
    }

    fn afford(&mut self, size: UVec2) -> bool {
        let pixels = size.as_u64vec2().element_product();
        let fits =
            size.max_element() <= limits::IMAGE_SIDE && (1..=self.spare_pixels).contains(&pixels);
        if fits {
            self.spare_pixels -= pixels;
        }
        fits
    }
}

pub fn decoded(name: String, image: RgbaImage) -> ImportedImage {
    ImportedImage {
        name,
        contents: ImageContents::Decoded(image),
    }
}

/// The files that `name` may mean: one where any texture is looked for, and one in a `textures`
/// beside the map's folder, where a Quake mod has it.
fn images_called(open: OpenSibling, name: String) -> impl Iterator<Item = File> {
    let beside_folder = format!("../textures/{name}");
    [name, beside_folder]
        .into_iter()
        .filter_map(move |written| open(&written, "textures"))
}

/// Also looks beside the map's folder, since a Quake mod keeps `maps`, `gfx` and `textures` side by side.
fn open_in_mod(open: OpenSibling, written: &str, folder: &str) -> Option<File> {
    open(written, folder)
        .or_else(|| open(&format!("../{folder}/{written}"), folder))
        .or_else(|| open(&format!("../{written}"), folder))
}
