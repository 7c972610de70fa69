//! Hinges, platforms, ladders, pads, relays and the rest, each by itself.

use glam::dvec3;

use super::*;
use crate::testing::{ac3d_text, try_level_from};

const GATE: &str = "name = 'gate'; size = [80, 30, 0.2]; slide = [0, 29, 0]; opens = 'trigger'";
const HERE: &str = "size = [2, 2, 2]";

fn messages(worlds: &[World]) -> Vec<(u64, String)> {
    let events = worlds
        .iter()
        .flat_map(|world| world.events.iter().map(|event| (world.ticks, event)));
    let said = events.filter_map(|(tick, event)| match event {
        GameEvent::Message(text) => Some((tick, text.clone())),
        _ => None,
    });
    said.collect()
}

fn relay(rest: &str) -> String {
    format!("[[relay]]\n{}\n", rest.replace("; ", "\n"))
}

#[test]
fn linked_leaves_swing_together_and_toggle() {
    let leaf = |x: f64, turn: f64| {
        format!(
            "[[door]]\nat = [{x}, 0, -2]\nsize = [2, 3, 0.1]\nturn = {turn}\nhinge = [{}, 0, -2]\n\
                 opens = 'use'\ntoggle = true\nlink = 'both'\n",
            x + x.signum()
        )
    };
    let level = arena(vec![], &(leaf(-1.0, 90.0) + &leaf(9.0, -90.0)));
    let worlds = play(&level, "30 use\n400\n30 use\n30");
    let tips = |world: &World| {
        let poses = world
            .objects
            .movers
            .iter()
            .map(|(&id, state)| level.entities[id].pose_at(state.progress));
        Vec::from_iter(poses.map(|pose| pose.at.round()))
    };
    assert_eq!(
        tips(&worlds[420]),
        [dvec3(-2., 0., -3.), dvec3(10., 0., -3.)]
    );
    assert_eq!(
        tips(&worlds[489]),
        [dvec3(-1., 0., -2.), dvec3(9., 0., -2.)]
    );
}

#[test]
fn a_trapdoor_holds_until_it_tilts() {
    let trapdoor = "[[door]]\nname = 'trap'\nat = [0, 5, 0]\nsize = [4, 0.2, 4]\nturn = -90\naxis = [0, 0, 1]\nopens = 'trigger'\nstays = true\n";
    let trigger = entry("trigger", 0.0, "size = [2, 20, 2]; targets = ['pause']");
    let level = arena(
        vec![],
        &(trigger + trapdoor + &relay("name = 'pause'; delay = 1; targets = ['trap']")),
    );
    let worlds = play(&level, "240 at=0,5.3,0");
    assert!((worlds[55].player.walker.feet.y - 5.2).abs() < 0.01);
    assert!(worlds[239].player.walker.feet.y < 0.01);
}

#[test]
fn a_platform_carries_and_turns_its_rider_and_an_idle_enemy() {
    let platform = entry(
        "platform",
        0.0,
        "size = [30, 0.1, 30]; path = [[0, 4, 0]]; spin = 45",
    );
    let level = arena(
        vec![],
        &(platform + "[[enemy]]\nkind = 'grunt'\nat = [0, 0.11, -13]\ndrop = false"),
    );
    let world = outcome(&level, "120 at=3,0.11,0");
    let (feet, enemy) = (world.player.walker.feet, &world.enemies[0]);
    assert!(feet.distance(dvec3(0.0, 4.1, -3.0)) < 0.15, "{feet}");
    assert!((world.player.yaw - 90.0).abs() < 2.0);
    assert!(!enemy.is_awake() && enemy.walker.feet.distance(dvec3(-13.0, 4.1, 0.0)) < 0.6);
}

#[test]
fn a_crusher_kills_an_enemy_and_goes_on() {
    let press = "[[platform]]\nat = [0, 3, -20]\nsize = [3, 1, 3]\npath = [[0, -3, 0]]\ndamage = 500\nwait = 60\n";
    let level = arena(
        wall(-10.0),
        &(entry("enemy", -20.0, "kind = 'grunt'") + press),
    );
    let world = outcome(&level, "300");
    assert_eq!(world.enemies[0].activity, Activity::Dead);
    assert!(progress(&world) > 3.0);
}

