//! Chooses each luxel's sample point, so that light does not leak through walls and luxels inside
//! walls do not turn black.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3};
use rayon::prelude::*;

use crate::bsp::SurfaceFlags;
use crate::geom::polygon::{self, edges};
use crate::geom::{Bounds, Plane};
use crate::light::grid::LuxelGrid;
use crate::light::patch::Patch;
use crate::light::rays::Occluders;

/// Metres by which a sample stands off its own polygon, and off any wall beside it.
const CLEARANCE: f64 = 0.02;
/// Metres. A sample with the backs of polygons this near on two sides is inside something.
const THICKEST_WALL: f64 = 1.5;
/// In luxels. One that is further than this from its patch never shows.
const FURTHEST_SHOWN: f64 = 1.5;
/// The most that a step on the grid is lengthened by the slope of a patch.
const SLOPE: f64 = 1.8;
/// The luxels that one thread takes at a time, when a large patch is shared out.
const LUXELS_A_TASK: usize = 256;

const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// How closely a patch is sampled.
pub struct Density {
    /// Metres between samples.
    pub spacing: f64,
    /// Metres. A patch that is smaller than this takes one sample for all of itself.
    pub tiny: f64,
}

/// The sample points of one side of a patch.
pub struct Luxels {
    pub grid: LuxelGrid,
    pub normal: DVec3,
    plane: Plane,
    /// Row by row, or just one for a tiny patch.
    all: Vec<Luxel>,
}

#[derive(Clone, Copy, Default)]
struct Luxel {
    /// `None` if it never shows.
    at: Option<DVec3>,
    /// It is inside something that is sunk into the patch, such as a pillar or thick mud.
    is_buried: bool,
    /// A wall stands between the patch and this luxel's grid point, so it is sampled on the near
    /// side.
    is_held_back: bool,
    /// For each of [`NEIGHBOURS`], whether a wall stands between it and this.
    is_walled_off: [bool; 4],
}

/// Feels for the walls round one patch.
struct Probe<'a> {
    walls: &'a Occluders,
    patch: &'a Patch,
    normal: DVec3,
    grid: LuxelGrid,
    /// The direction and the distance to each of [`NEIGHBOURS`].
    steps: [(DVec3, f64); 4],
}

/// The box round the sample points of a patch, and round the walls that decide where they are.
pub fn probed_bounds(patch: &Bounds, spacing: f64) -> Bounds {
    let step = SLOPE * spacing;
    patch.grown(DVec3::splat(
        FURTHEST_SHOWN * step + step.max(THICKEST_WALL) + CLEARANCE,
    ))
}

/// Metres from a sample point within which its light can show.
pub fn spread_distance(spacing: f64) -> f64 {
    // It is passed over a wall, spread twice and interpolated, by a luxel each time.
    (FURTHEST_SHOWN + 4.0) * SLOPE * spacing
}

impl Luxels {
    pub fn place(walls: &Occluders, patch: &Patch, normal: DVec3, density: Density) -> Self {
        let probe = Probe::new(walls, patch, normal, density.spacing);
        let grid = probe.grid;
        let all = if patch.bounds.size().max_element() < density.tiny {
            vec![probe.only_luxel()]
        } else {
            let place = |index| UVec2::new(index % grid.size.x, index / grid.size.x);
            map_shared(grid.luxel_count(), |index| probe.luxel(place(index as u32)))
        };
        Self {
            grid,
            normal,
            plane: patch.plane,
            all,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_points(self.all.iter().filter_map(|luxel| luxel.at))
    }

    /// Calls `at_point` for each luxel that needs a sample.
    pub fn sample<T: Send>(&self, at_point: impl Fn(DVec3) -> T + Sync) -> Vec<Option<T>> {
        // In a room whose faces are all flipped every luxel seems buried, so the test is then ignored.
        let is_open = |luxel: &Luxel| luxel.at.is_some() && !luxel.is_buried;
        let is_any_open = self.all.iter().any(is_open);
        map_shared(self.all.len(), |index| {
            let luxel = &self.all[index];
            let at = luxel.at.filter(|_| !(luxel.is_buried && is_any_open));
            at.map(&at_point)
        })
    }

    /// The light of each luxel of `target`, row by row, which may be finer than the samples' grid.
    pub fn lights_on(&self, target: &LuxelGrid, samples: Vec<Option<Vec3>>) -> Vec<Vec3> {
        if let [only] = samples[..] {
            return vec![only.unwrap_or_default(); target.luxel_count()];
        }
        let lights = self.spread(&self.spread(&self.without_leaks(&samples)));
        let light = |place| lights[self.grid.index(place)].unwrap_or_default();
        if target.spacing == self.grid.spacing {
            return target.places().map(light).collect();
        }
        let point = |place: UVec2| target.point(&self.plane, place.as_dvec2());
        let blended = target
            .places()
            .map(|place| self.grid.blend(point(place), light));
        blended.collect()
    }

    /// Luxels are interpolated, so the two on either side of a thin wall both take the darker value,
    /// or light would leak. A buried luxel shows only from across the wall, and takes the light there.
    fn without_leaks(&self, samples: &[Option<Vec3>]) -> Vec<Option<Vec3>> {
        let darkest = |((place, luxel), own): ((UVec2, &Luxel), &Option<Vec3>)| {
            let beyond = NEIGHBOURS
                .into_iter()
                .zip(luxel.is_walled_off)
                .filter(|(_, is_walled_off)| *is_walled_off)
                .filter_map(|(step, _)| self.neighbour(place, step))
                .filter(|&other| luxel.is_buried || !self.all[other].is_held_back)
                .filter_map(|other| samples[other]);
            beyond.chain(*own).reduce(Vec3::min)
        };
        let luxels = self.grid.places().zip(&self.all);
        luxels.zip(samples).map(darkest).collect()
    }

    /// Gives each luxel that has no sample the light of its darkest neighbour.
    fn spread(&self, lights: &[Option<Vec3>]) -> Vec<Option<Vec3>> {
        let darkest_near = |place: UVec2| {
            NEIGHBOURS
                .into_iter()
                .filter_map(|step| lights[self.neighbour(place, step)?])
                .reduce(Vec3::min)
        };
        let filled = |(light, place): (&Option<Vec3>, _)| light.or_else(|| darkest_near(place));
        lights.iter().zip(self.grid.places()).map(filled).collect()
    }

    fn neighbour(&self, place: UVec2, step: IVec2) -> Option<usize> {
        let other = place.checked_add_signed(step)?;
        other
            .cmplt(self.grid.size)
            .all()
            .then(|| self.grid.index(other))
    }
}

/// The results of `work` for each index below `count`. Many are shared out among the threads.
fn map_shared<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    if count <= LUXELS_A_TASK {
        return (0..count).map(work).collect();
    }
    let indices = (0..count).into_par_iter().with_max_len(LUXELS_A_TASK);
    indices.map(work).collect()
}

