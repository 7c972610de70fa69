//! Turns emissive polygons into lamps.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use super::lamp::Lamp;
use super::layout::Facing;
use super::rig::Reflectance;
use crate::bsp::{SurfaceFlags, Tree};
use crate::geom::polygon;

/// Metres. Emissive surfaces in one grid cell of this size that face the same way become one lamp.
const CLUSTER: f64 = 2.0;
/// Metres from the surface to its lamp.
const STAND_OFF: f64 = 0.15;
/// A lamp's range in metres: a minimum, plus a factor times the square root of the emitting area.
const LEAST_RANGE: f64 = 2.0;
const RANGE_PER_SIZE: f64 = 2.5;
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

pub fn glowing_lamps(tree: &Tree, reflectances: &[Reflectance]) -> Vec<Lamp> {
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
        for (point, area) in triangles.flat_map(patches) {
            for normal in Facing::all_of(whole).map(|facing| facing.normal(whole)) {
                let key = |vector: DVec3| vector.round().as_i64vec3().to_array();
                let cluster = clusters
                    .entry((key(point / CLUSTER), key(normal)))
                    .or_default();
                cluster.area += area;
                cluster.position += point * area;
                cluster.normal += normal * area;
                cluster.color += emission * area as f32;
            }
        }
    }
    let mut lamps: Vec<Lamp> = clusters.into_values().filter_map(lamp).collect();
    lamps.sort_by(|a, b| b.range.total_cmp(&a.range));
    lamps.truncate(MOST_LAMPS);
    lamps
}

/// Points spread over a triangle, each with the area that it stands for.
fn patches([a, b, c]: [DVec3; 3]) -> impl Iterator<Item = (DVec3, f64)> {
    let steps = (polygon::bounds(&[a, b, c]).size().max_element() / CLUSTER)
        .ceil()
        .clamp(1.0, MOST_STEPS) as u32;
    let area = polygon::area(&[a, b, c]) / f64::from(steps * (steps + 1) / 2);
    let share = move |step: u32| (f64::from(step) + 1.0 / 3.0) / f64::from(steps);
    (0..steps).flat_map(move |i| {
        (0..steps - i).map(move |j| (a + (b - a) * share(i) + (c - a) * share(j), area))
    })
}

fn lamp(cluster: Cluster) -> Option<Lamp> {
    let facing = cluster.normal.try_normalize()?;
    let size = cluster.area.sqrt().min(CLUSTER);
    let at = cluster.position / cluster.area + facing * STAND_OFF;
    let color = cluster.color / cluster.area as f32 * STRENGTH * size.min(1.0).sqrt() as f32;
    Some(Lamp {
        facing: Some(facing),
        ..Lamp::new(at, color, LEAST_RANGE + RANGE_PER_SIZE * size)
    })
}
