//! The pictures that TrenchBroom needs: the game's textures, those of unseen brushes, and an icon.

use std::io::Cursor;

use glam::UVec2;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgba, RgbaImage};

use super::Files;
use crate::diag::Diagnostic;
use crate::format::font::cell_of;
use crate::format::image_file;
use crate::vfs::Vfs;

pub const ICON: &str = "Icon.png";
const TEXTURES: &str = "assets/textures";
/// The game finds `water.png` by the name `star_water` too, and takes it for a liquid.
const LIQUIDS: [&str; 2] = ["water.png", "sludge.png"];
/// The textures that the game never draws, with the colour of each in the editor.
const TOOLS: [(&str, [u8; 3]); 4] = [
    ("clip", [150, 50, 60]),
    ("origin", [50, 120, 70]),
    ("skip", [90, 90, 110]),
    ("trigger", [190, 120, 30]),
];
/// Pixels.
const TOOL_SIDE: u32 = 64;
const ICON_SIDE: u32 = 32;

/// The square of the logo that holds the leaf: its left, its top and its side.
const LEAF: [u32; 3] = [158, 6, 42];

pub fn add(game: &Vfs, files: &mut Files) -> Result<(), Diagnostic> {
    for name in game.names_in(TEXTURES) {
        let path = format!("{TEXTURES}/{name}");
        // A sub-folder is left for TrenchBroom to find through the game path.
        if name.starts_with("skin_") || game.first_of(std::slice::from_ref(&path)).is_none() {
            continue;
        }
        let contents = game.read(&path)?.bytes.to_vec();
        if LIQUIDS.contains(&name.as_str()) {
            files.insert(format!("{TEXTURES}/star_{name}"), contents.clone());
        }
        files.insert(path, contents);
    }

    let font = built_in_image("assets/ui/font.png")?;
    for (name, color) in TOOLS {
        let tile = png(name, &labelled_tile(name, color, &font))?;
        files.insert(format!("{TEXTURES}/{name}.png"), tile);
    }
    let (logo, [left, top, side]) = (built_in_image("assets/ui/logo.png")?, LEAF);
    let leaf = imageops::crop_imm(&logo, left, top, side, side).to_image();
    let icon = imageops::resize(&leaf, ICON_SIDE, ICON_SIDE, FilterType::Triangle);
    files.insert(ICON.into(), png(ICON, &icon)?);
    Ok(())
}

fn built_in_image(path: &str) -> Result<RgbaImage, Diagnostic> {
    let file = Vfs::new(Vec::new()).read(path)?;
    image_file::decode(&file.bytes, "png").map_err(|error| Diagnostic::in_file(path, error))
}

fn labelled_tile(label: &str, [red, green, blue]: [u8; 3], font: &RgbaImage) -> RgbaImage {
    let mut tile = RgbaImage::from_fn(TOOL_SIDE, TOOL_SIDE, |x, y| match x.min(y) {
        0 => Rgba([red / 2, green / 2, blue / 2, u8::MAX]),
        _ => Rgba([red, green, blue, u8::MAX]),
    });
    let letters = label.to_uppercase();
    for (place, (sheet, cell)) in (0..).zip(letters.chars().filter_map(cell_of)) {
        let size = UVec2::from(font.dimensions()) / sheet.grid();
        let start = (TOOL_SIDE - size * UVec2::new(label.len() as u32, 1)) / 2;
        let (from, to) = (cell * size, start + UVec2::X * place * size);
        let glyph = imageops::crop_imm(font, from.x, from.y, size.x, size.y).to_image();
        imageops::overlay(&mut tile, &glyph, to.x.into(), to.y.into());
    }
    tile
}

/// `name` is for a message.
pub fn png(name: &str, image: &RgbaImage) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Cursor::new(Vec::new());
    let written = image.write_to(&mut bytes, ImageFormat::Png);
    written.map_err(|error| Diagnostic::in_file(name, error))?;
    Ok(bytes.into_inner())
}
