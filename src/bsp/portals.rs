//! The openings through which one leaf sees into the next.
//!
//! A portal is the face that two leaves share, less the opaque polygons on it. It has a direction,
//! because a one-sided polygon blocks sight from its front only. A portal that is too large is
//! safe: it can only cause more to be drawn.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::openings::{Blocker, openings};
use super::{Lists, NodeId, NodeKind, Split, Traits, Tree};
use crate::geom::polygon::{self, Corners};
use crate::geom::tolerance::{HAIRLINE, ROUNDING, SLIVER};
use crate::geom::{Bounds, Plane, Side};

/// Metres of room round the level, for an eye or a prop that is above its highest floor.
const MARGIN: f64 = 4.0;
/// In a mesh the size of a toy, a sliver is no more than this share of its length.
const SLIVER_SHARE: f64 = 2e-5;
/// How many nodes one thread takes at a time.
const BATCH: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portals {
    /// The outermost leaves end here. What is outside is in no leaf, as far as portals know.
    pub bounds: Bounds,
    /// The ways out of each leaf, by its node.
    pub exits: Lists<Portal>,
    /// Single precision halves their memory, and whoever uses them leaves a margin anyway.
    pub corners: Vec<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    /// The leaf that it leads to.
    pub to: NodeId,
    /// The node whose plane it lies in.
    pub node: NodeId,
    /// A run of [`Portals::corners`].
    pub corners: Range<u32>,
}

/// Portals, each with the leaf that it leads from, and their corners.
#[derive(Default)]
struct Batch {
    /// Metres.
    thinnest: f64,
    portals: Vec<(NodeId, Portal)>,
    corners: Vec<Vec3>,
}

/// A part of a node's plane, with the opaque polygons that may cover some of it.
#[derive(Clone)]
struct Patch {
    corners: Corners<DVec3>,
    blockers: SmallVec<[u32; 8]>,
}

impl Portals {
    pub fn build(tree: &Tree) -> Self {
        let bounds = tree.bounds().grown(DVec3::splat(MARGIN));
        let thinnest = SLIVER.min(tree.bounds().size().max_element() * SLIVER_SHARE);
        let ids: Vec<NodeId> = (0..tree.nodes.len() as NodeId).collect();
        let batch_of = |ids: &[NodeId]| {
            let mut batch = Batch {
                thinnest,
                ..Batch::default()
            };
            ids.iter().for_each(|&id| batch.add_node(tree, id, &bounds));
            batch
        };
        let batches: Vec<Batch> = ids.par_chunks(BATCH).map(batch_of).collect();

        let mut all = Batch::default();
        for batch in batches {
            let shift = all.corners.len() as u32;
            all.corners.extend(batch.corners);
            for (from, mut portal) in batch.portals {
                portal.corners = portal.corners.start + shift..portal.corners.end + shift;
                all.portals.push((from, portal));
            }
        }
        Self {
            bounds,
            exits: Lists::grouped(tree.nodes.len(), all.portals),
            corners: all.corners,
        }
    }

    pub fn corners_of(&self, portal: &Portal) -> &[Vec3] {
        &self.corners[portal.corners.start as usize..portal.corners.end as usize]
    }

    pub fn bounds_of(&self, portal: &Portal) -> Bounds {
        Bounds::of_points(
            self.corners_of(portal)
                .iter()
                .map(|corner| corner.as_dvec3()),
        )
    }

    /// Around all the ways out of a leaf. Every line of sight from the leaf passes through it.
    pub fn exit_bounds(&self, leaf: NodeId) -> Bounds {
        Bounds::of_boxes(
            self.exits
                .of(leaf)
                .iter()
                .map(|portal| self.bounds_of(portal)),
        )
    }
}

impl Portal {
    /// Its node's plane, and whether it leads to the front of that.
    pub fn crossing<'a>(&self, tree: &'a Tree) -> Option<(&'a Plane, bool)> {
        let split = tree.node(self.node).split()?;
        Some((&split.plane, self.to < split.back))
    }
}

