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

#[test]
fn music_plays_in_stereo_and_changes_when_its_file_is_saved() {
    let sandbox = Sandbox::new();
    let save = |frame: [f32; 2]| {
        let layout = hound::WavSpec {
            channels: 2,
            sample_rate: 8000,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, layout).unwrap();
        let mut samples = frame.repeat(100).into_iter();
        samples
            .try_for_each(|sample| writer.write_sample(sample))
            .unwrap();
        writer.finalize().unwrap();
        sandbox.write("assets/music/own.wav", bytes.into_inner());
    };
    let is_only_in = |ear: usize| {
        let fits = |frame: &[f32; 2]| frame[ear] > 0.2 && frame[1 - ear] == 0.0;
        poll(|| heard(&sandbox).last().copied().filter(fits)).is_some()
    };
    sandbox.write("room.ac", levels::room());
    sandbox.write("room.toml", "music = 'own'");
    save([0.8, 0.0]);
    let _desktop = Desktop::play(&sandbox, "room.ac");
    assert!(is_only_in(0), "the music was not heard on the left");
    save([0.0, 0.8]);
    assert!(is_only_in(1), "the new music was not heard on the right");
}
