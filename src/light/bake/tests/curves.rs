//! Smooth shading.

use super::*;
use crate::geom::{ShadingNormal, yaw_rotation};

fn outwards(degrees: f64) -> DVec3 {
    yaw_rotation(degrees) * DVec3::Z
}

fn pillar(sides: u32, radius: f64, height: f64) -> Vec<Polygon> {
    let side = |number: u32| {
        let [a, b] = [number, number + 1]
            .map(|edge| outwards(360.0 * f64::from(edge) / f64::from(sides)) * radius);
        vec![a, b, b.with_y(height), a.with_y(height)]
    };
    let mut all = polygons((0..sides).map(side).collect());
    for corner in all.iter_mut().flat_map(|polygon| &mut polygon.corners) {
        corner.normal = ShadingNormal::new(corner.position.with_y(0.0));
    }
    all
}

#[test]
fn a_smooth_pillar_of_any_size_is_lit_as_a_round_one_with_no_step_at_an_edge() {
    let rig = only_sun(outwards(17.0));
    for (sides, radius, height) in [
        (12, 0.5, 4.0),
        (8, 0.03, 0.09),
        (32, 0.3, 3.0),
        (24, 4.0, 3.0),
    ] {
        let lit = Lit::of(pillar(sides, radius, height), &rig, Quality::Final);
        let light = |degrees: f64| {
            let way = outwards(degrees);
            lit.seen((way * 5.0).with_y(height / 2.0), -way)
        };
        for edge in 0..sides {
            let degrees = 360.0 * f64::from(edge) / f64::from(sides);
            let [before, after] = [degrees - 0.01, degrees + 0.01].map(light);
            let round = rig.sun.as_ref().unwrap().light_on(outwards(degrees)).x;
            let case = format!("{sides} sides, at {degrees}: {before} {after} {round}");
            assert!(
                (before - after).abs() < 0.04 && (before - round).abs() < 0.1,
                "{case}"
            );
        }
    }
}
