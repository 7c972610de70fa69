//! Debug drawing: lines and flat polygons in plain colours, in world space.

use glam::{DVec3, Vec3, Vec4};

use crate::assets::TextureId;
use crate::draw::draw_list::{Depth, DrawList, DrawState, GpuVertex, Material, triangles_of};
use crate::geom::polygon::{self, Corner};
use crate::vis::Camera;

/// Debug geometry is moved this share of the way to the eye, so that it does not z-fight.
const LIFT: f64 = 0.002;

pub struct DebugDraw<'a> {
    pub camera: &'a Camera,
    lines: Vec<GpuVertex>,
    triangles: Vec<GpuVertex>,
}

impl<'a> DebugDraw<'a> {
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

    /// As wide as the same share of the picture at any resolution, which a plain line is not.
    pub fn bold_outline(&mut self, corners: &[DVec3], color: Vec4) {
        /// Of the picture's height.
        const WIDTH: f64 = 1.0 / 300.0;
        let Camera {
            eye,
            rotation,
            slopes,
            ..
        } = *self.camera;
        let depth = |point: DVec3| (point - eye).dot(rotation * DVec3::NEG_Z);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (near, far) = if depth(from) < depth(to) {
                (from, to)
            } else {
                (to, from)
            };
            if depth(far) <= Camera::NEAR {
                continue;
            }
            let behind = Camera::NEAR - depth(near);
            let near = match behind > 0.0 {
                true => near.lerp(far, behind / (depth(far) - depth(near))),
                false => near,
            };
            let side = (far - near).cross(near - eye).normalize_or_zero() * slopes.y * WIDTH;
            let [a, b] = [near, far].map(|end| side * depth(end));
            self.pane(&[near - a, near + a, far + b, far - b], color);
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
        let state = DrawState {
            material: Material::film(TextureId::WHITE),
            depth,
            to_clip: self.camera.world_to_clip().as_mat4(),
            light: Vec3::ONE,
        };
        if !self.triangles.is_empty() {
            list.add_triangles(state, self.triangles.drain(..));
        }
        if !self.lines.is_empty() {
            list.add_lines(state, &std::mem::take(&mut self.lines));
        }
    }
}