#[test]
fn a_ladder_finds_its_wall_and_is_climbed_both_ways() {
    let level = arena(
        block([2., 0., -9.], [9., 4., 9.]),
        "[[ladder]]\nat = [1.8, 0, 0]\nsize = [0.4, 4, 1]",
    );
    let top = end(&level, "150 forward yaw=-90\n20");
    assert!(top.x > 2.3 && (top.y - 4.0).abs() < 0.01, "{top}");
    let worlds = play(&level, "60 forward yaw=-90\n60\n90 forward pitch=-70");
    let height = |tick: usize| worlds[tick].player.walker.feet.y;
    assert!(height(60) > 1.5 && height(119) == height(60) && height(209) < 0.01);
    let leapt = end(
        &level,
        "10 forward yaw=-90\n20 forward jump\n30 forward\n10\n1 jump\n90",
    );
    assert!(leapt.x < 0.0 && leapt.y < 0.01, "{leapt}");
}

#[test]
fn a_ladder_with_no_wall_is_climbed_to_its_catwalk() {
    let level = arena(
        block([2., 3.8, -9.], [9., 4., 9.]),
        "[[ladder]]\nat = [1.8, 0, 0]\nsize = [0.4, 4, 1]",
    );
    let top = end(&level, "150 forward yaw=-90\n20");
    assert!(top.x > 2.3 && (top.y - 4.0).abs() < 0.01, "{top}");
}

#[test]
fn teleporters_that_lead_into_each_other_act_once() {
    let there = entry(
        "teleporter",
        -3.0,
        "name = 'a'; size = [2, 2, 2]; to = 'b'; facing = 90",
    );
    let back = entry(
        "teleporter",
        -30.0,
        "name = 'b'; size = [2, 2, 2]; to = 'a'",
    );
    let world = outcome(&arena(vec![], &(there + &back)), "26 forward\n120");
    assert!(world.player.walker.feet.distance(dvec3(0.0, 0.0, -30.0)) < 0.5);
    assert_eq!(world.player.yaw, 90.0);
}

#[test]
fn a_jump_pad_throws_as_high_as_its_speed_says() {
    let level = arena(
        vec![],
        &entry("push", -2.0, "size = [1, 0.1, 1]; velocity = [0, 10, 0]"),
    );
    let worlds = play(&level, "90 forward");
    let highest = worlds
        .iter()
        .map(|world| world.player.walker.feet.y)
        .fold(0.0, f64::max);
    assert!((highest - 2.5).abs() < 0.1, "{highest}");
}

#[test]
fn crouching_fits_a_low_gap_lowers_the_eye_smoothly_and_lasts_until_there_is_room() {
    let level = arena(block([-40., 1.2, -5.], [40., 30., -1.]), "");
    assert!(end(&level, "120 forward").z > -1.0);
    let worlds = play(&level, "60 forward crouch\n30\n120 forward");
    let eyes = Vec::from_iter(worlds.iter().map(|world| world.player.eye().y));
    assert!(eyes.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.15));
    assert!(eyes[89] < 1.1 && eyes[209] > 1.69);
}

#[test]
fn a_relay_counts_waits_and_repeats_only_if_told() {
    for (repeats, expected) in [(false, 1), (true, 2)] {
        let button = entry("switch", -1.0, "repeats = true; targets = ['r']");
        let rest =
            format!("name = 'r'; needs = 2; delay = 0.5; message = 'go'; repeats = {repeats}");
        let said = messages(&play(&arena(vec![], &(button + &relay(&rest))), "260 use"));
        assert_eq!(
            Vec::from_iter(said.iter().map(|one| one.0)),
            [91, 211][..expected]
        );
    }
}

#[test]
fn a_loop_of_relays_needs_a_delay() {
    let circle = |delay| {
        relay("name = 'a'; targets = ['b']")
            + &relay("name = 'b'; targets = ['c']")
            + &relay(&format!("name = 'c'; targets = ['b']; delay = {delay}"))
    };
    let mesh = ac3d_text(room([0.; 3], [9.; 3]));
    let load =
        |text: String| try_level_from(&[("a.ac", mesh.as_bytes()), ("a.toml", text.as_bytes())]);
    let errors = load(circle(0)).err().unwrap().0;
    assert!(errors[0].message.contains("b -> c -> b") && errors[0].line == Some(4));
    assert!(load(circle(1)).is_ok());
}

