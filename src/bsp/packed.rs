//! The level's tree, packed for the coverage walk.
//!
//! The walk reads thousands of nodes in a frame, and mostly waits for memory. So this copy has no
//! leaves, holds only what is drawn, and is in single precision. Its boxes are tighter too: each is
//! round the fragments of its own subtree, and not round every polygon that bounds its cell.

use glam::{Vec3, Vec3A};

use super::polygon::{Polygon, SurfaceFlags};
use super::tree::{Fragment, Split, Tree};
use crate::geom::{Plane, Quad, Side};

/// The cosine of a thousandth of a degree. A small polygon can lie within the thickness of a
/// plane at a much steeper angle, and then shows from some places on both sides.
const SAME_WAY: f64 = 1.0 - 1.5e-10;

pub struct PackedTree {
    /// The root is the first. Every tree with a polygon has one.
    pub nodes: Vec<PackedNode>,
    fragments: Vec<PackedFragment>,
}

/// It fills one line of the cache, as does a fragment.
#[repr(align(64))]
pub struct PackedNode {
    pub min: Vec3,
    pub max: Vec3,
    normal: Vec3,
    offset: f32,
    /// In front, and behind. The root is nobody's child, so 0 stands for a side with nothing drawn.
    children: [u32; 2],
    /// The fragments in the plane that may show from in front run from the first of these to the
    /// second, and those that may show from behind, from the second to the third.
    fragments: [u32; 3],
    /// How many fragments there are in the whole subtree.
    pub weight: u32,
}

/// A fragment, a part of one that has over four corners, or two triangles that make a quad.
#[repr(align(64))]
pub struct PackedFragment {
    pub quad: Quad,
    /// The same twice, unless it is of two triangles.
    pub polygons: [u32; 2],
    pub flags: SurfaceFlags,
}

impl PackedNode {
    /// 0 if `eye` is in front, and 1 if it is behind.
    pub fn side_of(&self, eye: Vec3A) -> usize {
        usize::from(Vec3A::from(self.normal).dot(eye) < self.offset)
    }

    pub fn child(&self, side: usize) -> Option<u32> {
        Some(self.children[side]).filter(|&child| child != 0)
    }

    /// The plane, facing `side`.
    pub fn plane_facing(&self, side: usize) -> Plane {
        let plane = Plane {
            normal: self.normal.as_dvec3(),
            offset: self.offset.into(),
        };
        if side == 0 { plane } else { plane.flipped() }
    }
}

impl PackedTree {
    pub fn new(tree: &Tree) -> Self {
        let mut packed = Self {
            nodes: Vec::with_capacity(tree.nodes.len() / 2),
            fragments: Vec::with_capacity(tree.fragments.len()),
        };
        // For each node of the tree, its place in the copy.
        let mut places = vec![0; tree.nodes.len()];
        let splits = tree.nodes.iter().enumerate();
        let splits = splits.filter_map(|(id, node)| Some((id, node.split()?)));
        for (id, split) in splits.clone() {
            places[id] = packed.nodes.len() as u32;
            packed.add_node(tree, split);
        }
        // Children come after their parents, so going backwards finishes each before its parent.
        for (id, split) in splits.rev() {
            for (side, child) in [split.front, split.back].into_iter().enumerate() {
                packed.adopt(places[id], side, places[child as usize]);
            }
        }
        packed
    }

    pub fn fragments_facing(&self, node: &PackedNode, side: usize) -> &[PackedFragment] {
        &self.fragments[node.fragments[side] as usize..node.fragments[side + 1] as usize]
    }

    fn add_node(&mut self, tree: &Tree, split: &Split) {
        let start = self.fragments.len();
        let [middle, end] = [Side::Back, Side::Front].map(|unwanted| {
            let run = self.fragments.len();
            for fragment in tree.fragments_of(split) {
                let polygon = tree.owner_of(fragment);
                if polygon.flags.has(SurfaceFlags::DRAWN)
                    && polygon.side_faced(&split.plane, SAME_WAY) != unwanted
                {
                    self.add_fragment(tree, fragment, run);
                }
            }
            self.fragments.len() as u32
        });
        let own = &self.fragments[start..];
        let corners = own.iter().flat_map(|fragment| fragment.quad.corners());
        self.nodes.push(PackedNode {
            min: corners.clone().fold(Vec3::INFINITY, Vec3::min),
            max: corners.fold(Vec3::NEG_INFINITY, Vec3::max),
            normal: split.plane.normal.as_vec3(),
            offset: split.plane.offset as f32,
            children: [0; 2],
            fragments: [start as u32, middle, end],
            weight: own.len() as u32,
        });
    }

    /// `run` is where the fragments that it may be merged with begin.
    fn add_fragment(&mut self, tree: &Tree, fragment: &Fragment, run: usize) {
        let corners = tree.corners_of(fragment);
        let owner = tree.owner_of(fragment);
        if let ([a, b, c], Some(last)) = (corners, self.fragments[run..].last_mut())
            && is_alike(owner, tree.polygon(last.polygons[0]))
            && let Some(quad) = last
                .quad
                .joined([a, b, c].map(|corner| corner.position.as_vec3()))
        {
            (last.quad, last.polygons[1]) = (quad, fragment.polygon);
            return;
        }
        let quads = Quad::fan(corners.len(), |index| corners[index].position.as_vec3());
        self.fragments.extend(quads.map(|quad| PackedFragment {
            quad,
            polygons: [fragment.polygon; 2],
            flags: owner.flags,
        }));
    }

    /// Makes `child` a child of `parent`, unless it is a leaf or has nothing to draw.
    fn adopt(&mut self, parent: u32, side: usize, child: u32) {
        let PackedNode {
            min, max, weight, ..
        } = self.nodes[child as usize];
        if child == 0 || weight == 0 {
            return;
        }
        let parent = &mut self.nodes[parent as usize];
        parent.children[side] = child;
        (parent.min, parent.max) = (parent.min.min(min), parent.max.max(max));
        parent.weight += weight;
    }
}

fn is_alike(one: &Polygon, other: &Polygon) -> bool {
    one.flags == other.flags && one.plane.normal.dot(other.plane.normal) >= SAME_WAY
}
