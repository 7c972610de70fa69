//! Materials, smooth shading, cut-outs, decals and cracks, as OpenGL draws them.

use std::fmt::Write;

use glam::{DQuat, DVec3, dvec3};
use image::{RgbImage, Rgba, RgbaImage};

use crate::support::Sandbox;
use crate::support::picture::{Hue, quarters, share};

const FROM_ORIGIN: &str = "0 0 0 0 0";
const DARK: &str = "ambient = [0, 0, 0]\nsky = { color = [0, 0, 0] }\nsun = { yaw = 0, pitch = 9, color = [0, 0, 0] }";

/// A face whose texture repeats `repeats` times each way. `turn` is about the origin.
fn rectangle(
    material: &str,
    [left, bottom, right, top]: [f64; 4],
    z: f64,
    repeats: f64,
    turn: DQuat,
) -> String {
    let mut text = format!(
        "usemtl {material}\nvt 0 0\nvt {repeats} 0\nvt {repeats} {repeats}\nvt 0 {repeats}\n"
    );
    for (x, y) in [(left, bottom), (right, bottom), (right, top), (left, top)] {
        let DVec3 { x, y, z } = turn * dvec3(x, y, z);
        writeln!(text, "v {x:.5} {y:.5} {z:.5}").unwrap();
    }
    text + "f -4/-4 -3/-3 -2/-2 -1/-1\n"
}

/// A face that fills the view from the origin.
fn ahead(material: &str, distance: f64, repeats: f64) -> String {
    let edges = [-2.0, -2.0, 2.0, 2.0].map(|edge| edge * distance);
    rectangle(material, edges, -distance, repeats, DQuat::IDENTITY)
}

/// A level of `faces`, which may be `red`, `blue` or `own`. The last has `statements`.
fn level(faces: &str, statements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.obj", format!("# Blender\nmtllib level.mtl\n{faces}"));
    let library = format!("newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nnewmtl own\n{statements}");
    sandbox.write("level.mtl", library);
    let halves = |left, right| RgbaImage::from_fn(2, 1, |x, _| Rgba([left, right][x as usize]));
    sandbox.write_image("colors.png", &halves([255, 0, 0, 255], [0, 255, 0, 255]));
    sandbox.write_image("mask.png", &halves([0, 0, 0, 255], [255; 4]));
    sandbox
}

fn left_and_right(picture: &RgbImage) -> [Hue; 2] {
    let [left, right, ..] = quarters(picture);
    [left, right]
}

#[test]
fn each_map_of_a_material_reaches_the_picture() {
    for (statements, hues) in [
        ("map_Kd colors.png", [Hue::Red, Hue::Green]),
        ("map_Kd -o 0.5 0 colors.png", [Hue::Green, Hue::Red]),
        (
            "map_Kd -o 0.5 0 -clamp on colors.png",
            [Hue::Green, Hue::Green],
        ),
        ("map_Kd colors.png\nmap_d mask.png", [Hue::Blue, Hue::Green]),
        ("Kd 0 0 0\nmap_Ke colors.png", [Hue::Red, Hue::Green]),
    ] {
        let sandbox = level(
            &(ahead("own", 2.0, 1.0) + &ahead("blue", 3.0, 1.0)),
            statements,
        );
        let picture = sandbox.shot("level.obj --draft", FROM_ORIGIN);
        assert_eq!(left_and_right(&picture), hues, "{statements}");
    }
}

#[test]
fn emission_shows_in_its_own_colour_and_in_ac3d_through_the_texture() {
    let sandbox = level(&ahead("own", 2.0, 1.0), "Kd 0 0 0\nKe 0 0.214 1");
    let picture = sandbox.shot("level.obj --draft", FROM_ORIGIN);
    assert!(
        picture
            .pixels()
            .all(|pixel| pixel[0] == 0 && pixel[1].abs_diff(128) < 2 && pixel[2] == 255)
    );

    sandbox.write("level.toml", DARK);
    for emission in [0.3, 1.0] {
        sandbox.write(
            "level.ac",
            format!(
                "AC3Db\nMATERIAL a rgb 0 0 0 emis {emission} {emission} {emission}\nOBJECT poly\n\
                 texture colors.png\nnumvert 3\n-9 -9 -1\n9 -9 -1\n0 9 -1\nnumsurf 1\nSURF 0\n\
                 refs 3\n0 0 0\n1 1 0\n2 0.5 1\nkids 0\n"
            ),
        );
        let picture = sandbox.shot("level.ac --draft", FROM_ORIGIN);
        assert_eq!(left_and_right(&picture), [Hue::Red, Hue::Green]);
        assert!(picture[(0, 0)][0].abs_diff((emission * 255.0) as u8) < 3);
    }
}

