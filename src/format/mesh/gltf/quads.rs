//! Joins triangles back into the quads that an exporter cut up, which halves the polygons to sort,
//! light and cull. The halves of a quad follow one another, so nothing is searched for.

use glam::DVec3;

use crate::geom::Vertex;

/// Metres for each metre of the diagonal, and at most. It allows for a file's 32-bit numbers.
const WARP: f64 = 1e-4;
/// A quarter of a texel in a texture 1024 wide.
const UV_ERROR: f32 = 1.0 / 4096.0;
const COLOR_ERROR: f32 = 1.0 / 255.0;

/// The flat, convex quad that looks the same as two triangles, if there is one. The edge that they
/// share runs from its first corner to its third, where a fan would cut it again.
pub fn joined(first: &[Vertex], second: &[Vertex; 3]) -> Option<[Vertex; 4]> {
    let first: &[Vertex; 3] = first.try_into().ok()?;
    let from = |triangle: &[Vertex; 3], start: usize| [0, 1, 2].map(|k| triangle[(start + k) % 3]);
    let mut pairs = (0..3).flat_map(|i| (0..3).map(move |j| (i, j)));
    let (i, j) =
        pairs.find(|&(i, j)| first[i] == second[j] && first[(i + 2) % 3] == second[(j + 1) % 3])?;
    let ([a, b, c], [_, _, d]) = (from(first, i), from(second, j));

    // The first triangle, carried on past the shared edge, has to arrive at the fourth corner.
    let weights = barycentric([a, b, c].map(|corner| corner.position), d.position);
    let is_convex = weights.x > WARP && weights.y < -WARP && weights.z > WARP;
    let position = a.position * weights.x + b.position * weights.y + c.position * weights.z;
    let is_flat = position.distance(d.position) <= WARP * a.position.distance(c.position).min(1.0);
    let [_, to_b, to_c] = weights.as_vec3().to_array();
    let uv = a.uv + (b.uv - a.uv) * to_b + (c.uv - a.uv) * to_c;
    let color = a.color + (b.color - a.color) * to_b + (c.color - a.color) * to_c;
    let looks_the_same = uv.abs_diff_eq(d.uv, UV_ERROR) && color.abs_diff_eq(d.color, COLOR_ERROR);
    (is_convex && is_flat && looks_the_same).then_some([a, b, c, d])
}

/// The weights of a triangle's corners that give the nearest place in its plane to `point`. They are
/// NaN if it has no area.
fn barycentric([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let normal = (b - a).cross(c - a);
    let weight = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(normal);
    DVec3::new(weight(b, c), weight(c, a), weight(a, b)) / normal.length_squared()
}
