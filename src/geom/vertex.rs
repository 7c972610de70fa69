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
    pub normal: ShadingNormal,
}

/// The normal that a corner is lit by. Three bytes hold it to half a degree, and fit in what would
/// otherwise be a [`Vertex`]'s padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShadingNormal([i8; 3]);

impl ShadingNormal {
    /// The corner is lit by its polygon's own normal.
    pub const FLAT: Self = Self([0; 3]);

    /// `direction` may have any length. One that points nowhere gives [`Self::FLAT`].
    pub fn new(direction: DVec3) -> Self {
        let scaled = direction.normalize_or_zero() * f64::from(i8::MAX);
        Self(scaled.round().to_array().map(|part| part as i8))
    }

    /// A unit vector, unless the corner is flat.
    pub fn get(self) -> Option<DVec3> {
        (self != Self::FLAT).then(|| DVec3::from(self.0.map(f64::from)).normalize())
    }

    pub fn map(self, change: impl FnOnce(DVec3) -> DVec3) -> Self {
        self.get().map_or(self, |normal| Self::new(change(normal)))
    }
}

impl Vertex {
    pub fn white(position: DVec3, uv: Vec2) -> Self {
        Self {
            position,
            uv,
            color: Vec3::ONE,
            normal: ShadingNormal::FLAT,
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
            normal: self
                .normal
                .map(|normal| normal.lerp(other.normal.get().unwrap_or(normal), fraction)),
        }
    }
}
