//! `replay`, and the built-in levels' demos.

use std::path::Path;

use glam::DVec3;
use serde_json::Value;

use crate::support::levels::{self, ROOM_REACH};
use crate::support::{Outcome, Sandbox, assert_near};

const PLAYER_RADIUS: f64 = 0.3;

fn feet(row: &Value) -> DVec3 {
    serde_json::from_value(row["feet"].clone()).unwrap()
}

fn replay_in_room(script: &str, flags: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write("room.toml", "[player]\nat = [0, 0, 0]\n");
    sandbox.write("script", script);
    sandbox.run(&format!("replay room.ac script {flags}"))
}

#[test]
fn a_walk_ends_at_the_wall() {
    let last = replay_in_room("180 forward yaw=90\n", "").json();
    assert_eq!(last["tick"], 180);
    assert_eq!(last["grounded"], true);
    assert_eq!(last["state"], "playing");
    assert_near(feet(&last).x, PLAYER_RADIUS - ROOM_REACH, 0.02);
    assert_near(feet(&last).z, 0.0, 0.02);
}

#[test]
fn a_trace_shows_every_tick_of_a_jump() {
    let rows = replay_in_room("5\n1 jump # once\n84\n", "--trace").rows();
    assert_eq!(rows.len(), 90);
    assert_eq!(rows[0]["tick"], 1);
    let highest = rows.iter().map(|row| feet(row).y).fold(0.0, f64::max);
    assert_near(highest, 1.0, 0.15);
    assert_eq!(rows[89]["grounded"], true);
}

fn trace_demo(name: &str, demo: &Path) -> Vec<Value> {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("replay {name} --trace"));
    Outcome::of(command.arg(demo)).rows()
}

#[test]
fn each_demo_crosses_its_level_the_same_way_every_time() {
    /// Metres. A demo that is stuck at its first door goes less far.
    const LEAST_WALK: f64 = 25.0;
    /// Metres. Only falling out of the world, back to the start, is further in one tick.
    const LONGEST_STEP: f64 = 1.0;
    for (name, demo) in levels::built_in() {
        let rows = trace_demo(&name, &demo);
        assert!(rows == trace_demo(&name, &demo), "{name} is not repeatable");

        let step = |pair: &[Value]| feet(&pair[0]).distance(feet(&pair[1]));
        let steps: Vec<f64> = rows.windows(2).map(step).collect();
        assert!(steps.iter().sum::<f64>() > LEAST_WALK, "{name}");
        assert!(steps.iter().all(|&step| step < LONGEST_STEP), "{name}");
        assert_ne!(rows.last().unwrap()["state"], "dead", "{name}");
    }
}

#[test]
fn the_glasshouse_demo_reaches_the_exit_pad() {
    const EXIT_PAD: DVec3 = DVec3::new(0.0, 6.125, -20.0);
    let mut levels = levels::built_in().into_iter();
    let (name, demo) = levels.find(|(name, _)| name == "glasshouse").unwrap();
    let end = feet(trace_demo(&name, &demo).last().unwrap());
    assert_near(end.distance(EXIT_PAD), 0.0, 1.5);
}