impl Batch {
    /// Cuts a node's plane into the faces that its front leaves share with its back leaves.
    fn add_node(&mut self, tree: &Tree, id: NodeId, outer: &Bounds) {
        let Some(split) = tree.node(id).split() else {
            return;
        };
        let is_opaque = |fragment: &_| tree.owner_of(fragment).traits.has(Traits::OPAQUE);
        let opaque = tree
            .fragments_of(split)
            .iter()
            .filter(|fragment| is_opaque(fragment));
        let blockers: Vec<Blocker> = opaque
            .map(|fragment| Blocker::new(tree, fragment, &split.plane))
            .collect();
        let whole = Patch {
            corners: cross_section(tree, id, split, outer),
            blockers: (0..blockers.len() as u32).collect(),
        };

        descend(
            tree,
            split.front,
            whole,
            split.plane.normal,
            &blockers,
            |front, patch| {
                descend(
                    tree,
                    split.back,
                    patch,
                    -split.plane.normal,
                    &blockers,
                    |back, patch| {
                        let near = || {
                            patch
                                .blockers
                                .iter()
                                .map(|&index| &blockers[index as usize])
                        };
                        let from_front =
                            openings(&patch.corners, near().filter(|blocker| blocker.faces_front));
                        let from_back =
                            openings(&patch.corners, near().filter(|blocker| blocker.faces_back));
                        from_front
                            .iter()
                            .for_each(|opening| self.add(front, back, id, opening));
                        from_back
                            .iter()
                            .for_each(|opening| self.add(back, front, id, opening));
                    },
                );
            },
        );
    }

    fn add(&mut self, from: NodeId, to: NodeId, node: NodeId, opening: &[DVec3]) {
        if polygon::area(opening) <= self.thinnest * polygon::bounds(opening).size().max_element() {
            return;
        }
        let corners = || opening.iter().map(|corner| corner.as_vec3());
        // A face with nothing on it is the same in both directions, and is stored once.
        let mut start = self.corners.len().saturating_sub(opening.len());
        if !corners().eq(self.corners[start..].iter().copied()) {
            start = self.corners.len();
            self.corners.extend(corners());
        }
        self.portals.push((
            from,
            Portal {
                to,
                node,
                corners: start as u32..self.corners.len() as u32,
            },
        ));
    }
}

/// The part of a node's plane that is inside its cell.
fn cross_section(tree: &Tree, id: NodeId, split: &Split, outer: &Bounds) -> Corners<DVec3> {
    let Plane { normal, .. } = split.plane;
    let middle = outer.centre() - normal * split.plane.distance(outer.centre());
    let (across, up) = normal.any_orthonormal_pair();
    let reach = outer.size().length();
    let mut corners: Corners<DVec3> = [across, up, -across, -up]
        .map(|way| middle + way * reach)
        .into_iter()
        .collect();

    let mut child = id;
    while child != Tree::ROOT {
        let parent = tree.node(child).parent;
        if let Some(Split { plane, front, .. }) = tree.node(parent).split() {
            polygon::clip(
                &mut corners,
                &if child == *front {
                    *plane
                } else {
                    plane.flipped()
                },
            );
        }
        child = parent;
    }
    for axis in DVec3::AXES {
        polygon::clip(&mut corners, &Plane::through(outer.min, axis));
        polygon::clip(&mut corners, &Plane::through(outer.max, -axis));
    }
    corners
}

/// Cuts a patch by the planes below `root`, and calls `arrive` with each part and its leaf.
/// `inwards` points from the patch into that subtree.
///
/// These cuts are exact. With thick planes, a thin leaf could be left with no way in.
fn descend(
    tree: &Tree,
    root: NodeId,
    patch: Patch,
    inwards: DVec3,
    blockers: &[Blocker],
    mut arrive: impl FnMut(NodeId, Patch),
) {
    if patch.corners.is_empty() {
        return;
    }
    let mut stack = vec![(root, patch)];
    while let Some((mut id, mut patch)) = stack.pop() {
        while let NodeKind::Split(split) = &tree.node(id).kind {
            id = match polygon::side(&patch.corners, &split.plane, ROUNDING) {
                Side::Front => split.front,
                Side::Back => split.back,
                Side::On if split.plane.normal.dot(inwards) > 0.0 => split.front,
                Side::On => split.back,
                Side::Spanning => {
                    let [front, back] = patch.split(&split.plane, blockers);
                    stack.push((split.back, back));
                    patch = front;
                    split.front
                }
            };
        }
        arrive(id, patch);
    }
}

impl Patch {
    fn split(&self, plane: &Plane, blockers: &[Blocker]) -> [Self; 2] {
        let parts = polygon::split(&self.corners, plane, ROUNDING);
        let [mut front, mut back] = parts.map(|corners| Self {
            corners,
            blockers: smallvec![],
        });
        for &index in &self.blockers {
            let (least, most) = polygon::span(blockers[index as usize].corners, plane);
            front.blockers.extend((most > -HAIRLINE).then_some(index));
            back.blockers.extend((least < HAIRLINE).then_some(index));
        }
        [front, back]
    }
}
