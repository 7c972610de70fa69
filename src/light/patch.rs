//! Joins triangles back into the flat, convex faces that an exporter cut them from.
//!
//! Such triangles follow each other in a mesh, so no search is needed. A quad takes half the
//! luxels of its two triangles, and half the tests by a ray.

use glam::DVec3;

use crate::bsp::Polygon;
use crate::geom::polygon::{Corners, edges};
use crate::geom::tolerance::FLATNESS;
use crate::geom::{Bounds, Plane};

/// It bounds the work of finding a luxel's nearest edge.
const MOST_CORNERS: usize = 12;

/// One polygon, or a run of them that look alike and together are flat and convex.
pub struct Patch {
    /// The index of its first polygon, whose plane, flags and surface are those of all.
    pub first: u32,
    pub polygon_count: u32,
    pub corners: Corners<DVec3>,
    pub plane: Plane,
    pub bounds: Bounds,
}

impl Patch {
    pub fn all(polygons: &[Polygon]) -> impl Iterator<Item = Self> {
        let from = |first: u32| {
            ((first as usize) < polygons.len()).then(|| Self::starting_at(polygons, first))
        };
        std::iter::successors(from(0), move |last| from(last.first + last.polygon_count))
    }

    pub fn starting_at(polygons: &[Polygon], first: u32) -> Self {
        let start = &polygons[first as usize];
        let mut patch = Self {
            first,
            polygon_count: 1,
            corners: start.corners.iter().map(|corner| corner.position).collect(),
            plane: start.plane,
            bounds: start.bounds,
        };
        for next in &polygons[first as usize + 1..] {
            let is_alike = (next.surface, next.flags) == (start.surface, start.flags);
            let Some((place, corner)) = is_alike.then(|| patch.corner_from(next)).flatten() else {
                break;
            };
            patch.corners.insert(place, corner);
            patch.bounds = patch.bounds.union(&next.bounds);
            patch.polygon_count += 1;
        }
        patch
    }

    /// The corner that `triangle` adds and its place in the outline, if it can join.
    fn corner_from(&self, triangle: &Polygon) -> Option<(usize, DVec3)> {
        let count = self.corners.len();
        let [a, b, c] = &triangle.corners[..] else {
            return None;
        };
        if count >= MOST_CORNERS {
            return None;
        }
        let [a, b, c] = [a.position, b.position, c.position];
        // Neighbours run along their common edge in opposite directions.
        let (edge, tip) = edges(&self.corners)
            .enumerate()
            .find_map(|(edge, (&from, &to))| {
                let turns = [(a, b, c), (b, c, a), (c, a, b)];
                let shared = turns.iter().find(|turn| (turn.0, turn.1) == (to, from))?;
                Some((edge, shared.2))
            })?;
        let corner = |offset: usize| self.corners[(edge + offset) % count];
        let is_convex = [corner(count - 1), corner(0), tip, corner(1), corner(2)]
            .windows(3)
            .all(|bend| self.turns_left(bend[0], bend[1], bend[2]));
        let is_flat = self.plane.distance(tip).abs() <= FLATNESS;
        (is_flat && is_convex).then_some((edge + 1, tip))
    }

    fn turns_left(&self, before: DVec3, at: DVec3, after: DVec3) -> bool {
        (at - before).cross(after - at).dot(self.plane.normal) > 0.0
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;
    use crate::geom::polygon;
    use crate::testing::{TestRng, polygons};

    #[test]
    fn a_fan_of_triangles_becomes_the_face_that_it_was_cut_from() {
        let mut rng = TestRng::new(1);
        for _ in 0..100 {
            let face = rng.convex_outline(3.0);
            let fan = polygon::fan(face.len()).map(|corners| corners.map(|at| face[at]).into());
            let patches = Vec::from_iter(Patch::all(&polygons(fan.collect())));
            assert_eq!(patches.len(), 1);
            assert_eq!(patches[0].corners[..], face[..]);
        }
    }

    #[test]
    fn triangles_stay_apart_across_a_fold_or_a_notch() {
        let count_with = |tip: DVec3| {
            let first = vec![DVec3::ZERO, DVec3::X, DVec3::Y];
            Patch::all(&polygons(vec![first, vec![DVec3::Y, DVec3::X, tip]])).count()
        };
        assert_eq!(count_with(dvec3(1.0, 1.0, 0.0)), 1);
        assert_eq!(count_with(dvec3(1.0, 1.0, 0.1)), 2);
        assert_eq!(count_with(dvec3(3.0, -1.0, 0.0)), 2);
    }
}
