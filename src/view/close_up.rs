//! Finds the polygons that are too near to need a mipmap.
//!
//! Indoors they fill most of the screen, and a software driver spends a sixth of a frame on choosing
//! a mipmap for each pixel.

use std::f64::consts::SQRT_2;

use glam::UVec2;

use super::frame::Frame;
use crate::bsp::Polygon;
use crate::geom::{Vertex, polygon};

/// OpenGL takes the full-size image until a pixel spans more texels than this.
const MOST_TEXELS_A_PIXEL: f64 = SQRT_2;

/// Texels a metre, along whichever edge has the most.
pub fn texel_density(polygon: &Polygon, texture_size: UVec2) -> f32 {
    let along = |(from, to): (&Vertex, &Vertex)| {
        let texels = ((to.uv - from.uv) * texture_size.as_vec2()).length();
        texels / from.position.distance(to.position) as f32
    };
    polygon::edges(&polygon.corners)
        .map(along)
        .fold(0.0, f32::max)
}

pub fn is_close_up(polygon: &Polygon, density: f32, frame: &Frame) -> bool {
    let (mut depth, mut distance) = (0.0_f64, 0.0_f64);
    for corner in &polygon.corners {
        depth = depth.max(frame.to_clip.row(3).dot(corner.position.extend(1.0)));
        distance = distance.max(corner.position.distance(frame.camera.eye));
    }
    // A pixel grows with depth, and is stretched over a surface that is seen at a slant.
    let stretch = distance / polygon.plane.distance(frame.camera.eye).abs();
    frame.camera.pixel_width * depth * stretch * f64::from(density) <= MOST_TEXELS_A_PIXEL
}
