//! glTF 2.0, as `.gltf` or `.glb`. Its axes and its unit are the engine's own.
//!
//! The `gltf` crate reads the JSON. Its readers of binary data trust the file, so `Accessor` takes
//! their place.

mod extras;
mod faces;
mod lamps;
mod materials;
mod objects;
mod primitive;
mod quads;
mod rigging;
#[cfg(any(test, fuzzing))]
pub mod sample;
mod source;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeSet;

use self::faces::FaceReader;
use self::source::Source;
use super::{ImportedScene, OpenSibling};
use crate::diag::Diagnostic;
use crate::vfs::File;

/// A warning for each sort of thing that is left out, however often it occurs.
type Omissions = BTreeSet<&'static str>;

pub fn read(
    file: &File,
    open_sibling: OpenSibling,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ImportedScene, Diagnostic> {
    let source = Source::open(file, open_sibling, warnings)?;
    let nodes = tree::flatten(&source)?;
    let mut scene = ImportedScene::default();

    let reader = FaceReader::read(&source, &nodes)?;
    scene.mesh.faces = reader.faces;
    scene.mesh.materials = reader.materials.materials;
    scene.rig = reader.rigging.finish();
    scene.images = reader.materials.images;
    objects::add_objects(&source, &nodes, &mut scene)?;
    let warning = |message| Diagnostic::in_file(&file.name, message);
    warnings.extend(reader.omissions.into_iter().map(warning));
    Ok(scene)
}