#[test]
fn a_smooth_fold_has_no_step_in_an_unlit_level() {
    let largest_step = |group: &str| {
        let fold = "v 0 -9 -2\nv 0 9 -2\nv -5 0 -5\nv 5 0 -5\n";
        let sandbox = level(
            &format!("{fold}usemtl own\ns {group}\nf 1 2 3\nf 2 1 4\n"),
            "Kd 0.5",
        );
        let picture = sandbox.shot("level.obj", FROM_ORIGIN);
        let (x, y) = (picture.width() / 2, picture.height() / 2);
        picture[(x - 2, y)][0].abs_diff(picture[(x + 2, y)][0])
    };
    assert!(largest_step("1") < 5 && largest_step("off") > 20);
}

#[test]
fn a_fence_hides_as_much_from_any_distance_with_any_filter() {
    let sandbox = level(
        &(ahead("own", 40.0, 250.0) + &ahead("blue", 41.0, 1.0)),
        "map_Kd fence.png",
    );
    let bar = |x: u32, y: u32| {
        Rgba([255, 0, 0, 255].map(|level| level * u8::from(x % 16 < 2 || y % 16 < 2)))
    };
    sandbox.write_image("fence.png", &RgbaImage::from_fn(64, 64, bar));
    for flags in ["", "--smooth", "--anisotropy 4"] {
        let views = "0 0 -39 7 3\n0 0 -35 7 3\n0 0 -20 7 3\n0 0 0 7 3";
        for (picture, _) in sandbox.shots(&format!("level.obj {flags}"), views) {
            let hidden = share(&picture, Hue::Red);
            assert!((0.17..0.3).contains(&hidden), "{flags}: {hidden}");
        }
    }
}

#[test]
fn a_sign_wins_over_its_wall_in_every_mode() {
    let turn = DQuat::from_rotation_y(0.4);
    let wall = rectangle("blue", [-90.0, -60.0, 90.0, 70.0], -2.0, 1.0, turn);
    let sign = rectangle("red", [-30.0, -20.0, 30.0, 20.0], -2.0, 1.0, turn);
    for faces in [wall.clone() + &sign, sign + &wall] {
        let sandbox = level(&faces, "");
        for flags in [
            "",
            "--cull none",
            "--cull view-space",
            "--order painter",
            "--samples 4",
        ] {
            let views = "0 0 0 23 0\n1 2 3 40 9\n0 1 -1.5 0 -20";
            for (picture, _) in sandbox.shots(&format!("level.obj {flags}"), views) {
                assert_eq!(share(&picture, Hue::Red), 1.0, "{flags}");
            }
        }
    }
}

#[test]
fn a_wall_of_staggered_bricks_has_no_pinholes() {
    let (turn, mut faces) = (DQuat::from_rotation_z(0.3), ahead("blue", 9.0, 1.0));
    for row in (-90..90).map(f64::from) {
        for column in (-9..9).map(f64::from) {
            let left = column + (row * 0.37).fract();
            faces += &rectangle(
                "red",
                [left, row / 12.0, left + 1.0, (row + 1.0) / 12.0],
                -3.0,
                1.0,
                turn,
            );
        }
    }
    let views = Vec::from_iter((0..8).map(|step| format!("0 0 0 {step} 3")));
    for (picture, _) in level(&faces, "").shots("level.obj --cull none", &views.join("\n")) {
        assert_eq!(share(&picture, Hue::Red), 1.0);
    }
}
