//! The polygons that a tree is built from, and their surface flags.

use std::ops::BitOr;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::geom::tolerance::PLANE_THICKNESS;
use crate::geom::{Bounds, Plane, Pose, Side, Vertex, polygon};

/// Flat and convex. It is never cut: leaves refer to it whole, so the tree adds no cracks or seams.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub corners: Vec<Vertex>,
    pub plane: Plane,
    pub bounds: Bounds,
    pub flags: SurfaceFlags,
    /// An index into the surfaces of the level or model that owns the tree.
    pub surface: u32,
    /// The index of the imported face that this polygon came from.
    pub face: u32,
}

impl Polygon {
    pub fn new(
        corners: Vec<Vertex>,
        plane: Plane,
        flags: SurfaceFlags,
        surface: u32,
        face: u32,
    ) -> Self {
        Self {
            bounds: polygon::bounds(&corners),
            corners,
            plane,
            flags,
            surface,
            face,
        }
    }

    /// A model's polygon, in the world.
    pub fn posed(&self, pose: &Pose) -> Self {
        let corners = self.corners.iter().map(|corner| pose.world_vertex(corner));
        let plane = pose.world_plane(&self.plane);
        Self::new(
            corners.collect(),
            plane,
            self.flags,
            self.surface,
            self.face,
        )
    }

    /// The side of `plane`, which it lies in, from which it can be seen; `On` for both. It faces
    /// both if the cosine of the angle between them is less than `parallel`.
    pub(super) fn side_faced(&self, plane: &Plane, parallel: f64) -> Side {
        let alignment = self.plane.normal.dot(plane.normal);
        if self.flags.has(SurfaceFlags::TWO_SIDED) || alignment.abs() < parallel {
            Side::On
        } else if alignment > 0.0 {
            Side::Front
        } else {
            Side::Back
        }
    }

    pub fn shows_to(&self, eye: DVec3) -> bool {
        self.flags.has(SurfaceFlags::DRAWN) && self.faces(eye)
    }

    /// Whether it faces any point of `region`.
    pub fn faces_any_of(&self, region: &Bounds) -> bool {
        self.flags.has(SurfaceFlags::TWO_SIDED) || region.span(&self.plane).1 > -PLANE_THICKNESS
    }

    /// Whether `eye` sees a drawn side of the polygon: the back-face test.
    pub fn faces(&self, eye: DVec3) -> bool {
        self.flags.has(SurfaceFlags::TWO_SIDED) || self.plane.distance(eye) > 0.0
    }
}

/// How a polygon takes part in collision, visibility and drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SurfaceFlags(u8);

impl SurfaceFlags {
    pub const NONE: Self = Self(0);
    /// Stops bodies, from both sides.
    pub const SOLID: Self = Self(1);
    pub const DRAWN: Self = Self(1 << 1);
    /// Hides what is behind it, from each side that is drawn. Stops sight and light.
    pub const OPAQUE: Self = Self(1 << 2);
    pub const TWO_SIDED: Self = Self(1 << 3);
    /// Blended with what is behind it, so it has to be drawn after that.
    pub const SEE_THROUGH: Self = Self(1 << 4);
    pub const LIQUID: Self = Self(1 << 5);
    pub const SKY: Self = Self(1 << 6);
    pub const STOPS_SHOTS: Self = Self(1 << 7);

    /// Whether any of `flags` is set.
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// These flags if `condition` holds, and otherwise none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for SurfaceFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
