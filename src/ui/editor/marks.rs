//! What the editor draws in the level, and over it.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec4, vec2, vec4};

use crate::draw::{DebugDraw, Depth, DrawList};
use crate::geom::{Bounds, Pose};
use crate::ui::overlay::{GLYPH, Overlay, colors, width_of};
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
            Self::Selected => vec4(0.2, 1.0, 1.0, 1.0),
            Self::AimedAt => Vec4::ONE,
            Self::InHand => vec4(0.6, 1.0, 0.3, 1.0),
            Self::Danger => vec4(1.0, 0.25, 0.25, 1.0),
            Self::Light => colors::BONE,
            Self::Link => vec4(1.0, 0.5, 0.9, 1.0),
            Self::Other => vec4(0.45, 0.6, 1.0, 1.0),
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
                figure.shape.draw(&mut debug, figure.role);
            }
        }
        debug.flush(depth, list);
    }
}

impl Shape {
    fn draw(&self, debug: &mut DebugDraw, role: Role) {
        const FILL: f32 = 0.06;
        const FAINT: f32 = 0.5;
        let color = role.color();
        let is_bold = !matches!(role, Role::Other | Role::Light | Role::Danger);
        let outline = |debug: &mut DebugDraw, corners: &[DVec3], color| match is_bold {
            true => debug.bold_outline(corners, color),
            false => debug.outline(corners, color),
        };
        match *self {
            Self::Box(pose, bounds) => {
                for face in faces_of(pose, bounds) {
                    outline(debug, &face, color);
                    debug.pane(&face, color.with_w(FILL));
                }
            }
            Self::Ghost(pose, bounds) => {
                for face in faces_of(pose, bounds) {
                    debug.outline(&face, color.with_w(FAINT));
                }
            }
            Self::Arrow(tail, tip) => {
                for end in barbs_of(tail, tip, debug.camera.eye)
                    .into_iter()
                    .chain([tail])
                {
                    outline(debug, &[end, tip], color);
                }
            }
            Self::Sphere(centre, radius) => {
                for axis in DVec3::AXES {
                    outline(debug, &circle(centre, axis, radius), color.with_w(FAINT));
                }
            }
        }
    }
}

fn faces_of(pose: Pose, bounds: Bounds) -> [[DVec3; 4]; 6] {
    let faces = bounds.faces();
    faces.map(|face| face.map(|corner| pose.to_world(corner)))
}

fn barbs_of(tail: DVec3, tip: DVec3, eye: DVec3) -> [DVec3; 4] {
    /// Of the distance from the eye, so that a head is as large on the screen wherever it is.
    const HEAD: f64 = 0.04;
    let way = (tip - tail).normalize_or(DVec3::Y);
    let head = (tip.distance(eye) * HEAD).min(tip.distance(tail) / 2.0);
    let (across, up) = way.any_orthonormal_pair();
    [across, -across, up, -up].map(|side| tip + (side / 2.0 - way) * head)
}

fn circle(centre: DVec3, axis: DVec3, radius: f64) -> Vec<DVec3> {
    const CORNERS: u32 = 48;
    let (across, up) = axis.any_orthonormal_pair();
    let corner = |index| {
        let (sine, cosine) = (TAU * f64::from(index) / f64::from(CORNERS)).sin_cos();
        centre + (across * cosine + up * sine) * radius
    };
    (0..CORNERS).map(corner).collect()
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
        if !self.label.is_empty() {
            let size = vec2(width_of(&self.label), GLYPH.y);
            let corner = (at + vec2(-size.x / 2.0, below)).floor();
            overlay.panel(
                corner - Vec2::X,
                size + Vec2::X * 2.0,
                colors::NIGHT.with_w(0.6),
            );
            overlay.text(corner, &self.label, color);
        }
    }
}
