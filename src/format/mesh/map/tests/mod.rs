mod classes;
mod shapes;
mod syntax;
mod textures;

use super::samples::{brush, entity};
use crate::assets::import_scene;
use crate::diag::Diagnostic;
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene};
use crate::format::placements::Role;
use crate::geom::polygon;
use crate::vfs::Vfs;

type Outcome = (ImportedScene, Vec<String>);

/// Reads `levels/a.map`, in a mod that has the `others` too.
fn try_read(map: &[u8], others: &[(&str, Vec<u8>)]) -> Result<Outcome, String> {
    let others = others.iter().map(|(path, bytes)| (*path, &bytes[..]));
    let all = others.chain([("levels/a.map", map)]);
    let all = all.map(|(path, bytes)| (path.to_owned(), bytes.into()));
    let files = Vfs::in_memory("levels/a.map", all.collect());
    let mut warnings = Vec::new();
    let read = import_scene(&files, files.level(), &mut warnings);
    let (scene, _) = read.map_err(|error| error.to_string())?;
    Ok((scene, warnings.iter().map(Diagnostic::to_string).collect()))
}

fn read(map: &str) -> ImportedScene {
    let (scene, warnings) = try_read(map.as_bytes(), &[]).unwrap();
    assert_eq!(warnings, [""; 0]);
    scene
}

fn world(brushes: &[String]) -> String {
    entity("worldspawn", "", brushes)
}

/// A metre along each side, with its lowest corner this many metres along the map's x.
fn cube(x: f64, texture: &str) -> String {
    brush([32.0 * x, 0.0, 0.0], [32.0 * x + 32.0, 32.0, 32.0], texture)
}

fn material_of<'a>(scene: &'a ImportedScene, face: &Face) -> &'a ImportedMaterial {
    &scene.mesh.materials[face.material as usize]
}

/// In square metres, to the nearest thousandth.
fn area_where(scene: &ImportedScene, counts: impl Fn(&ImportedMaterial) -> bool) -> f64 {
    let faces = scene
        .mesh
        .faces
        .iter()
        .filter(|face| counts(material_of(scene, face)));
    let area: f64 = faces.map(|face| polygon::area(&face.corners)).sum();
    (area * 1000.0).round() / 1000.0
}

fn area_of(scene: &ImportedScene, role: Role) -> f64 {
    area_where(scene, |material| material.role == role)
}