impl<'a> Probe<'a> {
    fn new(walls: &'a Occluders, patch: &'a Patch, normal: DVec3, spacing: f64) -> Self {
        let grid = LuxelGrid::over(&patch.plane, &patch.bounds, spacing);
        let point = |place: DVec2| grid.point(&patch.plane, place);
        let [(x, x_gap), (y, y_gap)] =
            DVec2::AXES.map(|step| (point(step) - point(DVec2::ZERO)).normalize_and_length());
        Self {
            walls,
            patch,
            normal,
            grid,
            steps: [(x, x_gap), (-x, x_gap), (y, y_gap), (-y, y_gap)],
        }
    }

    fn luxel(&self, place: UVec2) -> Luxel {
        let wanted = self.grid.point(&self.patch.plane, place.as_dvec2());
        let inside = nearest_inside(self.patch, wanted);
        if self.grid.locate(inside).distance(place.as_dvec2()) > FURTHEST_SHOWN {
            return Luxel::default();
        }
        // A luxel beyond the edge is sampled at its own grid point if possible, to match the next
        // polygon.
        let from = inside + self.normal * CLEARANCE;
        let (outwards, length) = (wanted - inside).normalize_and_length();
        let wall = (length > 0.0).then(|| self.walls.trace(from, outwards, length));
        match wall.flatten() {
            Some(hit) => self.survey(from + outwards * (hit.distance - CLEARANCE).max(0.0), true),
            None => self.survey(wanted + self.normal * CLEARANCE, false),
        }
    }

    /// The middle of a tiny patch, or else a corner that is not buried.
    fn only_luxel(&self) -> Luxel {
        let middle = polygon::centre(&self.patch.corners);
        let survey = |point: DVec3| self.survey(point + self.normal * CLEARANCE, true);
        let in_middle = survey(middle);
        let corners = self.patch.corners.iter();
        let at_corners = corners.map(|corner| survey(corner.move_towards(middle, CLEARANCE)));
        let mut candidates = std::iter::once(in_middle).chain(at_corners);
        candidates
            .find(|luxel| !luxel.is_buried)
            .unwrap_or(in_middle)
    }

    /// Looks round a sample point for walls.
    fn survey(&self, at: DVec3, is_held_back: bool) -> Luxel {
        let mut luxel = Luxel {
            at: Some(at),
            is_held_back,
            ..Luxel::default()
        };
        let mut backs = 0;
        for (&(way, gap), is_walled_off) in self.steps.iter().zip(&mut luxel.is_walled_off) {
            if let Some(hit) = self.walls.trace(at, way, gap.max(THICKEST_WALL)) {
                backs += usize::from(!hit.is_facing());
                *is_walled_off = !is_held_back && hit.distance < gap;
                let is_submerged = hit.flags.has(SurfaceFlags::LIQUID) && way.y > 0.0;
                luxel.is_buried |= *is_walled_off && is_submerged;
            }
        }
        let is_back_ahead = || {
            let ahead = self.walls.trace(at, self.normal, THICKEST_WALL);
            ahead.is_some_and(|hit| !hit.is_facing())
        };
        luxel.is_buried |= backs >= 2 || (backs == 1 && is_back_ahead());
        luxel
    }
}

/// `point` if it is on the patch, and otherwise a point just inside the nearest edge.
fn nearest_inside(patch: &Patch, point: DVec3) -> DVec3 {
    if polygon::surrounds(&patch.corners, patch.plane.normal, point, 0.0) {
        return point;
    }
    let on_edges = edges(&patch.corners).map(|(&from, &to)| {
        let edge = to - from;
        from + edge * (edge.dot(point - from) / edge.length_squared()).clamp(0.0, 1.0)
    });
    let with_distance = on_edges.map(|on_edge| (on_edge, on_edge.distance_squared(point)));
    let nearest = with_distance.reduce(|best, next| if next.1 < best.1 { next } else { best });
    let nearest = nearest.map_or(point, |(on_edge, _)| on_edge);
    nearest.move_towards(polygon::centre(&patch.corners), CLEARANCE)
}
