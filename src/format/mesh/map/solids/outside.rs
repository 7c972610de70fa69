//! Finds the faces on the outside of a sealed map, which nobody in it can see.
//!
//! A BSP tree of the opaque faces divides space into convex leaves, each all air or all solid. Two
//! leaves are joined where air lies between them. The void is all that is joined to a point beyond
//! the map, and the map is sealed if none of its occupants is in the void.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec3;
use rayon::prelude::*;

use super::brush::{BrushContents, endless_winding};
use super::csg::{Budget, Solids};
use super::{SidePiece, Winding};
use crate::geom::tolerance::{PLANE_THICKNESS, ROUNDING, SLIVER};
use crate::geom::{Bounds, Plane, Side, polygon};

/// Metres of void round the map, through which every side of it is joined.
const MARGIN: f64 = 1.0;
/// With more faces than this, a cell is halved along an axis, which keeps the tree shallow.
const FEW_FACES: usize = 24;
/// Past either of these the search gives up, and every face stays. Real maps need a fraction.
const MOST_DEPTH: usize = 256;
const STEPS_PER_FACE: usize = 200 * Budget::POLYGON;

enum CellTree {
    Leaf(u32),
    /// With its front and its back.
    Split(Plane, Box<[CellTree; 2]>),
}

/// A part of an opaque face.
struct WallPart {
    corners: Winding,
    plane: Plane,
}

/// Two leaves with air between them.
type Link = [u32; 2];

struct Builder<'a> {
    solids: &'a Solids,
    budget: Budget,
    leaf_count: AtomicU32,
}

/// Keeps every piece if the map leaks, or has no `occupants` to tell its inside by.
pub fn drop_outside(pieces: &mut Vec<SidePiece>, solids: &Solids, occupants: &[DVec3]) {
    let in_air = |point: &&DVec3| !solids.is_solid_at(**point);
    let occupants: Vec<&DVec3> = occupants.iter().filter(in_air).collect();
    if occupants.is_empty() {
        return;
    }
    let Some(void) = Void::find(pieces, solids) else {
        return;
    };
    if occupants.iter().any(|&&point| void.holds(point)) {
        return;
    }
    // Nothing solid touches the front of a piece, so any point of it speaks for the whole.
    pieces.retain(|piece| {
        let off_face = solids.side_of(piece).plane.normal * PLANE_THICKNESS;
        !void.holds(polygon::centre(&piece.corners) + off_face)
    });
}

struct Void {
    tree: CellTree,
    /// By leaf.
    is_reached: Vec<bool>,
}

impl Void {
    fn find(pieces: &[SidePiece], solids: &Solids) -> Option<Self> {
        let is_opaque =
            |piece: &&SidePiece| solids.brush_of(piece).contents == BrushContents::Solid;
        let fragment = |piece: &SidePiece| WallPart {
            corners: piece.corners.clone(),
            plane: solids.side_of(piece).plane,
        };
        let fragments: Vec<_> = pieces.iter().filter(is_opaque).map(fragment).collect();
        let bounds = Bounds::of_boxes(solids.brushes.iter().map(|brush| brush.bounds));
        let outer = bounds.grown(DVec3::splat(MARGIN));
        let walls = |axis: DVec3| [(outer.min, axis), (outer.max, -axis)];
        let walls = DVec3::AXES.into_iter().flat_map(walls);
        let cell: Vec<_> = walls.map(|(at, way)| Plane::through(at, way)).collect();

        let builder = Builder {
            solids,
            budget: Budget::new(fragments.len() * STEPS_PER_FACE),
            leaf_count: AtomicU32::new(0),
        };
        let (tree, links) = builder.divide(fragments, &cell)?;
        let mut neighbours = vec![Vec::new(); builder.leaf_count.into_inner() as usize];
        for [a, b] in links {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        }
        let mut is_reached = vec![false; neighbours.len()];
        let mut waiting = vec![tree.leaf_at(bounds.min - MARGIN / 2.0)];
        while let Some(leaf) = waiting.pop() {
            is_reached[leaf as usize] = true;
            waiting.append(&mut neighbours[leaf as usize]);
        }
        Some(Self { tree, is_reached })
    }

    fn holds(&self, point: DVec3) -> bool {
        self.is_reached[self.tree.leaf_at(point) as usize]
    }
}

