//! Measuring and cutting polygons, which are slices of corners.

use glam::DVec3;
use smallvec::SmallVec;

use super::bounds::Bounds;
use super::plane::{Plane, Side};
use super::tolerance::{FLATNESS, LEAST_AREA, ROUNDING};

/// A bare point, or a point with data that a cut has to carry along.
pub trait Corner: Copy {
    fn position(&self) -> DVec3;
    fn towards(&self, other: &Self, fraction: f64) -> Self;
}

impl Corner for DVec3 {
    fn position(&self) -> DVec3 {
        *self
    }

    fn towards(&self, other: &Self, fraction: f64) -> Self {
        self.lerp(*other, fraction)
    }
}

/// The result of a cut. Few polygons have more than six corners, so few cuts allocate.
pub type Corners<C> = SmallVec<[C; 6]>;

/// Each corner with the one after it.
pub fn edges<C>(corners: &[C]) -> impl Iterator<Item = (&C, &C)> {
    let following = corners.iter().skip(1).chain(corners.first());
    corners.iter().zip(following)
}

/// The corner indices of the triangles that fan out over a convex polygon.
pub fn fan(corner_count: usize) -> impl Iterator<Item = [usize; 3]> {
    (2..corner_count).map(|last| [0, last - 1, last])
}

/// The same for quads. A triangle that is left over has its last corner twice.
pub fn quad_fan(corner_count: usize) -> impl Iterator<Item = [usize; 4]> {
    let quad = move |third: usize| [0, third - 1, third, (third + 1).min(corner_count - 1)];
    (2..corner_count).step_by(2).map(quad)
}

/// Newell's vector: it points to the front, and its length is the area. Unlike the cross product
/// of the first two edges, it is right for concave polygons and for corners in a line.
pub fn newell<C: Corner>(corners: &[C]) -> DVec3 {
    let Some(origin) = corners.first().map(C::position) else {
        return DVec3::ZERO;
    };
    let swept = edges(corners).map(|(a, b)| (a.position() - origin).cross(b.position() - origin));
    swept.sum::<DVec3>() / 2.0
}

pub fn area<C: Corner>(corners: &[C]) -> f64 {
    newell(corners).length()
}

pub fn centre<C: Corner>(corners: &[C]) -> DVec3 {
    corners.iter().map(C::position).sum::<DVec3>() / corners.len() as f64
}

pub fn bounds<C: Corner>(corners: &[C]) -> Bounds {
    Bounds::of_points(corners.iter().map(C::position))
}

/// The plane that fits the corners, or `None` if they enclose no area.
pub fn plane<C: Corner>(corners: &[C]) -> Option<Plane> {
    let vector = newell(corners);
    let area = vector.length();
    (area > LEAST_AREA).then(|| Plane::through(centre(corners), vector / area))
}

/// The polygon's plane, snapped to an axis if it is very nearly axial. A slightly tilted wall would
/// otherwise have a plane that cuts its distant neighbours.
pub fn squared_plane<C: Corner>(corners: &[C], fitted: &Plane) -> Plane {
    /// The cosine of about a quarter of a degree.
    const NEARLY_PARALLEL: f64 = 0.99999;
    let axis = fitted.normal.abs().max_position();
    let bounds = bounds(corners);
    if fitted.normal[axis].abs() < NEARLY_PARALLEL || bounds.size()[axis] > FLATNESS {
        return *fitted;
    }
    Plane::through(
        bounds.centre(),
        DVec3::AXES[axis] * fitted.normal[axis].signum(),
    )
}

/// The least and the greatest signed distance of the corners from `plane`.
pub fn span<C: Corner>(corners: &[C], plane: &Plane) -> (f64, f64) {
    let mut least = f64::INFINITY;
    let mut most = f64::NEG_INFINITY;
    for corner in corners {
        let distance = plane.distance(corner.position());
        least = least.min(distance);
        most = most.max(distance);
    }
    (least, most)
}

pub fn side<C: Corner>(corners: &[C], plane: &Plane, thickness: f64) -> Side {
    Side::of_span(span(corners, plane), thickness)
}

