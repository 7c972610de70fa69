//! Light, sky, fog, water and the retro options, as OpenGL draws them.

use std::collections::BTreeSet;

use image::{RgbImage, Rgba, RgbaImage};

use crate::support::levels::{BLUE, Quad, WHITE, ac3d};
use crate::support::picture::{Hue, brightness, share};
use crate::support::{Outcome, Sandbox, number};

const FROM_ORIGIN: &str = "0 0 0 0 0";
const RED_LAMP: &str = "ambient = [0, 0, 0]\nsky = { color = [0, 0, 0] }\n[[light]]\nat = [0, 0, -2]\ncolor = [1, 0, 0]\nrange = 6";

fn wall(placements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "level.ac",
        ac3d(&[Quad::ahead(4.0, 20.0, WHITE).textured("plaster.png")]),
    );
    sandbox.write("level.toml", placements);
    sandbox
}

fn colors(picture: &RgbImage) -> BTreeSet<[u8; 3]> {
    picture.pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn a_lamp_lights_what_is_near_it_and_a_compiled_level_keeps_that_light() {
    let sandbox = wall(RED_LAMP);
    let lit = sandbox.shot("level.ac", FROM_ORIGIN);
    let (middle, corner) = (lit[(lit.width() / 2, lit.height() / 2)], lit[(0, 0)]);
    assert!(
        middle[0] > 100 && middle[1] == 0 && corner[0] < 20,
        "{middle:?} {corner:?}"
    );

    let size = |flags: &str| {
        sandbox
            .run(&format!("compile level.ac -o out.dlv {flags}"))
            .exits(0);
        sandbox.path("out.dlv").metadata().unwrap().len()
    };
    assert!(size("--no-light") + 500 < size(""));
    // With the final light at hand, a draft is not even baked.
    assert!(sandbox.shot("out.dlv --draft", FROM_ORIGIN) == lit);
    assert!(sandbox.shot("level.ac --draft", FROM_ORIGIN) != lit);
}

#[test]
fn the_sky_shows_through_sky_surfaces_and_where_there_is_nothing() {
    let sandbox =
        wall("sky = { texture = 'green.png' }\n[[surface]]\nmatch = 'plaster'\ntype = 'sky'");
    sandbox.write_image(
        "green.png",
        &RgbaImage::from_pixel(4, 4, Rgba([0, 255, 0, 255])),
    );
    for view in [FROM_ORIGIN, "0 0 0 180 0"] {
        assert_eq!(share(&sandbox.shot("level.ac", view), Hue::Green), 1.0);
        assert_eq!(brightness(&sandbox.shot("level.ac --flat", view)), 0.0);
    }
}

#[test]
fn the_sky_stays_with_the_camera_that_draws_when_the_culling_is_frozen() {
    let sandbox = wall("sky = { texture = 'green.png' }");
    sandbox.write_image(
        "green.png",
        &RgbaImage::from_pixel(4, 4, Rgba([0, 255, 0, 255])),
    );
    sandbox.write("views.txt", "0 0 2 180 0");
    let mut command = sandbox.command("shot level.ac --views views.txt --out . --cull-from");
    Outcome::of(command.arg(FROM_ORIGIN)).exits(0);
    let behind = image::open(sandbox.path("0000.png")).unwrap().into_rgb8();
    assert_eq!(share(&behind, Hue::Green), 1.0);
}

#[test]
fn texels_are_crisp_close_up_and_mipmapped_from_afar_or_at_a_slant() {
    let sandbox = wall("");
    let quad = Quad::ahead(4.0, 20.0, WHITE).textured("checks.png");
    sandbox.write("level.ac", ac3d(&[quad]));
    let check = |x: u32, y: u32| Rgba([0, 255 * ((x + y) % 2) as u8, 0, 255]);
    sandbox.write_image("checks.png", &RgbaImage::from_fn(256, 256, check));
    let colors_in_middle = |view: &str| {
        let picture = sandbox.shot("level.ac", view);
        let (x, y) = (picture.width() / 2, picture.height() / 2);
        colors(&image::imageops::crop_imm(&picture, x - 4, y - 4, 8, 8).to_image()).len()
    };
    assert_eq!(colors_in_middle("0.01 0.01 -2 0 0"), 2);
    assert_eq!(colors_in_middle("0 0 60 0 0"), 1);
    assert_eq!(colors_in_middle("-9 0 -3 -84 0"), 1);
}

#[test]
fn light_comes_in_small_steps_only_where_texels_are_small_enough_to_hide_them() {
    // A texture of one colour leaves the steps in plain sight.
    let largest_step = |texture_side: u32, wall_side: f64| {
        let sandbox = wall(RED_LAMP);
        let quad = Quad::ahead(4.0, wall_side, WHITE).textured("plain.png");
        sandbox.write("level.ac", ac3d(&[quad]));
        let plain = RgbaImage::from_pixel(texture_side, texture_side, Rgba([255; 4]));
        sandbox.write_image("plain.png", &plain);
        let [crisp, smooth] = ["level.ac", "level.ac --smooth"]
            .map(|arguments| sandbox.shot(arguments, FROM_ORIGIN).into_raw());
        let steps = crisp.iter().zip(smooth).map(|(a, b)| a.abs_diff(b));
        steps.max().unwrap()
    };
    let step = largest_step(256, 20.0);
    assert!((1..=6).contains(&step), "{step}");
    let (coarse_texels, coarse_luxels) = (largest_step(64, 20.0), largest_step(4096, 300.0));
    assert_eq!((coarse_texels, coarse_luxels), (0, 0));
}

#[test]
fn fog_hides_what_is_far_and_culls_it() {
    let sandbox = wall("fog = { color = [1, 0, 0], distance = 20 }");
    sandbox.write("level.ac", ac3d(&[Quad::ahead(1.0, 100.0, BLUE)]));
    let [near, far, beyond] = &sandbox.shots("level.ac", "0 0 0 0 0\n0 0 18.5 0 0\n0 0 30 0 0")[..]
    else {
        panic!("three views give three pictures");
    };
    assert_eq!(
        (share(&near.0, Hue::Blue), share(&far.0, Hue::Red)),
        (1.0, 1.0)
    );
    assert_eq!(
        (number(&far.1["polygons"]), number(&beyond.1["polygons"])),
        (1.0, 0.0)
    );
}

#[test]
fn each_retro_option_does_what_it_says() {
    let sandbox = wall("");
    let shot = |flags: &str| sandbox.shot(&format!("level.ac {flags}"), "0 0 -3 0 0");
    let plain = shot("");
    assert!(colors(&shot("--smooth")).len() > 2 * colors(&plain).len());
    assert!(brightness(&shot("--brightness 150")) > brightness(&plain));
    assert!(
        colors(&shot("--dither"))
            .iter()
            .flatten()
            .all(|level| level % 17 == 0)
    );

    let palette = image::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/assets/ui/palette.png"
    ))
    .unwrap();
    let is_in_palette = |picture: &RgbImage| colors(picture).is_subset(&colors(&palette.to_rgb8()));
    assert!(is_in_palette(&shot("--palette --dither")) && !is_in_palette(&plain));

    let chunky = shot("--pixel-size 4 --smooth");
    assert!(
        chunky
            .enumerate_pixels()
            .all(|(x, y, pixel)| *pixel == chunky[(x / 4 * 4, y / 4 * 4)])
    );
    assert!(colors(&chunky).len() > 10);
}

