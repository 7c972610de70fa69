//! What the editor draws in the level, and over it.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec4, vec2, vec4};

use crate::draw::{DebugDraw, Depth, DrawList};
use crate::geom::{Bounds, Pose};
use crate::ui::overlay::{GLYPH, Overlay, TextStyle, colors};
use crate::vis::Camera;

/// What a figure or a mark stands for, which gives its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Selected,
    AimedAt,
    InHand,
    Danger,
    Light,
    Link,
    Other,
}

impl Role {
    fn color(self) -> Vec4 {
        match self {
            Self::Selected => colors::AMBER,
            Self::AimedAt => Vec4::ONE,
            Self::InHand => vec4(0.5, 1.0, 0.6, 1.0),
            Self::Danger => colors::RUST,
            Self::Light => colors::BONE,
            Self::Link => vec4(1.0, 0.5, 0.9, 1.0),
            Self::Other => colors::SKY,
        }
    }
}

pub struct Figure {
    pub shape: Shape,
    pub role: Role,
    pub shows_through_walls: bool,
}

#[derive(Debug, PartialEq)]
pub enum Shape {
    /// With bounds in the pose's own space.
    Box(Pose, Bounds),
    /// A fainter box, where a thing will be.
    Ghost(Pose, Bounds),
    Arrow(DVec3, DVec3),
    /// A centre and a radius.
    Sphere(DVec3, f64),
}

pub fn draw_figures(figures: &[Figure], list: &mut DrawList, camera: &Camera) {
    let mut debug = DebugDraw::new(camera);
    for (through_walls, depth) in [(false, Depth::Test), (true, Depth::Ignore)] {
        for figure in figures {
            if figure.shows_through_walls == through_walls {
                figure.shape.draw(&mut debug, figure.role.color());
            }
        }
        debug.flush(depth, list);
    }
}

impl Shape {
    fn draw(&self, debug: &mut DebugDraw, color: Vec4) {
        const FILL: f32 = 0.06;
        const FAINT: f32 = 0.45;
        let faces = |pose: Pose, bounds: Bounds| {
            let faces = bounds.faces();
            faces.map(|face| face.map(|corner| pose.to_world(corner)))
        };
        match *self {
            Self::Box(pose, bounds) => {
                for face in faces(pose, bounds) {
                    debug.outline(&face, color);
                    debug.pane(&face, color.with_w(FILL));
                }
            }
            Self::Ghost(pose, bounds) => {
                for face in faces(pose, bounds) {
                    debug.outline(&face, color.with_w(FAINT));
                }
            }
            Self::Arrow(tail, tip) => draw_arrow(debug, tail, tip, color),
            Self::Sphere(centre, radius) => draw_sphere(debug, centre, radius, color.with_w(FAINT)),
        }
    }
}

fn draw_arrow(debug: &mut DebugDraw, tail: DVec3, tip: DVec3, color: Vec4) {
    /// Of the distance from the eye, so that a head is as large on the screen wherever it is.
    const HEAD: f64 = 0.035;
    let Some(way) = (tip - tail).try_normalize() else {
        return;
    };
    let head = (tip.distance(debug.camera.eye) * HEAD).min(tip.distance(tail) / 2.0);
    let (across, up) = way.any_orthonormal_pair();
    let barbs = [across, -across, up, -up].map(|side| tip + (side / 2.0 - way) * head);
    for end in barbs.into_iter().chain([tail]) {
        debug.outline(&[end, tip], color);
    }
}

fn draw_sphere(debug: &mut DebugDraw, centre: DVec3, radius: f64, color: Vec4) {
    const CORNERS: usize = 48;
    for axis in DVec3::AXES {
        let (across, up) = axis.any_orthonormal_pair();
        let circle: [DVec3; CORNERS] = std::array::from_fn(|corner| {
            let (sine, cosine) = (TAU * corner as f64 / CORNERS as f64).sin_cos();
            centre + (across * cosine + up * sine) * radius
        });
        debug.outline(&circle, color);
    }
}

/// A small sign at a point of the screen.
pub struct Mark {
    pub at: Vec2,
    pub shape: MarkShape,
    /// Written below it.
    pub label: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkShape {
    Dot,
    Handle,
    Sun,
    Crosshair,
    /// A rectangle, whose other corner this is.
    Band(Vec2),
}

impl Mark {
    /// Half the side of each square, in the overlay's pixels.
    const DOT: f32 = 1.0;
    const HANDLE: f32 = 3.0;

    pub fn draw(&self, overlay: &mut Overlay) {
        const SUN_RAYS: usize = 8;
        let (at, color) = (self.at.round(), self.role.color());
        let square = |overlay: &mut Overlay, half: f32| {
            overlay.panel(
                at - half - 1.0,
                Vec2::splat(2.0 * half + 2.0),
                colors::NIGHT,
            );
            overlay.panel(at - half, Vec2::splat(2.0 * half), color);
        };
        let mut below = Self::HANDLE + 1.0;
        match self.shape {
            MarkShape::Dot => square(overlay, Self::DOT),
            MarkShape::Handle => square(overlay, Self::HANDLE),
            MarkShape::Sun => {
                square(overlay, Self::HANDLE);
                below = GLYPH.y;
                for ray in 0..SUN_RAYS {
                    let way = Vec2::from_angle(TAU as f32 * ray as f32 / SUN_RAYS as f32);
                    overlay.line(at + way * below / 2.0, at + way * below, 1.0, color);
                }
            }
            MarkShape::Crosshair => {
                for arm in Vec2::AXES.map(|axis| axis * Self::HANDLE) {
                    overlay.line(at - arm, at + arm, 1.0, color);
                }
            }
            MarkShape::Band(other) => {
                overlay.panel(at.min(other), (at - other).abs(), color.with_w(0.2));
            }
        }
        let style = TextStyle::new(color).centred();
        overlay.write(at + vec2(0.0, below), &self.label, style);
    }
}
