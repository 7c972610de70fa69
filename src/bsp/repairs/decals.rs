//! Finds the polygons that lie on others in the same plane, as a sign does on its wall.
//!
//! The depth test cannot choose between them. So the choice is made here, once: what can be seen
//! through goes on top, then the surface that covers less of the plane, then the later polygon.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use rayon::prelude::*;

use super::open_edges::OpenEdges;
use crate::bsp::{Fragment, Polygon, SurfaceFlags, Tree};
use crate::geom::tolerance::{FLATNESS, HAIRLINE, PARALLEL, PLANE_THICKNESS};
use crate::geom::{BoxTree, polygon};

const MOST_LAYERS: u8 = 4;
/// In a plane with no more fragments than this, every pair is tried.
const FEW: usize = 32;
/// A plane's smaller surfaces are searched only if they have no more fragments than this.
const MOST_SEARCHED: usize = 4096;
/// Metres. The depth test's own bias makes up for a smaller gap.
const LEAST_LIFT: f64 = 1e-5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decal {
    /// 1 for what lies on a wall, 2 for what lies on that, and so on.
    pub layer: u8,
    /// Metres by which a file's rounding may have sunk it into what it lies on.
    pub lift: f64,
}

/// Two polygons that overlap.
struct Overlap {
    upper: u32,
    lower: u32,
}

pub fn find(tree: &Tree, open_edges: &OpenEdges) -> BTreeMap<u32, Decal> {
    let planes = tree.fragments.par_chunk_by(|a, b| a.node == b.node);
    let overlaps = planes.flat_map_iter(|fragments| overlaps_among(fragments, tree, open_edges));
    let overlaps: Vec<Overlap> = overlaps.collect();
    let mut decals: BTreeMap<u32, Decal> = BTreeMap::new();
    for &Overlap { upper, lower } in &overlaps {
        let (least, most) = span_from(tree.polygon(upper), tree.polygon(lower));
        let (decal, gap) = (decals.entry(upper).or_default(), most.max(-least));
        if gap > LEAST_LIFT {
            decal.lift = decal.lift.max(gap.min(2.0 * PLANE_THICKNESS));
        }
    }
    for _ in 0..MOST_LAYERS {
        for Overlap { upper, lower } in &overlaps {
            let below = decals.get(lower).map_or(0, |decal| decal.layer);
            let decal = decals.entry(*upper).or_default();
            decal.layer = decal.layer.max(below + 1).min(MOST_LAYERS);
        }
    }
    decals
}

/// `fragments` are those of one node.
fn overlaps_among(fragments: &[Fragment], tree: &Tree, open_edges: &OpenEdges) -> Vec<Overlap> {
    let mut pairs = Vec::new();
    for_near_pairs(fragments, tree, |a, b| {
        if are_overlapping(tree.polygon(a), tree.polygon(b)) {
            pairs.push([a, b]);
        }
    });
    if pairs.is_empty() {
        return Vec::new();
    }
    let mut areas: HashMap<u32, f64> = HashMap::new();
    for owner in fragments.iter().map(|fragment| tree.owner_of(fragment)) {
        *areas.entry(owner.surface).or_default() += polygon::area(&owner.corners);
    }
    let rank = |&index: &u32| {
        let one = tree.polygon(index);
        // In square centimetres, so that rounding does not decide between equals.
        let sizes = [areas[&one.surface], polygon::area(&one.corners)];
        let sizes = sizes.map(|area| (area * 1e4).round() as u64);
        (!one.flags.has(SurfaceFlags::OPAQUE), Reverse(sizes), index)
    };
    let overlap = |mut pair: [u32; 2]| {
        pair.sort_by_key(rank);
        let [lower, upper] = pair.map(|index| tree.polygon(index));
        // The underside of a box faces the floor that it stands on, and is no decal even if it
        // is two-sided. A sign that faces the wrong way has open edges.
        let is_same_way = upper.plane.normal.dot(lower.plane.normal) > 0.0;
        let is_sheet = || open_edges.of(upper).next().is_some();
        (is_same_way || is_sheet()).then_some(Overlap {
            upper: pair[1],
            lower: pair[0],
        })
    };
    pairs.into_iter().filter_map(overlap).collect()
}

