//! Builds the tree.
//!
//! Each step takes the pieces of polygon in one cell, chooses a plane, and partitions the pieces
//! between its two sides. A piece that lies in the plane is *used*: it is recorded as a fragment of
//! that node and carries on down the side that it faces, so that it ends up listed in the leaves
//! that it bounds. A cell with only used pieces is a leaf. Stopping earlier, when no plane has
//! pieces on both sides, would be wrong: the outside of a pillar passes that test and is not
//! convex.

mod splitter;

use std::ops::Range;

use rayon::prelude::*;
use smallvec::SmallVec;

use self::splitter::Splitter;
use super::lists::Lists;
use super::polygon::Polygon;
use super::tree::{Fragment, Node, NodeId, NodeKind, Split, Tree};
use crate::geom::tolerance::{PARALLEL, PLANE_THICKNESS};
use crate::geom::{Bounds, Plane, Side, Vertex, polygon};

/// The part of a polygon that lies in the cell being built.
#[derive(Clone)]
struct Piece {
    polygon: u32,
    bounds: Bounds,
    used: bool,
    /// Its corners, once they differ from the polygon's.
    cut: Option<Box<[Vertex]>>,
}

impl Piece {
    fn corners<'a>(&'a self, polygons: &'a [Polygon]) -> &'a [Vertex] {
        self.cut
            .as_deref()
            .unwrap_or(&polygons[self.polygon as usize].corners)
    }

    fn side(&self, plane: &Plane, polygons: &[Polygon]) -> Side {
        // The bounding box classifies most pieces without testing their corners.
        let (least, most) = self.bounds.span(plane);
        if least > PLANE_THICKNESS {
            Side::Front
        } else if most < -PLANE_THICKNESS {
            Side::Back
        } else {
            polygon::side(self.corners(polygons), plane, PLANE_THICKNESS)
        }
    }

    fn split(&self, plane: &Plane, polygons: &[Polygon]) -> [Self; 2] {
        polygon::split(self.corners(polygons), plane, PLANE_THICKNESS).map(|corners| Self {
            polygon: self.polygon,
            bounds: polygon::bounds(&corners),
            used: self.used,
            cut: Some(corners.as_slice().into()),
        })
    }
}

/// A cell with more pieces than this is divided, so that threads can share the work.
const LARGEST_JOB: usize = 2048;
/// But only this near the root, so that a lopsided tree cannot overflow the call stack.
const DEEPEST_JOB: u32 = 10;
/// Sections that are built at one time. Building all before joining them would double the memory.
const BATCH: usize = 64;

/// Consecutive nodes of the tree, whose numbers count from the start of the section. They are not
/// yet linked to their parents and children.
#[derive(Default)]
struct Section {
    nodes: Vec<Node>,
    leaf_polygons: Vec<u32>,
    fragments: Vec<Fragment>,
    /// The cells that are yet to become nodes, with the next one last.
    waiting: Vec<Vec<Piece>>,
}

impl Tree {
    /// The result is the same with any number of threads.
    pub fn build(polygons: Vec<Polygon>) -> Self {
        let whole = |(polygon, Polygon { bounds, .. }): (u32, &Polygon)| Piece {
            polygon,
            bounds: *bounds,
            used: false,
            cut: None,
        };
        let mut sections = divide((0..).zip(&polygons).map(whole).collect(), &polygons, 0);
        let mut tree = Self::default();
        for batch in sections.chunks_mut(BATCH) {
            batch
                .par_iter_mut()
                .for_each(|section| section.finish(&polygons));
            batch
                .iter_mut()
                .for_each(|section| tree.append(std::mem::take(section)));
        }
        tree.polygons = polygons;
        tree.link_nodes();
        tree.fragments_by_polygon = tree.group_fragments();
        tree
    }

    /// For each polygon, the indices of its fragments.
    pub(super) fn group_fragments(&self) -> Lists<u32> {
        let owners = self.fragments.iter().map(|fragment| fragment.polygon);
        Lists::grouped(self.polygons.len(), owners.zip(0..).collect())
    }

    fn append(&mut self, mut section: Section) {
        let shift =
            |run: &mut Range<u32>, by: usize| *run = run.start + by as u32..run.end + by as u32;
        for node in &mut section.nodes {
            shift(&mut node.leaf_polygons, self.leaf_polygons.len());
            if let NodeKind::Split(split) = &mut node.kind {
                shift(&mut split.fragments, self.fragments.len());
            }
        }
        for fragment in &mut section.fragments {
            fragment.node += self.nodes.len() as NodeId;
        }
        self.nodes.extend(section.nodes);
        self.leaf_polygons.extend(section.leaf_polygons);
        self.fragments.extend(section.fragments);
    }

