use glam::{DVec3, dvec3};

use super::*;
use crate::bsp::{Polygon, Sweep, Tree};
use crate::testing::{TestRng, polygons, room};

fn occluders(polygons: &[Polygon]) -> Occluders {
    let all = (0..).zip(polygons).map(|(id, polygon)| Occluder {
        corners: Vec::from_iter(polygon.corners.iter().map(|corner| corner.position)),
        plane: polygon.plane,
        flags: polygon.flags,
        id,
    });
    Occluders::new(
        &Bounds::of_boxes(polygons.iter().map(|polygon| polygon.bounds)),
        all,
    )
}

#[test]
fn a_ray_stops_where_it_does_in_the_tree() {
    let mut rng = TestRng::new(1);
    let tree = Tree::build(polygons(rng.outlines(200)));
    let occluders = occluders(&tree.polygons);
    let (mut hits, mut disagreements) = (0, 0);
    for _ in 0..5000 {
        let (from, way) = (rng.point_in(&tree.bounds()), rng.direction());
        let reach = rng.between(0.0, 30.0);
        let exact = tree.trace(&Sweep::ray(from, from + way * reach), SurfaceFlags::DRAWN);
        let expected = exact.map_or(-1.0, |hit| hit.fraction * reach);
        let found = occluders
            .trace(from, way, reach)
            .map_or(-1.0, |hit| hit.distance);
        hits += usize::from(exact.is_some());
        disagreements += usize::from((found - expected).abs() > 0.003);
    }
    // A few rays pass within the overlap of an edge.
    assert!(hits > 500 && disagreements <= 10, "{hits} {disagreements}");
}

#[test]
fn no_ray_slips_out_of_a_room_far_from_the_origin() {
    let inside = Bounds::around(dvec3(5e6, 0.0, -3e6), DVec3::splat(4.0));
    let walls = occluders(&polygons(room(inside.min.into(), inside.max.into())));
    let mut rng = TestRng::new(2);
    for _ in 0..2000 {
        let from = rng.point_in(&inside.grown(DVec3::splat(-0.02)));
        let on_edge = inside.max.with_x(from.x);
        for way in [(on_edge - from).normalize(), DVec3::NEG_Y] {
            assert!(walls.trace(from, way, 20.0).unwrap().is_facing());
        }
    }
}

#[test]
fn of_two_walls_back_to_back_a_ray_meets_the_one_that_faces_it() {
    let rooms = [
        room([-4., 0., 0.], [0., 3., 3.]),
        room([0., 0., 0.], [4., 3., 3.]),
    ];
    let walls = occluders(&polygons(rooms.concat()));
    for side in [-1.0, 1.0] {
        let hit = walls.trace(dvec3(side, 1.0, 1.0), DVec3::X * -side, 9.0);
        assert!(hit.unwrap().is_facing());
    }
}

#[test]
fn boxes_are_found_however_they_are_heaped() {
    let cube = |x: f64| Bounds::around(DVec3::X * x, DVec3::ONE);
    let all_alike = vec![cube(0.0); 300];
    let ever_further = (0..300).map(|step| cube(1.1f64.powi(step))).collect();
    for boxes in [all_alike, ever_further, vec![cube(0.0)], Vec::new()] {
        let bvh = Bvh::new(DVec3::ZERO, boxes.clone());
        let meeting = (0..)
            .zip(&boxes)
            .filter(|(_, other)| other.meets(&cube(1.5)));
        assert_eq!(
            bvh.meeting(&cube(1.5)),
            Vec::from_iter(meeting.map(|(index, _)| index))
        );

        let mut entered = 0;
        bvh.trace(Vec3A::NEG_X * 5.0, Vec3A::X, 1e20, |_, _| {
            entered += 1;
            None
        });
        assert_eq!(entered, boxes.len());
    }
}
