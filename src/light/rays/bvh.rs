//! A bounding volume hierarchy with four children to a node, whose boxes are tested together in
//! the four lanes of a vector.

use glam::{DVec3, Vec3A, Vec4};

use super::build::{self, DEEPEST};
use crate::geom::{Bounds, Plane};

/// Set in a child that is one of the items, and not another node.
pub(super) const ITEM: u32 = 1 << 31;
/// A walk leaves at most three children waiting at each level.
const MOST_WAITING: usize = 3 * DEEPEST;

/// Finds boxes, which it calls items, by their index.
pub struct Bvh {
    /// Its coordinates are relative to this, which keeps them precise in a level that is far out.
    pub(super) origin: DVec3,
    /// The root is first.
    nodes: Vec<BvhNode>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct BvhNode {
    /// For each axis, the low and the high sides of the children's boxes.
    pub sides: [[Vec4; 2]; 3],
    pub children: [u32; 4],
}

/// A ray, prepared for slab tests along one axis.
struct Slab {
    start: Vec4,
    inverse_slope: Vec4,
    /// It enters a box by the high side.
    is_falling: bool,
}

impl Bvh {
    /// A point near the middle of `level` that stays the same when the level is edited a little.
    pub fn origin_for(level: &Bounds) -> DVec3 {
        /// Metres.
        const STEP: f64 = 256.0;
        (level.centre() / STEP).round() * STEP
    }

    pub fn new(origin: DVec3, boxes: Vec<Bounds>) -> Self {
        let local = boxes.into_iter().map(|bounds| bounds.moved(-origin));
        let nodes = build::nodes(local);
        Self { origin, nodes }
    }

    pub fn to_local(&self, point: DVec3) -> Vec3A {
        (point - self.origin).as_vec3a()
    }

    /// The items whose boxes meet `bounds`, in their order.
    pub fn meeting(&self, bounds: &Bounds) -> Vec<u32> {
        let (mut items, ends) = (Vec::new(), self.ends_of(bounds));
        self.visit(0, &|node| node.overlaps(ends), &mut |item| items.push(item));
        items.sort_unstable();
        items
    }

    /// Calls `visit` with each item whose box meets both `bounds` and `plane`.
    pub fn visit_across(&self, bounds: &Bounds, plane: &Plane, mut visit: impl FnMut(u32)) {
        let (ends, normal) = (self.ends_of(bounds), plane.normal.as_vec3a());
        let offset = -plane.distance(self.origin) as f32;
        let test = |node: &BvhNode| node.overlaps(ends) & node.spans(normal, offset);
        self.visit(0, &test, &mut visit);
    }

    fn ends_of(&self, bounds: &Bounds) -> [Vec3A; 2] {
        [bounds.min, bounds.max].map(|end| self.to_local(end))
    }

    /// `test` gives a bit for each of a node's children that is wanted.
    fn visit(&self, node: u32, test: &impl Fn(&BvhNode) -> u32, visit: &mut impl FnMut(u32)) {
        let node = &self.nodes[node as usize];
        for lane in lanes(test(node)) {
            match node.children[lane] {
                item if item & ITEM != 0 => visit(item & !ITEM),
                child => self.visit(child, test, visit),
            }
        }
    }

    /// Calls `visit` with each item whose box the ray enters, roughly nearest first, and with the
    /// ray's present reach. If the ray stops at the item, `visit` gives a new reach.
    pub fn trace(
        &self,
        from: Vec3A,
        way: Vec3A,
        mut reach: f32,
        mut visit: impl FnMut(u32, f32) -> Option<f32>,
    ) {
        // Such a ray would seem to enter even the empty boxes.
        if !(from + way).is_finite() {
            return;
        }
        let slabs = [0, 1, 2].map(|axis| Slab::new(from[axis], way[axis]));
        let mut waiting = [(0, 0.0); MOST_WAITING];
        let mut waiting_count = 0;
        let mut next = 0;
        loop {
            if next & ITEM != 0 {
                reach = visit(next & !ITEM, reach).unwrap_or(reach);
            } else {
                let node = &self.nodes[next as usize];
                let (distances, mask) = node.entries(&slabs, reach);
                let mut entered = lanes(mask).map(|lane| (node.children[lane], distances[lane]));
                if let Some(mut nearest) = entered.next() {
                    for mut other in entered {
                        if other.1 < nearest.1 {
                            std::mem::swap(&mut other, &mut nearest);
                        }
                        waiting[waiting_count] = other;
                        waiting_count += 1;
                    }
                    next = nearest.0;
                    continue;
                }
            }
            let is_in_reach = |&(_, distance): &(u32, f32)| distance <= reach;
            let Some(place) = waiting[..waiting_count].iter().rposition(is_in_reach) else {
                return;
            };
            (next, waiting_count) = (waiting[place].0, place);
        }
    }
}

impl BvhNode {
    /// Its boxes are inside out, so nothing enters them.
    pub const EMPTY: Self = Self {
        sides: [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 3],
        children: [0; 4],
    };

    /// A bit for each child whose box meets the one between these corners.
    fn overlaps(&self, [min, max]: [Vec3A; 2]) -> u32 {
        let along = |axis: usize| {
            let [low, high] = self.sides[axis];
            low.cmple(Vec4::splat(max[axis])) & high.cmpge(Vec4::splat(min[axis]))
        };
        (along(0) & along(1) & along(2)).bitmask()
    }

    /// A bit for each child whose box a plane passes through.
    fn spans(&self, normal: Vec3A, offset: f32) -> u32 {
        let (mut least, mut most) = (Vec4::ZERO, Vec4::ZERO);
        for (sides, part) in self.sides.iter().zip(normal.to_array()) {
            let [low, high] = sides.map(|side| side * part);
            least += low.min(high);
            most += low.max(high);
        }
        (least.cmple(Vec4::splat(offset)) & most.cmpge(Vec4::splat(offset))).bitmask()
    }

    /// How far along the ray each child's box begins, and a bit for each that the ray enters.
    fn entries(&self, slabs: &[Slab; 3], reach: f32) -> ([f32; 4], u32) {
        let (mut entry, mut exit) = (Vec4::ZERO, Vec4::splat(reach));
        for (sides, slab) in self.sides.iter().zip(slabs) {
            entry = entry.max(slab.distances_to(sides[usize::from(slab.is_falling)]));
            exit = exit.min(slab.distances_to(sides[usize::from(!slab.is_falling)]));
        }
        (entry.to_array(), entry.cmple(exit).bitmask())
    }
}

impl Slab {
    fn new(start: f32, slope: f32) -> Self {
        /// An infinite factor would make a distance of zero not a number.
        const STEEPEST: f32 = 1e18;
        let inverse_slope = slope.recip().clamp(-STEEPEST, STEEPEST);
        Self {
            start: Vec4::splat(start),
            inverse_slope: Vec4::splat(inverse_slope),
            is_falling: inverse_slope < 0.0,
        }
    }

    fn distances_to(&self, sides: Vec4) -> Vec4 {
        (sides - self.start) * self.inverse_slope
    }
}

/// The lanes whose bits are set in `mask`.
fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % 4)?;
        mask &= mask - 1;
        Some(lane)
    })
}
