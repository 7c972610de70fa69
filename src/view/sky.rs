//! The sky behind everything, for when sight leaves the level.

use glam::{DMat4, DVec3, Vec2, dvec4};

use super::draw_list::Setting;
use super::frame::Frame;
use super::{Depth, DrawList, GpuVertex, Order, Paint, Shading};
use crate::geom::{Bounds, Vertex};
use crate::level::{Geometry, Level};

pub struct Backdrop {
    /// By node: whether a leaf reaches the box round the level.
    is_outermost: Vec<bool>,
}

pub fn paint(level: &Level) -> Paint {
    Paint {
        texture: level.sky,
        shading: Shading::Sky,
        cut_out: false,
        blended: false,
        ripples: false,
    }
}

impl Backdrop {
    pub fn new(Geometry { tree, portals, .. }: &Geometry) -> Self {
        let mut is_outermost = vec![false; tree.nodes.len()];
        for face in portals.bounds.faces() {
            tree.leaves_touching(&Bounds::of_points(face), |leaf| {
                is_outermost[leaf as usize] = true
            });
        }
        Self { is_outermost }
    }

    /// Indoors it is left out, which saves a pass over every pixel.
    pub fn add(&self, frame: &Frame, list: &mut DrawList) {
        /// As deep as anything can be drawn.
        const DEPTH: f64 = 1.0 - 5e-7;
        let visible = &frame.sighting.visible;
        let sees_out = || {
            visible
                .reach
                .leaves
                .iter()
                .any(|&leaf| self.is_outermost[leaf as usize])
        };
        if frame.options.flat || (visible.has_reach && frame.level.fog.is_none() && !sees_out()) {
            return;
        }
        let flatten = DMat4::from_cols(
            dvec4(1., 0., 0., 0.),
            dvec4(0., 1., 0., 0.),
            dvec4(0., 0., 0., 0.),
            dvec4(0., 0., DEPTH, 1.),
        );
        let depth = if frame.options.order == Order::Painter {
            Depth::Ignore
        } else {
            Depth::Test
        };
        let setting = Setting {
            to_clip: (flatten * frame.to_clip).as_mat4(),
            depth,
            ..frame.setting(paint(frame.level))
        };
        for face in Bounds::around(frame.eye, DVec3::splat(100.0)).faces() {
            let mut corners =
                face.map(|point| GpuVertex::new(&Vertex::white(point, Vec2::ZERO), 1.0));
            corners.reverse();
            list.add_streamed(setting, &corners);
        }
    }
}