impl Builder<'_> {
    /// The tree for a `cell`, which is the space in front of some planes, and the links within it.
    fn divide(&self, fragments: Vec<WallPart>, cell: &[Plane]) -> Option<(CellTree, Vec<Link>)> {
        if fragments.is_empty() {
            let leaf = self.leaf_count.fetch_add(1, Ordering::Relaxed);
            return Some((CellTree::Leaf(leaf), Vec::new()));
        }
        if cell.len() > MOST_DEPTH {
            return None;
        }
        self.budget.spend(fragments.len() * Budget::POLYGON)?;
        let plane = halving_plane(&fragments).unwrap_or_else(|| largest_plane(&fragments));
        let is_worth_a_thread = fragments.len() > FEW_FACES;
        let [in_front, behind] = share_out(fragments, &plane);
        let front = || self.divide(in_front, &[cell, &[plane]].concat());
        let back = || self.divide(behind, &[cell, &[plane.flipped()]].concat());
        let (front, back) = match is_worth_a_thread {
            true => rayon::join(front, back),
            false => (front(), back()),
        };
        let ((front, mut links), (back, back_links)) = (front?, back?);
        links.extend(back_links);

        let mut section = endless_winding(&plane);
        cell.iter()
            .for_each(|wall| polygon::clip(&mut section, wall));
        let mut portals = Vec::new();
        front.spread(section, &mut |ahead, part| {
            back.spread(part, &mut |behind, portal| {
                portals.push(([ahead, behind], polygon::centre(&portal)));
            });
        });
        self.budget.spend(portals.len() * Budget::POLYGON)?;
        let open = portals.into_par_iter().with_min_len(FEW_FACES);
        let open = open.filter(|&(_, centre)| !self.solids.is_solid_at(centre));
        links.par_extend(open.map(|(link, _)| link));
        Some((CellTree::Split(plane, Box::new([front, back])), links))
    }
}

/// An axial plane that leaves clearly fewer of many fragments on each side, if there is one.
fn halving_plane(fragments: &[WallPart]) -> Option<Plane> {
    if fragments.len() <= FEW_FACES {
        return None;
    }
    let boxes = fragments.iter().map(|part| polygon::bounds(&part.corners));
    let mut boxes: Vec<Bounds> = boxes.collect();
    let axis = Bounds::of_points(boxes.iter().map(|bounds| bounds.min));
    let axis = axis.size().max_position();
    let by_start = |a: &Bounds, b: &Bounds| a.min[axis].total_cmp(&b.min[axis]);
    let offset = boxes
        .select_nth_unstable_by(fragments.len() / 2, by_start)
        .1
        .min[axis];

    let in_front = boxes.iter().filter(|b| b.max[axis] > offset + SLIVER);
    let normal = DVec3::AXES[axis];
    (in_front.count() * 8 < fragments.len() * 7).then_some(Plane { normal, offset })
}

fn largest_plane(fragments: &[WallPart]) -> Plane {
    let areas = fragments
        .iter()
        .map(|f| (polygon::area(&f.corners), f.plane));
    let largest = areas.max_by(|a, b| a.0.total_cmp(&b.0));
    largest.map_or(fragments[0].plane, |(_, plane)| plane)
}

/// What is in front of `plane`, and what is behind it. What lies in it is done with.
fn share_out(fragments: Vec<WallPart>, splitter: &Plane) -> [Vec<WallPart>; 2] {
    let (mut in_front, mut behind) = (Vec::new(), Vec::new());
    for fragment in fragments {
        match polygon::side(&fragment.corners, splitter, SLIVER) {
            Side::On => {}
            Side::Front => in_front.push(fragment),
            Side::Back => behind.push(fragment),
            Side::Spanning => {
                let WallPart { corners, plane } = fragment;
                let parts = polygon::split(&corners, splitter, SLIVER);
                let [front, back] = parts.map(|corners| WallPart { corners, plane });
                in_front.push(front);
                behind.push(back);
            }
        }
    }
    [in_front, behind]
}

impl CellTree {
    fn leaf_at(&self, point: DVec3) -> u32 {
        match self {
            Self::Leaf(leaf) => *leaf,
            Self::Split(plane, sides) => {
                sides[usize::from(plane.distance(point) < 0.0)].leaf_at(point)
            }
        }
    }

    /// Cuts a polygon up among the leaves, and gives each part to `visit` with its leaf.
    fn spread(&self, corners: Winding, visit: &mut dyn FnMut(u32, Winding)) {
        let (plane, [front, back]) = match self {
            _ if corners.is_empty() => return,
            Self::Leaf(leaf) => return visit(*leaf, corners),
            Self::Split(plane, sides) => (plane, &**sides),
        };
        match polygon::side(&corners, plane, ROUNDING) {
            Side::Front | Side::On => front.spread(corners, visit),
            Side::Back => back.spread(corners, visit),
            Side::Spanning => {
                let [ahead, behind] = polygon::split(&corners, plane, ROUNDING);
                front.spread(ahead, visit);
                back.spread(behind, visit);
            }
        }
    }
}