#[test]
fn a_film_shows_water_move() {
    use image::AnimationDecoder;
    let frames_of = |placements: &str| {
        let sandbox = wall(placements);
        sandbox.write("still.demo", "90 at=0,0,0");
        sandbox
            .run("film level.ac still.demo -o out.gif --from 0.5 --seconds 1 --size 64x48")
            .exits(0);
        let file = std::io::Cursor::new(std::fs::read(sandbox.path("out.gif")).unwrap());
        let frames = image::codecs::gif::GifDecoder::new(file)
            .unwrap()
            .into_frames();
        frames
            .map(|frame| frame.unwrap().into_buffer())
            .collect::<Vec<_>>()
    };
    let (dry, wet) = (
        frames_of(""),
        frames_of("[[surface]]\nmatch = 'plaster'\ntype = 'liquid'"),
    );
    assert_eq!(dry.len(), 10);
    assert!(dry[5] == dry[9] && wet[5] != wet[9]);
}

#[test]
fn with_no_views_the_picture_is_from_the_start_and_a_locked_door_shows_its_key() {
    let sandbox = wall(
        "player = { at = [0, 0, 0], yaw = 180 }
        door = [{ at = [0, -5, 1], size = [20, 20, 0.2], slide = [0, 1, 0], key = 'moss' }]",
    );
    let green = RgbaImage::from_pixel(4, 4, Rgba([0, 255, 0, 255]));
    sandbox.write_image("door_locked_moss.png", &green);
    sandbox.run("shot level.ac --out .").exits(0);
    let picture = image::open(sandbox.path("0000.png")).unwrap().into_rgb8();
    assert_eq!(share(&picture, Hue::Green), 1.0);
}
