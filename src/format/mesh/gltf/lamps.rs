//! `KHR_lights_punctual`: lamps in physical units, as the engine's lights and its sun.
//!
//! A *brightness* here is the linear value that Blender renders for a white surface that faces the
//! light. The engine's light is about its square root, so an inverse square falls off as an inverse.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use gltf::khr_lights_punctual::{Kind, Light};
use toml::{Table, Value};

use crate::format::mesh::scene::Mesh;
use crate::format::mesh::{ImportedScene, gamma_encoded};
use crate::format::placements::EntityType;
use crate::geom::polygon;

/// Lumens in a watt, as Blender reckons.
const EFFICACY: f64 = 683.0;
/// What Blender writes for each watt of a lamp: in its standard mode, in its unitless mode, and in
/// its raw mode, as it did before it had modes.
const STANDARD: f64 = EFFICACY / (4.0 * PI);
const UNITLESS: f64 = 1.0 / (4.0 * PI);
const RAW: f64 = 1.0;
/// A sun of less than this is in Blender's own unit, and not in lux.
const DIMMEST_LUX: f64 = 50.0;
/// Brightnesses. Beyond these, everything would be burnt out or nothing would show.
const TOO_BRIGHT: f64 = 4.0;
const TOO_DIM: f64 = 0.04;
/// A lamp ends at this many times the distance at which its brightness is 1, where it is 0.005.
const RANGE: f64 = 14.0;

/// Makes lamps of some of the scene's objects, each of which shines along its -z. `keys` are those
/// that their author gave the objects, which win.
pub fn add_lamps(all: Vec<(Light, usize)>, keys: &mut [Table], scene: &mut ImportedScene) {
    if all.is_empty() {
        return;
    }
    let is_sun = |(lamp, _): &(Light, usize)| matches!(lamp.kind(), Kind::Directional);
    let (suns, lamps): (Vec<_>, Vec<_>) = all.into_iter().partition(is_sun);
    let placed = |(lamp, object): &(Light, usize)| (intensity(lamp), scene.objects[*object].pivot);
    let scale = exposure(&Vec::from_iter(lamps.iter().map(placed)), &scene.mesh);
    for (lamp, object) in lamps {
        scene.objects[object].entity_type = Some(EntityType::Light);
        for (key, value) in lamp_keys(&lamp, scale) {
            keys[object].entry(key).or_insert(value);
        }
    }
    scene.settings += "physical_light = true\n";
    let by_intensity =
        |a: &&(Light, usize), b: &&(Light, usize)| intensity(&a.0).total_cmp(&intensity(&b.0));
    if let Some((sun, object)) = suns.iter().max_by(by_intensity) {
        scene.settings += &sun_table(sun, scene.objects[*object].axes.z_axis);
    }
}

fn intensity(lamp: &Light) -> f64 {
    f64::from(lamp.intensity().clamp(f32::MIN, f32::MAX))
}

fn hue(lamp: &Light) -> Vec3 {
    gamma_encoded(Vec3::from(lamp.color()).clamp(Vec3::ZERO, Vec3::ONE))
}

/// `scale` turns its intensity into its brightness at a metre.
fn lamp_keys(lamp: &Light, scale: f64) -> Vec<(&'static str, Value)> {
    /// Metres.
    const LEAST: f64 = 0.001;
    const MOST: f64 = 1000.0;
    let radius = (intensity(lamp).abs() * scale).sqrt().clamp(LEAST, MOST);
    let range = lamp.range().map_or(RANGE * radius, f64::from);
    let color = hue(lamp) * lamp.intensity().signum();
    let mut keys = vec![
        ("color", color.to_array().to_vec().into()),
        ("falloff", "inverse".into()),
        ("radius", radius.into()),
        ("range", range.clamp(LEAST, MOST).into()),
    ];
    if let Kind::Spot {
        inner_cone_angle,
        outer_cone_angle,
    } = lamp.kind()
    {
        let outer = f64::from(outer_cone_angle).clamp(LEAST, PI);
        let penumbra = (1.0 - f64::from(inner_cone_angle) / outer).clamp(0.0, 1.0);
        keys.push(("cone", (2.0 * outer.to_degrees()).into()));
        keys.push(("penumbra", penumbra.into()));
    }
    keys
}

