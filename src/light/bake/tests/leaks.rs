//! Thin walls that cut through the ground.

use super::*;
use crate::geom::{Bounds, ShadingNormal, yaw_rotation};
use crate::testing::{TestRng, block, room};

/// Bumpy triangles from -4 to 4, `across` to a side.
fn terrain(across: i32, is_smooth: bool) -> Vec<Polygon> {
    let point = |x: i32, z: i32| {
        let [x, z] = [x, z].map(|steps| 8.0 * f64::from(steps) / f64::from(across) - 4.0);
        dvec3(x, 0.3 * (1.3 * x).sin() * z.cos(), z)
    };
    let squares = (0..across * across).map(|square| (square % across, square / across));
    let triangles = squares.flat_map(|(x, z)| {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| point(x + i, z + j));
        [vec![a, b, c], vec![a, c, d]]
    });
    let mut ground = polygons(triangles.collect());
    let corners = ground.iter_mut().flat_map(|polygon| &mut polygon.corners);
    for corner in corners.filter(|_| is_smooth) {
        let DVec3 { x, z, .. } = corner.position * dvec3(1.3, 1.0, 1.0);
        corner.normal = ShadingNormal::new(dvec3(
            -0.39 * x.cos() * z.cos(),
            1.0,
            0.3 * x.sin() * z.sin(),
        ));
    }
    ground
}

fn two_sided(outlines: Vec<Outline>) -> Vec<Polygon> {
    let both = |polygon: Polygon| Polygon {
        flags: polygon.flags | SurfaceFlags::TWO_SIDED,
        ..polygon
    };
    polygons(outlines).into_iter().map(both).collect()
}

/// Closed, with its walls turned by `yaw` and sunk in the ground.
fn hut(style: u32, yaw: f64) -> Vec<Polygon> {
    let turned = |mut outlines: Vec<Outline>| {
        for corner in outlines.iter_mut().flatten() {
            *corner = yaw_rotation(yaw) * *corner;
        }
        outlines
    };
    let (low, high) = ([-2., -1., -2.], [2., 2.5, 2.]);
    let tent = || {
        let foot =
            [(-2.6, -2.6), (-2.6, 2.6), (2.6, 2.6), (2.6, -2.6)].map(|(x, z)| dvec3(x, -0.5, z));
        (0..4)
            .map(move |side| vec![foot[side], foot[(side + 1) % 4], DVec3::Y * 2.0])
            .collect()
    };
    match style {
        0 => two_sided(turned(block(low, high))),
        1 => polygons(turned(
            [
                room(low, high),
                block([-2.03, -1., -2.03], [2.03, 2.53, 2.03]),
            ]
            .concat(),
        )),
        _ => two_sided(turned(tent())),
    }
}

#[test]
fn no_light_leaks_into_a_hut_that_is_sunk_in_terrain() {
    let mut rng = TestRng::new(1);
    let rig = LightRig {
        sky: Vec3::splat(0.5),
        ..only_sun(dvec3(0.6, 0.6, 0.5))
    };
    for case in 0..18 {
        let ground = terrain([3, 8, 30][case as usize / 3 % 3], case >= 9);
        let level = [ground, hut(case % 3, rng.between(0.0, 90.0))].concat();
        let quality = if case % 4 == 1 {
            Quality::Draft
        } else {
            Quality::Final
        };
        let lit = Lit::of(level, &rig, quality);
        assert!(lit.seen(dvec3(3.9, 5.0, 3.8), DVec3::NEG_Y) > 0.5, "{case}");
        for _ in 0..3000 {
            let way = rng
                .point_in(&Bounds::around(DVec3::ZERO, dvec3(1.0, 0.6, 1.0)))
                .normalize();
            assert_eq!(lit.seen(DVec3::Y, way), 0.0, "{case}: {way}");
        }
    }
}

#[test]
fn a_two_sided_pillar_or_wall_has_no_black_edge_on_two_sided_ground() {
    for far in [[2.0, 3., 0.5], [1.4, 3., 5.], [6., 0.5, 5.]] {
        let level = [vec![floor(-8.0, 8.0)], block([1.07, -1., -0.5], far)].concat();
        let lit = Lit::of(
            two_sided(level),
            &only_sun(dvec3(-1.0, 1.0, 0.0)),
            Quality::Final,
        );
        let on_floor = lit.floor(1.06, 0.0);
        let on_wall = lit.seen(dvec3(0.0, 0.01, 0.0), DVec3::X);
        assert!(on_floor > 0.8 && on_wall > 0.8, "{on_floor} {on_wall}");
    }
}

#[test]
fn solids_that_overlap_on_a_floor_leave_it_no_black_patch() {
    let rig = LightRig {
        sky: Vec3::ONE,
        ..only_sun(DVec3::NEG_Y)
    };
    let mut rng = TestRng::new(2);
    for _ in 0..8 {
        let x = rng.between(0.0, 1.0);
        let large = block([x, -1., -3.], [x + 5.0, 2., 3.]);
        let sunk_in_it = block([x + 0.2, -1., -2.], [x + 0.9, 2.5, 2.]);
        let level = [vec![floor(-8.0, 8.0)], large, sunk_in_it].concat();
        let beside = Lit::new(level, &rig).floor(x - 0.05, 0.0);
        assert!(beside > 0.35, "{x}: {beside}");
    }
}
