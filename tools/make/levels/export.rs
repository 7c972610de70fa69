//! Sorts a level's faces into a mesh with one object for each texture.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;

use super::csg::Face;
use super::finish::{Finish, Substance};
use crate::mesh::{Material, Mesh, Polygon, plain_material};

const WARM_GLOW: Vec3 = Vec3::new(1.0, 0.8, 0.5);
const COLD_GLOW: Vec3 = Vec3::new(0.55, 0.85, 1.0);
const DUSK_BLUE: Vec3 = Vec3::new(0.35, 0.35, 0.6);
const GLASS_OPACITY: f32 = 0.4;
const WATER_OPACITY: f32 = 0.6;

pub fn to_mesh(faces: &[Face]) -> Mesh {
    let mut mesh = Mesh::default();
    let names: BTreeSet<&str> = faces.iter().map(|face| face.finish.name).collect();
    let add_object = |name| (name, mesh.add_object(name, Vec3::ZERO));
    let objects: HashMap<&str, u32> = names.into_iter().map(add_object).collect();
    for face in faces {
        let Finish {
            name, substance, ..
        } = face.finish;
        let has_texture = !matches!(substance, Substance::Sky | Substance::Clip);
        let material = Material {
            texture: has_texture.then(|| format!("{name}.png")),
            ..material_of(substance)
        };
        mesh.add_polygon(objects[name], &to_polygon(face), &material);
    }
    mesh
}

/// The face with its texture coordinates, moved by whole repeats to keep them small.
pub fn to_polygon(face: &Face) -> Polygon {
    let mut polygon = Polygon::new(face.points.iter().copied());
    polygon.two_sided = face.two_sided;
    let whole_repeats = face.projection.uv(face.middle()).floor();
    for corner in &mut polygon.corners {
        corner.uv = face.projection.uv(corner.position) - whole_repeats;
    }
    polygon
}

fn material_of(substance: Substance) -> Material {
    let glowing = |name, emission| Material {
        emission,
        ..plain_material(name)
    };
    let clear = |name, opacity| Material {
        opacity,
        ..plain_material(name)
    };
    match substance {
        Substance::Opaque => plain_material("plain"),
        Substance::WarmLamp => glowing("lamp", WARM_GLOW),
        Substance::ColdLamp => glowing("lamp_cold", COLD_GLOW),
        Substance::Glass => clear("glass", GLASS_OPACITY),
        Substance::Water => clear("water", WATER_OPACITY),
        Substance::Clip => plain_material("clip"),
        Substance::Sky => Material {
            color: DUSK_BLUE,
            ..plain_material("sky")
        },
    }
}
