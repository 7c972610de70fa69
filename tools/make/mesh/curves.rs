//! Curved surfaces: splines, grids of points, and the normals that shade them smoothly.

use std::collections::HashMap;

use glam::{IVec3, Quat, Vec2, Vec3, Vec4};

use super::Polygon;

/// Metres. Corners this close are one, and a quad that is bent by less is flat.
const TOLERANCE: f32 = 0.001;

/// A Catmull-Rom spline through `knots`, in `steps` pieces between each two.
pub fn spline(knots: &[Vec4], steps: usize) -> Vec<Vec4> {
    let last = knots.len() - 1;
    let slope = |index: usize| {
        let (before, after) = (index.saturating_sub(1), last.min(index + 1));
        (knots[after] - knots[before]) / (after - before) as f32
    };
    let point = |sample: usize| {
        let (span, t) = (sample / steps, (sample % steps) as f32 / steps as f32);
        let eased = knots[span].lerp(knots[span + 1], t * t * (3.0 - 2.0 * t));
        eased + (slope(span) * (1.0 - t) - slope(span + 1) * t) * t * (1.0 - t)
    };
    (0..last * steps).map(point).chain([knots[last]]).collect()
}

/// For each point of a path, the turn that lays +y along it with the least twist.
pub fn turns_along(path: &[Vec3]) -> Vec<Quat> {
    let mut turn = Quat::IDENTITY;
    let next_turn = |index: usize| {
        let along = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
        turn = (Quat::from_rotation_arc(turn * Vec3::Y, along.normalize()) * turn).normalize();
        turn
    };
    (0..path.len()).map(next_turn).collect()
}

/// Skins rows of equal length. Seen from the front, each runs to the right and the next is above
/// it. The texture repeats a whole number of times along a row, about every `tile` metres.
pub fn grid(rows: &[Vec<Vec3>], tile: f32) -> Vec<Polygon> {
    let length = |row: &Vec<Vec3>| {
        row.windows(2)
            .map(|two| two[0].distance(two[1]))
            .sum::<f32>()
    };
    let mean_length = rows.iter().map(length).sum::<f32>() / rows.len() as f32;
    let columns = rows[0].len();
    let u_step = (mean_length / tile).round().max(1.0) / (columns - 1) as f32;
    let mut polygons = Vec::new();
    let mut v = 0.0;
    for pair in rows.windows(2) {
        let gaps = pair[0].iter().zip(&pair[1]).map(|(a, b)| a.distance(*b));
        let v_step = gaps.sum::<f32>() / columns as f32 / tile;
        for column in 0..columns - 1 {
            let cell = [(column, 0), (column + 1, 0), (column + 1, 1), (column, 1)];
            let mut quad = Polygon::new(cell.map(|(column, row)| pair[row][column]));
            for (corner, (column, row)) in quad.corners.iter_mut().zip(cell) {
                corner.uv = Vec2::new(column as f32 * u_step, v + row as f32 * v_step);
            }
            polygons.extend(flat_pieces(quad));
        }
        v = (v + v_step).fract();
    }
    polygons
}

/// The quad if it is flat, or else those of its two triangles that have an area.
fn flat_pieces(quad: Polygon) -> Vec<Polygon> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| quad.corners[index].position);
    let has_area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length() > TOLERANCE * TOLERANCE;
    let is_flat = (d - a).dot(quad.normal()).abs() < TOLERANCE / 4.0;
    if is_flat && has_area([a, b, c]) && has_area([a, c, d]) {
        return vec![quad];
    }
    let triangle = |indices: [usize; 3]| Polygon {
        corners: indices.map(|index| quad.corners[index]).into(),
        two_sided: false,
    };
    let halves = [([a, b, c], [0, 1, 2]), ([a, c, d], [0, 2, 3])].into_iter();
    halves
        .filter(|&(points, _)| has_area(points))
        .map(|(_, indices)| triangle(indices))
        .collect()
}

/// Blends the normals of polygons that meet, unless they turn by more than `crease` degrees.
pub fn smooth(polygons: &mut [Polygon], crease: f32) {
    let least_cosine = Vec2::from_angle(crease.to_radians()).x;
    let place = |position: Vec3| (position / TOLERANCE).round().as_ivec3();
    let mut meeting: HashMap<IVec3, Vec<Vec3>> = HashMap::new();
    for polygon in polygons.iter() {
        for corner in &polygon.corners {
            let normals = meeting.entry(place(corner.position)).or_default();
            normals.push(polygon.normal());
        }
    }
    for polygon in polygons {
        let own = polygon.normal();
        for corner in &mut polygon.corners {
            let normals = meeting[&place(corner.position)].iter();
            let blended = normals.filter(|normal| normal.dot(own) >= least_cosine);
            corner.normal = blended.sum::<Vec3>().normalize_or(own);
        }
    }
}
