//! Where textures come from.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use super::*;
use crate::format::mesh::ImageContents;
use crate::format::mesh::map::samples::{palette, wad};

fn read_with(wads: &str, texture: &str, others: &[(&str, Vec<u8>)]) -> Outcome {
    let map = entity("worldspawn", &format!("wad={wads}"), &[cube(0.0, texture)]);
    try_read(map.as_bytes(), others).unwrap()
}

fn image<'a>(scene: &'a ImportedScene, name: &Option<String>) -> &'a RgbaImage {
    let found = scene
        .images
        .iter()
        .find(|one| Some(&one.name) == name.as_ref());
    match &found.unwrap().contents {
        ImageContents::Decoded(image) => image,
        ImageContents::Encoded(_) => panic!("{name:?} was not decoded"),
    }
}

/// The top row's first and last texels.
fn ends(image: &RgbaImage) -> [[u8; 4]; 2] {
    [0, image.width() - 1].map(|x| image.get_pixel(x, 0).0)
}

fn file(width: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::new(width, 4)
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn a_wad2_has_holes_frames_and_full_bright_colours() {
    let pictures = [
        ("{BARS", [1, 255]),
        ("+0lamp", [2, 3]),
        ("+1lamp", [4, 240]),
    ];
    let others = [
        ("levels/a.wad", wad(2, &pictures)),
        ("gfx/palette.lmp", palette()),
    ];
    let (scene, warnings) = read_with(r"C:\mine\A.WAD;lost.wad", "{bars", &others);
    assert_eq!(warnings, [""; 0]);
    assert_eq!(
        ends(image(&scene, &scene.mesh.materials[0].texture)),
        [[1, 254, 7, 255], [0; 4]]
    );

    let (scene, _) = read_with("a.wad", "+1lamp", &others);
    let (lamp, black) = (&scene.mesh.materials[0], [0, 0, 0, 255]);
    assert_eq!(
        (&lamp.frames[..], lamp.is_lamp),
        (&["plus_0lamp.png".to_owned()][..], false)
    );
    assert_eq!(
        ends(image(&scene, &lamp.texture)),
        [[4, 251, 7, 255], black]
    );
    assert_eq!(
        ends(image(&scene, &lamp.emission_texture)),
        [black, [240, 15, 7, 255]]
    );
}

#[test]
fn a_wad3_needs_no_palette_and_has_no_full_bright_colours() {
    let (scene, warnings) = read_with(
        "../wads/a.wad",
        "wall",
        &[("wads/a.wad", wad(3, &[("wall", [1, 240])]))],
    );
    let wall = &scene.mesh.materials[0];
    assert_eq!((warnings.len(), &wall.emission_texture), (0, &None));
    assert_eq!(
        ends(image(&scene, &wall.texture)),
        [[1, 254, 7, 255], [240, 15, 7, 255]]
    );
}

#[test]
fn a_missing_wad_or_palette_is_one_warning_that_says_where_to_put_it() {
    let map = entity(
        "worldspawn",
        "wad=x/a.wad;b.wad",
        &[cube(0.0, "one"), cube(2.0, "two")],
    );
    let plain = wad(2, &[("one", [0; 2]), ("two", [0; 2])]);
    let cases = [
        (vec![], "`a.wad`, `b.wad` cannot be found; put"),
        (
            vec![("levels/a.wad", plain)],
            "put `palette.lmp` in `textures/`",
        ),
    ];
    for (others, expected) in cases {
        let (scene, warnings) = try_read(map.as_bytes(), &others).unwrap();
        assert!(
            warnings.len() == 1 && warnings[0].contains(expected),
            "{warnings:?}"
        );
        assert!(warnings[0].contains("replaces `one`, `two`"));
        image(&scene, &scene.mesh.materials[1].texture);
    }
}

#[test]
fn a_loose_image_is_found_by_any_spelling_and_sets_the_scale() {
    let cases = [
        ("*goo", "levels/textures/star_goo.png", ImageFormat::Png),
        ("*goo", "levels/#goo.tga", ImageFormat::Tga),
        ("{web", "assets/textures/mask_web.bmp", ImageFormat::Bmp),
        ("plus_0eye", "levels/+0eye.jpg", ImageFormat::Jpeg),
        (
            "base/brick",
            "levels/textures/base/brick.png",
            ImageFormat::Png,
        ),
        ("base/wall", "textures/base/wall.png", ImageFormat::Png),
        (
            "base/brick",
            "assets/textures/base/brick.tga",
            ImageFormat::Tga,
        ),
        ("brick", "levels/brick.tga", ImageFormat::Tga),
    ];
    for (name, path, format) in cases {
        let (scene, warnings) = read_with("lost.wad", name, &[(path, file(8, format))]);
        let us = scene.mesh.faces[0].corners.iter().map(|corner| corner.uv.x);
        let repeats = us.clone().fold(f32::MIN, f32::max) - us.fold(f32::MAX, f32::min);
        assert_eq!((warnings.len(), repeats), (0, 4.0), "{path}");
    }
}

#[test]
fn the_sky_shows_its_near_layer_over_its_far_one() {
    let mut colors = palette();
    colors[..3].fill(0);
    for (layers, expected) in [([0, 9], 9), ([5, 9], 5)] {
        let others = [
            ("levels/a.wad", wad(2, &[("sky4", layers)])),
            ("levels/palette.lmp", colors.clone()),
        ];
        let (scene, _) = read_with("a.wad", "sky4", &others);
        let settings: toml::Table = scene.settings.parse().unwrap();
        let name = settings["sky"]["texture"].as_str().map(String::from);
        assert!(
            image(&scene, &name)
                .pixels()
                .all(|pixel| pixel[0] == expected)
        );
    }
}
