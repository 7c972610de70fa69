//! Finds which of many boxes meet another, without trying them all.

use glam::{DVec3, Vec3Swizzles};

use super::bounds::Bounds;

/// A balanced tree in one list. The middle of any run of it is a node, and the halves on either
/// side are its subtrees.
pub struct BoxTree(Vec<BoxNode>);

struct BoxNode {
    index: u32,
    own: Bounds,
    /// Round its own box and those of its subtrees.
    all: Bounds,
}

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let node = |(index, own)| BoxNode {
            index,
            own,
            all: own,
        };
        let mut nodes: Vec<BoxNode> = (0..).zip(boxes).map(node).collect();
        arrange(&mut nodes);
        Self(nodes)
    }

    /// The indices of the boxes that meet `region`. Neighbours in space tend to be so in the list.
    pub fn meeting(&self, region: &Bounds) -> Vec<u32> {
        let mut found = Vec::new();
        search(&self.0, &|bounds| bounds.meets(region), &mut found);
        found
    }

    /// The indices of the boxes that a line segment passes through.
    pub fn crossed_by(&self, from: DVec3, to: DVec3) -> Vec<u32> {
        let (region, half) = (Bounds::of_points([from, to]), (to - from) / 2.0);
        let (middle, reach) = (from + half, half.abs());
        // A segment and a box that are apart are so along an axis, or across both it and the segment.
        let is_crossed = |bounds: &Bounds| {
            let size = bounds.size() / 2.0;
            let across = size.yzx() * reach.zxy() + size.zxy() * reach.yzx();
            bounds.meets(&region)
                && (bounds.centre() - middle)
                    .cross(half)
                    .abs()
                    .cmple(across)
                    .all()
        };
        let mut found = Vec::new();
        search(&self.0, &is_crossed, &mut found);
        found
    }
}

fn arrange(nodes: &mut [BoxNode]) {
    if nodes.len() < 2 {
        return;
    }
    let all = Bounds::of_boxes(nodes.iter().map(|node| node.own));
    let centres = Bounds::of_points(nodes.iter().map(|node| node.own.centre()));
    let axis = centres.size().max_position();
    let place = |node: &BoxNode| node.own.centre()[axis];
    let (before, middle, after) =
        nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| place(a).total_cmp(&place(b)));
    middle.all = all;
    arrange(before);
    arrange(after);
}

fn search(nodes: &[BoxNode], is_wanted: &impl Fn(&Bounds) -> bool, found: &mut Vec<u32>) {
    let middle = nodes.len() / 2;
    let Some(node) = nodes.get(middle).filter(|node| is_wanted(&node.all)) else {
        return;
    };
    search(&nodes[..middle], is_wanted, found);
    if is_wanted(&node.own) {
        found.push(node.index);
    }
    search(&nodes[middle + 1..], is_wanted, found);
}
