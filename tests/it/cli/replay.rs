//! `replay`, and the built-in levels' demos.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use glam::DVec3;
use serde_json::{Value, json};

use crate::support::levels::{self, ROOM_REACH};
use crate::support::{Outcome, Sandbox, assert_near};

const PLAYER_RADIUS: f64 = 0.3;

fn feet(row: &Value) -> DVec3 {
    serde_json::from_value(row["feet"].clone()).unwrap()
}

fn room_with(placements: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("room.ac", levels::room());
    sandbox.write(
        "room.toml",
        format!("[player]\nat = [0, 0, 0]\n{placements}"),
    );
    sandbox
}

fn replay_in_room(script: &str, flags: &str) -> Outcome {
    let sandbox = room_with("");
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

#[test]
fn standard_input_is_answered_a_line_at_a_time() {
    let sandbox = room_with("");
    let mut command = sandbox.command("replay room.ac -");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |lines: &str| -> Value {
        input.write_all(lines.as_bytes()).unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };

    assert_eq!(ask("seed 3\n\n# a look first\n0\n")["tick"], 0);
    assert_eq!(ask("20 forward yaw=90\n")["tick"], 20);
    let whole = replay_in_room("seed 3\n20 forward yaw=90\n5 jump\n", "").json();
    assert_eq!(ask("5 jump\n"), whole);
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_fault_in_standard_input_names_its_line() {
    let sandbox = room_with("");
    let too_long = format!("1\n\n1{}", " fire".repeat(20_000));
    for script in ["1\n\n1 sprint\n", "1\n\nseed 4\n", &too_long] {
        sandbox.write("script", script);
        let input = fs::File::open(sandbox.path("script")).unwrap();
        Outcome::of(sandbox.command("replay room.ac -").stdin(input))
            .exits(1)
            .says("standard input:3:");
    }
}

#[test]
fn the_senses_tell_of_what_is_ahead_and_of_the_room_to_move() {
    let sandbox = room_with(
        "[[enemy]]\nkind = 'grunt'\nat = [0, 0, -2]\n\
         [[enemy]]\nkind = 'mower'\nat = [2, 0, 0]\nhidden = true\n\
         [[hazard]]\nat = [-1.5, 0, 0]\nsize = [1, 1, 1]\ndamage = 1\n",
    );
    let senses_after = |script| {
        sandbox.write("script", script);
        sandbox.run("replay room.ac script --senses").json()["senses"].take()
    };
    let senses = senses_after("1");
    let [enemy] = &senses["enemies"].as_array().unwrap()[..] else {
        panic!("{senses}");
    };
    assert_eq!(enemy["kind"], "grunt");
    let [towards_the_hazard, backwards] = [4, 8].map(|bearing| &senses["room"][bearing]);
    assert_eq!(towards_the_hazard, 0.5);
    assert_eq!(backwards, 2.0);
    assert_eq!(senses_after("1 yaw=180")["enemies"], json!([]));
}

#[test]
fn each_demo_wins_by_ordinary_input_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for (name, demo) in levels::built_in() {
        let script = fs::read_to_string(&demo).expect(&name);
        let is_a_cheat =
            |word: &str| word.starts_with("at=") || ["fly", "inventory"].contains(&word);
        assert!(!script.split_whitespace().any(is_a_cheat), "{name}");
        assert!(script.contains("\ndifficulty normal\n"), "{name}");

        let [alone, among_many] = ["1", "8"].map(|threads| {
            let mut command = sandbox.command(&format!("replay {name}"));
            Outcome::of(command.arg(&demo).env("RAYON_NUM_THREADS", threads)).json()
        });
        assert_eq!(
            alone["state"], "won",
            "{name}: `cargo run --release --example demos` makes its demo anew"
        );
        assert_eq!(alone, among_many, "{name}");
    }
}

#[test]
fn a_saved_replay_goes_on_as_the_unbroken_one() {
    let sandbox = room_with("[[enemy]]\nkind = 'grunt'\nat = [0, 0, -5]");
    sandbox.write("first", "70 fire left\n");
    sandbox.write("rest", "90 fire right\n");
    sandbox.write("whole", "70 fire left\n90 fire right\n");
    sandbox
        .run("replay room.ac first --save game.json")
        .exits(0);
    let resumed = sandbox.run("replay room.ac rest --load game.json").json();
    assert_eq!(resumed, sandbox.run("replay room.ac whole").json());
}

#[test]
fn an_unknown_weapon_in_the_inventory_is_an_error() {
    let header = r#"inventory {"health": 9, "weapon": "nailer", "weapons": ["nailer", "scater"]}"#;
    let errors = replay_in_room(&format!("seed 1\n{header}\n1\n"), "")
        .exits(1)
        .stderr;
    assert!(
        errors.contains("script:2") && errors.contains("`scatter`"),
        "{errors}"
    );
}
