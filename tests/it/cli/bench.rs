//! That `bench` measures what it says. How long anything takes is not judged.

use crate::support::{Sandbox, levels, number};

#[test]
fn drawing_is_timed_on_the_given_views_in_the_given_mode() {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write("views.txt", "0 1.7 0 0 0");
    let polygons = |mode: &str| {
        let arguments =
            format!("bench room.ac --views views.txt --size 32x18 --cull {mode} --json");
        number(&sandbox.run(&arguments).json()["polygons"])
    };
    assert_eq!(polygons("none"), 6.0);
    assert!((1.0..6.0).contains(&polygons("all")));
}

#[test]
fn a_crowd_has_as_many_enemies_as_asked_for_whatever_their_difficulty() {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    let grunt = "enemy = [{ kind = 'grunt', at = [1, 0, -2], difficulty = 'hard' }]";
    sandbox.write("room.toml", grunt);
    let report = sandbox
        .run("bench room.ac --ticks 2 --crowd 40 --awake --json")
        .json();
    assert_eq!(report["enemies"], 40);
    assert_eq!(report["awake"], 40);
}

#[test]
fn the_hud_and_the_weapon_are_drawn_only_when_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    let calls = |flag: &str| {
        let report = sandbox
            .run(&format!("bench room.ac --size 32x18 --json {flag}"))
            .json();
        number(&report["draw_calls"])
    };
    assert!(calls("--hud") > calls("") + 2.0);
}
