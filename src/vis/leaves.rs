//! The leaves that are visible in this frame, each with the screen rectangle in which it may show.

use glam::DVec3;

use super::screen::{Projector, Rect};
use super::visited::VisitedSet;
use crate::bsp::{Frontier, NodeId, Portal, Portals, Tree};
use crate::geom::Bounds;

/// Metres. A portal this close to the eye may fill the screen, however it projects.
const AT_THE_EYE: f64 = 0.05;

#[derive(Default)]
pub struct VisibleLeaves {
    /// Nearest first.
    pub leaves: Vec<NodeId>,
    reached: VisitedSet,
    /// By node. Only the entries of visible leaves are valid.
    rects: Vec<Rect>,
    frontier: Frontier,
}

impl VisibleLeaves {
    pub fn rect(&self, leaf: NodeId) -> Option<&Rect> {
        self.reached.has(leaf).then(|| &self.rects[leaf as usize])
    }

    /// Whether a box that lies among the leaves may show through the rectangle of one of them.
    pub fn reaches(&self, tree: &Tree, bounds: &Bounds, projector: &Projector) -> bool {
        let (cover, mut shows) = (projector.cover(bounds), false);
        tree.leaves_touching(bounds, |leaf| {
            shows |= self.rect(leaf).is_some_and(|rect| rect.meets(&cover));
        });
        shows
    }

    /// Floods out from the eye's leaf, narrowing the screen rectangle at each portal.
    pub fn walk_portals(
        &mut self,
        tree: &Tree,
        portals: &Portals,
        eye: DVec3,
        projector: &Projector,
    ) {
        self.reset(tree);
        for leaf in tree.leaves_at(eye) {
            self.enter(tree, leaf, Rect::WHOLE);
        }
        self.frontier.begin_pass();

        while let Some(leaf) = self.frontier.next(tree, eye) {
            self.leaves.push(leaf);
            let rect = self.rects[leaf as usize];
            for portal in portals.exits.of(leaf) {
                if let Some(beyond) = look_through(portal, eye, projector, &rect) {
                    self.enter(tree, portal.to, beyond);
                }
            }
        }
    }

    /// Marks `leaves` as visible, each with the whole screen as its rectangle.
    pub fn take_leaves(&mut self, tree: &Tree, eye: DVec3, leaves: impl Iterator<Item = NodeId>) {
        self.reset(tree);
        leaves.for_each(|leaf| self.enter(tree, leaf, Rect::WHOLE));
        self.frontier.begin_pass();
        self.leaves
            .extend(std::iter::from_fn(|| self.frontier.next(tree, eye)));
    }

    fn reset(&mut self, tree: &Tree) {
        self.leaves.clear();
        self.reached.reset(tree.nodes.len());
        self.rects.resize(tree.nodes.len(), Rect::WHOLE);
        self.frontier.reset(tree);
    }

    fn enter(&mut self, tree: &Tree, leaf: NodeId, rect: Rect) {
        let known = &mut self.rects[leaf as usize];
        if self.reached.insert(leaf) {
            *known = rect;
            self.frontier.add(tree, leaf);
        } else {
            *known = known.union(&rect);
        }
    }
}

/// The part of `rect` that shows through a portal.
fn look_through(portal: &Portal, eye: DVec3, projector: &Projector, rect: &Rect) -> Option<Rect> {
    let distance = portal.normal.dot(portal.corners[0] - eye.as_vec3());
    if distance < 0.0 {
        return None;
    }
    let is_at_the_eye = f64::from(distance) < AT_THE_EYE
        && portal
            .bounds()
            .meets(&Bounds::around(eye, DVec3::splat(AT_THE_EYE)));
    if is_at_the_eye {
        Some(*rect)
    } else {
        projector.narrow(&portal.corners, rect)
    }
}
