use std::collections::HashSet;

use glam::{DQuat, DVec3, dvec3};

use super::{Repairs, Stitched};
use crate::bsp::{SurfaceFlags, Tree};
use crate::geom::polygon;
use crate::testing::{Outline, TestRng, block, polygons};

fn rectangle([left, bottom, right, top]: [f64; 4]) -> Outline {
    let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
    corners.map(|(x, y)| dvec3(x, y, 0.0)).into()
}

/// Each outline's layer, when it has the surface and the further flags that are beside it.
fn layers(parts: Vec<(Outline, u32, SurfaceFlags)>) -> Vec<u8> {
    let mut all = polygons(parts.iter().map(|part| part.0.clone()).collect());
    for (polygon, &(_, surface, flags)) in all.iter_mut().zip(&parts) {
        (polygon.surface, polygon.flags) = (surface, SurfaceFlags::DRAWN | flags);
    }
    let repairs = Repairs::find(&Tree::build(all));
    let layer = |index| repairs.decal(index).map_or(0, |decal| decal.layer);
    (0..parts.len() as u32).map(layer).collect()
}

const OPAQUE: SurfaceFlags = SurfaceFlags::OPAQUE;

#[test]
fn a_sign_lies_on_its_wall_in_any_order_and_however_the_wall_is_divided() {
    let part = |edges, surface| (rectangle(edges), surface, OPAQUE);
    let (wall, sign) = (part([0., 0., 9., 9.], 0), part([2., 2., 5., 5.], 1));
    let (sticker, beside) = (part([3., 3., 4., 4.], 2), part([9., 0., 10., 9.], 3));
    assert_eq!(
        layers(vec![sticker, sign.clone(), wall.clone(), beside]),
        [2, 1, 0, 0]
    );
    assert_eq!(layers(vec![wall, part([2., 2., 3., 3.], 0)]), [0, 1]);

    let tile = |number: u32| {
        let (x, y) = (f64::from(number % 9), f64::from(number / 9));
        part([x, y, x + 1.0, y + 1.0], 0)
    };
    let found = layers(
        [sign.clone()]
            .into_iter()
            .chain((0..81).map(tile))
            .collect(),
    );
    assert_eq!((found[0], found.iter().sum::<u8>()), (1, 1));

    let net = (rectangle([0., 0., 9., 9.]), 0, SurfaceFlags::NONE);
    assert_eq!(layers(vec![net, sign]), [1, 0]);
}

#[test]
fn a_two_sided_sign_is_a_decal_whichever_way_it_faces_but_the_back_of_a_box_is_not() {
    let both = OPAQUE | SurfaceFlags::TWO_SIDED;
    let wall = (rectangle([0., 0., 9., 9.]), 0, both);
    let backwards = rectangle([5., 2., 2., 5.]);
    assert_eq!(layers(vec![wall.clone(), (backwards, 1, both)]), [0, 1]);
    let sides = block([2., 2., 0.], [3., 3., 1.])
        .into_iter()
        .map(|side| (side, 1, both));
    assert_eq!(layers(sides.chain([wall]).collect()), [0; 7]);
}

#[test]
fn stitched_bricks_share_every_inner_edge_and_keep_their_area() {
    let mut rng = TestRng::new(1);
    let turn = DQuat::from_rotation_arc(DVec3::Z, rng.direction());
    let mut outlines = Vec::new();
    for row in (0..6).map(f64::from) {
        let joints = [0.0, rng.between(1.0, 3.0), rng.between(4.0, 5.0), 6.0];
        let bricks = joints
            .windows(2)
            .map(|ends| rectangle([ends[0], row, ends[1], row + 1.0]));
        outlines.extend(bricks.map(|brick| Vec::from_iter(brick.iter().map(|&at| turn * at))));
    }
    let tree = Tree::build(polygons(outlines));
    let repairs = Repairs::find(&tree);
    let (mut edges, mut area) = (HashSet::new(), 0.0);
    for (index, brick) in (0..).zip(&tree.polygons) {
        let whole = Stitched::new(&brick.corners);
        let stitched = repairs.stitched(index).unwrap_or(&whole);
        for triangle in &stitched.triangles {
            let corners = triangle.map(|corner| stitched.corners[corner as usize].position);
            let own_area = polygon::newell(&corners).dot(turn * DVec3::Z);
            assert!(own_area > 1e-6);
            area += own_area;
            let bits = corners.map(|at| at.to_array().map(f64::to_bits));
            edges.extend(polygon::edges(&bits).map(|(&from, &to)| (from, to)));
        }
    }
    let outer = edges
        .iter()
        .filter(|&&(from, to)| !edges.contains(&(to, from)));
    assert_eq!(outer.count(), 2 * (6 + 3));
    assert!((area - 36.0).abs() < 1e-9);
}