#[test]
fn whatever_happens_can_set_off_targets() {
    for (table, z, keys, script) in [
        ("breakable", -3.0, "size = [2, 3, 0.2]", "120 fire"),
        ("prop", -3.0, "kind = 'barrel'", "240 fire pitch=-22"),
        ("door", -1.0, "size = [2, 3, 0.2]; slide = [0, 3, 0]", "60"),
        ("switch", -9.0, "shootable = true", "240 fire pitch=-9.6"),
        ("hazard", 0.0, "size = [2, 2, 2]; damage = 1", "2"),
        ("secret", 0.0, HERE, "2"),
        ("exit", 0.0, HERE, "2"),
    ] {
        let source = entry(table, z, &format!("{keys}; targets = ['r']"));
        let level = arena(vec![], &(source + &relay("name = 'r'; message = 'done'")));
        assert!(
            messages(&play(&level, script))
                .iter()
                .any(|one| one.1 == "done"),
            "{table}"
        );
    }
}

#[test]
fn a_door_sets_off_other_targets_when_it_has_shut() {
    let door = entry(
        "door",
        -9.0,
        &format!("{GATE}; wait = 1; speed = 29; shut_targets = ['r']"),
    );
    let trigger = entry("trigger", 0.0, &format!("{HERE}; targets = ['gate']"));
    let level = arena(
        vec![],
        &(door + &trigger + &relay("name = 'r'; message = 'shut'")),
    );
    let said = messages(&play(&level, "240"));
    assert!(matches!(said[..], [(180..=186, _)]), "{said:?}");
}

#[test]
fn what_is_hidden_is_not_there_until_it_is_targeted() {
    let trigger = "[[trigger]]\nat = [5, 0, 0]\nsize = [1, 2, 1]\ntargets = ['it']\n";
    let run = |table: &str, keys: &str, reveals: bool| {
        let thing = entry(table, -3.0, &format!("{keys}; name = 'it'; hidden = true"));
        let first = if reveals { "2 at=5,0,0\n" } else { "" };
        outcome(
            &arena(vec![], &(thing + trigger)),
            &format!("{first}90 forward at=0,0.01,0"),
        )
    };
    for reveals in [false, true] {
        assert_eq!(run("exit", HERE, reveals).state != State::Playing, reveals);
        assert_eq!(
            run("breakable", HERE, reveals).player.walker.feet.z > -3.0,
            reveals
        );
        let keys = run("pickup", "kind = 'key_amber'", reveals)
            .player
            .inventory
            .keys;
        assert_eq!(keys.len(), usize::from(reveals));
    }
}

#[test]
fn a_switch_whose_door_has_gone_back_works_again_but_counts_once() {
    let switch = entry("switch", -1.0, "targets = ['gate', 'r']");
    let counter = relay("name = 'r'; needs = 2; message = 'counted twice'");
    let level = arena(
        vec![],
        &(switch + &entry("door", -9.0, &format!("{GATE}; wait = 1")) + &counter),
    );
    let worlds = play(&level, "1 use\n239\n1 use\n60");
    let id = level.entities.objects().last().unwrap().0;
    let state = |tick: usize| {
        (
            progress(&worlds[tick]),
            is_switch_on(&worlds[tick], &level, id),
        )
    };
    assert_eq!(
        [60, 239, 300].map(state),
        [(1.0, true), (0.0, false), (1.0, true)]
    );
    assert_eq!(messages(&worlds), []);
}

#[test]
fn a_locked_switch_needs_its_key() {
    let switch = entry("switch", -1.0, "key = 'amber'; message = 'on'");
    let key = "[[pickup]]\nkind = 'key_amber'\nat = [9, 0, 0]";
    let said = messages(&play(
        &arena(vec![], &(switch + key)),
        "30 use\n60 at=9,0,0\n30 use at=0,0,0",
    ));
    let said = Vec::from_iter(said.iter().map(|one| one.1.as_str()));
    assert_eq!(
        (said[0], said.len(), said[2]),
        ("You need the amber key", 3, "on")
    );
}
