//! Undoes needless cuts, by joining faces wherever the result is still convex.

use glam::Vec3;

use super::face::Face;

/// In square metres.
const AREA_TOLERANCE: f32 = 0.0005;
/// In metres. A corner that is closer than this to a straight line is no corner.
const STRAIGHT_TOLERANCE: f32 = 0.0005;

pub fn merge_all(faces: Vec<Face>) -> Vec<Face> {
    let mut merged: Vec<Face> = Vec::new();
    for mut face in faces {
        // A face that has grown may now fit a neighbour that it did not fit before.
        while let Some((index, joined)) = find_partner(&face, &merged) {
            merged.remove(index);
            face = joined;
        }
        merged.push(face);
    }
    merged
}

/// The smallest convex face that covers all the parts of one face, unless they have no area.
pub fn envelope(parts: &[Face]) -> Option<Face> {
    let first = parts.first()?;
    let points = parts
        .iter()
        .flat_map(|part| &part.points)
        .copied()
        .collect();
    let hull = convex_hull(points, first.normal());
    (hull.len() >= 3).then(|| first.with_points(hull))
}

fn find_partner(face: &Face, others: &[Face]) -> Option<(usize, Face)> {
    let mut candidates = others.iter().enumerate();
    candidates.find_map(|(index, other)| Some((index, join(face, other)?)))
}

/// Two faces make one convex face exactly when their convex hull adds no area.
fn join(first: &Face, second: &Face) -> Option<Face> {
    let same_surface = first.plane.normal.dot(second.plane.normal) > 0.0
        && second.lies_on(&first.plane)
        && first.finish == second.finish
        && first.projection.matches(&second.projection);
    if !same_surface {
        return None;
    }
    let points = [first.points.as_slice(), &second.points].concat();
    let hull = first.with_points(convex_hull(points, first.normal()));
    let added_area = hull.area() - first.area() - second.area();
    (added_area.abs() < AREA_TOLERANCE && hull.points.len() >= 3).then_some(hull)
}

/// Andrew's monotone chain, for points on a plane.
fn convex_hull(mut points: Vec<Vec3>, normal: Vec3) -> Vec<Vec3> {
    // No edge of a level is square to this direction, so rounding cannot shuffle the order.
    const SWEEP: Vec3 = Vec3::new(0.8317, 0.4723, 0.2919);
    points.sort_by(|a, b| a.dot(SWEEP).total_cmp(&b.dot(SWEEP)));
    let mut hull = half_hull(&points, normal);
    points.reverse();
    hull.extend(half_hull(&points, normal));
    hull
}

/// The chain of left turns from the first point up to, but without, the last.
fn half_hull(points: &[Vec3], normal: Vec3) -> Vec<Vec3> {
    let mut chain: Vec<Vec3> = Vec::new();
    for &point in points {
        while let [.., before, corner] = chain[..] {
            let turn = (corner - before).cross(point - before).dot(normal);
            if turn > STRAIGHT_TOLERANCE * before.distance(point) {
                break;
            }
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}
