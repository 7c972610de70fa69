//! Visits the leaves that sight has reached, nearest first, while it goes on to reach more.
//!
//! A line from the eye meets leaves in the tree's front-to-back order. So in that order a leaf
//! comes after every leaf that can see into it, and one visit to each is enough.

use glam::DVec3;

use super::tree::{NodeId, Tree};

#[derive(Clone, Debug, Default)]
pub struct Frontier {
    /// For each node, whether a leaf at or below it waits for a visit.
    waiting: Vec<bool>,
    stack: Vec<NodeId>,
}

impl Frontier {
    /// Forgets whatever was waiting.
    pub fn reset(&mut self, tree: &Tree) {
        self.waiting.resize(tree.nodes.len(), false);
        self.begin_pass();
        while self.next(tree, DVec3::ZERO).is_some() {}
    }

    pub fn add(&mut self, tree: &Tree, leaf: NodeId) {
        let mut id = leaf;
        while !std::mem::replace(&mut self.waiting[id as usize], true) {
            id = tree.node(id).parent;
        }
    }

    /// Starts again from the nearest leaf, and says whether any is waiting.
    pub fn begin_pass(&mut self) -> bool {
        self.stack.clear();
        self.stack.push(Tree::ROOT);
        self.waiting[Tree::ROOT as usize]
    }

    /// The next waiting leaf. One that is added behind it has to wait for another pass.
    pub fn next(&mut self, tree: &Tree, eye: DVec3) -> Option<NodeId> {
        /// Set on a stacked node whose children have both had their turn.
        const DONE: NodeId = 1 << 31;
        while let Some(entry) = self.stack.pop() {
            let id = entry & !DONE;
            if !self.waiting[id as usize] {
                continue;
            }
            match tree.node(id).split() {
                None => {
                    self.waiting[id as usize] = false;
                    return Some(id);
                }
                Some(split) if entry & DONE != 0 => {
                    self.waiting[id as usize] =
                        self.waiting[split.front as usize] || self.waiting[split.back as usize];
                }
                Some(split) => {
                    let (near, far) = split.near_and_far(eye);
                    self.stack.extend([id | DONE, far, near]);
                }
            }
        }
        None
    }
}
