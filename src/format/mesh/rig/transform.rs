//! A transform that may stretch or mirror, for points and for their normals.

use glam::{DAffine3, DMat3, DVec3};

use crate::geom::ShadingNormal;

#[derive(Clone, Copy)]
pub struct Transform {
    points: DAffine3,
    normals: DMat3,
    /// It turns a face inside out, unless the corners are reversed.
    pub is_mirrored: bool,
}

impl Transform {
    pub fn new(points: DAffine3) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| points.matrix3.col(axis));
        // These point as the inverse transpose does, and exist even if an axis is scaled to nothing.
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let is_mirrored = x.dot(cofactors.x_axis) < 0.0;
        Self {
            points,
            normals: if is_mirrored { -cofactors } else { cofactors },
            is_mirrored,
        }
    }

    pub fn point(&self, point: DVec3) -> DVec3 {
        self.points.transform_point3(point)
    }

    /// Zero gives a flat corner.
    pub fn normal(&self, normal: DVec3) -> ShadingNormal {
        ShadingNormal::new(self.normals * normal)
    }
}
