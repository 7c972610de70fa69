//! What a frame needs to know of one of the level's polygons.
//!
//! A dense view draws a thousand polygons from all over memory. Looking each up in the tree, the
//! repairs and the buffers would spend longer waiting for memory than working.

use glam::Vec3;

use super::close_ups::texel_density;
use crate::bsp::SurfaceFlags;
use crate::geom::polygon;
use crate::level::Level;

#[derive(Clone, Copy)]
pub struct PolygonSummary {
    /// A point of the polygon, and metres from it to the furthest corner.
    pub centre: Vec3,
    pub radius: f32,
    pub normal: Vec3,
    /// Texels a metre.
    pub density: f32,
    pub surface: u32,
    /// A back side's vertices follow the front's.
    pub first_vertex: u32,
    pub corner_count: u32,
    pub flags: SurfaceFlags,
    pub is_decal: bool,
    pub is_stitched: bool,
}

impl PolygonSummary {
    pub fn new(level: &Level, index: u32, first_vertex: u32) -> Self {
        let (polygon, repairs) = (level.tree().polygon(index), level.geometry.repairs());
        let texture = level.geometry.surfaces[polygon.surface as usize].texture;
        let centre = polygon::centre(&polygon.corners);
        let corners = polygon.corners.iter();
        let distances = corners.map(|corner| corner.position.distance(centre));
        Self {
            centre: centre.as_vec3(),
            radius: distances.fold(0.0, f64::max) as f32,
            normal: polygon.plane.normal.as_vec3(),
            density: texel_density(polygon, level.catalog.textures.get(texture).size),
            surface: polygon.surface,
            first_vertex,
            corner_count: polygon.corners.len() as u32,
            flags: polygon.flags,
            is_decal: repairs.decal(index).is_some(),
            is_stitched: repairs.stitched(index).is_some(),
        }
    }
}
