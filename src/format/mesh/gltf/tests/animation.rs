use super::*;
use crate::format::mesh::gltf::sample::{NO_TURN, QUARTER_TURN};
use crate::format::mesh::rig::ClipSample;

fn at(clip: u32, seconds: f32, weight: f32) -> ClipSample {
    ClipSample {
        clip: Some(clip),
        seconds,
        weight,
    }
}

/// The position and the normal of the corner that the square has at (1, 1, 0).
fn top_right(sample: &Sample, samples: &[ClipSample]) -> (DVec3, DVec3) {
    let rig = scene_of(sample).rig.unwrap();
    let vertex = rig.triangles[0].unwrap()[2];
    let (position, normal) = rig.posed_vertices(samples)[vertex as usize];
    (position, normal.get().unwrap())
}

#[test]
fn a_skin_and_its_normals_follow_the_joints_and_not_the_mesh_s_node() {
    let mut sample = Sample::skinned();
    sample.json["nodes"][0]["translation"] = json!([50, 0, 0]);
    sample.attribute("NORMAL", &[[1., 0., 0.]; 4]);
    assert_near(scene_of(&sample).mesh.bounds().max, dvec3(1.0, 1.0, 0.0));
    let (position, normal) = top_right(&sample, &[at(0, 1.0, 1.0)]);
    assert_near(position, dvec3(0.0, 2.0, 0.0));
    assert_near(normal, DVec3::Y);

    sample.attribute("WEIGHTS_0", &[[3., 1., 0., 0.]; 4]);
    assert_near(
        top_right(&sample, &[at(0, 1.0, 1.0)]).0,
        dvec3(0.75, 1.25, 0.0),
    );
}

#[test]
fn each_curve_passes_between_its_keyframes_in_its_own_way() {
    let x = |x: f32| [x, 0.0, 0.0];
    for (curve, values, at_a_quarter) in [
        ("STEP", &[x(0.), x(8.)][..], 0.0),
        ("LINEAR", &[x(0.), x(8.)], 2.0),
        // 8 t^3 has these values and slopes.
        (
            "CUBICSPLINE",
            &[x(9.), x(0.), x(0.), x(24.), x(8.), x(9.)],
            0.125,
        ),
        // And 8 (1 - (1 - t)^3) has these.
        (
            "CUBICSPLINE",
            &[x(9.), x(0.), x(24.), x(0.), x(8.), x(9.)],
            4.625,
        ),
    ] {
        let mut sample = Sample::square();
        sample.clip("slide", (0, "translation", curve), values);
        for (seconds, moved) in [(0.0, 0.0), (0.25, at_a_quarter), (5.0, 8.0)] {
            let (position, _) = top_right(&sample, &[at(0, seconds, 1.0)]);
            assert_near(position, dvec3(1.0 + moved, 1.0, 0.0));
        }
    }
}

#[test]
fn a_turn_takes_the_short_way_and_a_blend_keeps_a_limb_s_length() {
    let mut sample = Sample::skinned();
    sample.clip(
        "negated",
        (2, "rotation", "LINEAR"),
        &[NO_TURN, QUARTER_TURN.map(|part| -part)],
    );
    let half_way = DVec3::Y + dvec3(1.0, 1.0, 0.0).normalize();
    assert_near(top_right(&sample, &[at(2, 0.5, 1.0)]).0, half_way);
    assert_near(
        top_right(&sample, &[at(2, 1.0, 0.5), at(1, 0.0, 0.5)]).0,
        half_way,
    );
}

#[test]
fn only_what_is_under_an_animated_node_is_rigged() {
    let mut sample = Sample::square();
    sample.add_root(json!({"children": [2]}));
    sample.add("nodes", json!({"mesh": 0, "translation": [1, 0, 0]}));
    assert!(scene_of(&sample).rig.is_none());
    sample.clip("grow", (1, "scale", "LINEAR"), &[[1.; 3], [3.; 3]]);
    let rig = scene_of(&sample).rig.unwrap();
    assert_eq!(
        Vec::from_iter(rig.triangles.iter().map(Option::is_some)),
        [false, true, true]
    );
    assert_near(rig.bounds_of(0).min, DVec3::X);
    assert_near(rig.bounds_of(0).max, dvec3(6.0, 3.0, 0.0));
}
