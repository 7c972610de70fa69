//! Sorts a level's faces into a mesh with one object for each texture, and one for each thing.

use std::collections::{BTreeSet, HashMap};

use glam::{Mat3, Vec3};

use super::csg::{Face, World};
use super::finish::{Finish, Substance};
use crate::mesh::{Material, Mesh, Polygon, plain_material};

const WARM_GLOW: Vec3 = Vec3::new(1.0, 0.8, 0.5);
const COLD_GLOW: Vec3 = Vec3::new(0.55, 0.85, 1.0);
const DUSK_BLUE: Vec3 = Vec3::new(0.35, 0.35, 0.6);
const GLASS_OPACITY: f32 = 0.4;
const WATER_OPACITY: f32 = 0.6;

/// For a level whose things and surface rules are in its placement file.
pub fn to_mesh(faces: &[Face]) -> Mesh {
    walls(&faces.iter().map(finished).collect::<Vec<_>>())
}

/// For a level that needs no placement file.
pub fn with_things(world: &World) -> Mesh {
    let polygons = polygons_of(world);
    let mut mesh = walls(&polygons);
    let mut rules: BTreeSet<_> = polygons.iter().filter_map(surface_rule).collect();
    for thing in &world.things {
        let (origin, axes) = (thing.place.translation, thing.place.matrix3);
        let object = mesh.add_thing(&thing.name, origin.into(), axes.into(), thing.keys.clone());
        let body = polygons_of(&thing.body);
        rules.extend(body.iter().filter_map(surface_rule));
        for (polygon, finish) in body {
            mesh.add_polygon(object, &polygon, &textured(finish));
        }
    }
    let rules = rules.into_iter().collect();
    mesh.add_thing("level", Vec3::ZERO, Mat3::IDENTITY, rules);
    mesh
}

fn walls(polygons: &[(Polygon, Finish)]) -> Mesh {
    let mut mesh = Mesh::default();
    let names: BTreeSet<&str> = polygons.iter().map(|(_, finish)| finish.name).collect();
    let add_object = |name| (name, mesh.add_object(name, Vec3::ZERO));
    let objects: HashMap<&str, u32> = names.into_iter().map(add_object).collect();
    for (polygon, finish) in polygons {
        mesh.add_polygon(objects[finish.name], polygon, &textured(*finish));
    }
    mesh
}

fn polygons_of(world: &World) -> Vec<(Polygon, Finish)> {
    let faces = world.faces();
    let flat = faces.iter().map(finished);
    let all = flat.chain(world.curved.iter().cloned());
    all.filter(|(_, finish)| finish.substance != Substance::Unseen)
        .collect()
}

fn finished(face: &Face) -> (Polygon, Finish) {
    (to_polygon(face), face.finish)
}

/// In TOML, for a finish that is not simply solid.
fn surface_rule((_, finish): &(Polygon, Finish)) -> Option<String> {
    let role = match finish.substance {
        Substance::Leaves => "passable",
        Substance::Water | Substance::MurkyWater => "liquid",
        Substance::Sky => "sky",
        Substance::Clip => "invisible",
        _ => return None,
    };
    let name = finish.name;
    Some(format!(
        "[[surface]]\nmatch = \"{name}\"\ntype = \"{role}\"\n"
    ))
}

fn textured(finish: Finish) -> Material {
    let has_texture = !matches!(finish.substance, Substance::Sky | Substance::Clip);
    Material {
        texture: has_texture.then(|| format!("{}.png", finish.name)),
        ..material_of(finish.substance)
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
        Substance::Opaque | Substance::Leaves | Substance::MurkyWater => plain_material("plain"),
        Substance::WarmLamp => glowing("lamp", WARM_GLOW),
        Substance::ColdLamp => glowing("lamp_cold", COLD_GLOW),
        Substance::Backdrop => glowing("backdrop", Vec3::ONE),
        Substance::Glass => clear("glass", GLASS_OPACITY),
        Substance::Water => clear("water", WATER_OPACITY),
        Substance::Clip | Substance::Unseen => plain_material("clip"),
        Substance::Sky => Material {
            color: DUSK_BLUE,
            ..plain_material("sky")
        },
    }
}
