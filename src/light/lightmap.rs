//! The baked lightmap and light cubes, and lookups in them.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::layout::{Chart, Facing, LightmapLayout};
use crate::bsp::{SurfaceFlags, Tree};

/// The brightest light that a texel holds.
const BRIGHTEST: f32 = 2.0;

pub type Texel = [u8; 3];

/// The result of a bake. The layout is left out because it is quick to compute again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baked {
    pub(super) texels: Vec<Texel>,
    /// One for each of the rig's objects.
    pub cubes: Vec<LightCube>,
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
    /// Whether a bake read from a file matches `layout` and the number of objects.
    pub fn fits(&self, layout: &LightmapLayout, objects: usize) -> bool {
        self.texels.len() == layout.texel_count() && self.cubes.len() == objects
    }
}

impl Lightmap {
    /// Its first row is at v = 0.
    pub fn image(&self) -> RgbImage {
        let [width, height] = self.layout.size.to_array();
        RgbImage::from_raw(width, height, self.baked.texels.as_flattened().to_vec())
            .unwrap_or_default()
    }

    /// The light on the floor below `point`, if there is a floor.
    pub fn under(&self, tree: &Tree, point: DVec3) -> Option<Vec3> {
        let (floor, hit) = tree.floor_below(point, tree.underside(), SurfaceFlags::OPAQUE)?;
        let facing = Facing::towards(tree.polygon(hit.polygon), point);
        let chart = self.layout.chart(hit.polygon, facing)?;
        Some(light_at(&self.layout, &self.baked.texels, chart, floor))
    }
}
