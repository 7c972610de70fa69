//! Joins triangles back into the flat, convex faces that an exporter cut them from.
//!
//! Such triangles follow each other in a mesh, so no search is needed. A quad takes half the
//! luxels of its two triangles, and half the tests by a ray.

use std::ops::Index;

use glam::DVec3;
use smallvec::SmallVec;

use crate::bsp::Polygon;
use crate::geom::polygon::Corners;
use crate::geom::tolerance::FLATNESS;
use crate::geom::{Bounds, Plane, ShadingNormal, Vertex};

/// It bounds the work of finding a luxel's nearest edge.
const MOST_CORNERS: usize = 12;

/// All that have a place in the lightmap, numbered in this order.
#[derive(Clone, Copy)]
pub struct Polygons<'a> {
    pub level: &'a [Polygon],
    /// As in [`LightRig::object_polygons`](super::LightRig::object_polygons).
    pub objects: &'a [Polygon],
}

/// One polygon, or a run of them that look alike and together are flat and convex.
pub struct Patch {
    /// The index of its first polygon, whose plane, flags and surface are those of all.
    pub first: u32,
    pub polygon_count: u32,
    pub corners: Corners<DVec3>,
    /// One for each corner.
    pub normals: SmallVec<[ShadingNormal; 4]>,
    pub plane: Plane,
    pub bounds: Bounds,
}

impl<'a> Polygons<'a> {
    pub fn of_level(level: &'a [Polygon]) -> Self {
        Self {
            level,
            objects: &[],
        }
    }

    /// The number of the object that a polygon belongs to. `None` if it is the level's own.
    pub fn object_of(self, index: u32) -> Option<u32> {
        (index as usize >= self.level.len()).then(|| self[index].surface)
    }

    /// A polygon, and those that follow it in its list.
    fn starting_at(self, index: u32) -> &'a [Polygon] {
        match (index as usize).checked_sub(self.level.len()) {
            Some(place) => &self.objects[place..],
            None => &self.level[index as usize..],
        }
    }
}

impl Index<u32> for Polygons<'_> {
    type Output = Polygon;

    fn index(&self, index: u32) -> &Polygon {
        &self.starting_at(index)[0]
    }
}

impl Patch {
    pub fn all(polygons: Polygons) -> impl Iterator<Item = Self> {
        let count = (polygons.level.len() + polygons.objects.len()) as u32;
        let from = move |first: u32| (first < count).then(|| Self::starting_at(polygons, first));
        std::iter::successors(from(0), move |last| from(last.first + last.polygon_count))
    }

    pub fn starting_at(polygons: Polygons, first: u32) -> Self {
        let start = &polygons[first];
        let mut patch = Self {
            first,
            polygon_count: 1,
            corners: start.corners.iter().map(|corner| corner.position).collect(),
            normals: start.corners.iter().map(|corner| corner.normal).collect(),
            plane: start.plane,
            bounds: start.bounds,
        };
        for next in &polygons.starting_at(first)[1..] {
            let is_alike = (next.surface, next.flags) == (start.surface, start.flags);
            let Some((place, corner)) = is_alike.then(|| patch.corner_from(next)).flatten() else {
                break;
            };
            patch.corners.insert(place, corner.position);
            patch.normals.insert(place, corner.normal);
            patch.bounds = patch.bounds.union(&next.bounds);
            patch.polygon_count += 1;
        }
        patch
    }

    /// The index of the corner that is nearest to a right angle, and those of its two neighbours.
    /// `None` for a sliver.
    pub fn squarest_corner(&self) -> Option<[usize; 3]> {
        const LEAST_SINE: f64 = 0.05;
        let count = self.corners.len();
        let with_sine = |at: usize| {
            let ends = [(at + 1) % count, (at + count - 1) % count];
            let [a, b] = ends.map(|end| (self.corners[end] - self.corners[at]).normalize_or_zero());
            ([at, ends[0], ends[1]], a.cross(b).length())
        };
        let (corners, sine) = (0..count)
            .map(with_sine)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        (sine > LEAST_SINE).then_some(corners)
    }

    /// The corner that `triangle` adds and its place in the outline, if it can join.
    fn corner_from<'a>(&self, triangle: &'a Polygon) -> Option<(usize, &'a Vertex)> {
        let count = self.corners.len();
        let [a, b, c] = &triangle.corners[..] else {
            return None;
        };
        if count >= MOST_CORNERS {
            return None;
        }
        let is_own = |vertex: &Vertex, at: usize| {
            vertex.position == self.corners[at] && vertex.normal == self.normals[at]
        };
        // Neighbours run along their common edge in opposite directions.
        let (edge, added) = (0..count).find_map(|edge| {
            let turns = [(a, b, c), (b, c, a), (c, a, b)].into_iter();
            let mut shared = turns.filter(|turn| is_own(turn.1, edge));
            let (_, _, tip) = shared.find(|turn| is_own(turn.0, (edge + 1) % count))?;
            Some((edge, tip))
        })?;
        let tip = added.position;
        let corner = |offset: usize| self.corners[(edge + offset) % count];
        let is_convex = [corner(count - 1), corner(0), tip, corner(1), corner(2)]
            .windows(3)
            .all(|bend| self.turns_left(bend[0], bend[1], bend[2]));
        let is_flat = self.plane.distance(tip).abs() <= FLATNESS;
        (is_flat && is_convex).then_some((edge + 1, added))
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
            let patches = Vec::from_iter(Patch::all(Polygons::of_level(&polygons(fan.collect()))));
            assert_eq!(patches.len(), 1);
            assert_eq!(patches[0].corners[..], face[..]);
        }
    }

    #[test]
    fn triangles_stay_apart_across_a_fold_or_a_notch() {
        let count_with = |tip: DVec3| {
            let first = vec![DVec3::ZERO, DVec3::X, DVec3::Y];
            let both = polygons(vec![first, vec![DVec3::Y, DVec3::X, tip]]);
            Patch::all(Polygons::of_level(&both)).count()
        };
        assert_eq!(count_with(dvec3(1.0, 1.0, 0.0)), 1);
        assert_eq!(count_with(dvec3(1.0, 1.0, 0.1)), 2);
        assert_eq!(count_with(dvec3(3.0, -1.0, 0.0)), 2);
    }
}
