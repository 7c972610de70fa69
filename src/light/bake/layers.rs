//! Bakes a lamp into a layer of its own: its direct light, and one bounce of that within its range.

use glam::{DVec3, UVec2, Vec3};
use rayon::prelude::*;

use super::baker::Pass;
use super::luxels::{self, Luxels, Sample};
use super::sampler::{DirectLight, LightSampler};
use super::{Bake, Quality, Scene};

use crate::geom::Bounds;
use crate::light::grid::LuxelGrid;
use crate::light::lamp::Lamp;
use crate::light::layer::Layer;
use crate::light::layout::{Chart, LightmapLayout};
use crate::light::lightmap::{LightCube, Texel, from_texel, to_texel};
use crate::light::patch::Patch;

/// The share of a lamp's range over which its bounce fades out, so that the layer has no edge.
const BOUNCE_FADE: f64 = 0.3;

/// The part of a chart that is in a lamp's box. A floor may be far larger than the lamp's range.
struct ChartPart<'a> {
    chart: &'a Chart,
    patch: Patch,
    bounds: Bounds,
    grid: LuxelGrid,
    /// Where its first luxel is in the chart.
    offset: UVec2,
}

impl<'a> ChartPart<'a> {
    fn all(scene: Scene, layout: &'a LightmapLayout, lamp: &Lamp) -> Vec<Self> {
        let near = layout.charts.iter();
        let near = near.filter(|chart| lamp.reaches(&chart.bounds));
        near.map(|chart| Self::new(scene, chart, &lamp.bounds()))
            .collect()
    }

    fn new(scene: Scene, chart: &'a Chart, within: &Bounds) -> Self {
        let bounds = within.clamped_to(&chart.bounds);
        let (grid, offset) = chart.grid.part(&bounds);
        Self {
            chart,
            patch: Patch::starting_at(scene.polygons(), chart.polygon),
            bounds,
            grid,
            offset,
        }
    }

    /// The index in the whole lightmap of each of its luxels, row by row.
    fn indices(&self, layout: &LightmapLayout) -> impl Iterator<Item = usize> {
        let index = move |place| layout.index(self.chart, self.offset + place);
        self.grid.places().map(index)
    }
}

/// Bakes one lamp.
pub struct LayerBaker<'a> {
    pub sampler: &'a LightSampler<'a>,
    pub layout: &'a LightmapLayout,
    pub lamp: &'a Lamp,
    pub quality: Quality,
}

impl LayerBaker<'_> {
    pub fn bake(&self) -> Layer {
        let parts = ChartPart::all(self.sampler.scene(), self.layout, self.lamp);
        let shine = |sample| self.sampler.lamp_light(self.lamp, sample, 0.0);
        let mut texels = vec![[0; 3]; self.layout.texel_count()];
        for (at, light) in self.sample(&parts, Pass::Direct, shine) {
            texels[at] = to_texel(light);
        }
        let direct = DirectLight {
            layout: self.layout,
            texels: &texels,
        };
        let bounce = |sample| self.bounce(direct, sample);
        let bounced = self.sample(&parts, Pass::Indirect, bounce).into_iter();
        let mixing = self.sampler.rig.mixing;
        let whole =
            bounced.map(|(at, light)| (at, to_texel(mixing.sum(from_texel(texels[at]), light))));
        Layer {
            bounds: layer_bounds(self.lamp, self.layout),
            luxels: lit_luxels(whole),
            cubes: self.cubes(direct),
        }
    }

    /// The light of each luxel of `parts`, with its index in the lightmap.
    fn sample(
        &self,
        parts: &[ChartPart],
        pass: Pass,
        light: impl Fn(Sample) -> Vec3 + Sync,
    ) -> Vec<(usize, Vec3)> {
        let of_part = |part: &ChartPart| {
            let (scene, side) = (self.sampler.scene(), (part.chart, &part.patch));
            let mut sampling = pass.sampling(self.quality, scene, side, self.layout.spacing);
            (sampling.grid, _) = sampling.grid.part(&part.bounds);
            let luxels = Luxels::place(&self.sampler.walls, &sampling);
            let lights = luxels.lights_on(&part.grid, luxels.sample(&light));
            Vec::from_iter(part.indices(self.layout).zip(lights))
        };
        parts.par_iter().flat_map_iter(of_part).collect()
    }

    fn bounce(&self, direct: DirectLight, sample: Sample) -> Vec3 {
        let range_left = 1.0 - sample.at.distance(self.lamp.at) / self.lamp.range;
        if range_left <= 0.0 {
            return Vec3::ZERO;
        }
        self.sampler.bounce(direct, sample) * (range_left / BOUNCE_FADE).min(1.0) as f32
    }

    fn cubes(&self, direct: DirectLight) -> Vec<(u32, LightCube)> {
        let if_lit = |(index, bounds): (usize, &Bounds)| {
            let cube = self.sampler.cube(bounds, |sample, own_size| {
                [
                    self.sampler.lamp_light(self.lamp, sample, own_size),
                    self.bounce(direct, sample),
                ]
            });
            (cube.mean() != Vec3::ZERO).then_some((index as u32, cube))
        };
        let objects = self.sampler.rig.objects.par_iter().enumerate();
        let near = objects.filter(|(_, bounds)| self.lamp.reaches(bounds));
        near.filter_map(if_lit).collect()
    }
}

