//! Tells the edges that two drawn polygons share from the *open* ones, which only one has.
//!
//! Each edge flips some bits of a byte that its hash chooses, so that a pair cancels out. That
//! needs two bytes an edge and no sorting. A few shared edges are taken for open, which costs
//! only time, and about one open edge in a thousand is missed.

use xxhash_rust::xxh3::xxh3_64;

use crate::bsp::{Polygon, SurfaceFlags};
use crate::geom::{Vertex, polygon};

const BYTES_AN_EDGE: usize = 2;
/// A small level can afford to have next to no mistakes.
const FEWEST_BYTES: usize = 1 << 20;

pub struct OpenEdges(Vec<u8>);

impl OpenEdges {
    pub fn new(polygons: &[Polygon]) -> Self {
        let drawn = polygons
            .iter()
            .filter(|one| one.flags.has(SurfaceFlags::DRAWN));
        let count: usize = drawn.clone().map(|one| one.corners.len()).sum();
        let mut table = Self(vec![0; (count * BYTES_AN_EDGE).max(FEWEST_BYTES)]);
        for edge in drawn.flat_map(|one| polygon::edges(&one.corners)) {
            let (place, bits) = table.hash(edge);
            table.0[place] ^= bits;
        }
        table
    }

    /// The corners of `polygon` at which its open edges begin.
    pub fn of(&self, polygon: &Polygon) -> impl Iterator<Item = usize> {
        let edges = polygon::edges(&polygon.corners).enumerate();
        edges.filter_map(|(corner, edge)| (self.0[self.hash(edge).0] != 0).then_some(corner))
    }

    /// The same whichever way the edge runs. Corners are equal if OpenGL gets the same numbers.
    fn hash(&self, (from, to): (&Vertex, &Vertex)) -> (usize, u8) {
        // Adding zero turns -0 into 0.
        let of = |corner: &Vertex| xxh3_64(bytemuck::bytes_of(&(corner.position.as_vec3() + 0.0)));
        let hash = of(from).wrapping_add(of(to));
        let place = (u128::from(hash) * self.0.len() as u128) >> u64::BITS;
        (place as usize, (hash as u8).max(1))
    }
}