/// Cuts a convex polygon that spans `plane` into its front and back parts. A corner within
/// `thickness` of the plane goes to each part once, and starts no cut of its own.
pub fn split<C: Corner>(corners: &[C], plane: &Plane, thickness: f64) -> [Corners<C>; 2] {
    let mut front = Corners::new();
    let mut back = Corners::new();
    for (a, b) in edges(corners) {
        let from = plane.distance(a.position());
        let to = plane.distance(b.position());
        if from >= -thickness {
            front.push(*a);
        }
        if from <= thickness {
            back.push(*a);
        }
        // Always measured from the front end, so that two polygons which share this edge, and so
        // run along it in opposite directions, get the very same new corner.
        let crossing = if from > thickness && to < -thickness {
            a.towards(b, from / (from - to))
        } else if from < -thickness && to > thickness {
            b.towards(a, to / (to - from))
        } else {
            continue;
        };
        front.push(crossing);
        back.push(crossing);
    }
    [front, back]
}

/// Keeps the part of a convex polygon in front of `plane`, which may be nothing.
pub fn clip<C: Corner>(corners: &mut Corners<C>, plane: &Plane) {
    match side(corners, plane, ROUNDING) {
        Side::Front | Side::On => {}
        Side::Back => corners.clear(),
        Side::Spanning => [*corners, _] = split(corners, plane, ROUNDING),
    }
}

/// Whether `point`, taken to lie in the polygon's plane, is within `margin` of its inside.
pub fn surrounds<C: Corner>(corners: &[C], normal: DVec3, point: DVec3, margin: f64) -> bool {
    edges(corners).all(|(a, b)| {
        let outwards = (b.position() - a.position()).cross(normal);
        let beyond = outwards.dot(point - a.position());
        beyond <= 0.0 || beyond * beyond <= margin * margin * outwards.length_squared()
    })
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, dvec3};

    use super::*;
    use crate::geom::vertex::Vertex;
    use crate::testing::TestRng;

    #[test]
    fn a_plane_does_not_come_from_the_first_three_corners() {
        let in_line = [(0, 0), (1, 0), (2, 0), (2, 2), (0, 2)];
        let reflex_first = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)];
        for outline in [&in_line[..], &reflex_first[..]] {
            let corners: Vec<_> = outline
                .iter()
                .map(|&(x, y)| dvec3(x.into(), y.into(), 5.0))
                .collect();
            assert_eq!(
                plane(&corners),
                Some(Plane {
                    normal: DVec3::Z,
                    offset: 5.0
                })
            );
        }
    }

    #[test]
    fn distance_is_positive_in_front_and_uses_each_axis_once() {
        let plane = Plane::through(dvec3(1.0, 2.0, 3.0), dvec3(2.0, 3.0, 6.0) / 7.0);
        for (axis, expected) in DVec3::AXES.into_iter().zip([2.0, 3.0, 6.0]) {
            let distance = plane.distance(dvec3(1.0, 2.0, 3.0) + axis * 7.0);
            assert!((distance - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn a_corner_on_the_plane_is_emitted_once_to_each_part() {
        let diamond = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];
        let [front, back] = split(&diamond, &Plane::through(DVec3::ZERO, DVec3::X), 0.002);
        assert_eq!(front[..], [DVec3::X, DVec3::Y, DVec3::NEG_Y]);
        assert_eq!(back[..], [DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y]);
    }

    #[test]
    fn splitting_keeps_area_uv_and_colour() {
        let vertex_at = |position: DVec3| Vertex {
            position,
            uv: Vec2::new((position.x + position.y) as f32, position.z as f32),
            color: position.as_vec3() * 0.1,
            normal: Default::default(),
        };
        let mut rng = TestRng::new(1);
        for _ in 0..500 {
            let whole: Vec<_> = rng.convex_outline(3.0).into_iter().map(vertex_at).collect();
            let knife = Plane::through(centre(&whole), rng.direction());
            if side(&whole, &knife, 0.002) != Side::Spanning {
                continue;
            }
            let [front, back] = split(&whole, &knife, 0.002);
            assert!((newell(&front) + newell(&back) - newell(&whole)).length() < 1e-9);
            assert_eq!(side(&front, &knife, 0.002), Side::Front);
            assert_eq!(side(&back, &knife, 0.002), Side::Back);
            for corner in front.iter().chain(&back) {
                let expected = vertex_at(corner.position);
                assert!(corner.uv.abs_diff_eq(expected.uv, 1e-4));
                assert!(corner.color.abs_diff_eq(expected.color, 1e-4));
            }
        }
    }
}
