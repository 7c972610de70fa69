//! WAD files: Quake's WAD2, whose pictures share a palette, and Half-Life's WAD3, where each has its own.

use std::collections::HashMap;

use bytes::Bytes;
use glam::UVec2;
use image::{Rgba, RgbaImage};

use crate::limits;

const ENTRY_BYTES: usize = 32;
const NAME_BYTES: usize = 16;
const PALETTE_BYTES: usize = 256 * 3;
/// Offsets in the file's header.
const LUMP_COUNT: usize = 4;
const DIRECTORY_START: usize = 8;
/// Offsets in an entry of the directory, which ends with the lump's name.
const LUMP_START: usize = 0;
const LUMP_LENGTH: usize = 4;
const LUMP_TYPE: usize = 12;
const COMPRESSION: usize = 13;
/// A lump's type.
const WAD2_TEXTURE: u8 = b'D';
const WAD3_TEXTURE: u8 = b'C';
/// From here to its end, Quake's palette is drawn at full brightness whatever the light.
const FIRST_FULL_BRIGHT: u8 = 224;
/// The index that is a hole in a cut-out.
const HOLE: u8 = 255;

/// Red, green and blue for each index.
#[derive(Clone)]
pub struct WadPalette(Bytes);

/// The contents of any number of files. A later picture replaces an earlier one of its name.
#[derive(Default)]
pub struct Wads {
    pictures: HashMap<String, IndexedPicture>,
    pub palette: Option<WadPalette>,
}

#[derive(Clone)]
pub struct IndexedPicture {
    pub size: UVec2,
    indices: Bytes,
    pub own_palette: Option<WadPalette>,
}

impl WadPalette {
    pub fn new(bytes: &Bytes) -> Option<Self> {
        part(bytes, 0, PALETTE_BYTES).map(Self)
    }

    fn color(&self, index: u8) -> Rgba<u8> {
        let [red, green, blue] = self.0.as_chunks().0[usize::from(index)];
        Rgba([red, green, blue, u8::MAX])
    }
}

impl Wads {
    /// Lumps that are not textures, or that are cut short, are passed over.
    pub fn add(&mut self, file: &Bytes) -> Result<(), &'static str> {
        let has_own_palettes = match file.get(..4) {
            Some(b"WAD2") => false,
            Some(b"WAD3") => true,
            _ => return Err("it does not start with `WAD2` or `WAD3`"),
        };
        let directory = || {
            let length = number(file, LUMP_COUNT)?.checked_mul(ENTRY_BYTES)?;
            part(file, number(file, DIRECTORY_START)?, length)
        };
        let directory = directory().ok_or("it ends before its directory does")?;
        for entry in directory.as_chunks::<ENTRY_BYTES>().0 {
            let (lump_type, is_compressed) = (entry[LUMP_TYPE], entry[COMPRESSION] != 0);
            let name = entry[ENTRY_BYTES - NAME_BYTES..].iter();
            let name = name.take_while(|&&byte| byte != 0).map(|&b| char::from(b));
            let name = name.collect::<String>().to_lowercase();
            let lump = || {
                part(
                    file,
                    number(entry, LUMP_START)?,
                    number(entry, LUMP_LENGTH)?,
                )
            };
            let Some(lump) = lump().filter(|_| !is_compressed) else {
                continue;
            };
            if name == "palette" && lump.len() == PALETTE_BYTES {
                self.palette = WadPalette::new(&lump);
            } else if matches!(lump_type, WAD2_TEXTURE | WAD3_TEXTURE) {
                let picture = IndexedPicture::read(&lump, has_own_palettes);
                self.pictures.extend(picture.map(|picture| (name, picture)));
            }
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&IndexedPicture> {
        self.pictures.get(name)
    }
}

impl IndexedPicture {
    /// A name, the width and the height, and then where each of four mipmaps starts.
    fn read(lump: &Bytes, has_own_palette: bool) -> Option<Self> {
        let field = |index: usize| number(lump, NAME_BYTES + 4 * index);
        let side = |index| field(index).filter(|&n| n > 0 && n <= limits::IMAGE_SIDE as usize);
        let (width, height) = (side(0)?, side(1)?);
        let own_palette = match has_own_palette {
            // It follows the smallest mipmap, and two bytes that count its colours.
            true => {
                let start = field(5)?.checked_add((width / 8) * (height / 8) + 2)?;
                Some(WadPalette(part(lump, start, PALETTE_BYTES)?))
            }
            false => None,
        };
        Some(Self {
            size: UVec2::new(width as u32, height as u32),
            indices: part(lump, field(2)?, width * height)?,
            own_palette,
        })
    }

    /// The part that takes light, and the part that glows, if any does.
    pub fn paint(
        &self,
        palette: &WadPalette,
        is_cut_out: bool,
        may_glow: bool,
    ) -> (RgbaImage, Option<RgbaImage>) {
        const BLACK: Rgba<u8> = Rgba([0, 0, 0, u8::MAX]);
        let is_hole = |index: u8| is_cut_out && index == HOLE;
        let may_glow = may_glow && self.own_palette.is_none();
        let glows = |index: u8| may_glow && index >= FIRST_FULL_BRIGHT && !is_hole(index);
        let layer = |is_glow: bool| {
            RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
                match self.indices[(y * self.size.x + x) as usize] {
                    index if is_hole(index) && !is_glow => Rgba([0; 4]),
                    index if glows(index) == is_glow => palette.color(index),
                    _ => BLACK,
                }
            })
        };
        let has_glow = self.indices.iter().any(|&index| glows(index));
        (layer(false), has_glow.then(|| layer(true)))
    }
}

fn part(bytes: &Bytes, start: usize, length: usize) -> Option<Bytes> {
    let end = start.checked_add(length)?;
    (end <= bytes.len()).then(|| bytes.slice(start..end))
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
