//! A queue of leaves in front-to-back order, for flood fills through portals.
//!
//! A ray from the eye meets leaves in the tree's front-to-back order. So in that order a leaf comes
//! after every leaf that can see into it, and one visit to each is enough.

use glam::DVec3;

use super::tree::{NodeId, Tree};

#[derive(Clone, Debug, Default)]
pub struct Frontier {
    /// For each node, whether a leaf at or below it waits for a visit.
    waiting: Vec<bool>,
    stack: Vec<NodeId>,
}

impl Frontier {
    /// Empties the queue.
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

    /// The next queued leaf. A leaf added nearer than the last one returned waits for the next
    /// pass.
    pub fn next(&mut self, tree: &Tree, eye: DVec3) -> Option<NodeId> {
        /// Set on a stack entry once both of the node's children have been visited.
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
