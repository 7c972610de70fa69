//! A convex, textured polygon that can be cut by planes.

use deadleaf::unsupported::{Plane, Side, polygon};
use glam::{DVec3, Vec3};

use crate::levels::finish::{Finish, Projection};
use crate::mesh::Polygon;

/// Points closer than this to a plane, in metres, are on it.
pub const ON_PLANE: f64 = 0.002;

pub fn plane_of(polygon: &Polygon) -> Plane {
    Plane::through(
        polygon.corners[0].position.as_dvec3(),
        polygon.normal().as_dvec3(),
    )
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
            plane: plane_of(polygon),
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
        let plane = self.plane.flipped();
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

    pub fn normal(&self) -> Vec3 {
        self.plane.normal.as_vec3()
    }

    pub fn area(&self) -> f32 {
        polygon::area(&self.corners()) as f32
    }

    pub fn lies_on(&self, plane: &Plane) -> bool {
        polygon::side(&self.corners(), plane, ON_PLANE) == Side::On
    }

    fn corners(&self) -> Vec<DVec3> {
        self.points.iter().map(|point| point.as_dvec3()).collect()
    }

    /// The parts in front of a plane and behind it. A face on the plane counts as behind.
    pub fn split(self, plane: &Plane) -> (Option<Self>, Option<Self>) {
        let corners = self.corners();
        match polygon::side(&corners, plane, ON_PLANE) {
            Side::Back | Side::On => (None, Some(self)),
            Side::Front => (Some(self), None),
            Side::Spanning => {
                let parts = polygon::split(&corners, plane, ON_PLANE);
                let narrowed = |part: &[DVec3]| part.iter().map(|point| point.as_vec3()).collect();
                parts
                    .map(|part| Some(self.with_points(narrowed(&part))))
                    .into()
            }
        }
    }
}
