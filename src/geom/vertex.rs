//! A corner of a drawn polygon.

use glam::{DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::polygon::Corner;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vertex {
    pub position: DVec3,
    /// v = 0 is the bottom of the image.
    pub uv: Vec2,
    /// Multiplies the texture.
    pub color: Vec3,
}

impl Vertex {
    pub fn white(position: DVec3, uv: Vec2) -> Self {
        Self {
            position,
            uv,
            color: Vec3::ONE,
        }
    }
}

impl Corner for Vertex {
    fn position(&self) -> DVec3 {
        self.position
    }

    fn towards(&self, other: &Self, fraction: f64) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            uv: self.uv.lerp(other.uv, fraction as f32),
            color: self.color.lerp(other.color, fraction as f32),
        }
    }
}