    /// Going backwards, a node's front subtree is the last that was finished, and its back subtree
    /// the one before.
    fn link_nodes(&mut self) {
        let mut finished = Vec::new();
        for id in (0..self.nodes.len()).rev() {
            if let NodeKind::Split(split) = &mut self.nodes[id].kind
                && let (Some(front), Some(back)) = (finished.pop(), finished.pop())
            {
                (split.front, split.back) = (front, back);
                self.nodes[id].leaf_polygons.end = self.node(back).leaf_polygons.end;
                for child in [front, back] {
                    self.nodes[child as usize].parent = id as NodeId;
                }
            }
            finished.push(id as NodeId);
        }
    }
}

/// Builds the top of a cell's subtree. Gives its nodes in order, and between them the small cells
/// that are left to build, each as a section.
fn divide(cell: Vec<Piece>, polygons: &[Polygon], depth: u32) -> Vec<Section> {
    let mut section = Section::default();
    if cell.len() <= LARGEST_JOB || depth == DEEPEST_JOB {
        section.waiting.push(cell);
        return vec![section];
    }
    let Some([front, back]) = section.add_node(cell, polygons) else {
        return vec![section];
    };
    let below = |cell| divide(cell, polygons, depth + 1);
    let (front, back) = rayon::join(|| below(front), || below(back));
    [section].into_iter().chain(front).chain(back).collect()
}

impl Section {
    fn finish(&mut self, polygons: &[Polygon]) {
        while let Some(cell) = self.waiting.pop() {
            if let Some([front, back]) = self.add_node(cell, polygons) {
                self.waiting.extend([back, front]);
            }
        }
    }

    /// Makes a cell into a leaf, or into a split and two more cells.
    fn add_node(&mut self, cell: Vec<Piece>, polygons: &[Polygon]) -> Option<[Vec<Piece>; 2]> {
        let bounds = Bounds::of_boxes(cell.iter().map(|piece| piece.bounds));
        let first_polygon = self.leaf_polygons.len() as u32;
        let (kind, children) = match splitter::choose(&cell, &bounds, polygons) {
            None => {
                self.leaf_polygons
                    .extend(cell.iter().map(|piece| piece.polygon));
                (NodeKind::Leaf, None)
            }
            Some(splitter) => {
                let first_fragment = self.fragments.len() as u32;
                let sides = self.partition(cell, &splitter, polygons);
                let split = Split {
                    plane: splitter.plane,
                    front: Tree::ROOT,
                    back: Tree::ROOT,
                    fragments: first_fragment..self.fragments.len() as u32,
                };
                (NodeKind::Split(split), Some(sides))
            }
        };
        self.nodes.push(Node {
            bounds,
            parent: Tree::ROOT,
            leaf_polygons: first_polygon..self.leaf_polygons.len() as u32,
            kind,
        });
        children
    }

    /// Sorts pieces into those in front of the plane and those behind it.
    fn partition(
        &mut self,
        pieces: Vec<Piece>,
        splitter: &Splitter,
        polygons: &[Polygon],
    ) -> [Vec<Piece>; 2] {
        let side_of = |piece: &Piece| piece.side(&splitter.plane, polygons);
        let mut sides: SmallVec<[Side; 64]> = pieces.iter().map(side_of).collect();
        // The splitter's own piece counts as on the plane despite rounding, or the build might
        // never end.
        if let Some(index) = splitter.piece {
            sides[index] = Side::On;
        }
        // Lists that grew bit by bit would leave the heap full of holes.
        let room_for = |other: Side| sides.iter().filter(|&&side| side != other).count();
        let [mut front, mut back] = [Side::Back, Side::Front]
            .map(room_for)
            .map(Vec::with_capacity);
        for (mut piece, side) in pieces.into_iter().zip(sides) {
            match side {
                Side::Front => front.push(piece),
                Side::Back => back.push(piece),
                Side::Spanning => {
                    let [front_part, back_part] = piece.split(&splitter.plane, polygons);
                    front.push(front_part);
                    back.push(back_part);
                }
                Side::On => {
                    if !piece.used {
                        piece.used = true;
                        self.fragments.push(Fragment {
                            polygon: piece.polygon,
                            node: self.nodes.len() as NodeId,
                            cut: piece.cut.clone(),
                        });
                    }
                    let polygon = &polygons[piece.polygon as usize];
                    match polygon.side_faced(&splitter.plane, PARALLEL) {
                        Side::Front => front.push(piece),
                        Side::Back => back.push(piece),
                        _ => {
                            front.push(piece.clone());
                            back.push(piece);
                        }
                    }
                }
            }
        }
        [front, back]
    }
}
