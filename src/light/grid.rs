//! Luxels (lightmap texels) lie on a grid that is fixed in the world and projected along a
//! polygon's dominant axis. So coplanar polygons sample the same points, and show no seam.

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3};

use crate::geom::{Bounds, Plane};

/// In luxels. The grid is shifted by this, so that its points do not fall on the round coordinates
/// at which walls stand.
const SHIFT: f64 = 0.37;

/// The points of the world's luxel grid that lie on and around one patch.
#[derive(Clone, Copy, Debug)]
pub struct LuxelGrid {
    /// The axis of projection.
    axis: usize,
    /// Metres between its points.
    pub spacing: f64,
    first: IVec2,
    pub size: UVec2,
}

impl LuxelGrid {
    pub fn over(plane: &Plane, bounds: &Bounds, spacing: f64) -> Self {
        // The uneven weights keep rounding from deciding the axis of a wall at 45 degrees.
        let axis = (plane.normal.abs() * DVec3::new(1.01, 1.02, 1.0)).max_position();
        let endless = Self {
            axis,
            spacing,
            first: IVec2::ZERO,
            size: UVec2::ZERO,
        };
        let first = endless.locate(bounds.min).floor();
        let last = endless.locate(bounds.max).floor() + 1.0;
        Self {
            first: first.as_ivec2(),
            size: (last - first + 1.0).as_uvec2(),
            ..endless
        }
    }

    /// A point's grid coordinates, relative to this grid's first luxel.
    pub fn locate(&self, point: DVec3) -> DVec2 {
        let seen = match self.axis {
            0 => DVec2::new(point.y, point.z),
            1 => DVec2::new(point.z, point.x),
            _ => DVec2::new(point.x, point.y),
        };
        seen / self.spacing - SHIFT - self.first.as_dvec2()
    }

    /// The point of `plane` at the given grid coordinates.
    pub fn point(&self, plane: &Plane, place: DVec2) -> DVec3 {
        let seen = (place + self.first.as_dvec2() + SHIFT) * self.spacing;
        let (point, way) = match self.axis {
            0 => (DVec3::new(0.0, seen.x, seen.y), DVec3::X),
            1 => (DVec3::new(seen.y, 0.0, seen.x), DVec3::Y),
            _ => (DVec3::new(seen.x, seen.y, 0.0), DVec3::Z),
        };
        point - way * (plane.distance(point) / plane.normal.dot(way))
    }

    pub fn luxel_count(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// The coordinates of every luxel, row by row.
    pub fn places(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
    }

    /// A luxel's number in the order of [`Self::places`].
    pub fn index(&self, place: UVec2) -> usize {
        (place.y * self.size.x + place.x) as usize
    }

    /// Interpolates bilinearly between the four luxels round `point`.
    pub fn blend(&self, point: DVec3, value_at: impl Fn(UVec2) -> Vec3) -> Vec3 {
        let last = self.size - 1;
        let place = self.locate(point).max(DVec2::ZERO).min(last.as_dvec2());
        let low = place.as_uvec2();
        let (high, share) = ((low + 1).min(last), (place - low.as_dvec2()).as_vec2());
        let row = |y: u32| value_at(low.with_y(y)).lerp(value_at(high.with_y(y)), share.x);
        row(low.y).lerp(row(high.y), share.y)
    }
}
