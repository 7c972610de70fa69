//! Decides which of the level's polygons are worth drawing.

use smallvec::smallvec;

use super::Camera;
use super::marks::Marks;
use crate::bsp::{NodeId, NodeKind, Stack, Traits, Tree};
use crate::geom::tolerance::PLANE_THICKNESS;
use crate::geom::{Frustum, PlaneMask};

/// A subtree that is wholly in view and lists no more polygons than this is taken in one piece.
/// Walking it would only put them in a better order.
const SMALL_SUBTREE: usize = 256;

/// Every mode gives the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum CullMode {
    /// Draw everything
    None,
    /// Leave out the nodes whose boxes are out of view
    #[default]
    Frustum,
}

/// The polygons to draw, each once, and roughly nearest first.
#[derive(Default)]
pub struct Visible {
    pub polygons: Vec<u32>,
    seen: Marks,
}

impl Visible {
    pub fn find(&mut self, tree: &Tree, camera: &Camera, mode: CullMode) {
        self.polygons.clear();
        self.seen.reset(tree.polygons.len());
        match mode {
            CullMode::None => {
                let is_drawn = |&index: &u32| tree.polygon(index).traits.has(Traits::DRAWN);
                self.polygons
                    .extend((0..tree.polygons.len() as u32).filter(is_drawn));
            }
            CullMode::Frustum => self.walk_boxes(tree, &camera.frustum()),
        }
    }

    fn walk_boxes(&mut self, tree: &Tree, frustum: &Frustum) {
        let mut stack: Stack<(NodeId, PlaneMask)> = smallvec![(Tree::ROOT, PlaneMask::ALL)];
        while let Some((id, mask)) = stack.pop() {
            let node = tree.node(id);
            let Some(mask) = frustum.classify(&node.bounds, mask) else {
                continue;
            };
            match &node.kind {
                NodeKind::Split(split)
                    if mask != PlaneMask::NONE || node.listings.len() > SMALL_SUBTREE =>
                {
                    let (near, far) = split.near_and_far(frustum.eye);
                    if !frustum.looks_away_from(&split.plane, PLANE_THICKNESS) {
                        stack.push((far, mask));
                    }
                    stack.push((near, mask));
                }
                _ => self.take_listed(tree, id, frustum),
            }
        }
    }

    fn take_listed(&mut self, tree: &Tree, id: NodeId, frustum: &Frustum) {
        for &index in tree.listed(id) {
            let polygon = tree.polygon(index);
            if self.seen.insert(index)
                && polygon.traits.has(Traits::DRAWN)
                && polygon.faces(frustum.eye)
            {
                self.polygons.push(index);
            }
        }
    }
}
