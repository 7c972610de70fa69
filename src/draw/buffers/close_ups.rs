//! Finds the polygons that are too near to need a mipmap.
//!
//! Indoors they fill most of the screen, and a software driver would otherwise choose a mipmap for
//! each pixel.

use std::f64::consts::SQRT_2;

use glam::{DVec3, UVec2};

use super::PolygonSummary;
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
    /// Metres, at a depth of one metre.
    pixel_width: f64,
}

impl MipmapTest {
    pub fn new(camera: &Camera) -> Self {
        Self {
            frustum: camera.frustum(),
            right: camera.rotation * DVec3::X,
            up: camera.rotation * DVec3::Y,
            growth: camera.rotation * DVec3::NEG_Z * camera.pixel_width,
            pixel_width: camera.pixel_width,
        }
    }

    /// Whether the polygon needs only mip level 0. Most are decided by their summary alone.
    pub fn is_close_up(&self, summary: &PolygonSummary, polygon: &Polygon) -> bool {
        /// A smaller polygon has too few pixels to repay fetching its corners.
        const LEAST_PIXELS_ACROSS: f64 = 100.0;
        let (centre, radius) = (summary.centre.as_dvec3(), f64::from(summary.radius));
        let plane = Plane::through(centre, summary.normal.as_dvec3());
        let widest_span = MOST_TEXELS_A_PIXEL / f64::from(summary.density);
        let pixel_width = (centre - self.frustum.eye).dot(self.growth);
        if self.pixel_span(&plane, centre, radius) <= widest_span {
            return true;
        }
        2.0 * radius >= LEAST_PIXELS_ACROSS * pixel_width
            && self.has_close_corners(polygon, widest_span)
    }

    /// Tests the corners of the part that is in view.
    fn has_close_corners(&self, polygon: &Polygon, widest_span: f64) -> bool {
        let is_close =
            |corner: &Vertex| self.pixel_span(&polygon.plane, corner.position, 0.0) <= widest_span;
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

    /// The most metres of `plane` under a pixel within `radius` of `point`, across or up the screen.
    fn pixel_span(&self, plane: &Plane, point: DVec3, radius: f64) -> f64 {
        let sight = point - self.frustum.eye;
        let height = plane.distance(self.frustum.eye);
        let stretch = |step: DVec3| {
            // A one-pixel step leaves a slanted plane, so it is projected back along the line of sight.
            let slide = plane.normal.dot(step) / height;
            (step + sight * slide).length() + radius * slide.abs()
        };
        let pixel_width = sight.dot(self.growth) + radius * self.pixel_width;
        pixel_width * stretch(self.right).max(stretch(self.up))
    }
}
