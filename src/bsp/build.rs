//! Builds the tree.
//!
//! Each step takes the pieces of polygon in one cell, chooses a plane, and partitions the pieces
//! between its two sides. A piece that lies in the plane is *used*: it is recorded as a fragment of
//! that node and carries on down the side that it faces, so that it ends up listed in the leaves
//! that it bounds. A cell with only used pieces is a leaf. Stopping earlier, when no plane has
//! pieces on both sides, would be wrong: the outside of a pillar passes that test and is not
//! convex.

use super::lists::Lists;
use super::polygon::{Polygon, SurfaceFlags};
use super::splitter::{self, Splitter};
use super::tree::{Fragment, Node, NodeId, NodeKind, Split, Tree};
use crate::geom::tolerance::{PARALLEL, PLANE_THICKNESS};
use crate::geom::{Bounds, Plane, Side, Vertex, polygon};

/// The part of a polygon that lies in the cell being built.
#[derive(Clone)]
pub struct Piece {
    pub polygon: u32,
    pub bounds: Bounds,
    pub used: bool,
    /// Its corners, once they differ from the polygon's.
    cut: Option<Box<[Vertex]>>,
}

impl Piece {
    pub fn corners<'a>(&'a self, polygons: &'a [Polygon]) -> &'a [Vertex] {
        self.cut
            .as_deref()
            .unwrap_or(&polygons[self.polygon as usize].corners)
    }

    pub fn side(&self, plane: &Plane, polygons: &[Polygon]) -> Side {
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

/// A cell that is waiting to become a node.
struct Cell {
    pieces: Vec<Piece>,
    parent: NodeId,
}

impl Tree {
    pub fn build(polygons: Vec<Polygon>) -> Self {
        let whole = |(polygon, Polygon { bounds, .. }): (u32, &Polygon)| Piece {
            polygon,
            bounds: *bounds,
            used: false,
            cut: None,
        };
        let pieces = (0..).zip(&polygons).map(whole).collect();
        let mut tree = Self {
            polygons,
            ..Self::default()
        };
        let mut waiting = vec![Cell {
            pieces,
            parent: Self::ROOT,
        }];
        while let Some(cell) = waiting.pop() {
            if let Some([front, back]) = tree.add_node(cell) {
                waiting.extend([back, front]);
            }
        }
        tree.link_children();
        let owners = tree.fragments.iter().map(|fragment| fragment.polygon);
        tree.fragments_by_polygon = Lists::grouped(tree.polygons.len(), owners.zip(0..).collect());
        tree
    }

    /// Makes a cell into a leaf, or into a split and two more cells.
    fn add_node(&mut self, cell: Cell) -> Option<[Cell; 2]> {
        let id = self.nodes.len() as NodeId;
        let bounds = Bounds::of_boxes(cell.pieces.iter().map(|piece| piece.bounds));
        let first_polygon = self.leaf_polygons.len() as u32;
        let (kind, children) = match splitter::choose(&cell.pieces, &bounds, &self.polygons) {
            None => {
                self.leaf_polygons
                    .extend(cell.pieces.iter().map(|piece| piece.polygon));
                (NodeKind::Leaf, None)
            }
            Some(splitter) => {
                let first_fragment = self.fragments.len() as u32;
                let sides = self.partition(cell.pieces, &splitter, id);
                let fragments = first_fragment..self.fragments.len() as u32;
                let split = Split {
                    plane: splitter.plane,
                    front: id + 1,
                    back: id,
                    fragments,
                };
                (
                    NodeKind::Split(split),
                    Some(sides.map(|pieces| Cell { pieces, parent: id })),
                )
            }
        };
        let leaf_polygons = first_polygon..self.leaf_polygons.len() as u32;
        self.nodes.push(Node {
            bounds,
            parent: cell.parent,
            leaf_polygons,
            kind,
        });
        children
    }

    /// Sorts pieces into those in front of the plane and those behind it.
    fn partition(
        &mut self,
        pieces: Vec<Piece>,
        splitter: &Splitter,
        node: NodeId,
    ) -> [Vec<Piece>; 2] {
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for (index, mut piece) in pieces.into_iter().enumerate() {
            // The splitter's own piece counts as on the plane despite rounding, or the build might
            // never end.
            let side = if splitter.piece == Some(index) {
                Side::On
            } else {
                piece.side(&splitter.plane, &self.polygons)
            };
            match side {
                Side::Front => front.push(piece),
                Side::Back => back.push(piece),
                Side::Spanning => {
                    let [front_part, back_part] = piece.split(&splitter.plane, &self.polygons);
                    front.push(front_part);
                    back.push(back_part);
                }
                Side::On => {
                    if !piece.used {
                        piece.used = true;
                        self.fragments.push(Fragment {
                            polygon: piece.polygon,
                            node,
                            cut: piece.cut.clone(),
                        });
                    }
                    let polygon = self.polygon(piece.polygon);
                    match faced_side(polygon, &splitter.plane) {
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

    /// Fills in what is only known once a node's subtrees are built.
    fn link_children(&mut self) {
        for id in (1..self.nodes.len()).rev() {
            let (parent, polygons_end) = (self.nodes[id].parent, self.nodes[id].leaf_polygons.end);
            let parent = &mut self.nodes[parent as usize];
            if let NodeKind::Split(split) = &mut parent.kind
                && split.front != id as NodeId
            {
                split.back = id as NodeId;
                parent.leaf_polygons.end = polygons_end;
            }
        }
    }
}

/// The side from which a polygon that lies in `plane` can be seen; `On` for both.
fn faced_side(polygon: &Polygon, plane: &Plane) -> Side {
    let alignment = polygon.plane.normal.dot(plane.normal);
    if polygon.flags.has(SurfaceFlags::TWO_SIDED) || alignment.abs() < PARALLEL {
        Side::On
    } else if alignment > 0.0 {
        Side::Front
    } else {
        Side::Back
    }
}
