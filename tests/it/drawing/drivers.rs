//! What depends on the graphics driver: depth, multisampling, anisotropy and the shaders' logs.
//!
//! Mesa's variables make its software driver pass for others.

use image::{RgbImage, Rgba, RgbaImage, imageops};

use crate::support::desktop::Desktop;
use crate::support::levels::{GREEN, Quad, RED, WHITE, ac3d};
use crate::support::picture::{Hue, share};
use crate::support::{Outcome, Sandbox};

type Variables = &'static [(&'static str, &'static str)];

const SOFTWARE: Variables = &[];
const CARD: Variables = &[("force_gl_renderer", "A card")];
/// As on macOS.
const NO_CLIP_CONTROL: Variables = &[("MESA_EXTENSION_OVERRIDE", "-GL_ARB_clip_control")];
const FROM_ORIGIN: &str = "0 0 0 0 0";

fn with_level(quads: &[Quad], placements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.ac", ac3d(quads));
    sandbox.write("level.toml", placements);
    sandbox
}

fn shot(sandbox: &Sandbox, driver: Variables, flags: &str, view: &str) -> RgbImage {
    sandbox.write("views.txt", view);
    let mut command = sandbox.command(&format!("shot level.ac --views views.txt --out . {flags}"));
    Outcome::of(command.envs(driver.iter().copied())).exits(0);
    image::open(sandbox.path("0000.png")).unwrap().into_rgb8()
}

/// A green wall a kilometre away, with a red one just behind it. The red one is drawn later, so
/// it would win a tie of depth.
fn distant_walls() -> Sandbox {
    let walls = [
        Quad::ahead(1000.0, 6000.0, GREEN),
        Quad::ahead(1000.01, 5000.0, RED),
    ];
    // A cut-out hides nothing from the culling, so both walls are drawn.
    let sandbox = with_level(
        &walls.map(|wall| wall.textured("holed.png")),
        "player = { at = [0, 0, 0] }",
    );
    let alpha = |x, y| if (x, y) == (0, 0) { 0 } else { 255 };
    let holed = RgbaImage::from_fn(64, 64, |x, y| Rgba([255, 255, 255, alpha(x, y)]));
    sandbox.write_image("holed.png", &holed);
    sandbox
}

#[test]
fn walls_a_centimetre_apart_are_told_apart_from_a_kilometre() {
    let sandbox = distant_walls();
    for driver in [SOFTWARE, CARD, NO_CLIP_CONTROL] {
        let picture = shot(&sandbox, driver, "--cull none", "0 0 0 10 5");
        assert_eq!(share(&picture, Hue::Green), 1.0, "{driver:?}");
    }
}

#[test]
fn a_window_has_the_same_precision_of_depth() {
    let sandbox = distant_walls();
    let desktop = Desktop::play(&sandbox, "level.ac");
    desktop.wait_for("the nearer wall", |picture| {
        share(picture, Hue::Green) > 0.8
    });
}

#[test]
fn the_sky_shows_however_far_the_eye_is_from_the_origin() {
    let sandbox = with_level(&[Quad::ahead(4.0, 0.01, RED)], "sky.texture = 'green.png'");
    let green = RgbaImage::from_pixel(4, 4, Rgba([0, 255, 0, 255]));
    sandbox.write_image("green.png", &green);
    // Rounding depends on the direction, so there are many.
    let mut views = String::new();
    for metres in [700, 4000, 9_000_000] {
        views.extend((0..12).map(|turn| format!("{metres} 2 {metres} {} 20\n", 31 * turn)));
    }
    for (picture, _) in sandbox.shots("level.ac --size 64x36", &views) {
        assert_eq!(share(&picture, Hue::Green), 1.0);
    }
    let picture = shot(&sandbox, NO_CLIP_CONTROL, "", "-1500 90 4000 200 -5");
    assert_eq!(share(&picture, Hue::Green), 1.0);
}

