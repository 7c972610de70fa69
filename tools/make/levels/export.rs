//! Sorts a level's faces into a mesh with one object for each texture.

use std::collections::BTreeMap;

use glam::Vec3;

use super::csg::Face;
use super::finish::Substance;
use crate::mesh::{Material, Mesh, Object, Polygon};

const WARM_GLOW: Vec3 = Vec3::new(1.0, 0.8, 0.5);
const COLD_GLOW: Vec3 = Vec3::new(0.55, 0.85, 1.0);
const DUSK_BLUE: Vec3 = Vec3::new(0.35, 0.35, 0.6);
const GLASS_TRANSPARENCY: f32 = 0.6;
const WATER_TRANSPARENCY: f32 = 0.4;

pub fn to_mesh(faces: &[Face]) -> Mesh {
    let mut materials = Vec::new();
    let mut objects = BTreeMap::new();
    for face in faces {
        let material = material_of(face.finish.substance);
        let known = materials.iter().position(|other| *other == material);
        let index = known.unwrap_or_else(|| {
            materials.push(material);
            materials.len() - 1
        });
        let object = objects
            .entry(face.finish.name)
            .or_insert_with(|| object_for(face));
        object.polygons.push(Polygon {
            material: index,
            ..to_polygon(face)
        });
    }
    Mesh {
        materials,
        objects: objects.into_values().collect(),
    }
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

fn object_for(face: &Face) -> Object {
    let file_name = format!("{}.png", face.finish.name);
    let has_texture = !matches!(face.finish.substance, Substance::Sky | Substance::Clip);
    Object::new(face.finish.name, has_texture.then_some(&file_name))
}

fn material_of(substance: Substance) -> Material {
    let glowing = |name, emis| Material {
        emis,
        ..Material::plain(name)
    };
    let clear = |name, trans| Material {
        trans,
        ..Material::plain(name)
    };
    match substance {
        Substance::Opaque => Material::plain("plain"),
        Substance::WarmLamp => glowing("lamp", WARM_GLOW),
        Substance::ColdLamp => glowing("lamp_cold", COLD_GLOW),
        Substance::Glass => clear("glass", GLASS_TRANSPARENCY),
        Substance::Water => clear("water", WATER_TRANSPARENCY),
        Substance::Clip => Material::plain("clip"),
        Substance::Sky => Material {
            rgb: DUSK_BLUE,
            ..Material::plain("sky")
        },
    }
}
