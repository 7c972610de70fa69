//! Placeholder light for the frames before a bake is ready. It depends only on a polygon's normal.
//!
//! It is a tiny lightmap, in which u is how much a face turns to the sun and v to the sky.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec2, Vec3};
use image::{Rgb, RgbImage};

use super::curve::Curve;
use super::layout::LightmapLayout;
use super::lightmap::{Baked, LightCube, Lightmap, Texel, to_texel};
use super::patch::{Patch, Polygons};

/// Texels along a side. A software driver compiles other shaders for a power of two, which a baked
/// lightmap's side seldom is.
const SIZE: u32 = 15;
/// Horizontal, and off both axes so that the four walls of a room all differ.
const TOWARDS_SUN: DVec3 = DVec3::new(0.47, 0.0, 0.883);

const SHADE: Vec3 = Vec3::new(0.46, 0.49, 0.56);
const SUN: Vec3 = Vec3::new(0.56, 0.48, 0.34);
const SKY: Vec3 = Vec3::new(0.30, 0.31, 0.33);

/// A level that is `prelit` by its vertex colours gets a lightmap that changes nothing.
pub fn lightmap(prelit: bool) -> RgbImage {
    let texel = |x, y| texel_at(UVec2::new(x, y).as_vec2() / (SIZE - 1) as f32, prelit);
    RgbImage::from_fn(SIZE, SIZE, |x, y| Rgb(texel(x, y)))
}

/// The same light in a full lightmap, which is what a bake starts from.
pub fn full_size(
    polygons: Polygons,
    layout: Arc<LightmapLayout>,
    prelit: bool,
    objects: usize,
) -> Lightmap {
    let mut texels = vec![[0; 3]; layout.texel_count()];
    for chart in &layout.charts {
        let normal = chart.facing.normal(&polygons[chart.polygon]);
        let texel = texel_at(light_uv(normal), prelit);
        layout.indices(chart).for_each(|at| texels[at] = texel);
        let patch = chart
            .is_curved
            .then(|| Patch::starting_at(polygons, chart.polygon));
        if let Some(curve) = patch.as_ref().and_then(|patch| Curve::of(patch, normal)) {
            for (at, point) in layout
                .indices(chart)
                .zip(chart.grid.points(&polygons[chart.polygon].plane))
            {
                texels[at] = texel_at(light_uv(curve.normal_at(point)), prelit);
            }
        }
    }
    let cubes = vec![LightCube::shaped(Vec3::ONE); objects];
    let baked = Baked::unlayered(texels, cubes);
    Lightmap { layout, baked }
}

fn texel_at(uv: Vec2, prelit: bool) -> Texel {
    to_texel(match prelit {
        true => Vec3::ONE,
        false => SHADE + SUN * uv.x + SKY * uv.y,
    })
}

pub fn light_uv(normal: DVec3) -> Vec2 {
    /// On the border between two texels, rounding would speckle a face with both. So coordinates
    /// are snapped to this many steps each way, each a little off any border.
    const PLACES: f32 = 256.0;
    let exact = Vec2::new(normal.dot(TOWARDS_SUN) as f32, normal.y as f32) * 0.5 + 0.5;
    ((exact * PLACES).round() + 0.25) / PLACES
}
