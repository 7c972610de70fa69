//! A level's files are changed while it is played in a window.

use std::fs;

use image::{RgbImage, imageops};

use crate::support::desktop::Desktop;
use crate::support::picture::{Hue, share};
use crate::support::{Sandbox, levels};

const START: &str = "[player]\nat = [0, 0, 0]\n";
/// It fills the view of a player who has turned right.
const CRATE: &str = "[[prop]]\nkind = 'crate'\nat = [3.5, 0, 0]\nscale = 4\n";
/// Shares of the picture.
const WALL: f64 = 0.15;
const SLIVER: f64 = 0.03;

#[test]
fn saved_files_take_effect_and_a_broken_one_is_shown_until_mended() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/room.ac", levels::room());
    sandbox.write("mod/room.toml", START);
    let desktop = Desktop::play(&sandbox, "mod/room.ac");
    desktop.wait_for("the green wall", |picture| shows(picture, Hue::Green));
    desktop.xdotool("mousemove_relative 750 0");
    desktop.wait_for("the red wall", |picture| {
        shows(picture, Hue::Red) && share(picture, Hue::Yellow) > SLIVER
    });

    // The side walls come back only if the player is still turned when the crate has gone.
    sandbox.write("mod/room.toml", format!("{START}{CRATE}"));
    desktop.wait_for("the crate", |picture| share(picture, Hue::Green) < SLIVER);
    sandbox.write("mod/room.toml", START);
    desktop.wait_for("no crate", |picture| share(picture, Hue::Green) > SLIVER);

    let repainted = levels::room().replace("rgb 1 0 0", "rgb 1 0 1");
    sandbox.write("mod/room.new", &repainted);
    fs::rename(sandbox.path("mod/room.new"), sandbox.path("mod/room.ac")).unwrap();
    desktop.wait_for("new paint", |picture| shows(picture, Hue::Magenta));

    let last_object = repainted.rfind("OBJECT").unwrap();
    sandbox.write("mod/room.ac", &levels::room()[..last_object]);
    let broken = desktop.wait_for("the error", has_error);
    assert!(shows(&broken, Hue::Magenta));

    sandbox.write("mod/room.ac", levels::room());
    desktop.wait_for("the mended level", |picture| {
        shows(picture, Hue::Red) && !has_error(picture)
    });
}

#[test]
fn what_a_killed_game_left_beside_a_level_is_cleared_up() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/room.ac", levels::room());
    sandbox.write("mod/room.toml", START);
    let files = ["mod/.deadleaf-a1B2c3.tmp", "mod/notes.tmp"];
    files.iter().for_each(|name| sandbox.write(name, "half"));
    let desktop = Desktop::play(&sandbox, "mod/room.ac");
    desktop.wait_for("the green wall", |picture| shows(picture, Hue::Green));
    assert_eq!(files.map(|name| sandbox.path(name).exists()), [false, true]);
}

fn shows(picture: &RgbImage, hue: Hue) -> bool {
    share(picture, hue) > WALL
}

/// Errors are on a black band along the top.
fn has_error(picture: &RgbImage) -> bool {
    let top = imageops::crop_imm(picture, 0, 0, picture.width(), 10).to_image();
    share(&top, Hue::Black) > 0.9
}
