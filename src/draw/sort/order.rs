//! Back-to-front order, for the painter's algorithm and for anything translucent.
//!
//! Whatever is beyond a node's plane comes first, then the fragments in the plane, then what is on
//! the eye's side. Objects are pushed down the same tree, and cut in two by a plane that they span.

use glam::DVec3;
use smallvec::smallvec;

use super::object_bsp::{self, ObjectFragment, ObjectPieces};
use crate::bsp::{Fragment, NodeId, NodeKind, Stack, Tree};

/// A piece of the level, or of an object.
pub enum Layer<'a> {
    Fragment(&'a Fragment),
    ObjectFragment(&'a ObjectFragment),
}

enum Step<'a> {
    /// A subtree, with the fragments and the objects that are in it.
    Descend(NodeId, &'a [u32], Vec<ObjectPieces>),
    /// What lies in the plane of a node.
    Emit(&'a [u32], Vec<ObjectFragment>),
}

/// `fragments` are indices into the tree's fragments, in the order of their nodes.
pub fn back_to_front(
    tree: &Tree,
    eye: DVec3,
    fragments: &[u32],
    objects: Vec<ObjectPieces>,
    mut emit: impl FnMut(Layer),
) {
    let mut stack: Stack<Step> = smallvec![Step::Descend(Tree::ROOT, fragments, objects)];
    while let Some(step) = stack.pop() {
        let (id, fragments, objects) = match step {
            Step::Descend(id, fragments, objects) => (id, fragments, objects),
            Step::Emit(fragments, pieces) => {
                fragments
                    .iter()
                    .for_each(|&index| emit(Layer::Fragment(&tree.fragments[index as usize])));
                pieces
                    .into_iter()
                    .for_each(|piece| emit(Layer::ObjectFragment(&piece)));
                continue;
            }
        };
        // With none of the level left to draw here, its planes would only cut the objects up.
        let (NodeKind::Split(split), [_, ..]) = (&tree.node(id).kind, fragments) else {
            object_bsp::back_to_front(objects, eye, |piece| emit(Layer::ObjectFragment(&piece)));
            continue;
        };
        let node_of = |index: &u32| tree.fragments[*index as usize].node;
        let (here, below) =
            fragments.split_at(fragments.partition_point(|index| node_of(index) == id));
        let (in_front, behind) =
            below.split_at(below.partition_point(|index| node_of(index) < split.back));
        let sides = object_bsp::partition(objects, &split.plane);

        let front = Step::Descend(split.front, in_front, sides.front);
        let back = Step::Descend(split.back, behind, sides.back);
        let (near, far) = if split.near_and_far(eye).0 == split.front {
            (front, back)
        } else {
            (back, front)
        };
        stack.extend([near, Step::Emit(here, sides.on), far]);
    }
}
