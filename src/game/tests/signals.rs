//! Delays, removals and difficulties, and the ways in which volumes are set off.

use super::*;

/// A trigger round the start.
fn at_start(keys: &str) -> String {
    entry("trigger", 0.0, &format!("size = [1, 2, 1]; {keys}"))
}

#[test]
fn what_is_removed_goes_after_the_delay_and_stays_gone() {
    let things = [
        entry(
            "breakable",
            -3.0,
            "size = [9, 3, 1]; name = 'x'; message = 'broken'",
        ),
        entry(
            "enemy",
            30.0,
            "kind = 'grunt'; yaw = 180; name = 'x'; message = 'dead'",
        ),
        entry("pickup", 9.0, "kind = 'shells'; name = 'x'"),
        entry("pickup", 8.0, "kind = 'shells'; name = 'x'; hidden = true"),
        at_start("removes = ['x']; targets = ['x']; delay = 2"),
    ];
    let level = arena(vec![], &things.concat());
    let worlds = play(&level, "200 forward");
    let (before, after) = (&worlds[110], &worlds[199]);
    assert!(before.player.walker.feet.z > -2.5 && before.enemies[0].is_present());
    assert!(messages(&worlds).is_empty());
    for world in [after, &Snapshot::capture(after, &level).restore(&level)] {
        assert!(world.player.walker.feet.z < -5.0 && world.objects.hidden == after.objects.hidden);
        assert!(!world.enemies[0].is_present() && world.pickups.is_empty());
    }
}

#[test]
fn a_thing_is_there_only_on_its_difficulties() {
    let only = "name = 'x'; difficulties = ['easy', 'hard']";
    let things = [
        entry(
            "enemy",
            30.0,
            &format!("kind = 'grunt'; difficulty = 'normal'; {only}"),
        ),
        entry("pickup", 9.0, &format!("kind = 'shells'; {only}")),
        entry("secret", 9.0, &format!("size = [1, 1, 1]; {only}")),
        at_start("targets = ['x']"),
    ];
    let level = arena(vec![], &things.concat());
    let counts = ["easy", "normal", "hard"].map(|difficulty| {
        let world = outcome(&level, &format!("difficulty {difficulty}\n9"));
        let enemies = usize::from(world.enemies[0].is_present());
        [enemies, world.pickups.len(), world.stats(&level).secrets]
    });
    assert_eq!(counts, [[0, 1, 1], [0, 0, 0], [1, 1, 1]]);
}

#[test]
fn a_trigger_acts_on_what_it_is_told_to() {
    let times = |keys: &str, script: &str| {
        let keys = format!("size = [2, 3, 2]; name = 't'; message = 'now'; {keys}");
        let remote = entry("trigger", 5.0, "size = [1, 2, 1]; targets = ['t']");
        messages(&play(
            &arena(vec![], &(entry("trigger", -4.0, &keys) + &remote)),
            script,
        ))
        .len()
    };
    let (enter, signal, shoot) = ("100 at=0,0,-4", "9 at=0,0,5", "60 fire");
    for (cause, expected) in [
        ("entry", [1, 0, 0]),
        ("signal", [0, 1, 0]),
        ("either", [1, 1, 0]),
        ("shot", [0, 1, 1]),
    ] {
        let found =
            [enter, signal, shoot].map(|script| times(&format!("acts_on = '{cause}'"), script));
        assert_eq!(found, expected, "{cause}");
    }
    assert_eq!(times("interval = 0.5", enter), 4);
    assert_eq!(
        [80, 100].map(|yaw| times(&format!("facing = {yaw}"), enter)),
        [1, 0]
    );
}

#[test]
fn a_teleporter_on_signal_takes_whoever_is_in_it_then() {
    let feet = |keys: &str, script: &str| {
        let things = [
            entry("enemy", 35.0, "kind = 'grunt'; yaw = 180"),
            entry(
                "teleporter",
                35.0,
                &format!("size = [2, 2, 2]; to = [20, 3, 0]; name = 't'; on_signal = true; {keys}"),
            ),
            entry("trigger", -3.0, "size = [1, 2, 1]; targets = ['t']"),
        ];
        outcome(&arena(vec![], &things.concat()), script).enemies[0]
            .walker
            .feet
    };
    assert_eq!(feet("", "90").z, 35.0);
    assert_eq!(feet("player_only = true", "90 forward").z, 35.0);
    let arrived = feet("", "90 forward");
    assert!(arrived.x > 15.0 && arrived.y < 0.1, "{arrived}");
}

#[test]
fn a_relay_counts_aloud() {
    let relay = "[[relay]]\nname = 'r'\nneeds = 3\ncounts_aloud = true\nmessage = 'done'\n";
    let level = arena(
        vec![],
        &(at_start("interval = 0.1; targets = ['r']") + relay),
    );
    assert_eq!(
        messages(&play(&level, "60")),
        ["2 more to go", "1 more to go", "done"]
    );
}

#[test]
fn a_checkpoint_comes_once_after_its_delay() {
    let level = arena(vec![], &at_start("checkpoint = true; delay = 0.5"));
    let worlds = play(&level, "90");
    let has_one = |tick: &usize| worlds[*tick].events.contains(&GameEvent::Checkpoint);
    assert_eq!(Vec::from_iter((0..90).filter(has_one)), [30]);
}

#[test]
fn a_thing_is_set_off_by_name_and_each_signal_is_reported() {
    let things = [
        entry("pickup", 9.0, "kind = 'shells'; name = 'b'; hidden = true"),
        entry("relay", 0.0, "name = 'a'; targets = ['b']"),
    ];
    let level = arena(vec![], &things.concat());
    let mut world = outcome(&level, "1");
    assert_eq!(["A", "c"].map(|name| world.set_off(&level, name)), [1, 0]);
    let mut world = Snapshot::capture(&world, &level).restore(&level);
    world.tick(&level, &Command::default());
    let [pickup, relay] = [0, 1].map(crate::level::EntityId::from_index);
    let signals = [(None, relay), (Some(relay), pickup)];
    let signals = signals.map(|(source, target)| GameEvent::Signalled { source, target });
    assert!(world.events.starts_with(&signals), "{:?}", world.events);
    assert_eq!(world.pickups.len(), 1);
}
