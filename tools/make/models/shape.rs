//! A group of texture-mapped polygons, and the ways to place it.

use crate::mesh::Polygon;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

/// x, y and z, in metres.
pub type Triple = [f32; 3];

#[derive(Clone)]
pub struct Shape(pub Vec<Polygon>);

impl Shape {
    /// Projects the texture once from each side of the bounding box, so that a skin's worn
    /// border lands on the shape's outline however many facets it has.
    pub fn box_mapped(polygons: Vec<Polygon>) -> Shape {
        let mut shape = Shape(polygons);
        let (low, high) = shape.bounds();
        for polygon in &mut shape.0 {
            let normal = polygon.normal();
            for corner in &mut polygon.corners {
                corner.uv = seen_along(normal, (corner.position - low) / (high - low));
            }
        }
        shape
    }

    /// Maps the texture afresh, for a shape that has been turned and must wear it upright.
    pub fn remapped(self) -> Shape {
        Shape::box_mapped(self.0)
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.0.iter().flat_map(|polygon| &polygon.corners);
        corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), corner| {
            (low.min(corner.position), high.max(corner.position))
        })
    }

    /// Multiplies the number of times that the texture repeats.
    pub fn repeated(mut self, across: f32, up: f32) -> Shape {
        for corner in self.0.iter_mut().flat_map(|polygon| &mut polygon.corners) {
            corner.uv *= Vec2::new(across, up);
        }
        self
    }

    pub fn transformed(self, transform: Affine3A) -> Shape {
        let polygons = self.0.into_iter();
        Shape(polygons.map(|each| each.transformed(transform)).collect())
    }

    pub fn at(self, offset: Triple) -> Shape {
        self.transformed(Affine3A::from_translation(offset.into()))
    }

    pub fn scaled(self, factors: Triple) -> Shape {
        self.transformed(Affine3A::from_scale(factors.into()))
    }

    /// Swaps left and right.
    pub fn mirrored(self) -> Shape {
        self.scaled([-1.0, 1.0, 1.0])
    }

    /// Raises the front, and leans the top back.
    pub fn pitch(self, degrees: f32) -> Shape {
        self.transformed(Affine3A::from_rotation_x(degrees.to_radians()))
    }

    /// Turns the front to the left.
    pub fn yaw(self, degrees: f32) -> Shape {
        self.transformed(Affine3A::from_rotation_y(degrees.to_radians()))
    }

    /// Raises the right side.
    pub fn roll(self, degrees: f32) -> Shape {
        self.transformed(Affine3A::from_rotation_z(degrees.to_radians()))
    }

    /// Lays an upright shape down so that its top points to the front.
    pub fn forward(self) -> Shape {
        self.pitch(-90.0)
    }

    /// Lays an upright shape down so that its top points to the right.
    pub fn sideways(self) -> Shape {
        self.roll(-90.0)
    }

    /// Splits every polygon into triangles, for a shape whose faces are no longer flat.
    pub fn triangulated(self) -> Shape {
        let mut triangles = Vec::new();
        for polygon in self.0 {
            for edge in polygon.corners[1..].windows(2) {
                let corners = vec![polygon.corners[0], edge[0], edge[1]];
                triangles.push(Polygon { corners, ..polygon });
            }
        }
        Shape(triangles)
    }

    /// Copies spaced evenly round the y axis.
    pub fn around(self, count: usize) -> Shape {
        let copy = |index| self.clone().yaw(360.0 * index as f32 / count as f32).0;
        Shape((0..count).flat_map(copy).collect())
    }
}

/// Drops the axis that `normal` is nearest to from a point in the unit cube.
fn seen_along(normal: Vec3, point: Vec3) -> Vec2 {
    // Without a bias, rounding would decide which way a 45 degree chamfer goes.
    const BIAS: Vec3 = Vec3::new(1.0, 0.98, 1.02);
    match (normal.abs() * BIAS).max_position() {
        0 => point.zy(),
        1 => point.xz(),
        _ => point.xy(),
    }
}
