//! The baked lightmap and light cubes, and lookups in them.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::layer::Layer;
use super::layout::{Chart, Facing, LightmapLayout};
use crate::bsp::{SurfaceFlags, Tree};
use crate::geom::Bounds;

/// The brightest light that a texel holds.
const BRIGHTEST: f32 = 2.0;

pub type Texel = [u8; 3];

/// The result of a bake. The layout is left out because it is quick to compute again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baked {
    pub(super) texels: Vec<Texel>,
    /// One for each of the rig's objects.
    pub cubes: Vec<LightCube>,
    /// One for each of the rig's layered lamps, once the bake has come to the first of them.
    pub layers: Vec<Layer>,
}

/// The light on an object's sides that face +x, -x, +y, -y, +z and -z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LightCube(pub [Vec3; 6]);

impl LightCube {
    pub const DIRECTIONS: [DVec3; 6] = [
        DVec3::X,
        DVec3::NEG_X,
        DVec3::Y,
        DVec3::NEG_Y,
        DVec3::Z,
        DVec3::NEG_Z,
    ];

    /// A cube lit from above and a little from one side, so that a model's shape shows anywhere.
    pub fn shaped(light: Vec3) -> Self {
        Self([0.95, 0.75, 1.15, 0.55, 0.85, 0.9].map(|share| light * share))
    }

    /// Each side blended with the mean, to imitate light scattered through foliage and round corners.
    pub(super) fn scattered(self) -> Self {
        let mean = self.mean();
        Self(self.0.map(|side| side * 0.7 + mean * 0.5))
    }

    pub fn mean(&self) -> Vec3 {
        self.0.iter().sum::<Vec3>() / 6.0
    }

    pub fn light_on(&self, normal: Vec3) -> Vec3 {
        (0..3)
            .map(|axis| {
                self.0[2 * axis + usize::from(normal[axis] < 0.0)] * normal[axis] * normal[axis]
            })
            .sum()
    }
}

#[derive(Clone, Debug)]
pub struct Lightmap {
    pub layout: Arc<LightmapLayout>,
    pub baked: Baked,
}

/// Too bright a light is dimmed as a whole, which keeps its hue.
pub(super) fn to_texel(light: Vec3) -> Texel {
    let levels = light * (255.0 / light.max_element().max(BRIGHTEST));
    (levels + 0.5).as_u8vec3().to_array()
}

pub(super) fn from_texel(texel: Texel) -> Vec3 {
    Vec3::from(texel.map(f32::from)) * (BRIGHTEST / 255.0)
}

/// The light that `texels` hold for a point of a chart's patch.
pub(super) fn light_at(
    layout: &LightmapLayout,
    texels: &[Texel],
    chart: &Chart,
    point: DVec3,
) -> Vec3 {
    let light = |place| from_texel(texels[layout.index(chart, place)]);
    chart.grid.blend(point, light)
}

impl Baked {
    pub(super) fn unlayered(texels: Vec<Texel>, cubes: Vec<LightCube>) -> Self {
        Self {
            texels,
            cubes,
            layers: Vec::new(),
        }
    }

    /// Whether every object has the same light in `other`, in each layer too.
    pub fn has_cubes_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|one| one.layers.iter().map(|layer| &layer.cubes));
        self.cubes == other.cubes && own.eq(others)
    }

    /// Whether a bake read from a file matches `layout` and the number of objects.
    pub fn fits(&self, layout: &LightmapLayout, objects: usize) -> bool {
        self.texels.len() == layout.texel_count()
            && self.cubes.len() == objects
            && self.layers.iter().all(|layer| layer.fits(layout, objects))
    }
}

impl Lightmap {
    /// Its first row is at v = 0.
    pub fn image(&self) -> RgbImage {
        let [width, height] = self.layout.size.to_array();
        RgbImage::from_raw(width, height, self.baked.texels.as_flattened().to_vec())
            .unwrap_or_default()
    }

    /// A texel with `levels` added to its own.
    pub fn texel_plus(&self, index: usize, levels: [u16; 3]) -> Texel {
        let added = Vec3::from(levels.map(f32::from)) * (BRIGHTEST / 255.0);
        to_texel(from_texel(self.baked.texels[index]) + added)
    }

    /// The light on one of the rig's objects, with the layers at `brightnesses`.
    pub fn cube(&self, object: usize, brightnesses: &[f32]) -> Option<LightCube> {
        let mut cube = *self.baked.cubes.get(object)?;
        for (layer, &brightness) in self.baked.layers.iter().zip(brightnesses) {
            let added = layer.cube(object).into_iter().flat_map(|cube| cube.0);
            for (side, light) in cube.0.iter_mut().zip(added) {
                *side += light * brightness;
            }
        }
        Some(cube)
    }

    /// The light on the floor below `point`, if there is a floor, with every layer off.
    pub fn under(&self, tree: &Tree, point: DVec3) -> Option<Vec3> {
        self.mixed_under(tree, point, &[])
    }

    /// The same with the layers at `brightnesses`.
    pub fn mixed_under(&self, tree: &Tree, point: DVec3, brightnesses: &[f32]) -> Option<Vec3> {
        let (floor, hit) = tree.floor_below(point, tree.underside(), SurfaceFlags::OPAQUE)?;
        let facing = Facing::towards(tree.polygon(hit.polygon), point);
        let chart = self.layout.chart(hit.polygon, facing)?;
        let mut light = light_at(&self.layout, &self.baked.texels, chart, floor);
        for (layer, &brightness) in self.baked.layers.iter().zip(brightnesses) {
            if layer.bounds.meets(&Bounds::around(floor, DVec3::ZERO)) {
                light += layer.light_at(&self.layout, chart, floor) * brightness;
            }
        }
        Some(light / (light.max_element() / BRIGHTEST).max(1.0))
    }
}
