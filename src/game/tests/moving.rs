//! Walking, jumping, doors and lifts.

use glam::dvec3;

use super::*;
use crate::level::{CollisionWorld, PLAYER_BODY};
use crate::testing::TestRng;

const DOOR: &str =
    "[[door]]\nat = [0, 0, -5]\nsize = [2, 3, 0.2]\nslide = [0, 2.9, 0]\nopens = \"use\"\nwait = 1";
const LIFT: &str = "[[lift]]\nat = [0, -0.2, 0]\nsize = [3, 0.3, 3]\nslide = [0, 3, 0]\nwait = 1";

fn ledge(height: f64) -> Vec<Outline> {
    block([-40., 0., -40.], [40., height, -5.])
}

fn ramp(degrees: f64) -> Vec<Outline> {
    let top = dvec3(0.0, 20.0, -5.0 - 20.0 / degrees.to_radians().tan());
    vec![vec![
        dvec3(-9., 0., -5.),
        dvec3(9., 0., -5.),
        top + DVec3::X * 9.0,
        top - DVec3::X * 9.0,
    ]]
}

#[test]
fn steps_are_climbed_up_to_their_limit_and_ledges_are_jumped() {
    assert!(end(&arena(ledge(0.55), ""), "120 forward").z < -8.0);
    assert!(end(&arena(ledge(0.6), ""), "120 forward").z > -4.71);
    let jump = "80 forward\n5 forward jump\n60 forward";
    assert!(end(&arena(ledge(1.0), ""), jump).z < -6.0);
    assert!(end(&arena(ledge(1.15), ""), jump).z > -4.71);
}

#[test]
fn a_step_whose_face_leans_back_is_climbed() {
    let face = vec![
        dvec3(-9., 0., -4.87),
        dvec3(9., 0., -4.87),
        dvec3(9., 0.5, -5.),
        dvec3(-9., 0.5, -5.),
    ];
    assert!(end(&arena([ledge(0.5), vec![face]].concat(), ""), "120 forward").z < -8.0);
}

#[test]
fn slopes_are_climbed_up_to_their_limit() {
    assert!(end(&arena(ramp(45.0), ""), "180 forward").y > 8.0);
    let steep = play(
        &arena(ramp(50.0), ""),
        &"20 forward\n20 forward jump\n".repeat(10),
    );
    assert!(steep.iter().all(|world| world.player.walker.feet.y < 2.5));
}

#[test]
fn a_wall_takes_only_the_speed_that_goes_into_it_even_over_bad_seams() {
    let mut rng = TestRng::new(1);
    let panel = |index: i32| {
        let (x, z) = (f64::from(index), -1.0 + rng.between(-4e-4, 4e-4));
        vec![
            dvec3(x - 1.0, 0., z),
            dvec3(x, 0., z),
            dvec3(x, 3., z),
            dvec3(x - 1.0, 3., z),
        ]
    };
    let level = arena((-38..3).map(panel).collect(), "");
    for yaw in [45.0_f64, 80.0, 88.0] {
        let path = play(&level, &format!("400 forward yaw={yaw}"));
        for pair in path[100..].windows(2) {
            let pace = (pair[0].player.walker.feet.x - pair[1].player.walker.feet.x) / TICK;
            assert!(
                (pace - 5.0 * yaw.to_radians().sin()).abs() < 0.1,
                "{pace} at {yaw}"
            );
        }
    }
}

#[test]
fn a_ceiling_stops_a_jump() {
    let path = play(
        &arena(block([-5., 2.2, -5.], [5., 3., 5.]), ""),
        "20\n60 jump",
    );
    let top = path
        .iter()
        .map(|world| world.player.walker.feet.y)
        .fold(0.0, f64::max);
    assert!((0.35..0.401).contains(&top), "{top}");
    assert!(path[79].player.walker.ground.is_some());
}

#[test]
fn the_eye_glides_up_and_down_stairs() {
    let step = |k: u32| {
        block(
            [-2., 0., -20.],
            [2., 0.25 * f64::from(k + 1), -2. - 0.35 * f64::from(k)],
        )
    };
    let path = play(
        &arena((0..10).flat_map(step).collect(), ""),
        "20\n90 forward\n110 back",
    );
    assert!((path[109].player.walker.feet.y - 2.5).abs() < 0.01);
    assert!(
        path[20..]
            .iter()
            .all(|world| world.player.walker.ground.is_some())
    );
    assert!(
        path.windows(2)
            .all(|pair| (pair[0].player.eye().y - pair[1].player.eye().y).abs() < 0.1)
    );
}

#[test]
fn falling_out_of_the_world_returns_to_the_start() {
    let level = level(
        block([-1., -1., -1.], [1., 0., 1.]),
        "[player]\nat = [0, 0, 0]",
    );
    let path = play(&level, "30 forward\n200");
    assert!(path.iter().any(|world| world.player.walker.feet.y < -10.0));
    assert!(path[229].player.walker.feet.length() < 0.01);
}

#[test]
fn flying_passes_through_walls() {
    assert!(end(&arena(ledge(9.0), ""), "120 fly forward").z < -10.0);
}

#[test]
fn wandering_in_a_soup_never_ends_inside_a_polygon() {
    for seed in 0..4 {
        let mut rng = TestRng::new(seed);
        let level = level(
            [room([-9., -9., -9.], [9., 9., 9.]), rng.outlines(60)].concat(),
            "",
        );
        let turn = |jump: &str| format!("15 forward run {jump} yaw={}\n", rng.between(0.0, 360.0));
        let script: String = ["", "jump"]
            .into_iter()
            .cycle()
            .take(80)
            .map(turn)
            .collect();
        for world in play(&level, &script) {
            assert!(
                !CollisionWorld::at_rest(&level).overlaps(world.player.centre(), PLAYER_BODY),
                "seed {seed}"
            );
            assert!(world.player.walker.feet.abs().max_element() < 9.001);
        }
    }
}

#[test]
fn a_door_is_solid_until_used_from_near_by() {
    let level = arena(vec![], DOOR);
    assert!(end(&level, "2 use\n120 forward").z > -4.61);
    assert!(end(&level, "120 forward\n2 use\n90 forward").z < -7.0);
    assert!(end(&arena(vec![], &DOOR.replace("use", "touch")), "120 forward").z < -7.0);
}

#[test]
fn a_closing_door_reopens_rather_than_pushing() {
    let path = play(
        &arena(vec![], DOOR),
        "60 forward\n2 use\n60\n600 at=0,0,-5\n200 at=0,0,0",
    );
    assert!(
        path[125..720]
            .iter()
            .all(|world| world.player.walker.feet.distance(dvec3(0., 0., -5.)) < 0.01)
    );
    assert!(path[125..720].iter().all(|world| progress(world) > 0.6));
    assert_eq!(progress(&path[921]), 0.0);
}

#[test]
fn a_lift_carries_its_rider_up_and_comes_back() {
    let path = play(&arena(vec![], LIFT), "290");
    let heights = || path.iter().map(|world| world.player.walker.feet.y);
    assert!((heights().fold(0.0, f64::max) - 3.1).abs() < 0.01);
    assert!(heights().next_back().unwrap() < 0.11);
    assert!(
        path[5..]
            .iter()
            .all(|world| world.player.walker.ground.is_some())
    );
}

#[test]
fn a_lift_turns_back_from_a_ceiling() {
    let level = arena(block([-5., 3., -5.], [5., 4., 5.]), LIFT);
    for world in play(&level, "400") {
        let feet = world.player.walker.feet.y;
        assert!(feet < 1.201 && feet > 0.097 + 3.0 * progress(&world));
    }
}
