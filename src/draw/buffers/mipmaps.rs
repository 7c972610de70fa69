//! Finds the polygons that are too near to need a mipmap.
//!
//! Indoors they fill most of the screen, and a software driver would otherwise choose a mipmap for
//! each pixel.

use std::f64::consts::SQRT_2;

use glam::{DVec3, UVec2};

use crate::bsp::Polygon;
use crate::geom::{Frustum, Plane, Vertex, polygon};
use crate::vis::Camera;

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

/// A camera, in the form that is quickest for judging many polygons.
pub struct MipmapTest {
    frustum: Frustum,
    right: DVec3,
    up: DVec3,
    /// Its dot product with a vector from the eye is the width of a pixel at that vector's end.
    growth: DVec3,
}

impl MipmapTest {
    pub fn new(camera: &Camera) -> Self {
        Self {
            frustum: camera.frustum(),
            right: camera.rotation * DVec3::X,
            up: camera.rotation * DVec3::Y,
            growth: camera.rotation * DVec3::NEG_Z * camera.pixel_width,
        }
    }

    /// Whether the polygon needs only mip level 0, tested at the corners of the part that is in
    /// view.
    pub fn is_close_up(&self, polygon: &Polygon, density: f32) -> bool {
        /// A smaller polygon has too few pixels to repay fetching its corners for the test.
        const LEAST_PIXELS_ACROSS: f64 = 40.0;
        let pixel_width = (polygon.bounds.centre() - self.frustum.eye).dot(self.growth);
        if polygon.bounds.size().max_element() < LEAST_PIXELS_ACROSS * pixel_width {
            return false;
        }
        let is_close = |corner: &Vertex| {
            self.pixel_span(&polygon.plane, corner.position) * f64::from(density)
                <= MOST_TEXELS_A_PIXEL
        };
        let close_corners = polygon.corners.iter().filter(|corner| is_close(corner));
        match close_corners.count() {
            0 => false,
            count if count == polygon.corners.len() => true,
            _ => {
                let in_view = self.frustum.clip(&polygon.corners, &polygon.bounds);
                in_view.is_some_and(|corners| corners.iter().all(is_close))
            }
        }
    }

    /// Metres of `plane` under a pixel at `point`, across or up the screen: whichever is more.
    fn pixel_span(&self, plane: &Plane, point: DVec3) -> f64 {
        let sight = point - self.frustum.eye;
        // A one-pixel step leaves a slanted plane, so it is projected back along the line of sight.
        let slide = sight / plane.distance(self.frustum.eye);
        let stretch = |step: DVec3| (step + slide * plane.normal.dot(step)).length_squared();
        sight.dot(self.growth) * stretch(self.right).max(stretch(self.up)).sqrt()
    }
}
