//! Merges polygons that arrive back to front into few draw calls.
//!
//! Order matters only between polygons that overlap on the screen. So a polygon may join an earlier
//! call with the same draw state, if nothing that was added in between overlaps it.

use std::ops::RangeInclusive;

use glam::{Mat4, Vec2, Vec4Swizzles};

use crate::draw::draw_list::{DrawList, DrawState, GpuVertex, triangles_of};

/// The screen is a grid of this many cells each way, so that a row is one word.
const GRID: usize = u64::BITS as usize;
/// How many calls a polygon may jump ahead of.
const LONGEST_JUMP: usize = 32;

#[derive(Default)]
pub struct CallMerger(Vec<Run>);

/// A draw call that is still being filled.
struct Run {
    state: DrawState,
    triangles: Vec<GpuVertex>,
    covered: [u64; GRID],
}

/// The grid cells that a polygon's screen rectangle covers.
struct Footprint {
    rows: RangeInclusive<usize>,
    columns: u64,
}

impl CallMerger {
    /// Adds a convex polygon, over all those before it.
    pub fn add(&mut self, state: DrawState, corners: &[GpuVertex]) {
        self.run_for(state, corners).extend(triangles_of(corners));
    }

    /// The same for triangles that do not overlap each other.
    pub fn add_triangles(&mut self, state: DrawState, corners: &[GpuVertex]) {
        self.run_for(state, corners).extend(corners);
    }

    /// The triangles of the call that a shape with `corners` is to join.
    fn run_for(&mut self, state: DrawState, corners: &[GpuVertex]) -> &mut Vec<GpuVertex> {
        let footprint = Footprint::of(corners, &state.to_clip);
        let place = self.run_to_join(&state, &footprint).unwrap_or_else(|| {
            self.0.push(Run {
                state,
                triangles: Vec::new(),
                covered: [0; GRID],
            });
            self.0.len() - 1
        });
        let run = &mut self.0[place];
        for row in &mut run.covered[footprint.rows] {
            *row |= footprint.columns;
        }
        &mut run.triangles
    }

    pub fn flush(&mut self, list: &mut DrawList) {
        for run in self.0.drain(..) {
            list.add_triangles(run.state, run.triangles.into_iter());
        }
    }

    /// The earliest call that the polygon can join, where it is least likely to block later merges.
    fn run_to_join(&self, state: &DrawState, footprint: &Footprint) -> Option<usize> {
        let mut earliest = None;
        for (place, run) in self.0.iter().enumerate().rev().take(LONGEST_JUMP) {
            if run.state == *state {
                earliest = Some(place);
            }
            let rows = &run.covered[footprint.rows.clone()];
            if rows.iter().any(|row| row & footprint.columns != 0) {
                break;
            }
        }
        earliest
    }
}

impl Footprint {
    fn of(corners: &[GpuVertex], to_clip: &Mat4) -> Self {
        let (mut least, mut most) = (Vec2::ONE, Vec2::NEG_ONE);
        for corner in corners {
            let point = *to_clip * corner.position.extend(1.0);
            if point.w <= 0.0 {
                // The polygon reaches behind the eye, so it may cover the whole screen.
                (least, most) = (Vec2::NEG_ONE, Vec2::ONE);
                break;
            }
            least = least.min(point.xy() / point.w);
            most = most.max(point.xy() / point.w);
        }
        let cell = |place: f32| (((place + 1.0) / 2.0 * GRID as f32) as usize).min(GRID - 1);
        Self {
            rows: cell(least.y.min(most.y))..=cell(most.y),
            columns: (u64::MAX << cell(least.x)) & (u64::MAX >> (GRID - 1 - cell(most.x))),
        }
    }
}
