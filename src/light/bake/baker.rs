//! Works through the charts that lack light, nearest the viewer first.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::layers::LayerBaker;
use super::luxels::{self, Luxels, Sampling};
use super::sampler::{DirectLight, LightSampler};
use super::{Bake, ChartRecord, Quality, Scene, Surroundings};
use crate::bsp::Progress;
use crate::geom::Bounds;
use crate::light::grid::LuxelGrid;
use crate::light::layer::Layer;
use crate::light::layout::Chart;
use crate::light::lightmap::{LightCube, Texel, from_texel, to_texel};
use crate::light::patch::Patch;

/// A pass over every chart is made in this many batches, unless they would be too small to keep
/// the threads busy.
const BATCHES: usize = 32;
const LEAST_BATCH: usize = 256;
/// Metres that the viewer moves before the waiting charts are put in order again.
const RESORT_DISTANCE: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Direct,
    /// It comes second, since a ray may meet the direct light of any chart.
    Indirect,
}

/// Uses every thread of the current pool. The result does not depend on the order of the work.
pub struct Baker<'a> {
    pub bake: Bake,
    sampler: LightSampler<'a>,
    quality: Quality,
    progress: &'a Progress,
    pass: Pass,
    /// The charts that this pass has yet to do, with the nearest to `sorted_for` last.
    waiting: Vec<usize>,
    sorted_for: DVec3,
    /// The layers that are yet to be baked, which is done between the two passes.
    waiting_layers: Vec<usize>,
}

impl Pass {
    /// Luxels from one sample to the next. Indirect light changes slowly and costs many rays, so it
    /// is sampled more sparsely.
    fn stride(self, quality: Quality, spacing: f64) -> u32 {
        /// Metres. A dark corner shows as far as the next sample, so final ones stay about this close.
        const INDIRECT_SPACING: f64 = 1.75;
        match (self, quality) {
            (Self::Direct, Quality::Final) => 1,
            (Self::Indirect, Quality::Final) => {
                (INDIRECT_SPACING / spacing).round().clamp(1.0, 3.0) as u32
            }
            (Self::Direct, Quality::Draft) => 3,
            (Self::Indirect, Quality::Draft) => 9,
        }
    }

    /// How this pass samples a chart, whose luxels are `spacing` metres apart.
    pub(super) fn sampling<'a>(
        self,
        quality: Quality,
        scene: Scene<'a>,
        (chart, patch): (&Chart, &'a Patch),
        spacing: f64,
    ) -> Sampling<'a> {
        /// The share of the distance between samples below which a patch takes only one.
        const FINAL_TINY: f64 = 0.4;
        let (polygons, stride) = (scene.polygons(), self.stride(quality, spacing));
        let tiny_share = if quality == Quality::Final {
            FINAL_TINY
        } else {
            1.0
        };
        let moves = polygons
            .object_of(chart.polygon)
            .and_then(|object| scene.rig.moves.get(&object));
        Sampling {
            patch,
            normal: chart.facing.normal(&polygons[chart.polygon]),
            grid: LuxelGrid::over(patch, spacing, stride),
            tiny: tiny_share * f64::from(stride) * spacing,
            moves: moves.map_or(&[], Vec::as_slice),
        }
    }

    /// The charts whose light from this pass is not yet of `quality`.
    fn charts_short_of(self, quality: Quality, bake: &Bake) -> Vec<usize> {
        let reached = |record: &ChartRecord| match self {
            Self::Direct => record.direct,
            Self::Indirect => record.indirect,
        };
        let charts = &bake.record.charts;
        let is_short = |&index: &usize| reached(&charts[index]) < Some(quality);
        (0..charts.len()).filter(is_short).collect()
    }
}

