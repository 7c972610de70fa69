//! Finds what differs between two readings of a level, and whose light that can reach.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec3;

use super::sampler::SUN_RADIUS;
use super::{Scene, Surroundings, luxels};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::geom::{Bounds, exact_key, polygon};
use crate::light::lamp::{LAMP_RADIUS, Lamp};
use crate::light::layout::Chart;
use crate::light::rig::{ShadowCaster, Sun};
use crate::vfs::hash;

/// Each chart is tested against every box in a list, so a longer list is merged down to this many.
const MOST_BOXES: usize = 64;

/// A thing that has moved is here twice: as it was, and as it is.
pub struct Changes {
    lamps: Vec<Lamp>,
    /// Round the level's own polygons.
    walls: Vec<Bounds>,
    /// Round those, and round the polygons of props.
    obstacles: Vec<Bounds>,
    /// The lamps whose light one of `obstacles` is in.
    shadowed_lamps: Vec<Lamp>,
    sun: Option<Sun>,
    /// The sun has changed, or the way that lights add up.
    is_all_changed: bool,
    is_sky_changed: bool,
}

impl Changes {
    pub fn between(old: Scene, new: Scene) -> Self {
        let lamps = differing([old, new].map(lamps)).concat();
        let walls = differing([old, new].map(walls)).map(merged).concat();
        let casters = differing([old, new].map(casters)).map(merged).concat();
        let obstacles = [&walls[..], &casters].concat();
        let is_shadowed = |lamp: &&Lamp| {
            let grown = |bounds: &Bounds| bounds.grown(DVec3::splat(LAMP_RADIUS));
            obstacles.iter().any(|bounds| lamp.reaches(&grown(bounds)))
        };
        Self {
            lamps,
            walls,
            shadowed_lamps: new.rig.lamps.iter().filter(is_shadowed).copied().collect(),
            obstacles,
            sun: new.rig.sun.clone(),
            is_all_changed: old.rig.sun != new.rig.sun || old.rig.mixing != new.rig.mixing,
            is_sky_changed: (old.rig.sky, old.rig.ambient) != (new.rig.sky, new.rig.ambient),
        }
    }

    /// The part of a chart whose direct light may differ. `None` if no part's can.
    pub fn relit_part(&self, chart: &Chart, spacing: f64) -> Option<Bounds> {
        let probed = luxels::probed_bounds(&chart.bounds, spacing);
        let is_touched = self.walls.iter().any(|wall| wall.meets(&probed));
        if self.is_all_changed || is_touched || self.may_shadow(&probed) {
            return Some(probed);
        }
        let lamps = self.lamps.iter().filter(|lamp| lamp.reaches(&probed));
        let lit = Bounds::of_boxes(lamps.map(Lamp::bounds));
        (!lit.is_empty()).then(|| {
            let spread = lit.grown(DVec3::splat(luxels::spread_distance(spacing)));
            spread.clamped_to(&probed)
        })
    }

    /// Whether indirect light may differ, given the boxes in which direct light may.
    pub fn reaches_indirectly(&self, seen: &Surroundings, relit: &[Bounds]) -> bool {
        let mut changed = self.walls.iter().chain(relit);
        self.is_sky_changed
            || (seen.has_sky && !self.walls.is_empty())
            || changed.any(|bounds| bounds.meets(&seen.bounds))
    }

    /// Whether an obstacle is between some point of `receiver` and a lamp or the sun.
    fn may_shadow(&self, receiver: &Bounds) -> bool {
        let (from, half_size) = (receiver.centre(), receiver.size() / 2.0);
        let is_in_way = |obstacle: &Bounds, source: DVec3, radius: f64| {
            obstacle
                .grown(half_size + radius)
                .meets_segment(from, source)
        };
        let hides_sun = |sun: &Sun, obstacle: &Bounds| {
            let distance = obstacle.union(receiver).size().length();
            is_in_way(
                obstacle,
                from + sun.towards * distance,
                SUN_RADIUS * distance,
            )
        };
        let obstacles = || self.obstacles.iter();
        let mut lamps = self
            .shadowed_lamps
            .iter()
            .filter(|lamp| lamp.reaches(receiver));
        lamps.any(|lamp| obstacles().any(|obstacle| is_in_way(obstacle, lamp.at, LAMP_RADIUS)))
            || self
                .sun
                .iter()
                .any(|sun| obstacles().any(|obstacle| hides_sun(sun, obstacle)))
    }
}

/// Joins neighbours in the list, which tend to be parts of one object.
pub fn merged(boxes: Vec<Bounds>) -> Vec<Bounds> {
    let runs = boxes.chunks(boxes.len().div_ceil(MOST_BOXES).max(1));
    runs.map(|run| Bounds::of_boxes(run.iter().copied()))
        .collect()
}

/// The things of each list whose fingerprint is not in the other as many times.
fn differing<T>(lists: [Vec<(u64, T)>; 2]) -> [Vec<T>; 2] {
    let mut surplus: HashMap<u64, i64> = HashMap::new();
    for (list, sign) in lists.iter().zip([1, -1]) {
        for (print, _) in list {
            *surplus.entry(*print).or_default() += sign;
        }
    }
    let if_differing = |(print, thing)| (surplus[&print] != 0).then_some(thing);
    lists.map(|list| list.into_iter().filter_map(if_differing).collect())
}

/// A hash of some vectors, and of whatever else tells a thing apart.
pub fn fingerprint(vectors: impl IntoIterator<Item = DVec3>, rest: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    for vector in vectors {
        exact_key(vector).hash(&mut hasher);
    }
    rest.hash(&mut hasher);
    hasher.finish()
}

fn lamps(scene: Scene) -> Vec<(u64, Lamp)> {
    let entry = |lamp: &Lamp| (hash(0, lamp), *lamp);
    scene.rig.lamps.iter().map(entry).collect()
}

fn walls(scene: Scene) -> Vec<(u64, Bounds)> {
    let entry = |wall: &Polygon| {
        let reflectance = &scene.rig.reflectances[wall.surface as usize];
        let colors = [
            reflectance.albedo,
            reflectance.emission,
            wall.corners[0].color,
        ];
        let corners = wall.corners.iter().map(|corner| corner.position);
        let vectors = corners.chain(colors.map(|color| color.as_dvec3()));
        let normals = wall.corners.iter().map(|corner| corner.normal.get());
        let vectors = vectors.chain(normals.flatten());
        (fingerprint(vectors, wall.flags), wall.bounds)
    };
    let polygons = scene.tree.polygons.iter();
    let drawn = polygons.filter(|wall| wall.flags.has(SurfaceFlags::DRAWN));
    let cut_outs = scene.rig.cut_outs.iter().map(caster_entry);
    drawn.map(entry).chain(cut_outs).collect()
}

fn casters(scene: Scene) -> Vec<(u64, Bounds)> {
    scene.rig.shadow_casters.iter().map(caster_entry).collect()
}

fn caster_entry(caster: &ShadowCaster) -> (u64, Bounds) {
    (hash(0, caster), polygon::bounds(&caster.corners))
}
