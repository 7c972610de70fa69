//! Stairs that curve round the origin.

use super::*;
use crate::levels::kit::*;

const STEP_RISE: f32 = 0.28;
const PARAPET_WIDTH: f32 = 0.5;
const PARAPET_HEIGHT: f32 = 0.9;
const PARAPET_PIECES: usize = 3;

/// It rises from the first bearing and height to the second.
pub fn flight(site: &mut Site, bearings: [i32; 2], radii: [f32; 2], heights: [f32; 2]) {
    Flight { bearings, heights }.build(site, radii);
}

#[derive(Clone, Copy)]
struct Flight {
    bearings: [i32; 2],
    heights: [f32; 2],
}

impl Flight {
    /// Between two radii, with a parapet at each.
    fn build(self, site: &mut Site, [inner, outer]: [f32; 2]) {
        let [from, to] = self.bearings;
        let (left, right, inwards) = match to > from {
            true => (inner, outer, PARAPET_WIDTH),
            false => (outer, inner, -PARAPET_WIDTH),
        };
        // A floor under the steps would be dark, and that would show round their edges.
        let (foot, middle) = (self.heights[0], (from + to) / 2);
        for half in [[from, middle], [middle, to]] {
            let radii = [inner + PARAPET_WIDTH / 2.0, outer - PARAPET_WIDTH / 2.0];
            site.fill(wedge(half, radii, [foot - 0.25, foot]), UNSEEN);
        }
        self.steps(site, [left + inwards / 2.0, right - inwards / 2.0]);
        self.parapet(site, [left, left + inwards], [false, true]);
        self.parapet(site, [right - inwards, right], [true, false]);
    }

    /// `share` is of the way up.
    fn point(self, share: f32, radius: f32, y: f32) -> Point {
        let [from, to] = self.bearings.map(|bearing| bearing as f32);
        towards(from + (to - from) * share, radius, y)
    }

    fn height(self, share: f32) -> f32 {
        self.heights[0] + (self.heights[1] - self.heights[0]) * share
    }

    fn steps(self, site: &mut Site, sides: [f32; 2]) {
        let count = ((self.heights[1] - self.heights[0]) / STEP_RISE).round();
        let edge = |share, y| sides.map(|radius| self.point(share, radius, y));
        for step in 0..count as i32 {
            let (near, far) = (step as f32 / count, (step + 1) as f32 / count);
            let (low, high) = (self.height(near), self.height(far));
            let (foot, nosing, back) = (edge(near, low), edge(near, high), edge(far, high));
            site.facet(&[foot[0], foot[1], nosing[1], nosing[0]], RISER);
            site.facet(&[nosing[0], nosing[1], back[1], back[0]], FLAGSTONES);
        }
    }

    /// The side that is against the steps goes down only to them.
    fn parapet(self, site: &mut Site, sides: [f32; 2], is_against_steps: [bool; 2]) {
        let section = |joint: usize| {
            let share = joint as f32 / PARAPET_PIECES as f32;
            let slope = self.height(share);
            let top = sides.map(|radius| self.point(share, radius, slope + PARAPET_HEIGHT));
            let bottom = [0, 1].map(|side| {
                let y = if is_against_steps[side] {
                    slope
                } else {
                    self.heights[0]
                };
                self.point(share, sides[side], y)
            });
            [bottom[0], top[0], top[1], bottom[1]]
        };
        for piece in 0..PARAPET_PIECES {
            let (near, far) = (section(piece), section(piece + 1));
            for side in 0..3 {
                site.facet(
                    &[near[side], near[side + 1], far[side + 1], far[side]],
                    SANDSTONE,
                );
            }
        }
        let [a, b, c, d] = section(0);
        site.facet(&[d, c, b, a], SANDSTONE);
        site.facet(&section(PARAPET_PIECES), SANDSTONE);
    }
}
