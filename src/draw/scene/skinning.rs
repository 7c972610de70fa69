//! A model's polygons, in the pose that its clips give it. They are made anew for each frame in
//! which it shows, and lit and drawn like any other model's.

use glam::DVec3;

use crate::assets::Model;
use crate::bsp::{Polygon, SurfaceFlags};
use crate::draw::buffers::{model_material, model_vertices};
use crate::draw::draw_list::{DrawList, DrawState, Material};
use crate::format::mesh::rig::ClipSample;
use crate::geom::polygon::{self, Corners};
use crate::geom::{Plane, ShadingNormal, Vertex};
use crate::light::Facing;

/// The clip that plays, and those that are still fading out.
pub type ClipBlend = [ClipSample; 3];

/// In the model's space.
pub struct PosedModel<'a> {
    model: &'a Model,
    eye: DVec3,
    /// For each of the rig's vertices. Empty if no clip plays.
    vertices: Vec<(DVec3, ShadingNormal)>,
}

pub struct PosedPolygon {
    /// Among the model's polygons.
    pub index: u32,
    pub plane: Plane,
    pub corners: Corners<Vertex>,
}

impl<'a> PosedModel<'a> {
    /// `eye` is in the model's space.
    pub fn new(model: &'a Model, blend: Option<ClipBlend>, eye: DVec3) -> Self {
        let playing = model.rig.as_ref().zip(blend);
        let vertices = playing.map_or(Vec::new(), |(rig, blend)| rig.posed_vertices(&blend));
        Self {
            model,
            eye,
            vertices,
        }
    }

    /// Those of the `wanted` polygons that face the eye.
    pub fn polygons(
        &self,
        wanted: impl Fn(&Polygon) -> bool,
    ) -> impl Iterator<Item = PosedPolygon> {
        let numbered = (0..).zip(&self.model.tree.polygons);
        numbered
            .filter(move |(_, polygon)| wanted(polygon))
            .filter_map(|(index, polygon)| self.pose(index, polygon))
    }

    /// Draws the `wanted` polygons, in no particular order.
    pub fn draw(
        &self,
        wanted: impl Fn(&Polygon) -> bool,
        state: impl Fn(Material) -> DrawState,
        list: &mut DrawList,
    ) {
        let mut last: Option<(u32, DrawState)> = None;
        for posed in self.polygons(wanted) {
            let polygon = self.model.tree.polygon(posed.index);
            last = last.filter(|(surface, _)| *surface == polygon.surface);
            let first = || (polygon.surface, state(model_material(self.model, polygon)));
            let facing = Facing::of_plane(&posed.plane, self.eye);
            let vertices = model_vertices(self.model, polygon, &posed.corners, facing);
            list.add_streamed(last.get_or_insert_with(first).1, &vertices);
        }
    }

    fn pose(&self, index: u32, polygon: &Polygon) -> Option<PosedPolygon> {
        let moved = self.moved_corners(polygon);
        let plane = match moved {
            Some(moved) => polygon::plane(&moved.map(|(position, _)| position))?,
            None => polygon.plane,
        };
        let distance = plane.distance(self.eye);
        let shows = distance > 0.0 || polygon.flags.has(SurfaceFlags::TWO_SIDED);
        if !shows || !distance.is_finite() {
            return None;
        }
        let mut corners = Corners::from_slice(&polygon.corners);
        for (corner, (position, normal)) in corners.iter_mut().zip(moved.into_iter().flatten()) {
            corner.position = position;
            // A flat corner would be lit as the polygon lay at rest.
            corner.normal = match normal {
                ShadingNormal::FLAT => ShadingNormal::new(plane.normal),
                smooth => smooth,
            };
        }
        Some(PosedPolygon {
            index,
            plane,
            corners,
        })
    }

    fn moved_corners(&self, polygon: &Polygon) -> Option<[(DVec3, ShadingNormal); 3]> {
        let rig = self
            .model
            .rig
            .as_ref()
            .filter(|_| !self.vertices.is_empty())?;
        let triangle = (*rig.triangles.get(polygon.face as usize)?)?;
        Some(triangle.map(|vertex| self.vertices[vertex as usize]))
    }
}