#[test]
fn multisampling_blends_edges_and_leaves_the_rest_alone() {
    let sandbox = with_level(&[Quad::ahead(4.0, 3.0, GREEN)], "");
    for flags in ["--flat", "--flat --pixel-size 2"] {
        let [plain, blended] = ["1", "8"].map(|samples| {
            let flags = format!("{flags} --samples {samples}");
            shot(&sandbox, SOFTWARE, &flags, "0 0 0 20 10")
        });
        let is_pure = |green: u8| green == 0 || green == 255;
        assert!(plain.pixels().all(|pixel| is_pure(pixel[1])));
        let mut edges = 0;
        for (before, after) in plain.pixels().zip(blended.pixels()) {
            edges += usize::from(!is_pure(after[1]));
            assert!(before == after || !is_pure(after[1]));
        }
        assert!(edges > 100, "{flags}: {edges}");
    }
    sandbox.run("shot level.ac --out . --samples 3").exits(2);
}

#[test]
fn markers_are_hidden_by_walls_when_the_scene_has_a_target_of_its_own() {
    let walls = [Quad::ahead(2.0, 50.0, GREEN), Quad::ahead(4.0, 1.0, RED)];
    let sandbox = with_level(&walls, "");
    let middle = |flags: &str| {
        let flags = format!("--flat --cull none --show leaves {flags}");
        let picture = shot(&sandbox, SOFTWARE, &flags, FROM_ORIGIN);
        picture[(picture.width() / 2 + 9, picture.height() / 2)]
    };
    assert_eq!(
        [middle("--samples 4"), middle("--pixel-size 2")],
        [middle(""); 2]
    );
}

#[test]
fn anisotropy_keeps_stripes_at_a_slant_and_texels_square_close_up() {
    let wall = Quad::ahead(4.0, 20.0, WHITE).textured("stripes.png");
    let sandbox = with_level(&[wall], "");
    let stripe = |_, y: u32| Rgba([0, 255 * (y / 2 % 2) as u8, 0, 255]);
    sandbox.write_image("stripes.png", &RgbaImage::from_fn(256, 256, stripe));
    let greens_in_middle = |flags: &str, view: &str| {
        let picture = shot(&sandbox, SOFTWARE, flags, view);
        let (x, y) = (picture.width() / 2, picture.height() / 2);
        let middle = imageops::crop_imm(&picture, x, y - 32, 1, 64).to_image();
        Vec::from_iter(middle.pixels().map(|pixel| pixel[1]))
    };
    let contrast = |greens: &[u8]| greens.iter().max().unwrap() - greens.iter().min().unwrap();
    const SLANT: &str = "-9 0 -3 -84 0";
    assert!(contrast(&greens_in_middle("", SLANT)) < 8);
    assert!(contrast(&greens_in_middle("--anisotropy 16", SLANT)) > 64);

    let close_up = greens_in_middle("--anisotropy 16", "0 0 -3 0 0");
    let darkest = *close_up.iter().min().unwrap();
    let brightest = darkest + contrast(&close_up);
    let is_blend = |&&green: &&u8| green > darkest + 8 && green < brightest - 8;
    assert!(
        close_up.iter().filter(is_blend).count() <= 4,
        "{close_up:?}"
    );
}

#[test]
fn a_card_is_spared_the_calls_that_only_help_a_software_driver() {
    let walls = [Quad::ahead(1.0, 0.5, WHITE), Quad::ahead(90.0, 1.0, WHITE)];
    let mut walls = walls.map(|wall| wall.textured("brick.png"));
    walls[1]
        .corners
        .iter_mut()
        .for_each(|corner| corner[0] += 50.0);
    let sandbox = with_level(&walls, "");
    sandbox.write("views.txt", FROM_ORIGIN);
    let [software, card] = [SOFTWARE, CARD].map(|driver| {
        let mut command = sandbox.command("shot level.ac --views views.txt --out .");
        let stats = Outcome::of(command.envs(driver.iter().copied())).json();
        stats["draw_calls"].as_u64().unwrap()
    });
    assert_eq!(software, card + 1);
}

#[test]
fn a_shader_that_does_not_compile_is_reported_with_the_compiler_s_log() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("shot shed --out .");
    command.env("MESA_GL_VERSION_OVERRIDE", "3.3");
    command.env("MESA_GLSL_VERSION_OVERRIDE", "150");
    let outcome = Outcome::of(&mut command).exits(1);
    outcome
        .says("cannot compile surface.vert")
        .says("GLSL 3.30 is not supported");
}
