//! The tree's data, and the simplest walks over it.

use std::ops::Range;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::lists::Lists;
use super::polygon::Polygon;
use crate::geom::tolerance::SLIVER;
use crate::geom::{Bounds, Plane, Vertex};

/// An index into [`Tree::nodes`].
pub type NodeId = u32;

/// The nodes that a walk has yet to visit. No walk recurses, so no depth overflows the call stack.
pub type Stack<T> = SmallVec<[T; 48]>;

/// A leaf-based BSP. Every polygon lies in the plane of a node, and every leaf is a convex cell
/// that lists the polygons which face into it.
///
/// Nodes are stored parent first, then the front subtree, then the back. So a subtree is one
/// contiguous range of `nodes`, one of `leaf_polygons` and one of `fragments`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// Not serialised: they are rebuilt from the level's sources.
    #[serde(skip)]
    pub polygons: Vec<Polygon>,
    pub nodes: Vec<Node>,
    /// The leaves' lists of polygons, end to end.
    pub leaf_polygons: Vec<u32>,
    pub fragments: Vec<Fragment>,
    pub fragments_by_polygon: Lists<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Around the parts of polygons that reach this node. A leaf that none faces has an empty box.
    pub bounds: Bounds,
    /// The root is its own parent.
    pub parent: NodeId,
    /// This node's subtree in [`Tree::leaf_polygons`].
    pub leaf_polygons: Range<u32>,
    pub kind: NodeKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NodeKind {
    Split(Split),
    Leaf,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub plane: Plane,
    pub front: NodeId,
    pub back: NodeId,
    /// The run of [`Tree::fragments`] that lies in the plane.
    pub fragments: Range<u32>,
}

/// The part of a polygon that lies within one node's cell. Fragments never cross each other, so
/// they can be put in a strict order from any eye.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    pub polygon: u32,
    pub node: NodeId,
    /// `None` if the polygon reached its node uncut.
    pub cut: Option<Box<[Vertex]>>,
}

impl Node {
    /// `None` for a leaf.
    pub fn split(&self) -> Option<&Split> {
        match &self.kind {
            NodeKind::Split(split) => Some(split),
            NodeKind::Leaf => None,
        }
    }
}

impl Split {
    /// The child that holds `point`, and then the other. A point on the plane is in front.
    pub fn near_and_far(&self, point: DVec3) -> (NodeId, NodeId) {
        if self.plane.distance(point) >= 0.0 {
            (self.front, self.back)
        } else {
            (self.back, self.front)
        }
    }
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn polygon(&self, index: u32) -> &Polygon {
        &self.polygons[index as usize]
    }

    pub fn bounds(&self) -> Bounds {
        self.node(Self::ROOT).bounds
    }

    /// The polygons that face into a leaf, or into any leaf below a node. There may be duplicates.
    pub fn polygons_in(&self, id: NodeId) -> &[u32] {
        let run = &self.node(id).leaf_polygons;
        &self.leaf_polygons[run.start as usize..run.end as usize]
    }

    pub fn fragments_of(&self, split: &Split) -> &[Fragment] {
        &self.fragments[split.fragments.start as usize..split.fragments.end as usize]
    }

    pub fn owner_of(&self, fragment: &Fragment) -> &Polygon {
        self.polygon(fragment.polygon)
    }

    pub fn corners_of<'a>(&'a self, fragment: &'a Fragment) -> &'a [Vertex] {
        fragment
            .cut
            .as_deref()
            .unwrap_or(&self.polygon(fragment.polygon).corners)
    }

    /// How many planes lie between the root and a node.
    pub fn depth_of(&self, id: NodeId) -> usize {
        let parent = |&id: &NodeId| (id != Self::ROOT).then(|| self.node(id).parent);
        std::iter::successors(Some(id), parent).count() - 1
    }

    /// The depth of the deepest leaf.
    pub fn depth(&self) -> usize {
        let mut depths = vec![0; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().skip(1) {
            depths[id] = depths[node.parent as usize] + 1;
        }
        depths.into_iter().max().unwrap_or(0)
    }

    pub fn leaf_at(&self, point: DVec3) -> NodeId {
        let mut id = Self::ROOT;
        while let Some(split) = self.node(id).split() {
            id = split.near_and_far(point).0;
        }
        id
    }

    /// The leaves that a visibility walk from `eye` starts in. There are several when the eye is
    /// next to a plane, since the leaf that it is strictly in may be a sliver with no portals.
    pub fn leaves_at(&self, eye: DVec3) -> SmallVec<[NodeId; 4]> {
        let mut leaves = SmallVec::new();
        self.leaves_touching(&Bounds::around(eye, DVec3::splat(4.0 * SLIVER)), |leaf| {
            leaves.push(leaf)
        });
        leaves
    }

    /// Calls `visit` with each leaf whose cell `bounds` may reach into.
    pub fn leaves_touching(&self, bounds: &Bounds, mut visit: impl FnMut(NodeId)) {
        let mut stack: Stack<NodeId> = smallvec![Self::ROOT];
        while let Some(id) = stack.pop() {
            let NodeKind::Split(split) = &self.node(id).kind else {
                visit(id);
                continue;
            };
            let (least, most) = bounds.span(&split.plane);
            stack.extend((least <= 0.0).then_some(split.back));
            stack.extend((most >= 0.0).then_some(split.front));
        }
    }
}
