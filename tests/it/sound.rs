//! What reaches the audio device, which here is a file.

use crate::support::desktop::{Desktop, poll};
use crate::support::{Sandbox, levels};

/// Left and right.
fn heard(sandbox: &Sandbox) -> Vec<[f32; 2]> {
    let bytes = std::fs::read(sandbox.path("sound.raw")).unwrap_or_default();
    let samples = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&sample| f32::from_ne_bytes(sample));
    samples.collect::<Vec<_>>().as_chunks().0.to_vec()
}

#[test]
fn a_machine_on_the_right_is_heard_on_the_right() {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write(
        "room.toml",
        "[player]\nat = [0, 0, 0]\n[[enemy]]\nkind = 'grunt'\nat = [3, 0, 0]\nyaw = 90",
    );
    let _desktop = Desktop::play(&sandbox, "room.ac");
    let is_on_the_right = |[left, right]: &[f32; 2]| *right > 0.1 && *right > 2.0 * left.abs();
    let found = poll(|| heard(&sandbox).into_iter().find(is_on_the_right));
    assert!(found.is_some(), "nothing was heard on the right");
}

#[test]
fn a_missing_sound_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write("room.toml", "\nambience = 'owls'");
    sandbox
        .run("check room.ac")
        .exits(0)
        .says("the sound `owls` is missing");
}
