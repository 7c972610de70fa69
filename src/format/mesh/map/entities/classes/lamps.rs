//! Lamps, with the keys that Quake's light compilers give them.

use std::collections::HashSet;

use glam::DVec3;

use crate::format::mesh::ImportedScene;
use crate::format::mesh::map::entities::entry::{EntryBuilder, positive, triple};
use crate::format::mesh::map::entities::rules::QuakeRules;
use crate::format::mesh::map::entities::thing::{MapThing, direction};
use crate::format::mesh::map::entities::wiring::Wiring;
use crate::format::mesh::map::space::UNITS_PER_METRE;
use crate::format::placements::EntityType;
use crate::geom::polygon;

/// The `light` that shows a texture as it is.
const FULL_LIGHT: f64 = 256.0;
const USUAL_LIGHT: f64 = 300.0;
/// Metres between the copies of a lamp that has a `_surface`.
const SURFACE_SPACING: f64 = 4.0;

/// The colour of the first of `keys` that it has, from 0 to 1 or to 255, at the brightness `light`.
pub fn color(thing: &MapThing, keys: &[&str], light: f64) -> DVec3 {
    let written = keys.iter().find_map(|key| thing.entity.vector(key));
    let written = written
        .filter(|color| color.max_element() > 0.0)
        .unwrap_or(DVec3::ONE);
    let scale = if written.max_element() > 1.0 {
        255.0
    } else {
        1.0
    };
    (written / scale).clamp(DVec3::ZERO, DVec3::ONE) * light / FULL_LIGHT
}

pub fn light_of(lamp: &MapThing) -> f64 {
    lamp.number("light")
        .or(lamp.number("_light"))
        .unwrap_or(USUAL_LIGHT)
}

/// The way that a spot light or a sun shines.
pub fn aim(lamp: &MapThing, wiring: &Wiring) -> Option<DVec3> {
    let target = wiring.target_of(lamp);
    let at_target = target.and_then(|target| (target.origin() - lamp.origin()).try_normalize());
    at_target.or(lamp
        .entity
        .vector("mangle")
        .map(|angles| direction(angles.x, angles.y)))
}

/// Whether it only describes the sun or the sky, and is no lamp where it stands.
pub fn is_celestial(lamp: &MapThing) -> bool {
    ["_sun", "_sunlight2", "_sunlight3"]
        .iter()
        .any(|key| lamp.positive(key).is_some())
}

pub fn lamp(
    lamp: &MapThing,
    world: &MapThing,
    wiring: &Wiring,
    rules: &QuakeRules,
) -> EntryBuilder {
    const START_OFF: u32 = 1;
    // One that can be switched has no style.
    let is_switched = lamp.name().is_some();
    let style = lamp.number("style").filter(|_| !is_switched);
    let pattern = style.and_then(|style| rules.styles.get(&style.to_string()));
    let entry = EntryBuilder::new(EntityType::Light)
        .with("at", triple(lamp.origin()))
        .with(
            "color",
            triple(color(lamp, &["_color", "color"], light_of(lamp))),
        )
        .with("on", !(is_switched && lamp.has_flag(START_OFF)))
        .with_optional("pattern", pattern.map(String::as_str));
    let entry = fading(entry, lamp, world);
    match aim(lamp, wiring) {
        Some(way) => spot(entry, lamp, way),
        None => entry,
    }
}

/// `delay` picks the formula, and `wait` multiplies distances.
fn fading(entry: EntryBuilder, lamp: &MapThing, world: &MapThing) -> EntryBuilder {
    /// Units at which the inverse formulas give `light` itself.
    const RADIUS: f64 = 128.0;
    let scale = lamp.positive("wait").unwrap_or(1.0) * world.positive("_dist").unwrap_or(1.0);
    let metres = |units: f64| positive(units / UNITS_PER_METRE);
    let inverse = |falloff: &str| {
        entry
            .clone()
            .with("falloff", falloff)
            .with("radius", metres(RADIUS / scale))
    };
    match lamp.number("delay").unwrap_or(0.0) as i32 {
        1 => inverse("inverse"),
        2 => inverse("inverse_square"),
        5 => inverse("soft_inverse_square"),
        3 | 4 => entry.with("falloff", "none"),
        _ => {
            let reach = lamp
                .positive("_falloff")
                .unwrap_or(light_of(lamp).abs() / scale);
            entry.with("falloff", "linear").with("range", metres(reach))
        }
    }
}

fn spot(entry: EntryBuilder, lamp: &MapThing, way: DVec3) -> EntryBuilder {
    /// Degrees across.
    const USUAL_CONE: f64 = 40.0;
    const LEAST_PENUMBRA: f64 = 0.1;
    let cone = lamp.positive("angle").unwrap_or(USUAL_CONE).min(360.0);
    let core = lamp.positive("_softangle").unwrap_or(cone);
    entry
        .with("direction", triple(way))
        .with("cone", positive(cone))
        .with("penumbra", (1.0 - core / cone).max(LEAST_PENUMBRA))
}

/// Where the copies of a lamp go: spread over the faces that have the texture of its `_surface`.
pub fn places_on(scene: &ImportedScene, lamp: &MapThing, texture: &str, most: usize) -> Vec<DVec3> {
    /// Pieces of face that are looked at for each place, which bounds the work on a huge one.
    const TRIES_PER_PLACE: usize = 256;
    /// Units in front of the face.
    const USUAL_OFFSET: f64 = 2.0;
    let materials = scene.mesh.materials.iter();
    let is_lit: Vec<bool> = materials
        .map(|one| one.name.eq_ignore_ascii_case(texture))
        .collect();
    let mut triangles = Vec::new();
    for face in scene
        .mesh
        .faces
        .iter()
        .filter(|face| is_lit[face.material as usize])
    {
        let normal = polygon::plane(&face.corners).map_or(DVec3::ZERO, |plane| plane.normal);
        let lift = normal * lamp.metres("_surface_offset", USUAL_OFFSET);
        let corners: Vec<DVec3> = face.corners.iter().map(|one| one.position + lift).collect();
        triangles.extend(
            corners[1..]
                .windows(2)
                .map(|pair| [corners[0], pair[0], pair[1]]),
        );
    }
    let mut cells = HashSet::new();
    let middles =
        std::iter::from_fn(|| next_small_piece(&mut triangles)).take(most * TRIES_PER_PLACE);
    let apart =
        middles.filter(|middle| cells.insert((middle / SURFACE_SPACING).floor().as_ivec3()));
    apart.take(most).collect()
}

/// Halves the last of `triangles` until a piece is small, and gives that piece's middle.
fn next_small_piece(triangles: &mut Vec<[DVec3; 3]>) -> Option<DVec3> {
    loop {
        let [a, b, c] = triangles.pop()?;
        let first_side = |[from, to, _]: &[DVec3; 3]| from.distance(*to);
        let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
        let [from, to, apex] =
            turns.max_by(|one, other| first_side(one).total_cmp(&first_side(other)))?;
        if from.distance(to) <= SURFACE_SPACING {
            return Some((a + b + c) / 3.0);
        }
        triangles.extend([
            [from, from.midpoint(to), apex],
            [from.midpoint(to), to, apex],
        ]);
    }
}
