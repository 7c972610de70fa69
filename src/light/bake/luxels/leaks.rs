//! Keeps light from crossing a wall that cuts through a patch, as a hut's does through terrain.
//!
//! Luxels are interpolated, so each shows on both sides of such a wall. Points along its foot are
//! *witnesses*: a luxel that is near one but cannot see it may be no brighter than it is.

use std::collections::HashMap;

use glam::{DVec2, DVec3, UVec2, Vec3};
use smallvec::{SmallVec, smallvec};

use super::Luxels;
use super::buried::{is_enclosed, is_from_within, is_in_solid};
use super::probe::Probe;
use crate::bsp::SurfaceFlags;
use crate::geom::Plane;
use crate::light::rays::Cut;

/// Metres from a witness to its patch, and to its wall.
const WITNESS_GAP: f64 = 0.005;

/// A luxel takes the light of a sample, if that is darker than its own. Both are indices.
#[derive(Clone, Copy)]
pub struct Loan {
    luxel: usize,
    sample: usize,
}

struct Witness {
    at: DVec3,
    /// The luxels that show here, each with whether it can see this point.
    luxels: SmallVec<[(usize, bool); 6]>,
}

impl Luxels {
    pub(super) fn stop_leaks(&mut self, probe: &Probe) {
        // Whether each luxel that is near a witness is inside something.
        let mut buried = HashMap::new();
        let witnesses = self.witnesses(probe, &mut buried);
        for witness in witnesses {
            let borrows = |&&(luxel, sees): &&(usize, bool)| !sees || buried[&luxel];
            let (borrowers, lenders): (Vec<_>, Vec<_>) = witness.luxels.iter().partition(borrows);
            if borrowers.is_empty() {
                continue;
            }
            let lenders = lenders.into_iter().map(|(luxel, _): (usize, bool)| luxel);
            if let Some(sample) = self.sample_for(probe, witness.at, lenders) {
                let loan = |(luxel, _)| Loan { luxel, sample };
                self.loans.extend(borrowers.into_iter().map(loan));
            }
        }
        for loan in self.loans.iter().filter(|loan| buried[&loan.luxel]) {
            self.samples[loan.luxel] = None;
        }
    }

    /// The light of each luxel, given that of each sample.
    pub(super) fn with_loans(&self, sampled: Vec<Option<Vec3>>) -> Vec<Option<Vec3>> {
        if self.loans.is_empty() {
            return sampled;
        }
        let mut lights = sampled.clone();
        for &Loan { luxel, sample } in &self.loans {
            let both = lights[luxel].into_iter().chain(sampled[sample]);
            lights[luxel] = both.reduce(Vec3::min);
        }
        lights
    }

    /// The sample that stands for a witness: the nearest of `lenders`, or else one of its own.
    fn sample_for(
        &mut self,
        probe: &Probe,
        witness: DVec3,
        lenders: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let with_distance = |luxel: usize| Some((luxel, self.samples[luxel]?.at.distance(witness)));
        let lenders = lenders.filter_map(with_distance);
        if let Some((nearest, _)) = lenders.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Some(nearest);
        }
        if is_enclosed(probe.walls, witness, probe.normal) {
            return None;
        }
        self.samples.push(Some(probe.above(witness)));
        Some(self.samples.len() - 1)
    }

    fn witnesses(&self, probe: &Probe, buried: &mut HashMap<usize, bool>) -> Vec<Witness> {
        let (patch, normal) = (probe.patch, probe.normal);
        let plane = Plane::through(patch.corners[0] + normal * WITNESS_GAP, normal);
        let mut witnesses = Vec::new();
        for cut in probe.walls.cuts(&patch.corners, &plane) {
            for foot in self.points_along(&cut) {
                for side in drawn_sides(&cut, normal) {
                    let at = foot + side * WITNESS_GAP;
                    let witness = self.witness(probe, foot, at, buried);
                    // Where solids overlap, the foot of one is inside the other and never shows.
                    let lends = |&(luxel, sees): &(usize, bool)| sees && !buried[&luxel];
                    if witness.luxels.iter().all(lends) || !is_in_solid(probe.walls, at, normal) {
                        witnesses.push(witness);
                    }
                }
            }
        }
        witnesses
    }

    fn witness(
        &self,
        probe: &Probe,
        foot: DVec3,
        at: DVec3,
        buried: &mut HashMap<usize, bool>,
    ) -> Witness {
        let look = |luxel: usize| {
            let from = self.samples[luxel]?.at;
            let (way, length) = (at - from).normalize_and_length();
            let wall = probe.walls.trace(from, way, length);
            let survey = || is_enclosed(probe.walls, from, probe.normal);
            let is_within = wall.is_some_and(|hit| is_from_within(&hit, way));
            *buried.entry(luxel).or_insert_with(|| is_within || survey()) |= is_within;
            Some((luxel, wall.is_none()))
        };
        let luxels = self.showing_at(foot).into_iter().filter_map(look).collect();
        Witness { at, luxels }
    }

    /// The ends of a cut, and the points at which it passes from one cell of the grid to the next.
    fn points_along(&self, cut: &Cut) -> Vec<DVec3> {
        let [from, to] = cut.ends;
        // Another wall may stand at the very end.
        let inset = |end: DVec3| end.move_towards(from.midpoint(to), 2.0 * WITNESS_GAP);
        let mut points = vec![inset(from), inset(to)];
        let [start, end] = cut.ends.map(|end| self.grid.locate(end));
        for axis in (0..2).filter(|_| !self.is_tiny) {
            let (low, high) = (start[axis].min(end[axis]), start[axis].max(end[axis]));
            let lines = low.ceil() as u32..self.grid.size[axis].min(high.ceil() as u32);
            let share = |line: u32| (f64::from(line) - start[axis]) / (end[axis] - start[axis]);
            points.extend(lines.map(|line| from.lerp(to, share(line))));
        }
        points
    }

    /// The luxels at the corners of each cell that `point` is in or on the edge of.
    fn showing_at(&self, point: DVec3) -> SmallVec<[usize; 9]> {
        const REACH: f64 = 1.01;
        if self.is_tiny {
            return smallvec![0];
        }
        let place = self.grid.locate(point);
        let first = (place - REACH).ceil().as_uvec2();
        let end = (place + REACH + DVec2::ONE).as_uvec2().min(self.grid.size);
        let row = |y| (first.x..end.x).map(move |x| self.grid.index(UVec2::new(x, y)));
        (first.y..end.y).flat_map(row).collect()
    }
}

/// The ways along the patch from a cut to the sides from which its wall can be seen.
fn drawn_sides(cut: &Cut, patch_normal: DVec3) -> impl Iterator<Item = DVec3> + use<> {
    let front = cut.normal.reject_from_normalized(patch_normal).normalize();
    let is_liquid = cut.flags.has(SurfaceFlags::LIQUID);
    let is_two_sided = cut.flags.has(SurfaceFlags::TWO_SIDED);
    let sides = [front, -front].into_iter();
    let sides = sides.take(if is_two_sided { 2 } else { 1 });
    sides.filter(move |side| !(is_liquid && side.y < 0.0))
}
