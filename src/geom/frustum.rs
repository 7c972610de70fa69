//! The volume that a camera sees.

use glam::{DQuat, DVec2, DVec3};

use super::bounds::Bounds;
use super::plane::Plane;
use super::polygon::{self, Corner, Corners};

/// A pyramid with its tip at the eye.
///
/// Its planes form a BSP that is a chain: everything behind a plane is out of view, and what is in
/// front of them all is visible. Boxes and polygons are tested in the same way.
#[derive(Clone, Debug)]
pub struct Frustum {
    pub eye: DVec3,
    /// The four sides, facing inwards.
    pub planes: [Plane; 4],
    /// The far plane, facing the eye. `None` makes the frustum infinite.
    pub far: Option<Plane>,
    /// The directions of the four edges.
    pub corner_rays: [DVec3; 4],
}

/// One bit for each plane that a box still straddles. What lies within that box need only be
/// tested against those planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaneMask(u8);

impl PlaneMask {
    pub const ALL: Self = Self(0b1111);
    pub const NONE: Self = Self(0);

    fn has(self, plane: usize) -> bool {
        self.0 & (1 << plane) != 0
    }
}

impl Frustum {
    /// `slopes` are the tangents of half the horizontal and half the vertical field of view.
    pub fn new(eye: DVec3, rotation: DQuat, slopes: DVec2) -> Self {
        let clockwise = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let corner_rays =
            clockwise.map(|corner| rotation * (slopes * DVec2::from(corner)).extend(-1.0));
        let planes = std::array::from_fn(|side| {
            let inwards = corner_rays[side].cross(corner_rays[(side + 1) % 4]);
            Plane::through(eye, inwards.normalize())
        });
        Self {
            eye,
            planes,
            far: None,
            corner_rays,
        }
    }

    /// The planes among `mask` that `bounds` straddles, or `None` if it is out of sight.
    pub fn classify(&self, bounds: &Bounds, mask: PlaneMask) -> Option<PlaneMask> {
        if bounds.is_empty() || self.far.is_some_and(|far| bounds.span(&far).1 < 0.0) {
            return None;
        }
        let mut straddled = PlaneMask::NONE;
        for (index, plane) in self
            .planes
            .iter()
            .enumerate()
            .filter(|(index, _)| mask.has(*index))
        {
            let (least, most) = bounds.span(plane);
            if most < 0.0 {
                return None;
            }
            if least < 0.0 {
                straddled.0 |= 1 << index;
            }
        }
        Some(straddled)
    }

    /// Clips a convex polygon, whose box is `bounds`, to the frustum. The result is empty if the
    /// polygon is out of view, and `None` if it needs no clipping.
    pub fn clip<C: Corner>(&self, corners: &[C], bounds: &Bounds) -> Option<Corners<C>> {
        let Some(straddled) = self.classify(bounds, PlaneMask::ALL) else {
            return Some(Corners::new());
        };
        (straddled != PlaneMask::NONE).then(|| {
            let mut remainder = Corners::from_slice(corners);
            self.planes
                .iter()
                .for_each(|plane| polygon::clip(&mut remainder, plane));
            remainder
        })
    }

    pub fn sees(&self, bounds: &Bounds) -> bool {
        self.classify(bounds, PlaneMask::ALL).is_some()
    }

    /// Whether the whole view stays on the eye's side of `plane`, at least `margin` from it. The
    /// direction of view alone cannot tell: a corner of the picture may still look across.
    pub fn looks_away_from(&self, plane: &Plane, margin: f64) -> bool {
        let distance = plane.distance(self.eye);
        let recedes = |ray: &DVec3| ray.dot(plane.normal) * distance >= 0.0;
        distance.abs() > margin && self.corner_rays.iter().all(recedes)
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    fn looking_along_minus_z() -> Frustum {
        Frustum::new(DVec3::ZERO, DQuat::IDENTITY, dvec2(1.0, 0.75))
    }

    #[test]
    fn boxes_are_inside_outside_or_straddling() {
        let frustum = looking_along_minus_z();
        let classify =
            |centre| frustum.classify(&Bounds::around(centre, DVec3::ONE), PlaneMask::ALL);
        assert_eq!(classify(dvec3(0.0, 0.0, -10.0)), Some(PlaneMask::NONE));
        assert_eq!(classify(dvec3(-10.0, 0.0, -10.0)), Some(PlaneMask(1)));
        assert_eq!(classify(dvec3(0.0, 10.0, -10.0)), None);
        assert_eq!(classify(dvec3(0.0, 0.0, 10.0)), None);
    }

    #[test]
    fn a_corner_of_the_picture_can_look_across_a_plane_that_the_view_leaves() {
        let frustum = looking_along_minus_z();
        let behind_the_eye = |degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            Plane {
                normal: dvec3(0.8 * sin, 0.6 * sin, -cos),
                offset: -1.0,
            }
        };
        assert!(frustum.looks_away_from(&behind_the_eye(30.0), 0.0));
        assert!(!frustum.looks_away_from(&behind_the_eye(42.0), 0.0));
    }
}
