//! Polygons, and planar texture mapping.

use deadleaf::unsupported::polygon;
use glam::{Affine3A, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: Vec3,
    pub uv: Vec2,
    /// What it is shaded by. Zero leaves it flat.
    pub normal: Vec3,
}

#[derive(Clone, Debug)]
pub struct Polygon {
    /// Counter-clockwise, seen from the front.
    pub corners: Vec<Corner>,
    pub two_sided: bool,
}

impl Polygon {
    /// A one-sided polygon with no texture mapping yet.
    pub fn new(positions: impl IntoIterator<Item = Vec3>) -> Self {
        let corner = |position| Corner {
            position,
            uv: Vec2::ZERO,
            normal: Vec3::ZERO,
        };
        Self {
            corners: positions.into_iter().map(corner).collect(),
            two_sided: false,
        }
    }

    /// The unit normal, by Newell's method, which copes with corners that lie in line.
    pub fn normal(&self) -> Vec3 {
        let points: Vec<_> = self
            .corners
            .iter()
            .map(|corner| corner.position.as_dvec3())
            .collect();
        polygon::newell(&points).normalize_or_zero().as_vec3()
    }

    /// Moves the corners, but not their normals. A mirroring transform also reverses them, to keep
    /// the front outside.
    pub fn transformed(mut self, transform: Affine3A) -> Self {
        for corner in &mut self.corners {
            corner.position = transform.transform_point3(corner.position);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.corners.reverse();
        }
        self
    }

    /// The directions of right and up for someone who faces the polygon. On floors and
    /// ceilings, right is +x.
    pub fn texture_axes(&self) -> (Vec3, Vec3) {
        const LEVEL_NORMAL_Y: f32 = 0.999;
        let normal = self.normal();
        let right = if normal.y.abs() > LEVEL_NORMAL_Y {
            Vec3::X
        } else {
            Vec3::Y.cross(normal).normalize()
        };
        (right, normal.cross(right))
    }

    /// Repeats the texture every `tile_size` metres, measured from the origin, so that it runs
    /// on unbroken across polygons that share a plane.
    pub fn tiled(mut self, tile_size: Vec2) -> Self {
        let (right, up) = self.texture_axes();
        for corner in &mut self.corners {
            let on_plane = Vec2::new(corner.position.dot(right), corner.position.dot(up));
            corner.uv = on_plane / tile_size;
        }
        self
    }

    /// Stretches the part of the texture between `uv_min` and `uv_max` over the polygon.
    pub fn fitted(self, uv_min: Vec2, uv_max: Vec2) -> Self {
        let mut polygon = self.tiled(Vec2::ONE);
        let (low, high) = polygon.uv_bounds();
        for corner in &mut polygon.corners {
            let fraction = (corner.uv - low) / (high - low);
            corner.uv = uv_min + fraction * (uv_max - uv_min);
        }
        polygon
    }

    /// The least and the greatest texture coordinates.
    pub fn uv_bounds(&self) -> (Vec2, Vec2) {
        let uvs = self.corners.iter().map(|corner| corner.uv);
        uvs.fold((Vec2::MAX, Vec2::MIN), |(low, high), uv| {
            (low.min(uv), high.max(uv))
        })
    }
}
