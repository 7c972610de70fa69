//! What some polygons need in order to be drawn without flicker or cracks. The tree's own polygons
//! are not changed, so neither is collision, culling or light.

mod decals;
mod open_edges;
mod t_junctions;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::open_edges::OpenEdges;
use self::t_junctions::Stitched;
use super::lists::Lists;
use super::tree::Tree;

pub use decals::Decal;

#[derive(Default)]
struct Repair {
    decal: Option<Decal>,
    stitched: Option<Stitched>,
}

/// At most one for each polygon.
pub struct Repairs(Lists<Repair>);

impl Repairs {
    pub fn find(tree: &Tree) -> Self {
        let open_edges = OpenEdges::new(&tree.polygons);
        let (decals, stitched) = rayon::join(
            || decals::find(tree, &open_edges),
            || t_junctions::stitch(&tree.polygons, &open_edges),
        );
        let mut repairs: BTreeMap<u32, Repair> = BTreeMap::new();
        for (polygon, decal) in decals {
            repairs.entry(polygon).or_default().decal = Some(decal);
        }
        for (polygon, stitched) in stitched {
            repairs.entry(polygon).or_default().stitched = Some(stitched);
        }
        Self(Lists::grouped(
            tree.polygons.len(),
            repairs.into_iter().collect(),
        ))
    }

    pub fn decal(&self, polygon: u32) -> Option<Decal> {
        self.0.of(polygon).first()?.decal
    }

    pub fn stitched(&self, polygon: u32) -> Option<&Stitched> {
        self.0.of(polygon).first()?.stitched.as_ref()
    }
}
