//! The curved surface that a smooth-shaded patch stands for.

use glam::DVec3;

use super::patch::Patch;
use crate::geom::ShadingNormal;
use crate::geom::polygon::{self, Corners, edges};

/// The cosine of a degree. Normals this near their plane's differ from it only by rounding.
const FLAT: f64 = 0.999_85;
/// Metres. A box whose normals have been smoothed would otherwise swell into a ball.
const HIGHEST_BULGE: f64 = 0.15;

/// One side of a patch whose corners have normals of their own.
pub struct Curve<'a> {
    patch: &'a Patch,
    /// Unit vectors, one for each corner.
    normals: Corners<DVec3>,
    flat_normal: DVec3,
}

impl<'a> Curve<'a> {
    /// The side that `flat_normal` points out of. `None` if the patch is flat.
    pub fn of(patch: &'a Patch, flat_normal: DVec3) -> Option<Self> {
        if patch.normals.iter().all(|&one| one == ShadingNormal::FLAT) {
            return None;
        }
        let side = flat_normal.dot(patch.plane.normal).signum();
        let outwards = |normal: &ShadingNormal| {
            let normal = normal.get().map(|normal| normal * side);
            let in_front = normal.filter(|normal| normal.dot(flat_normal) > 0.0);
            in_front.unwrap_or(flat_normal)
        };
        let normals: Corners<DVec3> = patch.normals.iter().map(outwards).collect();
        let is_curved = normals.iter().any(|normal| normal.dot(flat_normal) < FLAT);
        is_curved.then_some(Self {
            patch,
            normals,
            flat_normal,
        })
    }

    /// About the radians between the normals of two corners.
    pub fn turn_between(&self, first: usize, second: usize) -> f64 {
        self.normals[first].distance(self.normals[second])
    }

    /// About the most radians that the normal turns along an edge.
    pub fn turn(&self) -> f64 {
        let turns = edges(&self.normals).map(|(from, to)| from.distance(*to));
        turns.fold(0.0, f64::max)
    }

    /// The same for each metre.
    pub fn curvature(&self) -> f64 {
        let sides = edges(&self.normals).zip(edges(&self.patch.corners));
        let rates = sides.map(|((a, b), (from, to))| a.distance(*b) / from.distance(*to));
        rates.fold(0.0, f64::max)
    }

    /// Beyond the patch's edges, it goes on turning as it does within them.
    pub fn normal_at(&self, point: DVec3) -> DVec3 {
        let weighted = self.weights(point).into_iter().zip(&self.normals);
        let sum: DVec3 = weighted.map(|(weight, normal)| weight * normal).sum();
        sum.normalize_or(self.flat_normal)
    }

    /// The way from a point of the patch up to the curve. Rays that left from the flat patch would
    /// meet its neighbours, and give the edge of the lit side steps. This is Hanika's method: the
    /// point is raised to each corner's tangent plane, and the results are blended.
    pub fn bulge_at(&self, point: DVec3) -> DVec3 {
        let corners = self.patch.corners.iter().zip(&self.normals);
        let rises = corners.map(|(corner, normal)| normal * normal.dot(corner - point).max(0.0));
        let weighted = self.weights(point).into_iter().zip(rises);
        let sum: DVec3 = weighted.map(|(weight, rise)| weight * rise).sum();
        match sum.is_finite() {
            true => sum.clamp_length_max(HIGHEST_BULGE),
            false => DVec3::ZERO,
        }
    }

    /// The mean value coordinates of `point`. On an edge they depend on its two ends alone, so
    /// neighbours agree there.
    fn weights(&self, point: DVec3) -> Corners<f64> {
        /// The share of the way to the middle. Exactly on an edge, the formula divides by zero.
        const NUDGE: f64 = 1e-4;
        let point = point.lerp(polygon::centre(&self.patch.corners), NUDGE);
        let spoke = |corner: &DVec3| (corner - point).normalize_and_length();
        let spokes: Corners<(DVec3, f64)> = self.patch.corners.iter().map(spoke).collect();
        let half_tangents: Corners<f64> = edges(&spokes)
            .map(|((a, _), (b, _))| a.cross(*b).dot(self.flat_normal) / (1.0 + a.dot(*b)))
            .collect();
        let count = spokes.len();
        let weight = |at: usize| {
            (half_tangents[(at + count - 1) % count] + half_tangents[at]) / spokes[at].1
        };
        let total: f64 = (0..count).map(weight).sum();
        (0..count).map(|at| weight(at) / total).collect()
    }
}