/// Visits the polygons of each pair of fragments that is worth testing.
fn for_near_pairs(fragments: &[Fragment], tree: &Tree, mut visit: impl FnMut(u32, u32)) {
    if fragments.len() <= FEW {
        for (place, a) in fragments.iter().enumerate() {
            fragments[..place]
                .iter()
                .for_each(|b| visit(a.polygon, b.polygon));
        }
        return;
    }
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    for fragment in fragments {
        *counts.entry(tree.owner_of(fragment).surface).or_default() += 1;
    }
    // The commonest surface is only ever searched from, so a plane of one surface costs nothing.
    let commonest = counts
        .iter()
        .max_by_key(|&(_, count)| count)
        .map(|(&surface, _)| surface);
    let is_searched =
        |surface: u32| Some(surface) != commonest && counts[&surface] <= MOST_SEARCHED;
    let polygons = fragments.iter().map(|fragment| fragment.polygon);
    let searched: Vec<u32> = polygons
        .clone()
        .filter(|&index| is_searched(tree.polygon(index).surface))
        .collect();
    let boxes = BoxTree::new(searched.iter().map(|&index| tree.polygon(index).bounds));
    for a in polygons {
        let one = tree.polygon(a);
        let near = boxes.meeting(&one.bounds.grown(DVec3::splat(FLATNESS)));
        for b in near.into_iter().map(|place| searched[place as usize]) {
            if b < a || !is_searched(one.surface) {
                visit(a, b);
            }
        }
    }
}

fn are_overlapping(a: &Polygon, b: &Polygon) -> bool {
    let alignment = a.plane.normal.dot(b.plane.normal);
    let is_two_sided = (a.flags | b.flags).has(SurfaceFlags::TWO_SIDED);
    let are_seen_together = (alignment > PARALLEL || (is_two_sided && alignment < -PARALLEL))
        && a.flags.has(SurfaceFlags::DRAWN)
        && b.flags.has(SurfaceFlags::DRAWN);
    // Nearly every pair is two neighbours of one surface, which their boxes rule out quickly.
    let is_within = |inner: &Polygon, outer: &Polygon| {
        let is_smaller = inner.bounds.size().length() < outer.bounds.size().length() / 2.0;
        is_smaller
            && outer
                .bounds
                .grown(DVec3::splat(FLATNESS))
                .contains(&inner.bounds)
    };
    let are_near = match a.surface == b.surface {
        true => is_within(a, b) || is_within(b, a),
        false => a.bounds.grown(DVec3::splat(FLATNESS)).meets(&b.bounds),
    };
    are_seen_together
        && are_near
        && !has_edge_between(a, b)
        && !has_edge_between(b, a)
        && !(is_clear_of(a, b) && is_clear_of(b, a))
}

/// Whether all of `other` is beyond some edge of `one`, give or take a hairline.
fn has_edge_between(one: &Polygon, other: &Polygon) -> bool {
    polygon::edges(&one.corners).any(|(from, to)| {
        let outwards = (to.position - from.position)
            .cross(one.plane.normal)
            .normalize_or_zero();
        let mut corners = other.corners.iter();
        corners.all(|corner| outwards.dot(corner.position - from.position) > -HAIRLINE)
    })
}

/// Whether its author has set `one` far enough off the plane of `other` for the depth test.
fn is_clear_of(one: &Polygon, other: &Polygon) -> bool {
    let (least, most) = span_from(one, other);
    least > FLATNESS || most < -FLATNESS
}

/// From the plane that `other` is drawn in, which its own may have been snapped away from.
fn span_from(one: &Polygon, other: &Polygon) -> (f64, f64) {
    let plane = polygon::plane(&other.corners).unwrap_or(other.plane);
    polygon::span(&one.corners, &plane)
}