/// What turns an intensity into a brightness at a metre, for `lamps`, each of which is an intensity
/// and a place. It is Blender's factor, unless that would leave the floor white or black.
fn exposure(lamps: &[(f64, DVec3)], mesh: &Mesh) -> f64 {
    /// Each takes a pass over the faces.
    const MOST_MEASURED: usize = 9;
    let unit = blender_unit(lamps);
    let scale = 1.0 / (unit.unwrap_or(STANDARD) * 4.0 * PI * PI);
    let lit = lamps.iter().filter(|(intensity, _)| *intensity > 0.0);
    let measured = lit.step_by(lamps.len().div_ceil(MOST_MEASURED).max(1));
    let on_floor = |&(intensity, at): &(f64, DVec3)| intensity * scale / height(at, mesh).powi(2);
    let mut brightnesses = Vec::from_iter(measured.map(on_floor));
    brightnesses.sort_by(f64::total_cmp);
    let is_unit_certain = unit.is_some_and(|unit| unit != RAW);
    match brightnesses.get(brightnesses.len() / 2) {
        Some(&usual) if usual > TOO_BRIGHT || (usual < TOO_DIM && !is_unit_certain) => {
            scale / usual
        }
        _ => scale,
    }
}

/// The file does not name its unit, but people type round numbers of watts, and these are round
/// again only when they are divided by the right one.
fn blender_unit(lamps: &[(f64, DVec3)]) -> Option<f64> {
    let round_in = |unit: f64| {
        lamps
            .iter()
            .filter(|(intensity, _)| is_round(intensity / unit))
            .count()
    };
    let counts = [RAW, UNITLESS, STANDARD].map(|unit| (round_in(unit), unit));
    let (count, unit) = counts.into_iter().max_by_key(|&(count, _)| count)?;
    (count > 0 && 4 * count >= lamps.len()).then_some(unit)
}

/// Whether it has at most three digits that matter, to the precision of an `f32`.
fn is_round(number: f64) -> bool {
    let digits = number.abs() / libm::exp10(libm::log10(number.abs()).floor() - 2.0);
    (digits / digits.round() - 1.0).abs() < 1e-6
}

/// Metres from a lamp down to the floor, past its own stand or shade. A lamp that is lower than a
/// ceiling's is meant to light as much of a room.
fn height(lamp: DVec3, mesh: &Mesh) -> f64 {
    const LEAST: f64 = 2.5;
    const FITTING: f64 = 0.5;
    let drops = mesh.faces.iter().filter_map(|face| {
        let bounds = polygon::bounds(&face.corners);
        let is_below = bounds.nearest(lamp).with_y(lamp.y) == lamp;
        Some(lamp.y - bounds.max.y).filter(|&drop| is_below && drop > FITTING)
    });
    drops.reduce(f64::min).unwrap_or(LEAST).max(LEAST)
}

fn sun_table(sun: &Light, towards: DVec3) -> String {
    /// The brightness that stands in for one that is too great.
    const DAYLIGHT: f64 = 1.3;
    let unit = if intensity(sun) < DIMMEST_LUX {
        1.0
    } else {
        EFFICACY
    };
    let brightness = intensity(sun).max(0.0) / unit / PI;
    let brightness = if brightness > TOO_BRIGHT {
        DAYLIGHT
    } else {
        brightness
    };
    let color = hue(sun) * brightness.sqrt() as f32;
    let yaw = libm::atan2(-towards.x, -towards.z).to_degrees();
    let pitch = libm::atan2(towards.y, towards.with_y(0.0).length()).to_degrees();
    format!("[sun]\nyaw = {yaw}\npitch = {pitch}\ncolor = {color}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The brightness at a metre of the first of some lamps, which have no floor.
    fn brightness(intensities: [f64; 3]) -> f64 {
        let lamps = intensities.map(|intensity| (f64::from(intensity as f32), DVec3::ZERO));
        intensities[0] * exposure(&lamps, &Mesh::default())
    }

    #[test]
    fn a_lamp_is_as_bright_in_each_of_blender_s_modes() {
        for unit in [STANDARD, UNITLESS, RAW] {
            let found = brightness([400.0, 60.0, 123.456].map(|watts| watts * unit));
            assert!((found - 10.13).abs() < 0.01, "{unit}: {found}");
        }
    }

    #[test]
    fn lamps_that_would_burn_out_or_not_show_give_the_floor_a_light_of_1() {
        for intensity in [1e6 * STANDARD, 5e7, 1.0, 3.2109] {
            let on_floor = brightness([intensity; 3]) / 2.5 / 2.5;
            assert!((on_floor - 1.0).abs() < 0.01, "{intensity}: {on_floor}");
        }
        assert!(brightness([STANDARD; 3]) < 0.03, "a candle stays dim");
    }
}
