//! Makes a panorama from a map's sky texture.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};

const PANORAMA: UVec2 = UVec2::new(1024, 192);
/// The dome of clouds is this many times as wide as it is high.
const FLATTENING: f32 = 3.0;
/// How often the texture repeats between the zenith and the horizon.
const REPEATS: f32 = 1.5;

/// A texture over twice as wide as it is high is a panorama already. Any other is a layer of cloud.
/// One that is just twice as wide is two layers side by side: the left is the nearer, and its black
/// is clear.
pub fn panorama(texture: &RgbaImage) -> RgbaImage {
    let (width, height) = texture.dimensions();
    if width > 2 * height {
        return texture.clone();
    }
    let layer = UVec2::new(if width == 2 * height { height } else { width }, height);
    let texel = |place: Vec2, start: u32| {
        let at = (place.fract_gl() * layer.as_vec2()).as_uvec2() % layer;
        *texture.get_pixel(start + at.x, at.y)
    };
    let way = |x: u32| Vec2::from_angle(TAU * x as f32 / PANORAMA.x as f32);
    let ways: Vec<Vec2> = (0..PANORAMA.x).map(way).collect();
    RgbaImage::from_fn(PANORAMA.x, PANORAMA.y, |x, y| {
        let up = 1.0 - y as f32 / PANORAMA.y as f32;
        let out = 1.0 - up * up;
        let place = ways[x as usize] * REPEATS * out / Vec2::new(out, FLATTENING * up).length();
        let Rgba([red, green, blue, _]) = match texel(place, 0) {
            Rgba([0, 0, 0, _] | [.., 0]) => texel(place, width - layer.x),
            near => near,
        };
        Rgba([red, green, blue, u8::MAX])
    })
}
