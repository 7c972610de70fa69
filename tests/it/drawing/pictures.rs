//! What OpenGL really draws, seen through `shot`.

use std::collections::BTreeSet;

use image::{RgbImage, Rgba, RgbaImage};

use crate::support::levels::{self, BLUE, Quad, RED, WHITE, ac3d};
use crate::support::picture::{Hue, brightness, quarters, share};
use crate::support::{Sandbox, assert_near, number};

const FROM_ORIGIN: &str = "0 0 0 0 0";

/// The square of [`wall`] in the other formats, each written in its own conventions.
const OBJ_WALL: &str = "mtllib wall.mtl\nusemtl paint\n\
    v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
const ZFX_WALL: &str = "4\n-1 1 1 0 0\n1 1 1 1 0\n1 -1 1 1 1\n-1 -1 1 0 1\n\
    2\n0 1 2 ffffff\n0 2 3 ffffff\nart.png\n";

const QUARTERS: [Hue; 4] = [Hue::Red, Hue::Green, Hue::Blue, Hue::Yellow];

/// Fills the width of a 4:3 picture.
fn wall(texture: &'static str) -> Quad {
    Quad::ahead(1.0, 2.0, WHITE).textured(texture)
}

fn backdrop() -> Quad {
    Quad::ahead(2.0, 20.0, BLUE)
}

/// Has the hues of [`QUARTERS`], with the top two at `top_alpha`.
fn quartered_texture(top_alpha: u8) -> RgbaImage {
    const HALF: u32 = 16;
    let colors = [
        [[255, 0, 0, top_alpha], [0, 255, 0, top_alpha]],
        [[0, 0, 255, 255], [255, 255, 0, 255]],
    ];
    RgbaImage::from_fn(2 * HALF, 2 * HALF, |x, y| {
        Rgba(colors[(y / HALF) as usize][(x / HALF) as usize])
    })
}

fn draw(sandbox: &Sandbox, quads: &[Quad], flags: &str) -> RgbImage {
    sandbox.write("level.ac", ac3d(quads));
    sandbox.shot(&format!("level.ac {flags}"), FROM_ORIGIN)
}

#[test]
fn textures_are_the_right_way_round_in_every_mesh_format() {
    let sandbox = Sandbox::new();
    sandbox.write_image("art.png", &quartered_texture(u8::MAX));
    sandbox.write("wall.ac", ac3d(&[wall("art.png")]));
    sandbox.write("wall.obj", OBJ_WALL);
    sandbox.write("wall.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd art.png\n");
    sandbox.write("wall.zfx", ZFX_WALL);
    for level in ["wall.ac", "wall.obj", "wall.zfx"] {
        let picture = sandbox.shot(level, FROM_ORIGIN);
        assert_eq!(quarters(&picture), QUARTERS, "{level}");
    }
}

