//! Projects polygons and boxes onto the pixels of the coverage mask.

use glam::{Mat3A, UVec2, Vec2, Vec3, Vec3A, vec3a};
use smallvec::SmallVec;
use wide::f32x8;

use crate::geom::{Quad, polygon};
use crate::vis::camera::Camera;

/// Pixels beyond the picture. Further out, single precision places an edge too roughly.
const GUARD_BAND: f32 = 2048.0;

/// A camera that gives points as (x * depth, y * depth, depth), with x and y in pixels.
#[derive(Default)]
pub struct PixelProjection {
    pub eye: Vec3A,
    matrix: Mat3A,
    size: Vec2,
    /// Metres to the far plane.
    range: f32,
}

/// How a projected quad lies to the part of space in which it can be rasterised.
pub enum Extent {
    Outside,
    Inside,
    NeedsClipping,
}

impl PixelProjection {
    pub fn aim(&mut self, camera: &Camera, size: UVec2) {
        let half = size.as_dvec2() / 2.0;
        let scale = (half / camera.slopes).as_vec2();
        let to_pixels = Mat3A::from_cols(
            vec3a(scale.x, 0.0, 0.0),
            vec3a(0.0, scale.y, 0.0),
            -Vec3A::from(half.as_vec2().extend(1.0)),
        );
        self.matrix = to_pixels * Mat3A::from_quat(camera.rotation.inverse().as_quat());
        self.eye = camera.eye.as_vec3a();
        self.size = size.as_vec2();
        self.range = camera.range.map_or(f32::INFINITY, |range| range as f32);
    }

    pub fn quad(&self, quad: &Quad) -> Quad {
        let Mat3A {
            x_axis,
            y_axis,
            z_axis,
        } = self.matrix;
        let (x, y, z) = (
            quad.x - self.eye.x,
            quad.y - self.eye.y,
            quad.z - self.eye.z,
        );
        Quad {
            x: x * x_axis.x + y * y_axis.x + z * z_axis.x,
            y: x * x_axis.y + y * y_axis.y + z * z_axis.y,
            z: x * x_axis.z + y * y_axis.z + z * z_axis.z,
        }
    }

    pub fn extent_of(&self, &Quad { x, y, z }: &Quad) -> Extent {
        if z.simd_gt(self.range).all() {
            return Extent::Outside;
        }
        let is_ahead = z.simd_ge(Camera::NEAR as f32);
        let reach = z * (self.size.max_element() + GUARD_BAND);
        if (is_ahead & x.abs().fast_max(y.abs()).simd_le(reach)).all() {
            return Extent::Inside;
        }
        let clearances = [x, y, z * self.size.x - x, z * self.size.y - y];
        if is_ahead.none() || clearances.iter().any(|inside| inside.simd_lt(0.0).all()) {
            Extent::Outside
        } else {
            Extent::NeedsClipping
        }
    }

    /// The part of a projected quad that is in view, which may have no corners.
    pub fn clip(&self, quad: &Quad) -> SmallVec<[Vec3; 10]> {
        /// Pixels. The cut edges have to stay clear of the outermost pixel centres.
        const MARGIN: f32 = 1.0;
        let far_corner = self.size + MARGIN;
        let planes = [
            (Vec3::Z, Camera::NEAR as f32),
            (Vec3::new(1.0, 0.0, MARGIN), 0.0),
            (Vec3::new(0.0, 1.0, MARGIN), 0.0),
            (Vec3::new(-1.0, 0.0, far_corner.x), 0.0),
            (Vec3::new(0.0, -1.0, far_corner.y), 0.0),
        ];
        let mut corners = SmallVec::from_slice(&quad.corners());
        for (normal, offset) in planes {
            let height = |corner: Vec3| normal.dot(corner) - offset;
            if corners.iter().any(|&corner| height(corner) < 0.0) {
                corners = part_above(&corners, height);
            }
        }
        corners
    }

    /// The least and the greatest place in the picture that a box may reach, if it is in range.
    pub fn bounds(&self, min: Vec3, max: Vec3) -> Option<(Vec2, Vec2)> {
        /// Metres. Dividing by a smaller depth is unreliable.
        const LEAST_DEPTH: f32 = 0.001;
        let (min, max) = (Vec3A::from(min), Vec3A::from(max));
        let (start, size) = (self.matrix * (min - self.eye), max - min);
        let edges = [0, 1, 2].map(|axis| self.matrix.col(axis) * size[axis]);
        let [x, y, depth] =
            [0, 1, 2].map(|axis| box_corners(start[axis], edges.map(|edge| edge[axis])));
        if depth.simd_lt(Camera::NEAR as f32).all() || depth.simd_gt(self.range).all() {
            return None;
        }
        let (is_ahead, scale) = (depth.simd_gt(LEAST_DEPTH), f32x8::ONE / depth);
        let (x_on_screen, y_on_screen) = (x * scale, y * scale);
        if is_ahead.all() {
            let min = Vec2::new(x_on_screen.fast_reduce_min(), y_on_screen.fast_reduce_min());
            let max = Vec2::new(x_on_screen.fast_reduce_max(), y_on_screen.fast_reduce_max());
            return Some((min, max));
        }
        // A limit found from the corners ahead is a plane through the eye. It holds for the whole
        // box if the other corners are on its inner side too.
        let least = |times_depth: f32x8, on_screen: f32x8| {
            let limit = is_ahead.bitselect(on_screen, f32x8::INFINITY);
            let limit = limit.fast_reduce_min();
            let is_crossed = (!is_ahead & times_depth.simd_lt(depth * limit)).any();
            if is_crossed { f32::NEG_INFINITY } else { limit }
        };
        let min = Vec2::new(least(x, x_on_screen), least(y, y_on_screen));
        let max = -Vec2::new(least(-x, -x_on_screen), least(-y, -y_on_screen));
        Some((min, max))
    }
}

fn part_above(corners: &[Vec3], height: impl Fn(Vec3) -> f32) -> SmallVec<[Vec3; 10]> {
    let mut kept = SmallVec::new();
    for (&a, &b) in polygon::edges(corners) {
        let (from, to) = (height(a), height(b));
        if from >= 0.0 {
            kept.push(a);
        }
        // Measured from the end that is kept, so that neighbours get the very same new corner.
        if from >= 0.0 && to < 0.0 {
            kept.push(a + (b - a) * (from / (from - to)));
        } else if from < 0.0 && to >= 0.0 {
            kept.push(b + (a - b) * (to / (to - from)));
        }
    }
    kept
}

/// One coordinate of a box's eight corners, from that of one corner and of the three edges at it.
fn box_corners(start: f32, edges: [f32; 3]) -> f32x8 {
    const TAKES_EDGE: [f32x8; 3] = [
        f32x8::from_array([0., 1., 0., 1., 0., 1., 0., 1.]),
        f32x8::from_array([0., 0., 1., 1., 0., 0., 1., 1.]),
        f32x8::from_array([0., 0., 0., 0., 1., 1., 1., 1.]),
    ];
    TAKES_EDGE[0] * edges[0] + TAKES_EDGE[1] * edges[1] + TAKES_EDGE[2] * edges[2] + start
}
