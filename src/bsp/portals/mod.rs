//! Portals: the openings through which one leaf sees into the next.
//!
//! Two neighbouring leaves touch on the plane of their lowest common ancestor, so every portal lies
//! in the plane of some node. For each node:
//!
//! 1. Start with a huge square in the node's plane, and clip it to the node's cell by the planes of
//!    its ancestors and by the level's box (`cross_section`).
//! 2. Push that polygon down the front subtree, splitting it at each plane, and push each resulting
//!    piece down the back subtree (`descend`). Every final piece is the face that one front leaf
//!    shares with one back leaf.
//! 3. Subtract the opaque polygons that lie in the plane from each face (`openings.rs`). The convex
//!    pieces that remain, apart from slivers, are the portals.
//!
//! Quake needs no third step, because it discards the faces of solid leaves. A polygon soup has no
//! solid leaves, so only the polygons themselves can close a face. For the same reason a portal has
//! a direction: a one-sided polygon blocks the view from its front only.
//!
//! A portal that is too large is safe: it can only cause more to be drawn. `vis` walks the portals
//! in each frame, and `pvs` precomputes visibility from them.

mod openings;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use smallvec::{SmallVec, smallvec};

use self::openings::{OpaqueFragment, openings};
use super::lists::Lists;
use super::polygon::SurfaceFlags;
use super::tree::{Fragment, NodeId, NodeKind, Split, Tree};
use crate::geom::polygon::{self, Corners};
use crate::geom::tolerance::{HAIRLINE, ROUNDING, SLIVER};
use crate::geom::{Bounds, Plane, Side};

/// Metres of space added round the level, for an eye or a prop that is outside its box.
const MARGIN: f64 = 4.0;
/// In a tiny mesh, the sliver threshold shrinks to this share of its longest side.
const SLIVER_SHARE: f64 = 2e-5;

#[derive(Clone, Debug, PartialEq)]
pub struct Portals {
    /// The box that closes the outermost leaves. Points outside it are in no leaf.
    pub bounds: Bounds,
    /// The portals that lead out of each leaf, by its node.
    pub exits: Lists<Portal>,
}

/// A convex opening from one leaf into another. It is stored inline and in single precision,
/// because a frame reads thousands, so its users must allow for rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    /// The leaf that it leads to.
    pub to: NodeId,
    /// Points into that leaf.
    pub normal: Vec3,
    /// At least three.
    pub corners: SmallVec<[Vec3; 4]>,
}

/// A part of a node's plane, with the opaque polygons that may cover some of it.
#[derive(Clone)]
struct PlanePart {
    corners: Corners<DVec3>,
    occluders: SmallVec<[u32; 8]>,
}

impl Portals {
    pub fn build(tree: &Tree) -> Self {
        let bounds = tree.bounds().grown(DVec3::splat(MARGIN));
        let thinnest = SLIVER.min(tree.bounds().size().max_element() * SLIVER_SHARE);
        let ids = (0..tree.nodes.len() as NodeId).into_par_iter();
        let portals = ids.flat_map_iter(|id| portals_in_plane(tree, id, &bounds, thinnest));
        Self {
            bounds,
            exits: Lists::grouped(tree.nodes.len(), portals.collect()),
        }
    }

    /// The box round all of a leaf's portals. Every line of sight out of the leaf passes through
    /// it.
    pub fn exit_bounds(&self, leaf: NodeId) -> Bounds {
        Bounds::of_boxes(self.exits.of(leaf).iter().map(Portal::bounds))
    }
}

