//! `KHR_lights_punctual`: lamps in physical units, as the engine's lights and its sun.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use gltf::khr_lights_punctual::{Kind, Light};
use toml::Table;

use crate::format::mesh::{ImportedScene, gamma_encoded};
use crate::format::placements::EntityType;

/// Lumens in a watt, as Blender reckons.
const EFFICACY: f64 = 683.0;

/// Makes a lamp of one of the scene's objects, which shines along its -z. `keys` are those that its
/// author gave it, which win.
pub fn add_lamp(lamp: &Light, object: u32, keys: &mut Table, scene: &mut ImportedScene) {
    let object = &mut scene.objects[object as usize];
    let (color, intensity) = (Vec3::from(lamp.color()), f64::from(lamp.intensity()));
    if let Kind::Directional = lamp.kind() {
        let brightness = (intensity / EFFICACY / PI) as f32;
        scene.settings = sun(object.axes.z_axis, gamma_encoded(color * brightness));
        return;
    }
    object.entity_type = Some(EntityType::Light);
    let reach = (intensity / EFFICACY).sqrt().max(0.5) * 2.0;
    let range = lamp.range().map_or(reach, f64::from);
    keys.entry("range").or_insert(range.into());
    keys.entry("color")
        .or_insert(gamma_encoded(color).to_array().to_vec().into());
    if let Kind::Spot {
        outer_cone_angle, ..
    } = lamp.kind()
    {
        keys.entry("cone")
            .or_insert((2.0 * outer_cone_angle.to_degrees()).into());
    }
}

fn sun(towards: DVec3, color: Vec3) -> String {
    let yaw = libm::atan2(-towards.x, -towards.z).to_degrees();
    let pitch = libm::atan2(towards.y, towards.with_y(0.0).length()).to_degrees();
    format!("[sun]\nyaw = {yaw}\npitch = {pitch}\ncolor = {color}\n")
}
