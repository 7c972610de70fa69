//! Closes the pinholes at T-junctions, where a corner of one polygon lies along another's edge.
//!
//! OpenGL rounds each corner to a fraction of a pixel, which moves it off that edge. The cure is
//! to give the edge the same corner.

use glam::DVec3;
use rayon::prelude::*;

use super::open_edges::OpenEdges;
use crate::bsp::{Polygon, SurfaceFlags};
use crate::geom::polygon::{self, Corner};
use crate::geom::tolerance::FLATNESS;
use crate::geom::{Bounds, BoxTree, Vertex};

/// Past this many open edges only the longest are stitched, since they show the most pinholes.
const MOST_EDGES: usize = 100_000;
/// Metres. A corner this near to an edge is on it.
const REACH: f64 = FLATNESS / 2.0;
/// Metres. A search leaves out this much of each end of an edge, at which many others meet.
const INSET: f64 = 4.0 * REACH;
/// The cosine of about two degrees. Edges that are less parallel only cross.
const ALONG: f64 = 0.9994;

/// A polygon with the corners that its neighbours have along its edges.
pub struct Stitched {
    /// Its own come first.
    pub corners: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy)]
struct Edge {
    polygon: u32,
    /// The corner at which it begins.
    corner: u32,
    length: f32,
}

impl Edge {
    fn ends(self, polygons: &[Polygon]) -> [DVec3; 2] {
        let corners = &polygons[self.polygon as usize].corners;
        [0, 1].map(|step| corners[(self.corner as usize + step) % corners.len()].position)
    }
}

/// Both ends of every open edge, each with its edge's direction.
struct Ends {
    all: Vec<(DVec3, DVec3)>,
    tree: BoxTree,
}

pub fn stitch(polygons: &[Polygon], open_edges: &OpenEdges) -> Vec<(u32, Stitched)> {
    let edges = longest_edges(polygons, open_edges);
    let ends = Ends::new(edges.iter().map(|edge| edge.ends(polygons)));
    let stitch_one = |edges: &[Edge]| {
        let (index, mut stitched) = (edges[0].polygon, None);
        let own = &polygons[index as usize].corners;
        for edge in edges {
            let junctions = ends.along(edge.ends(polygons));
            if !junctions.is_empty() {
                let (from, to) = (edge.corner, (edge.corner + 1) % own.len() as u32);
                stitched
                    .get_or_insert_with(|| Stitched::new(own))
                    .split([from, to], &junctions);
            }
        }
        Some((index, stitched?))
    };
    let by_polygon = edges.par_chunk_by(|a, b| a.polygon == b.polygon);
    by_polygon.filter_map(stitch_one).collect()
}

/// In the order of their polygons.
fn longest_edges(polygons: &[Polygon], open_edges: &OpenEdges) -> Vec<Edge> {
    let keep_longest = |edges: &mut Vec<Edge>| {
        if edges.len() > MOST_EDGES {
            edges.select_nth_unstable_by(MOST_EDGES, |a, b| b.length.total_cmp(&a.length));
            edges.truncate(MOST_EDGES);
        }
    };
    let mut edges = Vec::new();
    let drawn = (0..)
        .zip(polygons)
        .filter(|(_, one)| one.flags.has(SurfaceFlags::DRAWN));
    for (polygon, one) in drawn {
        edges.extend(open_edges.of(one).map(|corner| {
            let edge = Edge {
                polygon,
                corner: corner as u32,
                length: 0.0,
            };
            let [from, to] = edge.ends(polygons);
            Edge {
                length: from.distance(to) as f32,
                ..edge
            }
        }));
        if edges.len() > 2 * MOST_EDGES {
            keep_longest(&mut edges);
        }
    }
    keep_longest(&mut edges);
    edges.sort_unstable_by_key(|edge| (edge.polygon, edge.corner));
    edges
}

impl Ends {
    fn new(edges: impl Iterator<Item = [DVec3; 2]>) -> Self {
        let both = |[from, to]: [DVec3; 2]| {
            let direction = (to - from).normalize_or_zero();
            [(from, direction), (to, direction)]
        };
        let all: Vec<_> = edges.flat_map(both).collect();
        let around = |&(point, _): &_| Bounds::around(point, DVec3::splat(REACH));
        Self {
            tree: BoxTree::new(all.iter().map(around)),
            all,
        }
    }

    /// The ends that lie between `from` and `to` on edges that run along it, in order. Each comes
    /// with the fraction of the way at which it lies.
    fn along(&self, [from, to]: [DVec3; 2]) -> Vec<(f64, DVec3)> {
        let (direction, length) = (to - from).normalize_and_length();
        let inset = direction * INSET;
        let mut found = Vec::new();
        if length <= 2.0 * INSET {
            return found;
        }
        for index in self.tree.crossed_by(from + inset, to - inset) {
            let (point, other_direction) = self.all[index as usize];
            if other_direction.dot(direction).abs() > ALONG {
                found.push(((point - from).dot(direction) / length, point));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.dedup_by(|a, b| a.1.as_vec3() == b.1.as_vec3());
        found
    }
}

impl Stitched {
    pub(super) fn new(corners: &[Vertex]) -> Self {
        let triangles =
            polygon::fan(corners.len()).map(|triangle| triangle.map(|corner| corner as u32));
        Self {
            corners: corners.to_vec(),
            triangles: triangles.collect(),
        }
    }

    /// Cuts the triangle that has the edge from `from` to `to`, towards its third corner.
    fn split(&mut self, [from, to]: [u32; 2], junctions: &[(f64, DVec3)]) {
        let apex_of = |(place, triangle): (usize, &[u32; 3])| {
            let first = triangle.iter().position(|&corner| corner == from)?;
            (triangle[(first + 1) % 3] == to).then_some((place, triangle[(first + 2) % 3]))
        };
        let Some((place, apex)) = self.triangles.iter().enumerate().find_map(apex_of) else {
            return;
        };
        let (start, end, mut last) = (self.corners[from as usize], self.corners[to as usize], from);
        for &(fraction, position) in junctions {
            let added = self.corners.len() as u32;
            self.corners.push(Vertex {
                position,
                ..start.towards(&end, fraction)
            });
            self.triangles.push([last, added, apex]);
            last = added;
        }
        self.triangles[place] = [last, to, apex];
    }
}
