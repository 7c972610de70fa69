//! Turns any face that a modeller may export into flat, convex polygons.

use earcut::Earcut;
use glam::DVec3;

use super::plane::{Plane, Side};
use super::polygon::{self, Corner, edges};
use super::tolerance::{FLATNESS, ROUNDING};
use super::vertex::Vertex;

/// Calls `emit` with each flat, convex piece of a face and that piece's plane. A flat, convex face
/// stays whole, a concave or warped one becomes triangles, and one with no area gives nothing.
pub fn convex_pieces(mut corners: Vec<Vertex>, mut emit: impl FnMut(Vec<Vertex>, Plane)) {
    drop_repeated_corners(&mut corners);
    let Some(plane) = polygon::plane(&corners) else {
        return;
    };
    let is_convex = is_convex(&corners, plane.normal);
    if is_convex && polygon::side(&corners, &plane, FLATNESS) == Side::On {
        let plane = polygon::squared_plane(&corners, &plane);
        return emit(corners, plane);
    }
    let triangles = if is_convex {
        polygon::fan(corners.len()).collect()
    } else {
        clip_ears(&corners, plane.normal)
    };
    for indices in triangles {
        let triangle = indices.map(|index| corners[index]);
        if let Some(plane) = polygon::plane(&triangle) {
            emit(triangle.to_vec(), polygon::squared_plane(&triangle, &plane));
        }
    }
}

fn drop_repeated_corners(corners: &mut Vec<Vertex>) {
    let same = |a: &Vertex, b: &Vertex| a.position.abs_diff_eq(b.position, ROUNDING);
    corners.dedup_by(|a, b| same(a, b));
    if let [first, .., last] = &corners[..]
        && same(first, last)
    {
        corners.pop();
    }
}

/// Whether the outline turns left at every corner, and goes round only once, as a star does not.
fn is_convex(corners: &[Vertex], normal: DVec3) -> bool {
    /// Metres. Exporters round to about this, which dents an edge that has a corner along it.
    const DENT: f64 = 2e-5;
    let origin = corners[0].position;
    let mut before = corners[corners.len() - 1].position;
    edges(corners).all(|(corner, after)| {
        let (corner, after) = (corner.position, after.position);
        let turn = (corner - before).cross(after - corner).dot(normal);
        let turns_left = turn >= -DENT * before.distance(after);
        let sweep = (corner - origin).cross(after - origin).dot(normal);
        before = corner;
        turns_left && sweep >= -DENT * origin.distance(after)
    })
}

/// Triangles that cover a concave outline, each facing along `normal`.
fn clip_ears(corners: &[Vertex], normal: DVec3) -> Vec<[usize; 3]> {
    let (across, up) = normal.any_orthonormal_pair();
    let origin = corners[0].position;
    let flattened = corners.iter().map(|corner| {
        let offset = corner.position - origin;
        [offset.dot(across), offset.dot(up)]
    });
    let mut indices: Vec<u32> = Vec::new();
    Earcut::new().earcut(flattened, &[], &mut indices);

    let facing_front = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| index as usize);
        let points = [a, b, c].map(|index| corners[index].position());
        if polygon::newell(&points).dot(normal) < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
    };
    indices.as_chunks().0.iter().map(facing_front).collect()
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    fn pieces(outline: &[[f64; 3]]) -> Vec<(Vec<Vertex>, Plane)> {
        let corners = outline.iter().map(|&p| Vertex::white(p.into(), Vec2::ZERO));
        let mut pieces = Vec::new();
        convex_pieces(corners.collect(), |piece, plane| {
            pieces.push((piece, plane))
        });
        pieces
    }

    #[test]
    fn a_concave_wall_keeps_its_doorway_open() {
        let outline = [
            (0, 0),
            (1, 0),
            (1, 2),
            (2, 2),
            (2, 0),
            (4, 0),
            (4, 3),
            (0, 3),
        ];
        let pieces = pieces(&outline.map(|(x, y)| [x.into(), y.into(), 0.0]));
        let area: f64 = pieces.iter().map(|(piece, _)| polygon::area(piece)).sum();
        assert!((area - 10.0).abs() < 1e-9);
        for (piece, plane) in &pieces {
            assert_eq!(plane.normal, DVec3::Z);
            assert!(!polygon::surrounds(
                piece,
                plane.normal,
                [1.5, 1.0, 0.0].into(),
                0.0
            ));
        }
    }

    #[test]
    fn a_warped_quad_becomes_flat_triangles() {
        let pieces = pieces(&[[0., 0., 0.], [2., 0., 0.], [2., 2., 0.5], [0., 2., 0.]]);
        assert_eq!(pieces.len(), 2);
        for (piece, plane) in &pieces {
            assert_eq!(polygon::side(piece, plane, 1e-9), Side::On);
        }
    }

    #[test]
    fn faces_with_no_area_vanish() {
        assert!(pieces(&[]).is_empty());
        assert!(pieces(&[[1., 1., 1.]; 4]).is_empty());
        assert!(pieces(&[[0., 0., 0.], [1., 1., 1.], [3., 3., 3.]]).is_empty());
    }

    #[test]
    fn a_flat_convex_face_stays_whole() {
        let pieces = pieces(&[
            [0., 0., 0.],
            [1., 0., 0.],
            [2., 0., 0.],
            [2., 1., 0.],
            [0., 0., 0.],
        ]);
        assert_eq!(pieces.len(), 1);
        assert_eq!(pieces[0].0.len(), 4);
    }
}
