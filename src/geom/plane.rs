//! An infinite plane with a front and a back.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The points `p` for which `normal · p = offset`. The normal has unit length and points to the front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

/// Where a shape lies, seen from a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    On,
    Spanning,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self {
            normal,
            offset: normal.dot(point),
        }
    }

    /// Positive in front. Every test against a plane goes through here, so the sign cannot differ
    /// between building a tree and walking it.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(&self) -> Self {
        Self {
            normal: -self.normal,
            offset: -self.offset,
        }
    }
}

impl Side {
    /// The side of a shape whose signed distances run from `least` to `most`.
    pub fn of_span((least, most): (f64, f64), thickness: f64) -> Self {
        match (most > thickness, least < -thickness) {
            (true, true) => Self::Spanning,
            (true, false) => Self::Front,
            (false, true) => Self::Back,
            (false, false) => Self::On,
        }
    }
}
