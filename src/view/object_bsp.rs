//! Orders objects among themselves, by a BSP whose leaves hold one object each.
//!
//! Its planes are those that pass between the objects. An object that spans one is cut in two. The
//! tree is walked as it is made, since it is different in every frame.

use glam::DVec3;

use crate::geom::polygon::{self, Corners};
use crate::geom::tolerance::ROUNDING;
use crate::geom::{Bounds, Plane, Side, Vertex};

/// How many objects' boxes are tried for a plane.
const CANDIDATES: usize = 8;

/// A polygon of an object, or a part of one, in the world's space.
#[derive(Clone, Debug)]
pub struct Shard {
    pub figure: usize,
    /// An index into the model's polygons.
    pub polygon: u32,
    pub plane: Plane,
    pub corners: Corners<Vertex>,
}

/// A rigid object, or a part of one. Its shards are already in order, and cuts keep them so.
#[derive(Clone, Debug)]
pub struct Bundle {
    shards: Vec<Shard>,
    bounds: Bounds,
}

impl Bundle {
    pub fn new(shards: Vec<Shard>) -> Option<Self> {
        let bounds = Bounds::of_boxes(shards.iter().map(|shard| polygon::bounds(&shard.corners)));
        (!shards.is_empty()).then_some(Self { shards, bounds })
    }

    fn side(&self, plane: &Plane) -> Side {
        Side::of_span(self.bounds.span(plane), ROUNDING)
    }
}

/// Objects by their sides of a plane.
#[derive(Default)]
pub struct Dealt {
    pub front: Vec<Bundle>,
    pub on: Vec<Shard>,
    pub back: Vec<Bundle>,
}

pub fn deal(bundles: Vec<Bundle>, plane: &Plane) -> Dealt {
    let mut dealt = Dealt::default();
    for bundle in bundles {
        match bundle.side(plane) {
            Side::Front => dealt.front.push(bundle),
            Side::Back => dealt.back.push(bundle),
            Side::On | Side::Spanning => cut(bundle, plane, &mut dealt),
        }
    }
    dealt
}

fn cut(bundle: Bundle, plane: &Plane, dealt: &mut Dealt) {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for shard in bundle.shards {
        // A shard is on its own plane whatever rounding says, so that ordering always ends.
        let side = if shard.plane == *plane {
            Side::On
        } else {
            polygon::side(&shard.corners, plane, ROUNDING)
        };
        match side {
            Side::Front => front.push(shard),
            Side::Back => back.push(shard),
            Side::On => dealt.on.push(shard),
            Side::Spanning => {
                let [front_corners, back_corners] = polygon::split(&shard.corners, plane, ROUNDING);
                front.push(Shard {
                    corners: front_corners,
                    ..shard
                });
                back.push(Shard {
                    corners: back_corners,
                    ..shard
                });
            }
        }
    }
    dealt.front.extend(Bundle::new(front));
    dealt.back.extend(Bundle::new(back));
}

pub fn back_to_front(bundles: Vec<Bundle>, eye: DVec3, mut emit: impl FnMut(Shard)) {
    if bundles.is_empty() {
        return;
    }
    let mut stack = vec![bundles];
    while let Some(bundles) = stack.pop() {
        if bundles.len() < 2 {
            bundles
                .into_iter()
                .flat_map(|bundle| bundle.shards)
                .for_each(&mut emit);
            continue;
        }
        let (plane, Dealt { front, on, back }) = part(bundles);
        let (near, far) = if plane.distance(eye) >= 0.0 {
            (front, back)
        } else {
            (back, front)
        };
        stack.extend([near, Vec::from_iter(Bundle::new(on)), far]);
    }
}

/// Divides two or more objects, so that each side has fewer objects or fewer planes to go.
fn part(bundles: Vec<Bundle>) -> (Plane, Dealt) {
    if let Some(plane) = plane_between(&bundles) {
        return (plane, deal(bundles, &plane));
    }
    // They are sunk into each other, so a polygon of the simplest has to do the parting.
    let simplest = bundles.iter().min_by_key(|bundle| bundle.shards.len());
    let shards = &simplest.unwrap_or(&bundles[0]).shards;
    let plane = shards[shards.len() / 2].plane;
    // Boxes are no guide here: that of a piece of a warped polygon can be clear of its own plane.
    let mut dealt = Dealt::default();
    for bundle in bundles {
        cut(bundle, &plane, &mut dealt);
    }
    (plane, dealt)
}

/// The side of a box that best passes between the objects, if any has a whole one on each side.
fn plane_between(bundles: &[Bundle]) -> Option<Plane> {
    /// Cutting an object is as bad as this many more on one side than on the other.
    const CUT_COST: usize = 3;
    let sides = bundles
        .iter()
        .step_by(bundles.len().div_ceil(CANDIDATES))
        .flat_map(|bundle| {
            let sides_along = |axis: DVec3| {
                [bundle.bounds.min, bundle.bounds.max].map(|corner| Plane::through(corner, axis))
            };
            DVec3::AXES.map(sides_along).into_iter().flatten()
        });
    let scored = sides.filter_map(|plane| {
        let count = |side: Side| {
            bundles
                .iter()
                .filter(|bundle| bundle.side(&plane) == side)
                .count()
        };
        let (front, back) = (count(Side::Front), count(Side::Back));
        let cost = front.abs_diff(back) + CUT_COST * (bundles.len() - front - back);
        (front > 0 && back > 0).then_some((cost, plane))
    });
    scored.min_by_key(|&(cost, _)| cost).map(|(_, plane)| plane)
}
