//! Checks a tree or a PVS that came from a file.
//!
//! *Valid* data can be walked with no panic and no endless loop. It may still be wrong.

use std::ops::{Range, RangeInclusive};

use glam::DVec3;

use super::pvs::Pvs;
use super::tree::{Fragment, Node, NodeId, Tree};
use crate::geom::{Bounds, Vertex};

/// Metres. Nothing that is built from a level lies further than this outside its polygons.
const SURROUNDINGS: f64 = 100.0;

impl Tree {
    /// The polygons are trusted: they always come from the level's sources.
    pub fn is_valid(&self) -> bool {
        let region = self.region();
        let is_polygon = |&index: &u32| (index as usize) < self.polygons.len();
        let is_valid_fragment = |fragment: &Fragment| {
            let cut = fragment.cut.as_deref();
            is_polygon(&fragment.polygon) && cut.is_none_or(|cut| is_valid_cut(cut, &region))
        };
        self.is_in_order()
            && !self.bounds().is_empty()
            && self.nodes.iter().all(|node| is_valid_node(node, &region))
            && self.leaf_polygons.iter().all(is_polygon)
            && self.fragments.iter().all(is_valid_fragment)
            && self.has_fragments_for_every_polygon()
    }

    fn region(&self) -> Bounds {
        let boxes = self.polygons.iter().map(|polygon| polygon.bounds);
        Bounds::of_boxes(boxes).grown(DVec3::splat(SURROUNDINGS))
    }

    /// Whether a walk from the root meets the nodes, leaf polygons and fragments in their stored
    /// order.
    fn is_in_order(&self) -> bool {
        let mut waiting = vec![(Self::ROOT, Self::ROOT)];
        let (mut polygons_met, mut fragments_met) = (0, 0);
        for (id, node) in (0..).zip(&self.nodes) {
            if waiting.pop() != Some((id, node.parent)) || node.leaf_polygons.start != polygons_met
            {
                return false;
            }
            let Some(split) = node.split() else {
                polygons_met = node.leaf_polygons.end;
                if run_of(&self.leaf_polygons, &node.leaf_polygons).is_none() {
                    return false;
                }
                continue;
            };
            let back = self.nodes.get(split.back as usize);
            let are_its_own = |run: &[Fragment]| run.iter().all(|fragment| fragment.node == id);
            if back.is_none_or(|back| back.leaf_polygons.end != node.leaf_polygons.end)
                || split.fragments.start != fragments_met
                || !run_of(&self.fragments, &split.fragments).is_some_and(are_its_own)
            {
                return false;
            }
            fragments_met = split.fragments.end;
            waiting.extend([(split.back, id), (split.front, id)]);
        }
        waiting.is_empty() && fragments_met as usize == self.fragments.len()
    }

    fn has_fragments_for_every_polygon(&self) -> bool {
        let expected = self.group_fragments();
        self.fragments_by_polygon == expected
            && (0..self.polygons.len() as u32).all(|index| !expected.of(index).is_empty())
    }
}

impl Pvs {
    pub fn is_valid(&self, tree: &Tree) -> bool {
        let count = tree.nodes.len();
        let is_in_tree =
            |run: &RangeInclusive<NodeId>| !run.is_empty() && (*run.end() as usize) < count;
        let is_rising = |id| self.runs.of(id).is_sorted_by(|a, b| a.end() < b.start());
        self.runs.is_valid(count)
            && self.runs.items().iter().all(is_in_tree)
            && (0..count as NodeId).all(is_rising)
    }
}

fn is_valid_node(node: &Node, region: &Bounds) -> bool {
    let furthest = region.min.abs().max(region.max.abs()).length();
    let has_valid_plane = node.split().is_none_or(|split| {
        split.plane.normal.is_normalized() && split.plane.offset.abs() <= furthest
    });
    has_valid_plane && (node.bounds == Bounds::EMPTY || holds_box(region, &node.bounds))
}

fn is_valid_cut(corners: &[Vertex], region: &Bounds) -> bool {
    let is_valid = |corner: &Vertex| {
        region.contains_point(corner.position) && corner.uv.is_finite() && corner.color.is_finite()
    };
    corners.len() >= 3 && corners.iter().all(is_valid)
}

fn run_of<'a, T>(items: &'a [T], run: &Range<u32>) -> Option<&'a [T]> {
    items.get(run.start as usize..run.end as usize)
}

/// False for a box that is inside out.
fn holds_box(region: &Bounds, bounds: &Bounds) -> bool {
    region.contains_point(bounds.min)
        && region.contains_point(bounds.max)
        && bounds.min.cmple(bounds.max).all()
}
