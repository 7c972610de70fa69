//! An axis-aligned bounding box.

use glam::{BVec3, DVec3};
use serde::{Deserialize, Serialize};

use super::plane::Plane;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    /// Contains nothing, intersects nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: DVec3::INFINITY,
        max: DVec3::NEG_INFINITY,
    };

    pub fn of_points(points: impl IntoIterator<Item = DVec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self {
            min: point,
            max: point,
        });
        Self::of_boxes(boxes)
    }

    pub fn of_boxes(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes
            .into_iter()
            .fold(Self::EMPTY, |all, one| all.union(&one))
    }

    pub fn around(centre: DVec3, half_size: DVec3) -> Self {
        Self {
            min: centre - half_size,
            max: centre + half_size,
        }
    }

    /// A box of `size` whose underside is centred on `base`.
    pub fn standing(base: DVec3, size: DVec3) -> Self {
        Self::around(base + DVec3::Y * size.y / 2.0, size / 2.0)
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(&self, margin: DVec3) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// The point of the box that is nearest to `point`.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }

    /// Metres from the box, or 0 inside it.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.nearest(point).distance(point)
    }

    /// The part of it that is in `limits`, or else the part of their surface that is nearest to it.
    pub fn clamped_to(&self, limits: &Self) -> Self {
        Self {
            min: limits.nearest(self.min),
            max: limits.nearest(self.max),
        }
    }

    /// False for a point that is not a number.
    pub fn contains_point(&self, point: DVec3) -> bool {
        self.min.cmple(point).all() && self.max.cmpge(point).all()
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// The share of the way from one point to another at which it is entered from outside.
    pub fn entry(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let (enters, leaves) = self.crossings(from, to);
        (0.0..=leaves.min(1.0)).contains(&enters).then_some(enters)
    }

    /// Whether any of the way from one point to another is in it.
    pub fn meets_segment(&self, from: DVec3, to: DVec3) -> bool {
        let (enters, leaves) = self.crossings(from, to);
        enters.max(0.0) <= leaves.min(1.0)
    }

    /// The shares of that way at which its whole line enters and leaves. A line that misses
    /// leaves before it enters.
    fn crossings(&self, from: DVec3, to: DVec3) -> (f64, f64) {
        let [low, high] = [self.min, self.max].map(|side| (side - from) / (to - from));
        (low.min(high).max_element(), low.max(high).min_element())
    }

    /// Bits 0, 1 and 2 of a corner's index choose the high end of x, y and z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let high = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            DVec3::select(high, self.max, self.min)
        })
    }

    /// The six faces, facing outwards. The upright ones start at their bottom left corner.
    pub fn faces(&self) -> [[DVec3; 4]; 6] {
        const FACES: [[usize; 4]; 6] = [
            [0, 4, 6, 2],
            [5, 1, 3, 7],
            [1, 0, 2, 3],
            [4, 5, 7, 6],
            [0, 1, 5, 4],
            [6, 7, 3, 2],
        ];
        let corners = self.corners();
        FACES.map(|face| face.map(|index| corners[index]))
    }

    /// The least and the greatest signed distance of the box from `plane`.
    pub fn span(&self, plane: &Plane) -> (f64, f64) {
        let middle = plane.distance(self.centre());
        let reach = plane.normal.abs().dot(self.size()) / 2.0;
        (middle - reach, middle + reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::polygon::newell;

    #[test]
    fn faces_face_outwards() {
        let cube = Bounds::around(DVec3::ZERO, DVec3::ONE);
        for face in cube.faces() {
            let middle = face.iter().sum::<DVec3>() / 4.0;
            assert_eq!(newell(&face), middle * 4.0);
        }
    }

    #[test]
    fn the_empty_box_meets_nothing() {
        let cube = Bounds::around(DVec3::ZERO, DVec3::ONE);
        assert!(!Bounds::EMPTY.meets(&cube));
        assert_eq!(Bounds::EMPTY.union(&cube), cube);
    }
}
