//! Rectangles on the screen, and how much of one a polygon or a box covers.

use glam::{BVec4A, Mat3A, UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};
use smallvec::SmallVec;

use super::camera::Camera;
use super::coverage::PixelRect;
use crate::geom::{Bounds, polygon};

/// About a pixel. Every rectangle is grown by it, against rounding.
const PADDING: f32 = 0.002;
/// Metres ahead of the eye. Projecting a nearer point is numerically unreliable.
const LEAST_DEPTH: f32 = 0.01;

/// The picture runs from -1 to 1 both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    min: Vec2,
    max: Vec2,
}

impl Rect {
    pub const WHOLE: Self = Self {
        min: Vec2::NEG_ONE,
        max: Vec2::ONE,
    };

    /// The part of a picture of `size` pixels that some of them take up.
    pub fn of_pixels(pixels: &PixelRect, size: UVec2) -> Self {
        let on_screen = |corner: UVec2| corner.as_vec2() / size.as_vec2() * 2.0 - 1.0;
        Self {
            min: on_screen(pixels.start),
            max: on_screen(pixels.end),
        }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// How far inside each of the four sides a point is, times its depth. That is linear in the
    /// point, so it holds behind the eye too.
    fn clearances(&self, point: Vec3A) -> Vec4 {
        let limits = Vec4::new(-self.min.x, -self.min.y, self.max.x, self.max.y) + PADDING;
        Vec4::new(point.x, point.y, -point.x, -point.y) + limits * point.z
    }

    /// The intersection of this rectangle with the padded bounds of `points`, which are all ahead
    /// of the eye.
    fn around(&self, points: &[Vec3A]) -> Self {
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for point in points {
            let on_screen = point.xy() / point.z;
            (min, max) = (min.min(on_screen), max.max(on_screen));
        }
        Self {
            min: self.min.max(min - PADDING),
            max: self.max.min(max + PADDING),
        }
    }
}

/// Points in homogeneous screen coordinates: (x * depth, y * depth, depth).
type Projected = SmallVec<[Vec3A; 8]>;

/// A camera, in the form that is quickest for projecting many points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Projector {
    eye: Vec3A,
    to_screen: Mat3A,
    range: f32,
}

impl Projector {
    pub fn new(camera: &Camera) -> Self {
        let scale = Mat3A::from_diagonal(camera.slopes.recip().as_vec2().extend(-1.0));
        Self {
            eye: camera.eye.as_vec3a(),
            range: camera.range.map_or(f32::INFINITY, |range| range as f32),
            to_screen: scale * Mat3A::from_quat(camera.rotation.inverse().as_quat()),
        }
    }

    fn project(&self, point: Vec3) -> Vec3A {
        self.to_screen * (Vec3A::from(point) - self.eye)
    }

    /// From the eye through each corner of `rect`, anticlockwise, to one metre ahead.
    pub fn rays(&self, rect: &Rect) -> [Vec3; 4] {
        let (min, max) = (rect.min - PADDING, rect.max + PADDING);
        let from_screen = self.to_screen.inverse();
        [min, min.with_x(max.x), max, min.with_y(max.y)]
            .map(|corner| from_screen * corner.extend(1.0))
    }

    /// Whether any of a convex shape may show within `rect`.
    pub fn may_show(&self, corners: impl Iterator<Item = Vec3>, rect: &Rect) -> bool {
        let mut all_outside = BVec4A::TRUE;
        for corner in corners {
            all_outside &= rect.clearances(self.project(corner)).cmplt(Vec4::ZERO);
        }
        !all_outside.any()
    }

    /// The part of `rect` that a convex polygon may cover, if it may cover any.
    pub fn narrow(&self, corners: &[Vec3], rect: &Rect) -> Option<Rect> {
        let mut points = Projected::new();
        let mut all_outside = BVec4A::TRUE;
        for &corner in corners {
            let point = self.project(corner);
            all_outside &= rect.clearances(point).cmplt(Vec4::ZERO);
            points.push(point);
        }
        if all_outside.any() || points.iter().all(|point| point.z > self.range) {
            return None;
        }
        let is_ahead = |points: &Projected| points.iter().all(|point| point.z > LEAST_DEPTH);
        if !is_ahead(&points) {
            points = (0..4).fold(points, |points, side| clip(&points, rect, side));
        }
        (!points.is_empty()).then(|| {
            if is_ahead(&points) {
                rect.around(&points)
            } else {
                *rect
            }
        })
    }

    /// The part of the screen that a box may cover.
    pub fn cover(&self, bounds: &Bounds) -> Rect {
        let points = bounds
            .corners()
            .map(|corner| self.project(corner.as_vec3()));
        if points.iter().all(|point| point.z > LEAST_DEPTH) {
            Rect::WHOLE.around(&points)
        } else {
            Rect::WHOLE
        }
    }
}

/// The part of a polygon that is inside one side of `rect`.
fn clip(points: &[Vec3A], rect: &Rect, side: usize) -> Projected {
    let mut kept = Projected::new();
    for (&a, &b) in polygon::edges(points) {
        let (from, to) = (rect.clearances(a)[side], rect.clearances(b)[side]);
        if from >= 0.0 {
            kept.push(a);
        }
        if (from >= 0.0) != (to >= 0.0) {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}
