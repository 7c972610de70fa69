//! What the editor draws in the level, and over it.

use std::f64::consts::TAU;

use glam::{DVec3, Vec2, Vec4, vec2, vec4};

use super::Rectangle;
use crate::draw::{DebugDraw, Depth, DrawList};
use crate::geom::{Bounds, Pose};
use crate::ui::overlay::{GLYPH, Overlay, colors, width_of};
use crate::vis::Camera;

/// In the overlay's pixels, at each end of a label.
const LABEL_MARGIN: f32 = 1.0;

/// What a figure or a mark stands for, which gives its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    Selected,
    AimedAt,
    InHand,
    Danger,
    Light,
    Link,
    Other,
}

impl Highlight {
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
    pub shape: FigureShape,
    pub highlight: Highlight,
    pub shows_through_walls: bool,
}

#[derive(Debug, PartialEq)]
pub enum FigureShape {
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
                figure.shape.draw(&mut debug, figure.highlight);
            }
        }
        debug.flush(depth, list);
    }
}

impl FigureShape {
    fn draw(&self, debug: &mut DebugDraw, highlight: Highlight) {
        const FILL: f32 = 0.06;
        const FAINT: f32 = 0.5;
        let color = highlight.color();
        let is_bold = !matches!(
            highlight,
            Highlight::Other | Highlight::Light | Highlight::Danger
        );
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
    /// Written beside it, if there is room.
    pub label: String,
    pub highlight: Highlight,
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

pub fn draw_marks(marks: &[Mark], overlay: &mut Overlay) {
    marks.iter().for_each(|mark| mark.draw_shape(overlay));
    for (mark, Rectangle { corner, size }) in place_labels(marks) {
        overlay.panel(corner, size, colors::NIGHT.with_w(0.6));
        overlay.text(
            corner + Vec2::X * LABEL_MARGIN,
            &mark.label,
            mark.highlight.color(),
        );
    }
}

/// A label that would cover another is left out. What is aimed at chooses first, so that any label
/// can be read by pointing at its mark, and the handles choose next.
fn place_labels(marks: &[Mark]) -> Vec<(&Mark, Rectangle)> {
    let mut labelled = Vec::from_iter(marks.iter().filter(|mark| !mark.label.is_empty()));
    labelled.sort_by_key(|mark| {
        (
            mark.highlight != Highlight::AimedAt,
            mark.shape != MarkShape::Handle,
        )
    });
    let mut placed: Vec<(&Mark, Rectangle)> = Vec::new();
    for mark in labelled {
        let is_free = |place: &Rectangle| !placed.iter().any(|(_, taken)| taken.overlaps(place));
        if let Some(place) = mark.label_places().into_iter().find(is_free) {
            placed.push((mark, place));
        }
    }
    placed
}

impl Mark {
    /// Half the side of each square, in the overlay's pixels.
    const DOT: f32 = 1.0;
    const HANDLE: f32 = 3.0;

    /// From its middle to its edge, or to a label beside it.
    fn reach(&self) -> f32 {
        match self.shape {
            MarkShape::Sun => GLYPH.y,
            _ => Self::HANDLE + 1.0,
        }
    }

    /// Where its label may go: below it, or else above.
    fn label_places(&self) -> [Rectangle; 2] {
        let size = vec2(width_of(&self.label) + 2.0 * LABEL_MARGIN, GLYPH.y);
        [self.reach(), -self.reach() - size.y].map(|drop| Rectangle {
            corner: (self.at.round() + vec2(-size.x / 2.0, drop)).floor(),
            size,
        })
    }

    fn draw_shape(&self, overlay: &mut Overlay) {
        const SUN_RAYS: usize = 8;
        let (at, color) = (self.at.round(), self.highlight.color());
        let square = |overlay: &mut Overlay, half: f32| {
            overlay.panel(
                at - half - 1.0,
                Vec2::splat(2.0 * half + 2.0),
                colors::NIGHT,
            );
            overlay.panel(at - half, Vec2::splat(2.0 * half), color);
        };

        match self.shape {
            MarkShape::Dot => square(overlay, Self::DOT),
            MarkShape::Handle => square(overlay, Self::HANDLE),
            MarkShape::Sun => {
                square(overlay, Self::HANDLE);

                for ray in 0..SUN_RAYS {
                    let way = Vec2::from_angle(TAU as f32 * ray as f32 / SUN_RAYS as f32);
                    let tip = way * self.reach();
                    overlay.line(at + tip / 2.0, at + tip, 1.0, color);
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
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_clear_of_each_other_and_the_one_aimed_at_always_shows() {
        let mark = |label: &str, x, highlight| Mark {
            at: vec2(x, 50.0),
            shape: MarkShape::Dot,
            label: label.into(),
            highlight,
        };
        let marks = [
            mark("light", 100.0, Highlight::Light),
            mark("relay", 102.0, Highlight::Other),
            mark("sound", 104.0, Highlight::AimedAt),
            mark("exit", 200.0, Highlight::Other),
        ];
        let placed = place_labels(&marks).into_iter();
        let found = placed.map(|(mark, place)| (&*mark.label, place.corner.y > mark.at.y));
        assert_eq!(
            Vec::from_iter(found),
            [("sound", true), ("light", false), ("exit", true)]
        );
    }
}