impl Bake {
    /// The layers that are not yet of `quality`.
    pub(super) fn layers_short_of(&self, quality: Quality, count: usize) -> Vec<usize> {
        let reached = |index: usize| self.record.layers.get(index).copied().flatten();
        let is_short = |&index: &usize| reached(index) < Some(quality);
        (0..count).filter(is_short).collect()
    }

    /// For each of the layered lamps of `new`, its layer from this bake of `old`, if it had one.
    /// `old_chart` finds a chart of `layout` in this bake's.
    pub(super) fn layers_for<'a>(
        &self,
        [old, new]: [Scene; 2],
        layout: &LightmapLayout,
        old_chart: impl Fn(&Chart) -> Option<&'a Chart>,
    ) -> Vec<Option<Layer>> {
        let carried = |lamp: &Lamp| {
            let mut old_lamps = old.rig.layered_lamps.iter();
            let index = old_lamps.position(|old_lamp| old_lamp.at == lamp.at)?;
            self.record.layers.get(index)?.as_ref()?;
            let layer = self.lightmap.baked.layers.get(index)?;
            let mut luxels = Vec::new();
            for part in ChartPart::all(new, layout, lamp) {
                if let Some(chart) = old_chart(part.chart) {
                    let light = |point| layer.light_at(&self.lightmap.layout, chart, point);
                    let texels = part.grid.points(&part.patch.plane).map(light).map(to_texel);
                    luxels.extend(part.indices(layout).zip(texels));
                }
            }
            Some(Layer {
                bounds: layer_bounds(lamp, layout),
                luxels: lit_luxels(luxels.into_iter()),
                cubes: carried_cubes(layer, &old.rig.objects, &new.rig.objects),
            })
        };
        new.rig.layered_lamps.iter().map(carried).collect()
    }
}

/// The cubes of the objects that are where they were.
fn carried_cubes(layer: &Layer, old: &[Bounds], new: &[Bounds]) -> Vec<(u32, LightCube)> {
    let cube = |(index, bounds): (u32, &Bounds)| {
        let mut cubes = layer.cubes.iter();
        let (_, cube) = cubes.find(|(was, _)| old.get(*was as usize) == Some(bounds))?;
        Some((index, *cube))
    };
    let near = (0..).zip(new).filter(|(_, one)| one.meets(&layer.bounds));
    near.filter_map(cube).collect()
}

fn layer_bounds(lamp: &Lamp, layout: &LightmapLayout) -> Bounds {
    let spread = luxels::spread_distance(layout.spacing);
    lamp.bounds().grown(DVec3::splat(spread))
}

/// Those that are not black, in order.
fn lit_luxels(all: impl Iterator<Item = (usize, Texel)>) -> Vec<(u32, Texel)> {
    let lit = all.filter(|&(_, texel)| texel != [0; 3]);
    let mut luxels = Vec::from_iter(lit.map(|(at, texel)| (at as u32, texel)));
    luxels.sort_by_key(|&(at, _)| at);
    // Charts share their place in a lightmap that is too small for them all.
    luxels.dedup_by_key(|&mut (at, _)| at);
    luxels
}
