//! Links each object to the leaves that it touches, and links it again when it has moved.

use smallvec::SmallVec;

use crate::bsp::{NodeId, Tree};
use crate::geom::Bounds;

#[derive(Clone)]
struct Link {
    /// Where the object was when its leaves were found.
    bounds: Bounds,
    leaves: SmallVec<[NodeId; 6]>,
}

/// The links of one list of objects, by index.
#[derive(Default)]
pub struct LeafLinks(Vec<Link>);

impl LeafLinks {
    pub fn leaves(&mut self, tree: &Tree, object: usize, bounds: &Bounds) -> &[NodeId] {
        if self.0.len() <= object {
            self.0.resize(
                object + 1,
                Link {
                    bounds: Bounds::EMPTY,
                    leaves: SmallVec::new(),
                },
            );
        }
        let link = &mut self.0[object];
        if link.bounds != *bounds {
            link.bounds = *bounds;
            link.leaves.clear();
            tree.leaves_touching(bounds, |leaf| link.leaves.push(leaf));
        }
        &link.leaves
    }
}
