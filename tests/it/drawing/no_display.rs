//! Machines that lack a display or a good enough driver.

use std::fs;

use crate::support::picture::{Hue, share};
use crate::support::{Outcome, Sandbox};

#[test]
fn with_no_display_play_saves_pictures_of_the_demo() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run("").exits(0).says("no display");
    let start = outcome.stdout.find('/').expect("a folder's path");

    let mut pictures = Vec::new();
    for entry in fs::read_dir(outcome.stdout[start..].trim()).unwrap() {
        let picture = image::open(entry.unwrap().path()).unwrap().into_rgb8();
        assert!(share(&picture, Hue::Black) < 0.9, "a picture is blank");
        assert!(!pictures.contains(&picture), "the demo did not move on");
        pictures.push(picture);
    }
    assert!(pictures.len() >= 3);
}

#[test]
fn with_no_display_and_no_runtime_folder_nothing_prints_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("views.txt", "0 1 0 0 0");
    for arguments in [
        "shed",
        "shot shed --views views.txt --out pictures",
        "bench shed --views views.txt",
    ] {
        let mut command = sandbox.command(arguments);
        command.env_remove("XDG_RUNTIME_DIR");
        let stderr = Outcome::of(&mut command).exits(0).stderr;
        assert!(!stderr.contains("error"), "{arguments}: {stderr}");
    }
}

#[test]
fn an_old_driver_is_refused_with_what_it_offers() {
    let sandbox = Sandbox::new();
    sandbox.write("views.txt", "0 0 0 0 0");
    let mut command = sandbox.command("shot shed --views views.txt --out pictures");
    command.env("MESA_GL_VERSION_OVERRIDE", "2.1");
    let outcome = Outcome::of(&mut command).exits(1);
    outcome.says("needs OpenGL 3.3").says("offers only 2.1");
}
