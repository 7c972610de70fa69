//! Light that depends only on which way a polygon faces, and so is ready for the first frame.
//!
//! It is a tiny lightmap: across it a face turns to the sun, and up it to the sky.

use glam::{DVec3, Vec2, Vec3};
use image::{Rgb, RgbImage};

/// Texels along a side.
const SIZE: u32 = 16;
/// Level, and off both axes so that the four walls of a room all differ.
const TOWARDS_SUN: DVec3 = DVec3::new(0.47, 0.0, 0.883);

const SHADE: Vec3 = Vec3::new(0.46, 0.49, 0.56);
const SUN: Vec3 = Vec3::new(0.56, 0.48, 0.34);
const SKY: Vec3 = Vec3::new(0.30, 0.31, 0.33);

/// A lightmap stores half the light, so that it can brighten a texture as well as darken it.
fn texel(light: Vec3) -> Rgb<u8> {
    Rgb((light * 127.5).round().to_array().map(|level| level as u8))
}

/// A level that is `prelit` by its vertex colours gets a lightmap that changes nothing.
pub fn lightmap(prelit: bool) -> RgbImage {
    let share = |step: u32| step as f32 / (SIZE - 1) as f32;
    let light = |x, y| {
        if prelit {
            Vec3::ONE
        } else {
            SHADE + SUN * share(x) + SKY * share(y)
        }
    };
    RgbImage::from_fn(SIZE, SIZE, |x, y| texel(light(x, y)))
}

pub fn light_uv(normal: DVec3) -> Vec2 {
    /// On the border between two texels, rounding would speckle a face with both. So there are only
    /// this many places each way, and each is a little off any border.
    const PLACES: f32 = 256.0;
    let exact = Vec2::new(normal.dot(TOWARDS_SUN) as f32, normal.y as f32) * 0.5 + 0.5;
    ((exact * PLACES).round() + 0.25) / PLACES
}
