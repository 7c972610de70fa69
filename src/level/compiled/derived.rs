//! What is worked out from a level's polygons and is worth keeping: the tree and the PVS.

use crate::bsp::{Polygon, Progress, Pvs, Tree};
use crate::level::geometry::Geometry;
use crate::vfs::{Cache, Label, Sections, hash};

/// Raise it with any change to how the tree is laid out or built.
const TREE_VERSION: u64 = 3;
/// Raise it with any change to how the portals or the PVS are computed, or the PVS laid out.
const PVS_VERSION: u64 = 3;

/// The tree that is stored for these polygons, or else a new one.
pub fn partition(mut polygons: Vec<Polygon>, stored: &Sections) -> Tree {
    if let Some(mut tree) = stored.get::<Tree>(|| tree_label(&polygons)) {
        tree.polygons = polygons;
        if tree.is_valid() {
            return tree;
        }
        polygons = tree.polygons;
    }
    Tree::build(polygons)
}

/// Texture coordinates and colours count, because the tree's cut fragments hold them.
fn tree_label(polygons: &[Polygon]) -> Label {
    let inputs = polygons.iter().fold(0, |so_far, polygon| {
        hash(so_far, &(&polygon.corners, polygon.flags))
    });
    Label::derived("tree", TREE_VERSION, inputs)
}

impl Geometry {
    /// A hash of all that decides what can be seen from where. It takes in the tree as it
    /// is, so what is kept under it can never meet a tree that is numbered differently.
    fn shape_hash(&self) -> u64 {
        let partition = hash(0, &self.tree.nodes);
        let polygons = self.tree.polygons.iter();
        polygons.fold(partition, |so_far, polygon| {
            let positions: Vec<_> = polygon.corners.iter().map(|at| at.position).collect();
            hash(so_far, &(positions, polygon.flags))
        })
    }

    fn pvs_label(&self) -> Label {
        Label::derived("pvs", PVS_VERSION, self.shape_hash())
    }

    /// Takes the PVS from a compiled level's sections, if they have one that fits.
    pub fn restore(&self, stored: &Sections) {
        let pvs = stored.get::<Pvs>(|| self.pvs_label());
        if let Some(pvs) = pvs.filter(|pvs| pvs.is_valid(&self.tree)) {
            self.pvs.get_or_init(|| pvs);
        }
    }

    pub fn store(&self, sections: &mut Sections) {
        sections.put(tree_label(&self.tree.polygons), &self.tree);
        if let Some(pvs) = self.pvs.get() {
            sections.put(self.pvs_label(), pvs);
        }
    }

    /// Fills in the portals, and then [`Self::pvs`] unless `progress` is cancelled first.
    pub fn find_pvs(&self, cache: Option<&Cache>, progress: &Progress) {
        let portals = self.find_portals();
        if self.pvs.get().is_some() {
            return;
        }
        let is_valid = |pvs: &Pvs| pvs.is_valid(&self.tree);
        let compute = || Pvs::compute(&self.tree, portals, progress);
        let found = match cache {
            Some(cache) => cache.get_or_make(self.pvs_label(), is_valid, compute),
            None => compute(),
        };
        if let Some(pvs) = found {
            self.pvs.get_or_init(|| pvs);
        }
    }
}
