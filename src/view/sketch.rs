//! Lines and panes in plain colours, drawn into the level.

use glam::{DVec3, Vec3, Vec4};

use super::draw_list::{Setting, triangles_of};
use super::{Camera, Depth, DrawList, GpuVertex, Paint};
use crate::geom::{Corner, polygon};
use crate::level::TextureId;

/// Marks are moved this share of the way to the eye, so that they win over the surface beneath.
const LIFT: f64 = 0.002;

pub struct Sketch<'a> {
    pub camera: &'a Camera,
    lines: Vec<GpuVertex>,
    triangles: Vec<GpuVertex>,
}

impl<'a> Sketch<'a> {
    pub fn new(camera: &'a Camera) -> Self {
        Self {
            camera,
            lines: Vec::new(),
            triangles: Vec::new(),
        }
    }

    pub fn outline(&mut self, corners: &[impl Corner], color: Vec4) {
        for (from, to) in polygon::edges(corners) {
            let ends = [from, to].map(|end| self.vertex(end.position(), color));
            self.lines.extend(ends);
        }
    }

    /// A convex polygon that shows from either side.
    pub fn pane(&mut self, corners: &[DVec3], color: Vec4) {
        let Some(&first) = corners.first() else {
            return;
        };
        let vertices = corners.iter().map(|&corner| self.vertex(corner, color));
        let mut vertices: Vec<_> = vertices.collect();
        if polygon::newell(corners).dot(self.camera.eye - first) < 0.0 {
            vertices.reverse();
        }
        self.triangles.extend(triangles_of(&vertices));
    }

    fn vertex(&self, point: DVec3, color: Vec4) -> GpuVertex {
        GpuVertex {
            position: point.lerp(self.camera.eye, LIFT).as_vec3(),
            color: GpuVertex::pack(color),
            ..GpuVertex::default()
        }
    }

    pub fn flush(&mut self, depth: Depth, list: &mut DrawList) {
        let setting = Setting {
            paint: Paint::film(TextureId::WHITE),
            depth,
            to_clip: self.camera.world_to_clip().as_mat4(),
            light: Vec3::ONE,
        };
        if !self.triangles.is_empty() {
            list.add_triangles(setting, self.triangles.drain(..));
        }
        if !self.lines.is_empty() {
            list.add_lines(setting, &std::mem::take(&mut self.lines));
        }
    }
}
