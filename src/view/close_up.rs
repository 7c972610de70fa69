//! Finds the polygons that are too near to need a mipmap.
//!
//! Indoors they fill most of the screen, and a software driver spends a sixth of a frame on choosing
//! a mipmap for each pixel.

use std::f64::consts::SQRT_2;

use glam::{DVec3, UVec2};

use super::Camera;
use super::frame::Frame;
use crate::bsp::Polygon;
use crate::geom::{Plane, Vertex, polygon};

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

/// Judged at the corners of the part that is in view.
pub fn is_close_up(polygon: &Polygon, density: f32, frame: &Frame) -> bool {
    let is_close = |corner: &Vertex| {
        pixel_span(&polygon.plane, corner.position, frame.camera) * f64::from(density)
            <= MOST_TEXELS_A_PIXEL
    };
    let close_corners = polygon.corners.iter().filter(|corner| is_close(corner));
    match close_corners.count() {
        0 => false,
        count if count == polygon.corners.len() => true,
        _ => {
            let in_view = frame.frustum.clip(&polygon.corners, &polygon.bounds);
            in_view.is_some_and(|corners| corners.iter().all(is_close))
        }
    }
}

/// Metres of `plane` under a pixel at `point`, across or up the screen: whichever is more. A pixel
/// grows with depth, and is stretched over a surface that is seen at a slant.
fn pixel_span(plane: &Plane, point: DVec3, camera: &Camera) -> f64 {
    let sight = point - camera.eye;
    let depth = sight.dot(camera.rotation * DVec3::NEG_Z);
    let [across, up] = [DVec3::X, DVec3::Y].map(|axis| {
        let step = camera.rotation * axis;
        // One step leaves the plane, and has to slide along the line of sight to get back to it.
        step + sight * (plane.normal.dot(step) / plane.distance(camera.eye))
    });
    camera.pixel_width * depth * across.length().max(up.length())
}
