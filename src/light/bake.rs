//! The bake's stages: direct light, one bounce of indirect light, then the objects' light cubes.

use glam::{DVec3, UVec2, Vec3};
use rayon::prelude::*;

use super::layout::{Chart, LightmapLayout, LuxelGrid};
use super::lightmap::{Baked, LightCube, to_texel};
use super::luxels::light_grid;
use super::rig::LightRig;
use super::sampler::LightSampler;
use crate::bsp::{Progress, Tree};
use crate::geom::Bounds;

/// Indirect light changes slowly and costs many rays, so it is sampled this many luxels apart.
const INDIRECT_STRIDE: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Hard shadows from the walls alone, in a second or two.
    Draft,
    Final,
}

impl Quality {
    /// `None` if the level has too many polygons for a lightmap.
    pub fn layout(self, tree: &Tree) -> Option<LightmapLayout> {
        match self {
            Self::Draft => LightmapLayout::new(tree, 1.0, 25_000.0),
            Self::Final => LightmapLayout::new(tree, 0.25, 250_000.0),
        }
    }
}

/// Uses every thread of the current pool. `None` if it is cancelled.
pub fn bake(
    tree: &Tree,
    rig: &LightRig,
    layout: &LightmapLayout,
    quality: Quality,
    progress: &Progress,
) -> Option<Baked> {
    progress.begin(2 * layout.charts.len() + rig.objects.len());
    let sampler = LightSampler::new(tree, rig, quality == Quality::Final);

    let charts = layout.charts.par_iter();
    let lights: Option<Vec<_>> = charts
        .map(|chart| progress.step().map(|()| direct_light(&sampler, chart)))
        .collect();
    let mut lights = lights?;
    let direct = Baked {
        texels: texels(layout, &lights),
        cubes: Vec::new(),
    };

    lights
        .par_iter_mut()
        .zip(&layout.charts)
        .try_for_each(|(lights, chart)| {
            progress
                .step()
                .map(|()| add_indirect_light(&sampler, layout, &direct, chart, lights))
        })?;
    let objects = rig.objects.par_iter();
    let cubes = objects.map(|bounds| {
        progress
            .step()
            .map(|()| light_cube(&sampler, layout, &direct, bounds))
    });
    Some(Baked {
        cubes: cubes.collect::<Option<_>>()?,
        texels: texels(layout, &lights),
    })
}

fn direct_light(sampler: &LightSampler, chart: &Chart) -> Vec<Vec3> {
    let whole = sampler.tree.polygon(chart.polygon);
    let normal = chart.facing.normal(whole);
    let lamps = sampler.lamps_reaching(&whole.bounds.grown(DVec3::splat(2.0 * chart.grid.spacing)));
    light_grid(sampler.tree, whole, normal, &chart.grid, |point| {
        sampler.direct(&lamps, point, normal, 0.0)
    })
}

fn add_indirect_light(
    sampler: &LightSampler,
    layout: &LightmapLayout,
    direct: &Baked,
    chart: &Chart,
    lights: &mut [Vec3],
) {
    let whole = sampler.tree.polygon(chart.polygon);
    let normal = chart.facing.normal(whole);
    let coarse = LuxelGrid::over(whole, chart.grid.spacing * INDIRECT_STRIDE);
    let samples = light_grid(sampler.tree, whole, normal, &coarse, |point| {
        sampler.indirect(layout, direct, point, normal)
    });
    let sample = |place: UVec2| samples[(place.y * coarse.size.x + place.x) as usize];
    let own_glow = sampler.rig.reflectances[whole.surface as usize].emission;
    for (light, place) in lights.iter_mut().zip(chart.grid.places()) {
        *light += own_glow + coarse.blend(chart.grid.point(whole, place.as_dvec2()), sample);
    }
}

fn light_cube(
    sampler: &LightSampler,
    layout: &LightmapLayout,
    direct: &Baked,
    bounds: &Bounds,
) -> LightCube {
    let lamps = sampler.lamps_reaching(bounds);
    let own_size = bounds.size().length() / 2.0;
    let sides = LightCube::DIRECTIONS.map(|normal| {
        sampler.direct(&lamps, bounds.centre(), normal, own_size)
            + sampler.indirect(layout, direct, bounds.centre(), normal)
    });
    // Each side is blended with the mean, to imitate light scattered through foliage and round
    // corners.
    let mean = LightCube(sides).mean();
    LightCube(sides.map(|side| side * 0.7 + mean * 0.5))
}

fn texels(layout: &LightmapLayout, lights: &[Vec<Vec3>]) -> Vec<[u8; 3]> {
    let mut texels = vec![[0; 3]; layout.size.element_product() as usize];
    for (chart, lights) in layout.charts.iter().zip(lights) {
        for (place, &light) in chart.grid.places().zip(lights) {
            texels[layout.index(chart, place)] = to_texel(light);
        }
    }
    texels
}
