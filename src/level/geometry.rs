//! A level's own polygons, in their tree.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::compiled::partition;
use crate::assets::{Surface, TexturedMesh, Textures, build_polygons};
use crate::bsp::{PackedTree, Portals, Pvs, Repairs, Tree};
use crate::format::mesh::ImportedScene;
use crate::format::placements::Placements;
use crate::geom::Bounds;
use crate::vfs::Sections;

pub struct Geometry {
    pub tree: Tree,
    packed_tree: OnceLock<PackedTree>,
    repairs: OnceLock<Repairs>,
    /// These two are slow to make and play needs neither, so they are made only on demand.
    pub portals: OnceLock<Portals>,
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

impl SourceFacts {
    pub fn of(scene: &ImportedScene) -> Self {
        let mesh = &scene.mesh;
        Self {
            faces: mesh.faces.len(),
            area: mesh.area(),
            bounds: mesh.bounds(),
        }
    }
}

/// Scales, mirrors and flips the mesh, as its placement file asks.
pub fn orient(scene: &mut ImportedScene, placements: &Placements) {
    let handedness = if placements.mirror { -1.0 } else { 1.0 };
    scene.scale(DVec3::new(1.0, 1.0, handedness) * placements.scale.0);
    if placements.flip {
        scene.mesh.flip();
    }
}

impl Geometry {
    /// Gives `earlier` back, tree and all, if it comes to the same.
    pub fn build(
        source: TexturedMesh,
        facts: SourceFacts,
        placements: &Placements,
        textures: &Textures,
        stored: &Sections,
        earlier: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let prelit = source.scene.mesh.prelit;
        let lights = source.scene.lights.clone();

        let rules: Vec<_> = placements
            .surface
            .iter()
            .map(|rule| rule.get_ref())
            .collect();
        let (polygons, surfaces) = build_polygons(source, &rules, textures);
        if let Some(earlier) = earlier
            && earlier.tree.polygons == polygons
            && (&earlier.surfaces, &earlier.lights, earlier.prelit) == (&surfaces, &lights, prelit)
        {
            return Arc::clone(earlier);
        }

        let geometry = Self {
            tree: partition(polygons, stored),
            packed_tree: OnceLock::new(),
            repairs: OnceLock::new(),
            portals: OnceLock::new(),
            pvs: OnceLock::new(),
            surfaces,
            prelit,
            lights,
            source: facts,
        };
        geometry.restore(stored);
        Arc::new(geometry)
    }

    /// Only drawing asks for it.
    pub fn packed_tree(&self) -> &PackedTree {
        self.packed_tree.get_or_init(|| PackedTree::new(&self.tree))
    }

    /// Only drawing asks for them.
    pub fn repairs(&self) -> &Repairs {
        self.repairs.get_or_init(|| Repairs::find(&self.tree))
    }

    pub fn find_portals(&self) -> &Portals {
        self.portals.get_or_init(|| Portals::build(&self.tree))
    }
}
