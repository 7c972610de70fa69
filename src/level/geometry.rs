//! A level's own polygons, in their tree.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::derived::partition;
use super::files::{Files, search_paths, split_extension};
use super::sections::Sections;
use super::surfaces::{Surface, TexturedMesh, dress};
use super::textures::Textures;
use crate::bsp::{Portals, Pvs, Tree};
use crate::format::placements::Placements;
use crate::format::{Mesh, Problem, Text, ac3d, obj, zfx};
use crate::geom::Bounds;

pub const MESH_EXTENSIONS: [&str; 4] = ["ac", "acc", "obj", "zfx"];

pub struct Geometry {
    pub tree: Tree,
    pub portals: Portals,
    /// It takes a while, so it comes later, and play does without it until then.
    pub pvs: OnceLock<Pvs>,
    pub surfaces: Vec<Surface>,
    /// The corners' colours are finished light.
    pub prelit: bool,
    /// Those that the mesh's own file places.
    pub lights: Vec<DVec3>,
    pub source: SourceFacts,
}

/// The file's faces as they were read, before scaling and cleaning up.
pub struct SourceFacts {
    pub faces: usize,
    pub area: f64,
    pub bounds: Bounds,
}

impl Geometry {
    /// Gives `earlier` back, tree and all, if it comes to the same.
    pub(super) fn build(
        mut source: TexturedMesh,
        placements: &Placements,
        textures: &Textures,
        stored: &Sections,
        earlier: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let mesh = &mut source.mesh;
        let facts = SourceFacts {
            faces: mesh.faces.len(),
            area: mesh.area(),
            bounds: mesh.bounds(),
        };
        let prelit = mesh.prelit;
        let handedness = if placements.mirror { -1.0 } else { 1.0 };
        mesh.scale(DVec3::new(1.0, 1.0, handedness) * placements.scale.0);
        if placements.flip {
            mesh.flip();
        }

        let lights = mesh.lights.clone();

        let rules: Vec<_> = placements
            .surface
            .iter()
            .map(|rule| rule.get_ref())
            .collect();
        let (polygons, surfaces) = dress(source, &rules, textures);
        if let Some(earlier) = earlier
            && earlier.tree.polygons == polygons
            && (&earlier.surfaces, &earlier.lights, earlier.prelit) == (&surfaces, &lights, prelit)
        {
            return Arc::clone(earlier);
        }
        let (tree, portals) = partition(polygons, stored);
        let geometry = Self {
            tree,
            portals,
            pvs: OnceLock::new(),
            surfaces,
            prelit,
            lights,
            source: facts,
        };
        geometry.restore(stored);
        Arc::new(geometry)
    }
}

/// Reads a mesh in whichever format its extension names, and hands back its text too.
pub fn read_mesh(
    files: &Files,
    path: &str,
    warnings: &mut Vec<Problem>,
) -> Result<(Mesh, Text), Problem> {
    let text = files.read(path)?.text();
    let open_library = |written: &str| {
        let found = files.first_of(&search_paths(path, written, "models"))?;
        Some(files.read(&found).ok()?.text())
    };
    let mesh = match split_extension(path).1.as_str() {
        "ac" | "acc" => ac3d::read(&text, warnings),
        "obj" => obj::read(&text, &open_library, warnings),
        "zfx" => zfx::read(&text),
        "toml" => {
            let message =
                "this is not a mesh: name the .ac, .acc, .obj or .zfx file that it goes with";
            return Err(Problem::in_file(&text.name, message));
        }
        _ => {
            return Err(Problem::in_file(
                &text.name,
                "a mesh's name has to end in .ac, .acc, .obj or .zfx",
            ));
        }
    };
    warnings.iter_mut().for_each(|warning| text.quote(warning));
    let mesh = mesh.map_err(|mut error| {
        text.quote(&mut error);
        error
    })?;
    if mesh.faces.is_empty() {
        return Err(Problem::in_file(
            &text.name,
            "there are no polygons in this file",
        ));
    }
    Ok((mesh, text))
}