#[test]
fn textures_are_found_whatever_their_case_and_their_authors_folder() {
    for (file, written) in [
        ("art.bmp", "C:\\Work\\ART.BMP"),
        ("Art.TGA", "/home/me/art.tga"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write_image(file, &quartered_texture(u8::MAX));
        let picture = draw(&sandbox, &[wall(written)], "");
        assert_eq!(quarters(&picture), QUARTERS, "{written}");
    }
}

#[test]
fn a_picture_has_exactly_the_size_asked_for() {
    for (width, height) in [(1, 1), (333, 77), (90, 1201)] {
        let flags = format!("--flat --size {width}x{height}");
        let picture = draw(&Sandbox::new(), &[backdrop()], &flags);
        assert_eq!(picture.dimensions(), (width, height));
        assert!(picture.pixels().all(|pixel| pixel.0 == [0, 0, 255]));
    }
}

#[test]
fn the_view_is_90_degrees_across_4_by_3_and_wider_pictures_see_more() {
    // At 90 degrees, 400 pixels span 2 m at a distance of 1 m.
    const SIDE_IN_PIXELS: f64 = 200.0;
    for width in [400, 700] {
        let flags = format!("--flat --size {width}x300");
        let picture = draw(&Sandbox::new(), &[Quad::ahead(1.0, 1.0, RED)], &flags);
        let is_red = |x, y| Hue::of(picture.get_pixel(x, y)) == Hue::Red;
        let across = (0..width).filter(|&x| is_red(x, 150)).count();
        let down = (0..300).filter(|&y| is_red(width / 2, y)).count();
        assert_near(across as f64, SIDE_IN_PIXELS, 1.0);
        assert_near(down as f64, SIDE_IN_PIXELS, 1.0);
    }
}

#[test]
fn only_a_two_sided_face_shows_from_behind() {
    const FROM_BEHIND: &str = "0 0 -4 180 0";
    for (two_sided, behind) in [(false, Hue::Black), (true, Hue::Blue)] {
        let sandbox = Sandbox::new();
        let front = draw(
            &sandbox,
            &[Quad {
                two_sided,
                ..backdrop()
            }],
            "--flat",
        );
        let back = sandbox.shot("level.ac --flat", FROM_BEHIND);
        assert_eq!(share(&front, Hue::Blue), 1.0);
        assert_eq!(share(&back, behind), 1.0);
    }
}

#[test]
fn glass_blends_with_what_is_behind_it_whichever_comes_first() {
    let mut glass = Quad::ahead(1.0, 4.0, RED);
    glass.transparency = 0.5;
    for quads in [[glass, backdrop()], [backdrop(), glass]] {
        let picture = draw(&Sandbox::new(), &quads, "");
        assert_eq!(share(&picture, Hue::Magenta), 1.0);
    }
}

#[test]
fn holes_in_a_texture_show_what_is_behind() {
    let sandbox = Sandbox::new();
    sandbox.write_image("art.png", &quartered_texture(0));
    let picture = draw(&sandbox, &[wall("art.png"), backdrop()], "");
    assert_eq!(
        quarters(&picture),
        [Hue::Blue, Hue::Blue, Hue::Blue, Hue::Yellow]
    );
}

#[test]
fn a_texture_finer_than_the_pixels_is_averaged() {
    const STRIPES: [Rgba<u8>; 2] = [Rgba([255, 0, 0, 255]), Rgba([0, 255, 0, 255])];
    let sandbox = Sandbox::new();
    let stripes = RgbaImage::from_fn(512, 512, |x, _| STRIPES[x as usize % 2]);
    sandbox.write_image("art.png", &stripes);
    // With no mipmaps each pixel would be either red or green.
    let picture = draw(&sandbox, &[wall("art.png")], "--size 60x45");
    assert_eq!(share(&picture, Hue::Yellow), 1.0);
}

#[test]
fn a_missing_texture_is_drawn_as_a_checkerboard() {
    let picture = draw(&Sandbox::new(), &[wall("lost.png")], "--size 400x300");
    let mean = brightness(&picture);
    let is_light = |x, y| f64::from(picture.get_pixel(x, y)[1]) > mean;
    // The middles of the squares, which are 100 pixels wide, in the two middle rows.
    let row = |y| [50, 150, 250, 350].map(|x| is_light(x, y));
    let rows = BTreeSet::from([row(100), row(200)]);
    assert_eq!(
        rows,
        [[true, false, true, false], [false, true, false, true]].into()
    );
}

#[test]
fn culling_draws_less_and_changes_nothing() {
    /// Where polygons meet, the order of drawing may decide a few pixels.
    const MOST_CHANGED: usize = 20;
    let sandbox = Sandbox::new();
    for (name, _) in levels::built_in() {
        let start = &sandbox.run(&format!("check {name} --json")).json()["start"];
        let [x, y, z] = [0, 1, 2].map(|axis| number(&start["at"][axis]));
        let view = |yaw| format!("{x} {} {z} {yaw} 5\n", y + 1.7);
        let views = [0, 80, 170, 275].map(view).concat();

        let culled = sandbox.shots(&name, &views);
        let whole = sandbox.shots(&format!("{name} --cull none"), &views);
        for ((culled, few), (whole, all)) in culled.iter().zip(&whole) {
            let changed = culled.pixels().zip(whole.pixels()).filter(|(a, b)| a != b);
            assert!(changed.count() <= MOST_CHANGED, "{name}");
            assert!(share(whole, Hue::Black) < 0.9, "{name} is blank");
            assert!(number(&few["polygons"]) < number(&all["polygons"]));
        }
    }
}

#[test]
fn no_triangle_is_lost_that_reaches_far_beyond_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("level.ac", levels::room());
    // With a guard band of 8,192 pixels, Mesa's software driver leaves a hole in this view.
    let picture = sandbox.shot("level.ac --flat --size 160x120", "5 1.7 -1 321 53");
    assert!(picture.pixels().all(|pixel| pixel.0 != [0; 3]));
}
