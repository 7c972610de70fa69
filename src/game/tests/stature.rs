//! The `[movement]` table.

use super::*;
use crate::testing::{ac3d_text, try_level_from};

fn moving(keys: &str, extra: Vec<Outline>) -> Level {
    arena(
        extra,
        &format!("[movement]\n{}\n", keys.replace("; ", "\n")),
    )
}

#[test]
fn speeds_and_gravity_are_the_levels() {
    let level = moving("run_speed = 12; jump_speed = 10; gravity = 25", vec![]);
    let running = outcome(&level, "60 forward run").player.walker.velocity;
    assert!((running.length() - 12.0).abs() < 1e-9);
    let heights = play(&level, "20\n60 jump")
        .into_iter()
        .map(|world| world.player.walker.feet.y);
    assert!((heights.fold(0.0, f64::max) - 2.0).abs() < 0.01);
}

#[test]
fn the_body_and_the_step_decide_what_is_passed() {
    let gap = [
        block([-40., 0., -6.], [-0.4, 9., -5.]),
        block([0.4, 0., -6.], [40., 9., -5.]),
    ]
    .concat();
    let lintel = block([-40., 1.5, -6.], [40., 9., -5.]);
    let step = block([-40., 0., -40.], [40., 0.9, -5.]);
    let cases = [
        (gap, "radius = 0.3", "radius = 0.5"),
        (lintel, "height = 1.4", "height = 1.8"),
        (step, "step = 1", "step = 0.55"),
    ];
    for (obstacle, passes, is_stopped) in cases {
        assert!(
            end(&moving(passes, obstacle.clone()), "120 forward").z < -8.0,
            "{passes}"
        );
        assert!(
            end(&moving(is_stopped, obstacle), "120 forward").z > -5.0,
            "{is_stopped}"
        );
    }
    let short = outcome(&moving("height = 1", vec![]), "20").player;
    assert!(short.eye().y < short.bounds().max.y);
}

#[test]
fn momentum_outlasts_steering_in_the_air() {
    let pad = entry("push", 0.0, "size = [1, 0.2, 1]; velocity = [0, 10, -20]");
    let thrown = |keeps: bool| {
        let level = arena(
            vec![],
            &format!("{pad}[movement]\nkeeps_momentum = {keeps}"),
        );
        outcome(&level, "45 forward").player.walker.velocity.z
    };
    assert!((thrown(true) + 20.0).abs() < 1e-9 && thrown(false) > -11.0);
}

#[test]
fn a_level_overrides_its_mod_key_by_key_and_a_save_follows_both() {
    let mesh = ac3d_text(room([-9., 0., -9.], [9., 4., 9.]));
    let player = format!(
        "{}[movement]\nradius = 0.4\nheight = 2",
        include_str!("../../../assets/player.toml")
    );
    let load = |placements: &str| {
        try_level_from(&[
            ("level.ac", mesh.as_bytes()),
            ("level.toml", placements.as_bytes()),
            ("assets/player.toml", player.as_bytes()),
        ])
    };
    let level = load("[movement]\nheight = 1").unwrap();
    let world = World::new(&level, &Setup::default());
    let stored = serde_json::to_string(&Snapshot::capture(&world, &level)).unwrap();
    let body = serde_json::from_str::<Snapshot>(&stored)
        .unwrap()
        .restore(&level)
        .player
        .body();
    assert_eq!((body.radius, body.half_height), (0.4, 0.5));
    let refusal = load("[movement]\nradius = 90").err().unwrap().0[0].to_string();
    assert!(
        refusal.contains(":2: expected a number from 0.05 to 2"),
        "{refusal}"
    );
}
