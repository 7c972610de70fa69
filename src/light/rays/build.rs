//! Builds the hierarchy from the top down, by the binned surface area heuristic.

use glam::Vec3A;
use smallvec::{SmallVec, smallvec};

use super::bvh::{BvhNode, ITEM};
use crate::geom::Bounds;

/// The places along each axis between which a split is sought.
const BINS: usize = 8;
/// Levels of nodes that follow the heuristic. Below them parts are halved, which bounds the depth.
const HEURISTIC_LEVELS: usize = 16;
/// Levels of nodes in all. Each below the heuristic's divides its items by four.
pub const DEEPEST: usize = HEURISTIC_LEVELS + 16;

#[derive(Clone, Copy)]
struct Item {
    bounds: Box32,
    index: u32,
}

/// A box in single precision.
#[derive(Clone, Copy)]
struct Box32 {
    min: Vec3A,
    max: Vec3A,
}

/// Some items' box, and how many they are.
#[derive(Clone, Copy)]
struct Bin {
    bounds: Box32,
    count: u32,
}

/// The items that will be under one child of a node.
struct Part<'a> {
    items: &'a mut [Item],
    bounds: Box32,
}

pub fn nodes(boxes: impl Iterator<Item = Bounds>) -> Vec<BvhNode> {
    let item = |(index, bounds): (u32, Bounds)| Item {
        bounds: Box32 {
            min: bounds.min.as_vec3a(),
            max: bounds.max.as_vec3a(),
        },
        index,
    };
    let mut items: Vec<Item> = (0..).zip(boxes).map(item).collect();
    if items.is_empty() {
        return vec![BvhNode::EMPTY];
    }
    let mut nodes = Vec::new();
    add_node(Part::new(&mut items), 0, &mut nodes);
    nodes
}

fn add_node(whole: Part, depth: usize, nodes: &mut Vec<BvhNode>) -> u32 {
    let index = nodes.len();
    nodes.push(BvhNode::EMPTY);
    for (lane, part) in children(whole, depth).into_iter().enumerate() {
        for (axis, [low, high]) in nodes[index].sides.iter_mut().enumerate() {
            (low[lane], high[lane]) = (part.bounds.min[axis], part.bounds.max[axis]);
        }
        nodes[index].children[lane] = match part.items {
            [item] => item.index | ITEM,
            _ => add_node(part, depth + 1, nodes),
        };
    }
    index as u32
}

/// Splits the largest part again and again, until there are four.
fn children(whole: Part, depth: usize) -> SmallVec<[Part; 4]> {
    let is_by_area = depth < HEURISTIC_LEVELS && whole.items.len() > 4;
    let size = |part: &Part| match is_by_area {
        true => part.bounds.area(),
        false => part.items.len() as f32,
    };
    let mut parts: SmallVec<[Part; 4]> = smallvec![whole];
    while parts.len() < 4 {
        let divisible = (0..parts.len()).filter(|&at| parts[at].items.len() > 1);
        let largest = divisible.max_by(|&a, &b| size(&parts[a]).total_cmp(&size(&parts[b])));
        let Some(largest) = largest else { break };
        let Part { items, .. } = parts.swap_remove(largest);
        let best = (is_by_area && items.len() > 2).then(|| partition(items));
        let (low, high) = items.split_at_mut(best.flatten().unwrap_or(items.len() / 2));
        parts.extend([Part::new(low), Part::new(high)]);
    }
    parts
}

/// Moves the items on the low side of the cheapest split to the front, and gives their number.
/// `None` if no split parts them.
fn partition(items: &mut [Item]) -> Option<usize> {
    let centres = items.iter().map(|item| Box32::point(item.bounds.centre()));
    let Box32 { min, max } = centres.fold(Box32::EMPTY, Box32::union);
    let scale = (BINS as f32 - 0.01) / (max - min).max(Vec3A::splat(f32::EPSILON));
    let bins_of = |item: &Item| {
        let places = (item.bounds.centre() - min) * scale;
        places.to_array().map(|place| place as u8 as usize % BINS)
    };
    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for item in items.iter() {
        for (row, place) in bins.iter_mut().zip(bins_of(item)) {
            row[place] = row[place].union(Bin::of(item));
        }
    }
    let splits = (0..3).filter_map(|axis| Some((axis, cheapest_split(&bins[axis])?)));
    let (axis, (first_high, _)) = splits.min_by(|(_, (_, a)), (_, (_, b))| a.total_cmp(b))?;

    let mut low_count = 0;
    for at in 0..items.len() {
        let is_low = bins_of(&items[at])[axis] < first_high;
        items.swap(at, low_count);
        low_count += usize::from(is_low);
    }
    Some(low_count)
}

/// The first bin of the high side, and the cost.
fn cheapest_split(bins: &[Bin; BINS]) -> Option<(usize, f32)> {
    let mut from_here_up = *bins;
    for at in (1..BINS - 1).rev() {
        from_here_up[at] = from_here_up[at].union(from_here_up[at + 1]);
    }
    let (mut low, mut best) = (Bin::EMPTY, None);
    for at in 1..BINS {
        low = low.union(bins[at - 1]);
        let high = from_here_up[at];
        let cost = low.cost() + high.cost();
        if low.count > 0 && high.count > 0 && best.is_none_or(|(_, least)| cost < least) {
            best = Some((at, cost));
        }
    }
    best
}

impl<'a> Part<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let boxes = items.iter().map(|item| item.bounds);
        let bounds = boxes.fold(Box32::EMPTY, Box32::union);
        Self { items, bounds }
    }
}

impl Bin {
    const EMPTY: Self = Self {
        bounds: Box32::EMPTY,
        count: 0,
    };

    fn of(item: &Item) -> Self {
        Self {
            bounds: item.bounds,
            count: 1,
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            count: self.count + other.count,
        }
    }

    /// The chance that a ray enters a box goes with its area.
    fn cost(&self) -> f32 {
        self.bounds.area() * self.count as f32
    }
}

impl Box32 {
    const EMPTY: Self = Self {
        min: Vec3A::INFINITY,
        max: Vec3A::NEG_INFINITY,
    };

    fn point(point: Vec3A) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    /// Half of its surface.
    fn area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}