impl Portal {
    fn new(to: NodeId, normal: DVec3, corners: &[DVec3]) -> Self {
        Self {
            to,
            normal: normal.as_vec3(),
            corners: corners.iter().map(|corner| corner.as_vec3()).collect(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_points(self.corners.iter().map(|corner| corner.as_dvec3()))
    }
}

/// Cuts a node's plane into the faces that its front leaves share with its back leaves, and gives
/// each portal in them, with the leaf that it leads from. `thinnest` is in metres.
fn portals_in_plane(
    tree: &Tree,
    id: NodeId,
    outer: &Bounds,
    thinnest: f64,
) -> Vec<(NodeId, Portal)> {
    let Some(split) = tree.node(id).split() else {
        return Vec::new();
    };
    let normal = split.plane.normal;
    let is_opaque = |fragment: &&Fragment| tree.owner_of(fragment).flags.has(SurfaceFlags::OPAQUE);
    let opaque = tree.fragments_of(split).iter().filter(is_opaque);
    let occluders: Vec<OpaqueFragment> = opaque
        .map(|fragment| OpaqueFragment::new(tree, fragment, &split.plane))
        .collect();
    let whole = PlanePart {
        corners: cross_section(tree, id, split, outer),
        occluders: (0..occluders.len() as u32).collect(),
    };

    let mut portals = Vec::new();
    let mut join = |front: NodeId, back: NodeId, face: PlanePart| {
        let near = || {
            face.occluders
                .iter()
                .map(|&index| &occluders[index as usize])
        };
        let from_front = openings(&face.corners, near().filter(|wall| wall.faces_front));
        let from_back = openings(&face.corners, near().filter(|wall| wall.faces_back));
        for (from, to, normal, open) in [
            (front, back, -normal, from_front),
            (back, front, normal, from_back),
        ] {
            let wide = open.iter().filter(|opening| width(opening) > thinnest);
            portals.extend(wide.map(|opening| (from, Portal::new(to, normal, opening))));
        }
    };
    let mut divide_behind = |front: NodeId, part: PlanePart| {
        let arrive = |back, face| join(front, back, face);
        descend(tree, split.back, part, -normal, &occluders, arrive);
    };
    descend(
        tree,
        split.front,
        whole,
        normal,
        &occluders,
        &mut divide_behind,
    );
    portals
}

/// An estimate of a polygon's width in metres: its area over its length.
fn width(corners: &[DVec3]) -> f64 {
    polygon::area(corners) / polygon::bounds(corners).size().max_element()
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
            let inwards = if child == *front {
                *plane
            } else {
                plane.flipped()
            };
            polygon::clip(&mut corners, &inwards);
        }
        child = parent;
    }
    for axis in DVec3::AXES {
        polygon::clip(&mut corners, &Plane::through(outer.min, axis));
        polygon::clip(&mut corners, &Plane::through(outer.max, -axis));
    }
    corners
}

/// Cuts `part` by the planes below `root`, and calls `arrive` with each piece and its leaf.
/// `inwards` points from it into that subtree.
///
/// These cuts are exact. With thick planes, a thin leaf could be left with no way in.
fn descend(
    tree: &Tree,
    root: NodeId,
    part: PlanePart,
    inwards: DVec3,
    occluders: &[OpaqueFragment],
    mut arrive: impl FnMut(NodeId, PlanePart),
) {
    if part.corners.is_empty() {
        return;
    }
    let mut stack = vec![(root, part)];
    while let Some((mut id, mut part)) = stack.pop() {
        while let NodeKind::Split(split) = &tree.node(id).kind {
            id = match polygon::side(&part.corners, &split.plane, ROUNDING) {
                Side::Front => split.front,
                Side::Back => split.back,
                Side::On if split.plane.normal.dot(inwards) > 0.0 => split.front,
                Side::On => split.back,
                Side::Spanning => {
                    let [front, back] = part.split(&split.plane, occluders);
                    stack.push((split.back, back));
                    part = front;
                    split.front
                }
            };
        }
        arrive(id, part);
    }
}

impl PlanePart {
    fn split(&self, plane: &Plane, occluders: &[OpaqueFragment]) -> [Self; 2] {
        let parts = polygon::split(&self.corners, plane, ROUNDING);
        let [mut front, mut back] = parts.map(|corners| Self {
            corners,
            occluders: smallvec![],
        });
        for &index in &self.occluders {
            let (least, most) = polygon::span(occluders[index as usize].corners, plane);
            front.occluders.extend((most > -HAIRLINE).then_some(index));
            back.occluders.extend((least < HAIRLINE).then_some(index));
        }
        [front, back]
    }
}
