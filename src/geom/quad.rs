//! Four corners in the lanes of three vectors, so that all are worked on at once.

use glam::Vec3;
use wide::f32x4;

use super::polygon;

/// A convex polygon. A triangle has its last corner twice.
#[derive(Clone, Copy)]
pub struct Quad {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Quad {
    /// The quads that fan out over a convex polygon with `count` corners.
    pub fn fan(count: usize, corner: impl Fn(usize) -> Vec3) -> impl Iterator<Item = Self> {
        polygon::quad_fan(count).map(move |indices| {
            let corners = indices.map(&corner);
            let [x, y, z] = [0, 1, 2].map(|axis| corners.map(|corner| corner[axis]).into());
            Self { x, y, z }
        })
    }

    /// If this is a triangle, the convex quad that it makes with a `neighbour` in its plane.
    pub fn joined(&self, neighbour: [Vec3; 3]) -> Option<Self> {
        let [a, b, c, last] = self.corners();
        if last != c {
            return None;
        }
        let turned = |[a, b, c]: [Vec3; 3]| [[a, b, c], [b, c, a], [c, a, b]];
        let mut pairs = turned([a, b, c])
            .into_iter()
            .flat_map(|own| turned(neighbour).map(|other| (own, other)));
        let ([from, to, tip], [.., other_tip]) =
            pairs.find(|(own, other)| (own[0], own[1]) == (other[1], other[0]))?;
        // It is convex if its other diagonal passes between the ends of the shared edge.
        let side = |end: Vec3| (other_tip - tip).cross(end - tip);
        let corners = [from, other_tip, to, tip];
        Self::fan(4, |index| corners[index])
            .next()
            .filter(|_| side(from).dot(side(to)) < 0.0)
    }

    pub fn corners(&self) -> [Vec3; 4] {
        let [x, y, z] = [self.x, self.y, self.z].map(f32x4::to_array);
        std::array::from_fn(|lane| Vec3::new(x[lane], y[lane], z[lane]))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn triangles_are_joined_only_along_an_edge_and_into_a_convex_quad() {
        let [a, b, c] = [Vec3::ZERO, Vec3::X, Vec3::Y];
        let triangle = Quad::fan(3, |index| [a, b, c][index]).next().unwrap();
        let far = vec3(1., 1., 0.);
        let square = triangle.joined([far, c, b]).unwrap();
        assert_eq!(square.corners(), [b, far, c, a]);
        assert!(square.joined([a, c, -b]).is_none(), "it has five corners");
        assert!(triangle.joined([vec3(3., -1., 0.), c, b]).is_none());
        assert!(triangle.joined([far, c * 2., b]).is_none());
    }
}
