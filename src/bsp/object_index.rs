//! Indexes objects by tree node, so that one walk culls or searches both them and the level.
//!
//! An object belongs to the deepest node whose box contains its own, or to the root if none does.
//! Sibling boxes overlap, so the object may also touch cells outside that node's subtree.

use smallvec::smallvec;

use super::tree::{NodeId, NodeKind, Stack, Tree};
use crate::geom::Bounds;

#[derive(Clone, Debug, Default)]
pub struct ObjectIndex {
    /// Each object's node and index, sorted. The entries below a node are then one run.
    entries: Vec<(NodeId, u32)>,
}

impl ObjectIndex {
    pub fn new(tree: &Tree, boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let nodes = boxes
            .into_iter()
            .map(|bounds| Self::node_for(tree, &bounds));
        let mut entries: Vec<_> = nodes.zip(0..).collect();
        entries.sort_unstable();
        Self { entries }
    }

    pub fn node_for(tree: &Tree, bounds: &Bounds) -> NodeId {
        let mut deepest = (0, Tree::ROOT);
        let mut stack: Stack<(usize, NodeId)> = smallvec![deepest];
        while let Some((depth, id)) = stack.pop() {
            deepest = deepest.max((depth, id));
            if let NodeKind::Split(split) = &tree.node(id).kind {
                let holding = [split.front, split.back].into_iter();
                let holding = holding.filter(|&child| tree.node(child).bounds.contains(bounds));
                stack.extend(holding.map(|child| (depth + 1, child)));
            }
        }
        deepest.1
    }

    /// Calls `visit` with each object, leaving out those under a node whose box `wanted` rejects.
    pub fn visit(
        &self,
        tree: &Tree,
        wanted: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        let mut stack: Stack<(NodeId, &[(NodeId, u32)])> =
            smallvec![(Tree::ROOT, &self.entries[..])];
        while let Some((id, entries)) = stack.pop() {
            let node = tree.node(id);
            // The root also holds whatever sticks out of its box.
            if entries.is_empty() || (id != Tree::ROOT && !wanted(&node.bounds)) {
                continue;
            }
            let (here, below) = entries.split_at(entries.partition_point(|entry| entry.0 == id));
            here.iter().for_each(|&(_, object)| visit(object as usize));
            if let NodeKind::Split(split) = &node.kind {
                let (front, back) =
                    below.split_at(below.partition_point(|entry| entry.0 < split.back));
                stack.extend([(split.back, back), (split.front, front)]);
            }
        }
    }
}
