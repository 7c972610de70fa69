//! Turns emissive polygons into lamps.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use glam::{DVec3, Vec3};

use super::lamp::Lamp;
use super::layout::Facing;
use super::rig::{Mixing, Reflectance};
use crate::bsp::{SurfaceFlags, Tree};
use crate::format::placements::Falloff;
use crate::geom::polygon;

/// Metres. Emissive surfaces in one grid cell of this size that face the same way become one lamp.
const CLUSTER: f64 = 2.0;
/// The same where light is physical. Such lamps fade faster close up, so each would show.
const PHYSICAL_CLUSTER: f64 = 1.0;
/// Metres from the surface to its lamp.
const STAND_OFF: f64 = 0.15;
/// A lamp's range in metres: a minimum, plus a factor times the square root of the emitting area.
const LEAST_RANGE: f64 = 2.0;
const RANGE_PER_SIZE: f64 = 2.5;
/// Or, where light is physical, this many times the radius of a disc of that area, at a colour of 1.
const PHYSICAL_RANGE: f64 = 20.0;
/// The share of a surface's emissive colour that its lamp gives off.
const STRENGTH: f32 = 0.4;
/// The most lamps along one side of a triangle, and in all.
const MOST_STEPS: f64 = 8.0;
const MOST_LAMPS: usize = 2000;

#[derive(Default)]
struct Cluster {
    area: f64,
    /// Each weighted by area.
    position: DVec3,
    normal: DVec3,
    color: Vec3,
}

pub fn glowing_lamps(tree: &Tree, reflectances: &[Reflectance], mixing: Mixing) -> Vec<Lamp> {
    let cell = if mixing == Mixing::Physical {
        PHYSICAL_CLUSTER
    } else {
        CLUSTER
    };
    let mut clusters: BTreeMap<([i64; 3], [i64; 3]), Cluster> = BTreeMap::new();
    for whole in tree
        .polygons
        .iter()
        .filter(|whole| whole.flags.has(SurfaceFlags::DRAWN) && !whole.flags.has(SurfaceFlags::SKY))
    {
        let emission = reflectances[whole.surface as usize].emission;
        if emission == Vec3::ZERO {
            continue;
        }
        let triangles = polygon::fan(whole.corners.len())
            .map(|triangle| triangle.map(|index| whole.corners[index].position));
        for (point, area) in triangles.flat_map(|triangle| patches(triangle, cell)) {
            for normal in Facing::all_of(whole).map(|facing| facing.normal(whole)) {
                let key = |vector: DVec3| vector.round().as_i64vec3().to_array();
                let cluster = clusters
                    .entry((key(point / cell), key(normal)))
                    .or_default();
                cluster.area += area;
                cluster.position += point * area;
                cluster.normal += normal * area;
                cluster.color += emission * area as f32;
            }
        }
    }
    let lamps = clusters
        .into_values()
        .filter_map(|cluster| lamp(cluster, mixing));
    let mut lamps: Vec<Lamp> = lamps.collect();
    lamps.sort_by(|a, b| b.range.total_cmp(&a.range));
    lamps.truncate(MOST_LAMPS);
    lamps
}

/// Points spread over a triangle, each with the area that it stands for.
fn patches([a, b, c]: [DVec3; 3], cell: f64) -> impl Iterator<Item = (DVec3, f64)> {
    let steps = (polygon::bounds(&[a, b, c]).size().max_element() / cell)
        .ceil()
        .clamp(1.0, MOST_STEPS) as u32;
    let area = polygon::area(&[a, b, c]) / f64::from(steps * (steps + 1) / 2);
    let share = move |step: u32| (f64::from(step) + 1.0 / 3.0) / f64::from(steps);
    (0..steps).flat_map(move |i| {
        (0..steps - i).map(move |j| (a + (b - a) * share(i) + (c - a) * share(j), area))
    })
}

fn lamp(cluster: Cluster, mixing: Mixing) -> Option<Lamp> {
    let facing = cluster.normal.try_normalize()?;
    let at = cluster.position / cluster.area + facing * STAND_OFF;
    let color = cluster.color / cluster.area as f32;
    let lamp = match mixing {
        Mixing::Additive => {
            let size = cluster.area.sqrt().min(CLUSTER);
            let strength = STRENGTH * size.min(1.0).sqrt() as f32;
            Lamp::new(at, color * strength, LEAST_RANGE + RANGE_PER_SIZE * size)
        }
        Mixing::Physical => {
            let radius = (cluster.area / PI).sqrt();
            let range = PHYSICAL_RANGE * radius * f64::from(color.max_element());
            Lamp {
                falloff: Falloff::Inverse,
                radius,
                ..Lamp::new(at, color, range.max(LEAST_RANGE))
            }
        }
    };
    Some(Lamp {
        facing: Some(facing),
        ..lamp
    })
}
