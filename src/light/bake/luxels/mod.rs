//! Chooses where a patch's light is sampled, so that it does not leak through walls and luxels
//! inside walls do not turn black.

mod buried;
mod leaks;
mod probe;

use glam::{DAffine3, DVec3, UVec2, Vec3};
use rayon::prelude::*;

use self::leaks::Loan;
use self::probe::Probe;
use crate::geom::{Bounds, Plane};
use crate::light::grid::LuxelGrid;
use crate::light::patch::Patch;
use crate::light::rays::Occluders;

/// In luxels. One that is further than this from its patch never shows.
const FURTHEST_SHOWN: f64 = 1.7;
/// The most that a step on the grid is lengthened by the slope of a patch.
const SLOPE: f64 = 1.8;
/// The luxels that one thread takes at a time, when a large patch is shared out.
const LUXELS_A_TASK: usize = 256;

/// One side of a patch, and how closely it is to be sampled.
pub struct Sampling<'a> {
    pub patch: &'a Patch,
    pub normal: DVec3,
    pub grid: LuxelGrid,
    /// Metres. A patch that is smaller than this takes one sample for all of itself.
    pub tiny: f64,
    /// Other places that the patch can move to, for what is covered where it is.
    pub moves: &'a [DAffine3],
}

/// A point that is just clear of a surface, and the normal that it is lit by.
#[derive(Clone, Copy)]
pub struct Sample {
    pub at: DVec3,
    pub normal: DVec3,
}

/// The samples of one side of a patch.
pub struct Luxels {
    grid: LuxelGrid,
    plane: Plane,
    /// It has one luxel, whatever its grid.
    is_tiny: bool,
    /// First the luxels', row by row, and then any that only `loans` use. A luxel has none if it
    /// never shows, or shows only borrowed light.
    samples: Vec<Option<Sample>>,
    loans: Vec<Loan>,
}

/// The box round the sample points of a patch, and round the walls that decide where they are.
pub fn probed_bounds(patch: &Bounds, spacing: f64) -> Bounds {
    let beyond = FURTHEST_SHOWN * SLOPE * spacing;
    patch.grown(DVec3::splat(beyond + buried::THICKEST_WALL))
}

/// Metres from a sample point within which its light can show.
pub fn spread_distance(spacing: f64) -> f64 {
    // It may be held back from its luxel, lent across two cells and interpolated across a third.
    (FURTHEST_SHOWN + 3.0) * SLOPE * spacing
}

impl Luxels {
    pub fn place(walls: &Occluders, sampling: &Sampling) -> Self {
        let (probe, grid) = (Probe::new(walls, sampling), sampling.grid);
        let is_tiny = probe.size() < sampling.tiny;
        let samples = if is_tiny {
            vec![Some(probe.middle())]
        } else {
            let (is_shown, width) = (probe.shown_places(), grid.size.x);
            map_shared(grid.luxel_count(), |index| {
                let place = UVec2::new(index as u32 % width, index as u32 / width).as_dvec2();
                is_shown(place).then(|| probe.luxel(place))
            })
        };
        let mut luxels = Self {
            grid,
            plane: sampling.patch.plane,
            is_tiny,
            samples,
            loans: Vec::new(),
        };
        luxels.stop_leaks(&probe);
        for sample in luxels.samples.iter_mut().flatten() {
            *sample = buried::uncovered(walls, *sample, sampling.moves);
        }
        luxels
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_points(self.samples.iter().flatten().map(|sample| sample.at))
    }

    pub fn sample<T: Send>(&self, light: impl Fn(Sample) -> T + Sync) -> Vec<Option<T>> {
        map_shared(self.samples.len(), |index| self.samples[index].map(&light))
    }

    /// The light of each luxel of `target`, row by row, which may be finer than the samples' grid.
    pub fn lights_on(&self, target: &LuxelGrid, sampled: Vec<Option<Vec3>>) -> Vec<Vec3> {
        let lights = self.with_loans(sampled);
        if self.is_tiny {
            return vec![lights[0].unwrap_or_default(); target.luxel_count()];
        }
        let light = |place| lights[self.grid.index(place)].unwrap_or_default();
        if *target == self.grid {
            return target.places().map(light).collect();
        }
        let points = target.points(&self.plane);
        points.map(|point| self.grid.blend(point, light)).collect()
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
