//! A convex, textured polygon that can be cut by planes.
//!
//! Cuts are made in single precision. The engine's `polygon::split` rounds differently, which would
//! change the built-in levels that released saves and demos depend on.

use deadleaf::unsupported::polygon;
use glam::Vec3;

use crate::levels::finish::{Finish, Projection};
use crate::mesh::Polygon;

/// Points closer than this to a plane, in metres, are on it.
const ON_PLANE: f32 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: Vec3,
    distance: f32,
}

impl Plane {
    pub fn new(normal: Vec3, distance: f32) -> Self {
        Self { normal, distance }
    }

    pub fn of(polygon: &Polygon) -> Self {
        let normal = polygon.normal();
        let distance = normal.dot(polygon.corners[0].position);
        Self { normal, distance }
    }

    /// How far in front of the plane a point is: exactly zero if it is on it.
    pub fn height_of(&self, point: Vec3) -> f32 {
        let height = self.normal.dot(point) - self.distance;
        if height.abs() < ON_PLANE { 0.0 } else { height }
    }
}

#[derive(Clone, Debug)]
pub struct Face {
    pub points: Vec<Vec3>,
    pub plane: Plane,
    pub finish: Finish,
    pub projection: Projection,
    pub two_sided: bool,
}

impl Face {
    pub fn new(polygon: &Polygon, finish: Finish) -> Self {
        Self {
            points: polygon
                .corners
                .iter()
                .map(|corner| corner.position)
                .collect(),
            plane: Plane::of(polygon),
            finish,
            projection: Projection::new(polygon, finish.mapping),
            two_sided: polygon.two_sided,
        }
    }

    /// Another outline on the same surface.
    pub fn with_points(&self, points: Vec<Vec3>) -> Self {
        Self { points, ..*self }
    }

    /// The same face, looking the other way.
    pub fn flipped(&self) -> Self {
        let points = self.points.iter().rev().copied().collect();
        let plane = Plane::new(-self.plane.normal, -self.plane.distance);
        Self {
            points,
            plane,
            ..*self
        }
    }

    pub fn middle(&self) -> Vec3 {
        self.points.iter().sum::<Vec3>() / self.points.len() as f32
    }

    /// Each corner, paired with the next.
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        polygon::edges(&self.points).map(|(&from, &to)| (from, to))
    }

    pub fn area(&self) -> f32 {
        let origin = self.points[0];
        let doubled = |(from, to): (Vec3, Vec3)| (from - origin).cross(to - origin).length();
        self.edges().map(doubled).sum::<f32>() / 2.0
    }

    pub fn lies_on(&self, plane: &Plane) -> bool {
        self.points
            .iter()
            .all(|&point| plane.height_of(point) == 0.0)
    }

    /// The parts in front of a plane and behind it. A face on the plane counts as behind.
    pub fn split(self, plane: &Plane) -> (Option<Self>, Option<Self>) {
        let heights = || self.points.iter().map(|&point| plane.height_of(point));
        if heights().all(|height| height <= 0.0) {
            return (None, Some(self));
        }
        if heights().all(|height| height >= 0.0) {
            return (Some(self), None);
        }
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for (from, to) in self.edges() {
            let (from_height, to_height) = (plane.height_of(from), plane.height_of(to));
            if from_height >= 0.0 {
                front.push(from);
            }
            if from_height <= 0.0 {
                back.push(from);
            }
            if from_height * to_height < 0.0 {
                let crossing = from.lerp(to, from_height / (from_height - to_height));
                front.push(crossing);
                back.push(crossing);
            }
        }
        (Some(self.with_points(front)), Some(self.with_points(back)))
    }
}