impl<'a> Baker<'a> {
    pub fn new(scene: Scene<'a>, bake: Bake, quality: Quality, progress: &'a Progress) -> Self {
        let waiting = Pass::Direct.charts_short_of(quality, &bake);
        let later = Pass::Indirect.charts_short_of(quality, &bake);
        let waiting_layers = bake.layers_short_of(quality, scene.rig.layered_lamps.len());
        let others = scene.rig.objects.len() + waiting_layers.len();
        progress.begin(waiting.len() + others + later.len());
        let spacing = bake.lightmap.layout.spacing;
        let spacing = spacing * f64::from(Pass::Direct.stride(quality, spacing));
        Self {
            bake,
            sampler: LightSampler::new(scene, quality, spacing),
            quality,
            progress,
            pass: Pass::Direct,
            waiting,
            sorted_for: DVec3::INFINITY,
            waiting_layers,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.bake.finished >= Some(self.quality)
    }

    /// Does the next batch of work. `None` if it is cancelled.
    pub fn advance(&mut self, viewer: DVec3) -> Option<()> {
        let batch = self.next_batch(viewer);
        match (self.pass, batch.is_empty()) {
            (Pass::Direct, false) => self.add_direct_light(&batch)?,
            (Pass::Direct, true) if !self.waiting_layers.is_empty() => self.add_layer(viewer)?,
            (Pass::Direct, true) => {
                self.light_objects()?;
                self.pass = Pass::Indirect;
                self.waiting = self.pass.charts_short_of(self.quality, &self.bake);
                self.sorted_for = DVec3::INFINITY;
            }
            (Pass::Indirect, false) => self.add_indirect_light(&batch)?,
            (Pass::Indirect, true) => self.bake.finished = Some(self.quality),
        }
        Some(())
    }

    fn next_batch(&mut self, viewer: DVec3) -> Vec<usize> {
        let charts = &self.bake.lightmap.layout.charts;
        if viewer.distance(self.sorted_for) > RESORT_DISTANCE {
            let metres_to = |chart: &Chart| chart.bounds.distance_to(viewer) as u32;
            self.waiting
                .sort_by_cached_key(|&index| Reverse(metres_to(&charts[index])));
            self.sorted_for = viewer;
        }
        let size = (charts.len() / BATCHES).max(LEAST_BATCH);
        let mut batch = self
            .waiting
            .split_off(self.waiting.len().saturating_sub(size));
        // Neighbours in the mesh tend to be neighbours in space, whose rays read the same memory.
        batch.sort_unstable();
        batch
    }

    /// Does `work` on each of a batch of charts, in parallel.
    fn each<T: Send>(&self, batch: &[usize], work: impl Fn(&Chart) -> T + Sync) -> Option<Vec<T>> {
        let charts = &self.bake.lightmap.layout.charts;
        let step = |&index: &usize| self.progress.step().map(|()| work(&charts[index]));
        batch.par_iter().map(step).collect()
    }

    fn add_direct_light(&mut self, batch: &[usize]) -> Option<()> {
        let results = self.each(batch, |chart| self.direct_light(chart))?;
        let (lightmap, record) = (
            Arc::make_mut(&mut self.bake.lightmap),
            &mut self.bake.record,
        );
        let (layout, shown) = (&lightmap.layout, &mut lightmap.baked.texels);
        let mixing = self.sampler.rig.mixing;
        for (&index, texels) in batch.iter().zip(results) {
            let has_indirect = record.charts[index].indirect.is_some();
            for (at, texel) in layout.indices(&layout.charts[index]).zip(texels) {
                // Until the next pass, the indirect light is what it was before.
                let indirect = match has_indirect {
                    true => mixing.remainder(from_texel(shown[at]), from_texel(record.direct[at])),
                    false => self.sampler.rig.ambient,
                };
                shown[at] = to_texel(mixing.sum(from_texel(texel), indirect));
                record.direct[at] = texel;
            }
            record.charts[index].direct = Some(self.quality);
        }
        Some(())
    }

    fn add_indirect_light(&mut self, batch: &[usize]) -> Option<()> {
        let results = self.each(batch, |chart| self.whole_light(chart))?;
        let lightmap = Arc::make_mut(&mut self.bake.lightmap);
        let (layout, shown) = (&lightmap.layout, &mut lightmap.baked.texels);
        for (&index, (texels, surroundings)) in batch.iter().zip(results) {
            for (at, texel) in layout.indices(&layout.charts[index]).zip(texels) {
                shown[at] = texel;
            }
            let record = &mut self.bake.record.charts[index];
            (record.indirect, record.surroundings) = (Some(self.quality), surroundings);
        }
        Some(())
    }

    /// Bakes the waiting layer whose lamp is nearest to `viewer`.
    fn add_layer(&mut self, viewer: DVec3) -> Option<()> {
        self.progress.step()?;
        let lamps = &self.sampler.rig.layered_lamps;
        let metres_to = |index: usize| lamps[index].at.distance(viewer) as u32;
        self.waiting_layers
            .sort_by_key(|&index| Reverse(metres_to(index)));
        let index = self.waiting_layers.pop()?;
        let baker = LayerBaker {
            sampler: &self.sampler,
            layout: &self.bake.lightmap.layout,
            lamp: &lamps[index],
            quality: self.quality,
        };
        let layer = baker.bake();
        let layers = &mut Arc::make_mut(&mut self.bake.lightmap).baked.layers;
        layers.resize(lamps.len(), Layer::DARK);
        layers[index] = layer;
        self.bake.record.layers.resize(lamps.len(), None);
        self.bake.record.layers[index] = Some(self.quality);
        Some(())
    }

    fn light_objects(&mut self) -> Option<()> {
        if self.bake.record.cubes < Some(self.quality) {
            let step = |bounds| self.progress.step().map(|()| self.light_cube(bounds));
            let cubes: Option<_> = self.sampler.rig.objects.par_iter().map(step).collect();
            Arc::make_mut(&mut self.bake.lightmap).baked.cubes = cubes?;
            self.bake.record.cubes = Some(self.quality);
        }
        Some(())
    }

    /// Where this pass samples a chart.
    fn luxels(&self, chart: &Chart) -> Luxels {
        let (scene, spacing) = (self.sampler.scene(), self.bake.lightmap.layout.spacing);
        let patch = Patch::starting_at(scene.polygons(), chart.polygon);
        let sampling = self
            .pass
            .sampling(self.quality, scene, (chart, &patch), spacing);
        Luxels::place(&self.sampler.walls, &sampling)
    }

    fn direct_light(&self, chart: &Chart) -> Vec<Texel> {
        let luxels = self.luxels(chart);
        let lamps = self.sampler.lamps_reaching(&luxels.bounds());
        let samples = luxels.sample(|sample| self.sampler.direct(&lamps, sample, 0.0));
        let lights = luxels.lights_on(&chart.grid, samples);
        lights.into_iter().map(to_texel).collect()
    }

    /// A chart's direct light, with its indirect light added.
    fn whole_light(&self, chart: &Chart) -> (Vec<Texel>, Surroundings) {
        let (luxels, direct) = (self.luxels(chart), self.direct());
        let samples = luxels.sample(|sample| self.sampler.indirect(direct, sample));
        let spacing = direct.layout.spacing;
        let spacing = spacing * f64::from(self.pass.stride(self.quality, spacing));
        let probed = Surroundings {
            bounds: luxels::probed_bounds(&chart.bounds, spacing),
            has_sky: false,
        };
        let seen = samples.iter().flatten().map(|&(_, seen)| seen);
        let surroundings = seen.fold(probed, Surroundings::union);

        let samples = samples.iter().map(|sample| sample.map(|(light, _)| light));
        let lights = luxels.lights_on(&chart.grid, samples.collect());

        let mixing = self.sampler.rig.mixing;
        let sum =
            |(at, indirect): (usize, Vec3)| mixing.sum(from_texel(direct.texels[at]), indirect);
        let texels = direct
            .layout
            .indices(chart)
            .zip(lights)
            .map(sum)
            .map(to_texel);
        (texels.collect(), surroundings)
    }

    fn light_cube(&self, bounds: &Bounds) -> LightCube {
        let lamps = self.sampler.lamps_reaching(bounds);
        self.sampler.cube(bounds, |sample, own_size| {
            let (indirect, _) = self.sampler.indirect(self.direct(), sample);
            [self.sampler.direct(&lamps, sample, own_size), indirect]
        })
    }

    fn direct(&self) -> DirectLight<'_> {
        DirectLight {
            layout: &self.bake.lightmap.layout,
            texels: &self.bake.record.direct,
        }
    }
}
