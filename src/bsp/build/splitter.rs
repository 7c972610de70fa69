//! Chooses the plane that divides a cell.
//!
//! Trying every polygon against every other is quadratic, so a few candidates are scored against a
//! sample. Both are spread evenly through the list, which needs no random numbers.

use glam::DVec3;
use smallvec::SmallVec;

use super::Piece;
use crate::bsp::polygon::Polygon;
use crate::geom::{Bounds, Plane, Side, polygon};

const CANDIDATES: usize = 12;
const SAMPLE: usize = 48;

/// A cut polygon counts as this many out of balance. The classic weight is 3; this one gives real
/// levels a quarter fewer leaves and portals for a few more planes of depth.
const SPLIT_COST: f64 = 24.0;
/// The bonus for a plane that holds all of a cell's unused area, as a multiple of the worst
/// possible imbalance. It puts whole walls and floors at the top of the tree, above the detail.
const COPLANAR_BONUS: f64 = 6.0;
/// The penalty for a plane that is not axial, in the same unit. Slanted planes near the root make
/// long, thin cells with loose bounding boxes.
const SLANT_COST: f64 = 1.0;

/// A cell of more pieces than this may be halved by a plane that no polygon lies in. A dome or a
/// hillside has no polygon whose plane divides it well, and would make the tree a long chain.
const CROWDED_CELL: usize = 32;
/// A plane divides a cell well if at most this share of its pieces is left on one side.
const FAIR_SHARE: f64 = 0.95;

pub struct Splitter {
    pub plane: Plane,
    /// The piece that it came from, if it came from one.
    pub piece: Option<usize>,
}

/// How a candidate plane divides the sampled pieces.
#[derive(Default)]
struct SplitScore {
    front: f64,
    back: f64,
    splits: f64,
    coplanar_area: f64,
}

impl SplitScore {
    fn cost(&self) -> f64 {
        (self.front - self.back).abs() + SPLIT_COST * self.splits
    }

    /// The share of `count` pieces that the fuller side would get.
    fn larger_share(&self, count: usize) -> f64 {
        (self.front.max(self.back) + self.splits) / count as f64
    }
}

/// Pieces with their areas.
type Sample<'a> = SmallVec<[(&'a Piece, f64); SAMPLE]>;

/// Chooses the cell's splitting plane. `None` makes the cell a leaf.
pub(super) fn choose(pieces: &[Piece], bounds: &Bounds, polygons: &[Polygon]) -> Option<Splitter> {
    let unused: SmallVec<[usize; SAMPLE]> = (0..pieces.len())
        .filter(|&index| !pieces[index].used)
        .collect();
    match unused[..] {
        // A vast tiled floor is one convex cell, but is split anyway so that traces test few
        // polygons.
        [] if pieces.len() > CROWDED_CELL => {
            let sample = spread(pieces).map(|piece| (piece, 0.0)).collect();
            halving_plane(&sample, bounds, polygons)
        }
        [] => None,
        [only] => Some(splitter_from(only, pieces, polygons)),
        _ => Some(choose_among(&unused, pieces, bounds, polygons)),
    }
}

fn choose_among(
    unused: &[usize],
    pieces: &[Piece],
    bounds: &Bounds,
    polygons: &[Polygon],
) -> Splitter {
    let with_area = |&index: &usize| {
        (
            &pieces[index],
            polygon::area(pieces[index].corners(polygons)),
        )
    };
    let sample: Sample = spread(unused).map(with_area).collect();
    let sample_area: f64 = sample.iter().map(|(_, area)| area).sum();
    let bonus_per_area = COPLANAR_BONUS * sample.len() as f64 / sample_area.max(f64::MIN_POSITIVE);

    let scored = candidates(unused, pieces).map(|index| {
        let splitter = splitter_from(index, pieces, polygons);
        let score = score(&splitter.plane, &sample, polygons);
        let is_slanted = splitter.plane.normal.abs().max_element() < 1.0;
        let slant_cost = if is_slanted {
            SLANT_COST * sample.len() as f64
        } else {
            0.0
        };
        (
            score.cost() + slant_cost - bonus_per_area * score.coplanar_area,
            score,
            splitter,
        )
    });
    let (_, score, best) = scored
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("two pieces give a candidate");

    let is_lopsided = unused.len() > CROWDED_CELL && score.larger_share(sample.len()) > FAIR_SHARE;
    is_lopsided
        .then(|| halving_plane(&sample, bounds, polygons))
        .flatten()
        .unwrap_or(best)
}

fn splitter_from(index: usize, pieces: &[Piece], polygons: &[Polygon]) -> Splitter {
    Splitter {
        plane: polygons[pieces[index].polygon as usize].plane,
        piece: Some(index),
    }
}

/// Up to [`SAMPLE`] items, evenly spaced.
fn spread<T>(items: &[T]) -> impl Iterator<Item = &T> {
    let count = items.len().min(SAMPLE);
    (0..count).map(move |step| &items[step * items.len() / count])
}

/// The largest piece from each of [`CANDIDATES`] equal slices of the list.
fn candidates(unused: &[usize], pieces: &[Piece]) -> impl Iterator<Item = usize> {
    let extent = |index: &usize| {
        let size = pieces[*index].bounds.size();
        size.dot(DVec3::new(size.y, size.z, size.x))
    };
    let slices = unused.chunks(unused.len().div_ceil(CANDIDATES));
    slices.filter_map(move |slice| {
        spread(slice)
            .copied()
            .max_by(|a, b| extent(a).total_cmp(&extent(b)))
    })
}

fn score(plane: &Plane, sample: &Sample, polygons: &[Polygon]) -> SplitScore {
    let mut score = SplitScore::default();
    for (piece, area) in sample {
        match piece.side(plane, polygons) {
            Side::Front => score.front += 1.0,
            Side::Back => score.back += 1.0,
            Side::Spanning => score.splits += 1.0,
            Side::On => score.coplanar_area += area,
        }
    }
    score
}

/// The best axial plane along an edge of the median piece's box, if any of the three divides the
/// cell well.
fn halving_plane(sample: &Sample, bounds: &Bounds, polygons: &[Polygon]) -> Option<Splitter> {
    let longest = bounds.size().max_element();
    let scored = (0..3).filter_map(|axis| {
        let mut edges: SmallVec<[f64; SAMPLE]> = sample
            .iter()
            .map(|(piece, _)| piece.bounds.min[axis])
            .collect();
        let offset = *edges
            .select_nth_unstable_by(sample.len() / 2, f64::total_cmp)
            .1;
        let plane = Plane {
            normal: DVec3::AXES[axis],
            offset,
        };
        let score = score(&plane, sample, polygons);
        let divides =
            score.front.min(score.back) > 0.0 && score.larger_share(sample.len()) <= FAIR_SHARE;
        // Cutting across the longest side keeps cells from growing long and thin.
        divides.then(|| ((score.cost() + 1.0) * longest / bounds.size()[axis], plane))
    });
    scored
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, plane)| Splitter { plane, piece: None })
}
