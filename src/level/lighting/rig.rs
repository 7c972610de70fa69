//! Gathers what a level's files ask of its light.

use glam::{DVec3, Vec3};

use super::casters::Casters;
use super::objects;
use crate::assets::{Catalog, Surface};
use crate::format::placements::{EntityType, Placements};
use crate::geom::look_rotation;
use crate::level::entities::{Entities, Light};
use crate::level::geometry::Geometry;
use crate::light::{Lamp, LightRig, Mixing, Reflectance, Sun, glowing_lamps};

/// For a level that places its own lights: enough to make out a corner that they miss.
const DIM_AMBIENT: Vec3 = Vec3::new(0.10, 0.11, 0.14);
/// The same where lights add up physically, and so where it counts for less beside a lamp.
const PHYSICAL_AMBIENT: Vec3 = Vec3::new(0.17, 0.17, 0.18);
/// For one that has only what its modeller happened to leave in it, which may be a single glowing dial.
const FULL_AMBIENT: Vec3 = Vec3::new(0.50, 0.50, 0.54);
const USUAL_SKY: Vec3 = Vec3::new(0.22, 0.26, 0.38);
const USUAL_SUN: Sun = Sun {
    towards: DVec3::new(0.36, 0.48, 0.8),
    color: Vec3::new(0.6, 0.48, 0.32),
};
/// Metres. An AC3D light has only a position.
const MESH_LIGHT_RANGE: f64 = 12.0;

/// `None` for a level with nothing to bake.
pub fn light_rig(
    geometry: &Geometry,
    placements: &Placements,
    entities: &Entities,
    catalog: &Catalog,
) -> Option<LightRig> {
    let is_placed = !placements.light.is_empty() || placements.sun.is_some();
    let is_asked = is_placed || placements.ambient.is_some() || placements.sky.color.is_some();
    let surfaces = geometry.surfaces.iter();
    let glows = surfaces
        .clone()
        .any(|surface| surface.lamp_color != Vec3::ZERO);
    if !is_asked && (geometry.prelit || (!glows && geometry.lights.is_empty())) {
        return None;
    }
    let reflectances = Vec::from_iter(surfaces.map(|surface| reflectance(surface, catalog)));
    let sun = placements.sun.as_ref().map(|sun| Sun {
        towards: look_rotation(sun.yaw, sun.pitch) * DVec3::NEG_Z,
        color: sun.color,
    });
    let (mixing, dim_ambient) = match placements.physical_light {
        true => (Mixing::Physical, PHYSICAL_AMBIENT),
        false => (Mixing::Additive, DIM_AMBIENT),
    };
    let usual_ambient = match is_placed && !geometry.prelit {
        true => dim_ambient,
        false => FULL_AMBIENT,
    };
    let mut lamps = steady_lamps(geometry, entities);
    lamps.extend(glowing_lamps(&geometry.tree, &reflectances, mixing));
    let mut casters = Casters::new(catalog);
    Some(LightRig {
        lamps,
        layered_lamps: placed_lamps(entities, |light| light.layer.is_some()).collect(),
        sun: sun.or((!is_placed).then_some(USUAL_SUN)),
        sky: placements.sky.color.unwrap_or(USUAL_SKY),
        ambient: placements.ambient.unwrap_or(usual_ambient),
        mixing,
        reflectances,
        cut_outs: casters.of_level(geometry),
        shadow_casters: casters.of_props(entities),
        object_polygons: objects::polygons(entities, catalog),
        moves: objects::moves(entities),
        objects: entities
            .objects()
            .map(|(_, entity, _)| entity.bounds)
            .collect(),
    })
}

fn placed_lamps(entities: &Entities, is_wanted: fn(&Light) -> bool) -> impl Iterator<Item = Lamp> {
    let lights = entities.of(EntityType::Light);
    lights.filter_map(move |(_, entity)| {
        let light = entity.as_light().filter(|light| is_wanted(light))?;
        Some(light.lamp)
    })
}

/// Those that always shine the same.
fn steady_lamps(geometry: &Geometry, entities: &Entities) -> Vec<Lamp> {
    let placed = placed_lamps(entities, |light| light.starts_on && light.layer.is_none());
    let in_mesh = geometry
        .lights
        .iter()
        .map(|&at| Lamp::new(at, Vec3::ONE, MESH_LIGHT_RANGE));
    placed.chain(in_mesh).collect()
}

fn reflectance(surface: &Surface, catalog: &Catalog) -> Reflectance {
    Reflectance {
        albedo: catalog.textures.get(surface.texture).mean_color,
        emission: surface.lamp_color,
    }
}
