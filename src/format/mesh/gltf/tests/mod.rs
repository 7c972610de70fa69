//! Each test changes a small file in one way.

mod animation;
mod faults;
mod looks;
mod shapes;

use glam::{DVec3, dvec3};
use serde_json::json;

use super::sample::Sample;
use super::*;

fn try_read(bytes: &[u8]) -> Result<(ImportedScene, Vec<Diagnostic>), Diagnostic> {
    let mut warnings = Vec::new();
    let scene = read(&File::new("a.gltf", bytes), &|_, _| None, &mut warnings)?;
    Ok((scene, warnings))
}

/// It has to give no warning.
fn scene_of(sample: &Sample) -> ImportedScene {
    let (scene, warnings) = try_read(&sample.gltf()).unwrap();
    assert_eq!(warnings, []);
    scene
}

#[track_caller]
fn assert_near(found: DVec3, wanted: DVec3) {
    assert!(found.abs_diff_eq(wanted, 0.01), "{found} is not {wanted}");
}
