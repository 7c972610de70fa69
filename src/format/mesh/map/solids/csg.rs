//! Constructive solid geometry: the surface of the union of an entity's brushes.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec3;
use rayon::prelude::*;

use super::brush::{Brush, BrushContents};
use super::{SidePiece, Winding};
use crate::format::mesh::map::source::BrushSide;
use crate::geom::tolerance::{PARALLEL, SLIVER};
use crate::geom::{Bounds, BoxTree, Side, polygon};

/// The brushes of one entity.
pub struct Solids {
    pub brushes: Vec<Brush>,
    tree: BoxTree,
}

/// Steps of work that may yet be done. Brushes that all overlap would need a number that grows
/// as the square of theirs.
pub struct Budget(AtomicUsize);

impl Budget {
    /// A new polygon counts for this many steps, so that memory is bounded as well as time.
    pub(super) const POLYGON: usize = 64;

    pub fn new(steps: usize) -> Self {
        Self(steps.into())
    }

    /// `None` once it has run out.
    pub(super) fn spend(&self, steps: usize) -> Option<()> {
        let left = |steps_left: usize| steps_left.checked_sub(steps);
        let spent = self
            .0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, left);
        spent.ok().map(drop)
    }
}

impl Solids {
    pub fn new(brushes: Vec<Brush>) -> Self {
        let grown = |brush: &Brush| brush.bounds.grown(DVec3::splat(SLIVER));
        Self {
            tree: BoxTree::new(brushes.iter().map(grown)),
            brushes,
        }
    }

    pub fn brush_of(&self, piece: &SidePiece) -> &Brush {
        &self.brushes[piece.brush as usize]
    }

    pub fn side_of(&self, piece: &SidePiece) -> &BrushSide {
        &self.brush_of(piece).sides[piece.side as usize]
    }

    /// Whether `point` is in or on an opaque brush.
    pub fn is_solid_at(&self, point: DVec3) -> bool {
        let near = self.tree.meeting(&Bounds::of_points([point]));
        let mut brushes = near.iter().map(|&index| &self.brushes[index as usize]);
        brushes.any(|brush| brush.contents == BrushContents::Solid && brush.holds(point))
    }

    /// All that is not buried, or `None` if the budget runs out.
    pub fn surface(&self, budget: &Budget) -> Option<Vec<SidePiece>> {
        let indices = (0..self.brushes.len() as u32).into_par_iter();
        let by_brush = indices.map(|index| self.surface_of(index, budget));
        let by_brush: Vec<_> = by_brush.collect::<Option<_>>()?;
        Some(by_brush.into_iter().flatten().collect())
    }

    fn surface_of(&self, index: u32, budget: &Budget) -> Option<Vec<SidePiece>> {
        let brush = &self.brushes[index as usize];
        let mut near = self.tree.meeting(&brush.bounds);
        budget.spend(near.len())?;
        near.retain(|&other| {
            let contents = self.brushes[other as usize].contents;
            other != index && (contents == BrushContents::Solid || contents == brush.contents)
        });
        let mut pieces = Vec::new();
        for (side, corners) in (0..).zip(&brush.windings) {
            let whole = SidePiece {
                corners: corners.clone(),
                brush: index,
                side,
            };
            self.carve(whole, &near, budget, &mut pieces)?;
        }
        Some(pieces)
    }

    /// Adds to `kept` what the `cutters` leave of `whole`.
    fn carve(
        &self,
        whole: SidePiece,
        cutters: &[u32],
        budget: &Budget,
        kept: &mut Vec<SidePiece>,
    ) -> Option<()> {
        let mut waiting = vec![(self.cutters_near(&whole.corners, cutters), whole)];
        budget.spend(cutters.len())?;
        while let Some((mut cutters, piece)) = waiting.pop() {
            if cutters.is_empty() {
                kept.push(piece);
                continue;
            }
            // Cutting near the middle shares out the rest, as under a floor full of furniture.
            let cutter = cutters.swap_remove(cutters.len() / 2);
            budget.spend(self.brushes[cutter as usize].sides.len())?;
            let Some(parts) = self.subtract(&piece, cutter) else {
                waiting.push((cutters, piece));
                continue;
            };
            budget.spend(parts.len() * (cutters.len() + Budget::POLYGON))?;
            for corners in parts {
                let near = self.cutters_near(&corners, &cutters);
                waiting.push((near, SidePiece { corners, ..piece }));
            }
        }
        Some(())
    }

    fn cutters_near(&self, corners: &Winding, cutters: &[u32]) -> Vec<u32> {
        let region = polygon::bounds(corners).grown(DVec3::splat(SLIVER));
        let is_near = |index: &u32| self.brushes[*index as usize].bounds.meets(&region);
        cutters.iter().copied().filter(is_near).collect()
    }

    /// The parts of `piece` that a brush does not bury, or `None` if it buries nothing.
    fn subtract(&self, piece: &SidePiece, cutter: u32) -> Option<Vec<Winding>> {
        let brush = &self.brushes[cutter as usize];
        let normal = self.side_of(piece).plane.normal;
        // Of two faces in one place, an opaque one stays, or else the later in the file.
        let wins_ties = brush.contents != self.brush_of(piece).contents || cutter > piece.brush;

        // Planes nearly parallel to the piece come last, so that they are judged only where the
        // brush is.
        let planes = brush.sides.iter().map(|side| &side.plane);
        let steep = planes
            .clone()
            .filter(|p| p.normal.dot(normal).abs() < PARALLEL);
        let parallel = planes.filter(|p| p.normal.dot(normal).abs() >= PARALLEL);

        let mut inside = piece.corners.clone();
        let mut outside = Vec::new();
        let mut is_doubled = false;
        for plane in steep.chain(parallel) {
            match polygon::side(&inside, plane, SLIVER) {
                Side::Front => return None,
                Side::Back => {}
                Side::On if plane.normal.dot(normal) < -PARALLEL => {}
                Side::On if wins_ties => is_doubled = true,
                Side::On => return None,
                Side::Spanning => {
                    let [front, back] = polygon::split(&inside, plane, SLIVER);
                    outside.push(front);
                    inside = back;
                }
            }
        }
        (is_doubled || brush.contents != BrushContents::Illusionary).then_some(outside)
    }
}
