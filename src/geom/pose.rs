//! Model-to-world transforms.

use glam::{DAffine3, DQuat, DVec3};

use super::bounds::Bounds;
use super::plane::Plane;
use super::vectors::yaw_rotation;
use super::vertex::Vertex;

/// A model-to-world transform. It scales uniformly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: DVec3,
    pub rotation: DQuat,
    pub scale: f64,
}

impl Pose {
    pub fn new(at: DVec3, yaw: f64, scale: f64) -> Self {
        Self {
            at,
            rotation: yaw_rotation(yaw),
            scale,
        }
    }

    /// Degrees.
    pub fn yaw(&self) -> f64 {
        2.0 * libm::atan2(self.rotation.y, self.rotation.w).to_degrees()
    }

    /// Whether it rotates about y only, so that an upright cylinder is still one in model space.
    pub fn is_upright(&self) -> bool {
        self.rotation.x == 0.0 && self.rotation.z == 0.0
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self {
            at: self.at + by,
            ..*self
        }
    }

    pub fn to_world(self, point: DVec3) -> DVec3 {
        self.at + self.rotation * point * self.scale
    }

    pub fn world_vertex(&self, vertex: &Vertex) -> Vertex {
        Vertex {
            position: self.to_world(vertex.position),
            normal: vertex.normal.map(|normal| self.rotation * normal),
            ..*vertex
        }
    }

    pub fn world_plane(&self, plane: &Plane) -> Plane {
        Plane::through(
            self.to_world(plane.normal * plane.offset),
            self.rotation * plane.normal,
        )
    }

    pub fn to_model(self, point: DVec3) -> DVec3 {
        self.rotation.inverse() * (point - self.at) / self.scale
    }

    pub fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), self.rotation, self.at)
    }

    /// The world box around a box in the model's space.
    pub fn world_bounds(&self, bounds: &Bounds) -> Bounds {
        Bounds::of_points(bounds.corners().map(|corner| self.to_world(corner)))
    }
}
