//! Draws `assets/textures/` and `assets/ui/`.
//!
//! `canvas`, `relief` and `weather` are the drawing kit; the other modules use it.

mod canvas;
mod details;
mod fixtures;
mod font;
mod ground;
mod logo;
mod masonry;
mod metal;
mod plants;
mod relief;
mod skins;
mod sky;
mod terraces;
mod weather;

use canvas::Canvas;
use image::{DynamicImage, ImageResult, RgbaImage};
use std::{error::Error, fs, path::Path};

/// A file's name, and the function that draws it.
type Texture = (&'static str, fn() -> Canvas);

const LEVEL_TEXTURES: &[Texture] = &[
    ("brick", masonry::brick),
    ("brick_moss", masonry::brick_moss),
    ("stone_block", masonry::stone_block),
    ("stone_moss", masonry::stone_moss),
    ("plaster", masonry::plaster),
    ("concrete", masonry::concrete),
    ("tile_floor", masonry::tile_floor),
    ("tile_check", masonry::tile_check),
    ("tile_wall", masonry::tile_wall),
    ("trim_stone", masonry::trim_stone),
    ("step", masonry::step),
    ("glass", masonry::glass),
    ("cobble", ground::cobble),
    ("rock", ground::rock),
    ("bark", ground::bark),
    ("soil", ground::soil),
    ("leaf_litter", ground::leaf_litter),
    ("grass", ground::grass),
    ("planks", ground::planks),
    ("crate", ground::seed_crate),
    ("water", ground::water),
    ("sludge", ground::sludge),
    ("ivy", plants::ivy),
    ("fern", plants::fern),
    ("palm_frond", plants::palm_frond),
    ("foliage", plants::foliage),
    ("foliage_green", plants::foliage_green),
    ("panel_green", metal::panel_green),
    ("panel_rust", metal::panel_rust),
    ("panel_iron", metal::panel_iron),
    ("panel_frost", metal::panel_frost),
    ("tread", metal::tread),
    ("girder", metal::girder),
    ("pipe", metal::pipe),
    ("copper", metal::copper),
    ("vent", metal::vent),
    ("trim_copper", metal::trim_copper),
    ("trim_hazard", metal::trim_hazard),
    ("grate", metal::grate),
    ("railing", metal::railing),
    ("console", fixtures::console),
    ("seed_drawers", fixtures::seed_drawers),
    ("lamp", fixtures::lamp),
    ("lamp_cold", fixtures::lamp_cold),
    ("door", fixtures::door),
    ("door_locked_amber", fixtures::door_locked_amber),
    ("door_locked_blue", fixtures::door_locked_blue),
    ("lift", fixtures::lift),
    ("pad_push", fixtures::pad_push),
    ("pad_teleporter", fixtures::pad_teleporter),
    ("switch_off", fixtures::switch_off),
    ("switch_on", fixtures::switch_on),
    ("sign_exit", fixtures::sign_exit),
    ("sign_glasshouse", fixtures::sign_glasshouse),
    ("sign_pumps", fixtures::sign_pumps),
    ("sign_vault", fixtures::sign_vault),
    ("sky", sky::sky),
];

pub fn make(root: &Path) -> Result<(), Box<dyn Error>> {
    let textures = root.join("assets/textures");
    fs::create_dir_all(&textures)?;
    for (name, draw) in LEVEL_TEXTURES
        .iter()
        .chain(skins::ALL)
        .chain(details::ALL)
        .chain(terraces::ALL)
    {
        save(draw().to_image(), &textures, name)?;
    }

    for label in [
        "BREAKABLE",
        "CROUCH",
        "CRUSHER",
        "HINGE",
        "JUMP PAD",
        "LADDER",
        "LIGHTS",
        "PLATFORM",
        "RELAY",
        "SPIN",
        "TELEPORT",
    ] {
        let name = format!("sign_{}", label.to_lowercase().replace(' ', "_"));
        save(fixtures::label(label).to_image(), &textures, &name)?;
    }

    let ui = root.join("assets/ui");
    fs::create_dir_all(&ui)?;
    save(crate::palette::strip(), &ui, "palette")?;
    save(font::sheet(), &ui, "font")?;
    save(font::latin_sheet(), &ui, "font_latin")?;
    save(logo::logo().to_image(), &ui, "logo")?;
    Ok(())
}

/// Writes a PNG, with an alpha channel only if it needs one.
fn save(image: RgbaImage, folder: &Path, name: &str) -> ImageResult<()> {
    let path = folder.join(name).with_extension("png");
    if image.pixels().all(|pixel| pixel[3] == u8::MAX) {
        DynamicImage::from(image).into_rgb8().save(path)
    } else {
        image.save(path)
    }
}
