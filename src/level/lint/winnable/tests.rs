//! Each broken level has a mended twin, and both are tried square to the axes and turned.

use glam::DVec3;

use crate::geom::yaw_rotation;
use crate::level::lint::tests::lint;
use crate::testing::{Outline, TestRng, block, room};

/// A corridor 6 m wide that runs from the start towards -z, and the things in it.
#[derive(Clone, Default)]
struct Plan {
    walls: Vec<Outline>,
    /// Each entry's table, its place, and its other keys.
    entries: Vec<(&'static str, [f64; 3], String)>,
    /// The index of each teleporter's entry, and the z that it leads to.
    destinations: Vec<(usize, f64)>,
}

const DOOR: &str = "size = [6, 3, 0.2]; slide = [0, 2.9, 0]; stays = true";
const GATE: &str = "name = 'gate'; opens = 'trigger'";
const OPENS_GATE: &str = "targets = ['gate']";

impl Plan {
    fn with(mut self, table: &'static str, at: [f64; 3], keys: &str) -> Self {
        self.entries.push((table, at, keys.replace("; ", "\n")));
        self
    }

    fn at(self, table: &'static str, z: f64, keys: &str) -> Self {
        self.with(table, [0.0, 0.0, z], keys)
    }

    fn door(self, z: f64, keys: &str) -> Self {
        self.at("door", z, &format!("{DOOR}; {keys}"))
    }

    fn key(self, z: f64, colour: &str) -> Self {
        self.at("pickup", z, &format!("kind = 'key_{colour}'"))
    }

    fn switch(self, z: f64, keys: &str) -> Self {
        self.with("switch", [-2.9, 1.3, z], keys)
    }

    fn grunt(self, z: f64, keys: &str) -> Self {
        self.at("enemy", z, &format!("kind = 'grunt'; {keys}"))
    }

    fn teleporter(mut self, z: f64, to: f64, keys: &str) -> Self {
        self.destinations.push((self.entries.len(), to));
        self.at("teleporter", z, &format!("size = [1, 2, 1]; {keys}"))
    }

    /// Right across the corridor, from the floor up.
    fn wall(mut self, z: f64, height: f64) -> Self {
        self.walls
            .extend(block([-3., 0., z - 0.2], [3., height, z + 0.2]));
        self
    }

    fn exit(self) -> Self {
        self.at("exit", -38.0, "size = [2, 2, 2]")
    }

    fn lint(&self, yaw: f64) -> Vec<String> {
        let turned = |point: DVec3| yaw_rotation(yaw) * point;
        let mut text = String::new();
        for (index, (table, at, keys)) in self.entries.iter().enumerate() {
            text += &format!("[[{table}]]\n{keys}\nat = {}\n", turned((*at).into()));
            if ["door", "switch", "breakable"].contains(table) {
                text += &format!("yaw = {yaw}\n");
            }
            for (_, z) in self.destinations.iter().filter(|(of, _)| *of == index) {
                text += &format!("to = {}\n", turned(DVec3::Z * z));
            }
        }
        let faces = [room([-3., 0., -40.], [3., 3., 3.]), self.walls.clone()].concat();
        let faces = faces
            .into_iter()
            .map(|face| face.into_iter().map(turned).collect());
        lint(faces.collect(), &(text + "[player]\nat = [0, 0, 0]"))
    }
}

fn corridor() -> Plan {
    Plan::default()
}

/// The level that is made with `broken` gets one warning, and the one with `mended` none.
#[track_caller]
fn assert_twins<T>(plan: impl Fn(T) -> Plan, [broken, mended]: [T; 2], words: &str) {
    let (broken, mended) = (plan(broken).exit(), plan(mended).exit());
    let mut random = TestRng::new(0);
    for yaw in [0.0, 45.0, random.between(0.0, 360.0)] {
        let lint = broken.lint(yaw);
        assert!(
            lint.len() == 1 && lint[0].contains(words),
            "{yaw}: {lint:?}"
        );
        assert_eq!(mended.lint(yaw), [""; 0], "{yaw}");
    }
}

#[test]
fn a_key_behind_its_own_door_is_named_by_line() {
    let plan = |z| corridor().door(-5.0, "key = 'amber'").key(z, "amber");
    let words = "a.toml:1: the level cannot be won: this door needs the `amber` key from the \
                 pickup on line 8, which is behind this door";
    assert_twins(plan, [-9.0, -2.0], words);
    assert_twins(plan, [-5.6, -4.6], words);
}

#[test]
fn a_switch_is_not_pressed_through_its_door() {
    let plan = |z| corridor().door(-5.0, GATE).switch(z, OPENS_GATE);
    let words = "this door waits for the switch on line 9, which is behind this door";
    assert_twins(plan, [-9.0, -2.0], words);
    assert_twins(plan, [-6.0, -4.0], words);
}

#[test]
fn a_hinged_door_is_in_the_way_too() {
    let door = "size = [6, 3, 0.1]; turn = 90; key = 'amber'";
    let plan = |z| corridor().at("door", -5.0, door).key(z, "amber");
    assert_twins(plan, [-9.0, -2.0], "behind this door");
}

#[test]
fn a_gap_that_a_crouched_player_could_fly_through_is_a_way() {
    let plan = |size| {
        let door = format!("size = {size}; slide = [0, 3, 0]; key = 'amber'");
        corridor().at("door", -5.0, &door).key(-9.0, "amber")
    };
    assert_twins(
        plan,
        ["[6, 2.6, 0.2]", "[6, 1.85, 0.2]"],
        "behind this door",
    );
    assert_twins(plan, ["[5.7, 3, 0.2]", "[4.7, 3, 0.2]"], "behind this door");
}

#[test]
fn a_chain_of_keys_is_followed() {
    let plan = |z| {
        let doors = corridor()
            .door(-20.0, "key = 'blue'")
            .door(2.0, "key = 'amber'");
        doors.key(2.7, "blue").key(z, "amber")
    };
    let words = "line 15, which is behind the door on line 8, which needs the `amber` key";
    assert_twins(plan, [-25.0, -15.0], words);
}

#[test]
fn difficulties_share_one_warning() {
    let plan = |least| {
        let gate = corridor().door(-5.0, &format!("{GATE}; needs = 2"));
        let guard = format!("{OPENS_GATE}; difficulty = '{least}'");
        gate.grunt(-2.0, OPENS_GATE).grunt(-3.0, &guard)
    };
    let words = "won on easy or normal: this door needs 2 signals, and gets at most 1";
    assert_twins(plan, ["hard", "easy"], words);
    assert_twins(plan, ["normal", "easy"], "won on easy: ");
}

#[test]
fn an_exit_needs_a_way_to_it() {
    let words = "this exit has no way to it";
    assert_twins(|height| corridor().wall(-9.0, height), [3.0, 1.8], words);
    let plan = |to| corridor().wall(-9.0, 3.0).teleporter(-3.0, to, "");
    assert_twins(plan, [-6.0, -15.0], words);
}

#[test]
fn what_is_hidden_has_to_be_revealed() {
    let (hidden, reveals) = ("name = 'it'; hidden = true", "targets = ['it']");
    let teleporter = |z| {
        let walled = corridor().wall(-9.0, 3.0);
        walled.teleporter(-3.0, -15.0, hidden).switch(z, reveals)
    };
    assert_twins(teleporter, [-20.0, -2.0], "beyond this hidden teleporter");
    let key = |z| {
        let key = format!("kind = 'key_amber'; {hidden}");
        let door = corridor().door(-5.0, "key = 'amber'");
        door.at("pickup", -2.0, &key).switch(z, reveals)
    };
    assert_twins(key, [-20.0, -2.0], "hidden pickup on line 8, which waits");
}

#[test]
fn relays_pass_on_only_what_they_get() {
    let relay = |keys| format!("name = 'relay'; {keys}");
    let to_relay = "targets = ['relay']";
    let both = |z| {
        let gate = corridor().door(-5.0, GATE);
        let wired = gate.at("relay", 0.0, &relay(format!("needs = 2; {OPENS_GATE}")));
        wired.switch(-2.0, to_relay).switch(z, to_relay)
    };
    assert_twins(
        both,
        [-9.0, 0.0],
        "relay on line 9, which waits for the switch",
    );
    let clock = |targets| {
        let gate = corridor().door(-5.0, &format!("{GATE}; needs = 1000"));
        let keys = format!("repeats = true; delay = 1; targets = {targets}");
        gate.at("relay", 0.0, &relay(keys)).switch(-2.0, to_relay)
    };
    assert_twins(clock, ["['gate']", "['gate', 'relay']"], "gets at most 1");
}

#[test]
fn a_door_or_a_breakable_sends_signals() {
    let door = |z| corridor().door(-9.0, GATE).door(z, OPENS_GATE);
    assert_twins(door, [-20.0, -3.0], "waits for the door on line 9");
    let keys = format!("size = [1, 1, 1]; health = 5; {OPENS_GATE}");
    let breakable = |z| corridor().door(-9.0, GATE).at("breakable", z, &keys);
    assert_twins(breakable, [-20.0, -3.0], "waits for the breakable");
}

#[test]
fn a_linked_door_opens_with_its_partner() {
    let plan = |z| {
        let follower = corridor().door(-5.0, "opens = 'trigger'; link = 'pair'");
        let leader = follower.door(-20.0, &format!("{GATE}; link = 'pair'"));
        leader.switch(z, OPENS_GATE)
    };
    assert_twins(plan, [-9.0, -2.0], "waits for the door on line 9");
}

#[test]
fn a_shot_passes_a_gap_that_the_player_does_not() {
    let gate = |height| {
        let keys = format!("size = [6, {height}, 0.2]; slide = [0, 3, 0]; {GATE}");
        corridor().at("door", -5.0, &keys)
    };
    let enemy = |height| gate(height).grunt(-15.0, OPENS_GATE);
    assert_twins(enemy, [3.0, 2.9], "enemy on line 8, which is behind");
    let switch = |can| gate(2.9).switch(-15.0, &format!("{OPENS_GATE}; shootable = {can}"));
    assert_twins(switch, [false, true], "behind this door");
}

#[test]
fn an_enemy_out_of_reach_may_be_crushed_or_come_by_teleporter() {
    let guarded = || corridor().door(-5.0, GATE).grunt(-15.0, OPENS_GATE);
    let crusher = |damage| {
        let keys = format!("size = [2, 0.5, 2]; path = [[0, -2, 0]]; damage = {damage}");
        guarded().with("platform", [0.0, 2.2, -15.0], &keys)
    };
    assert_twins(crusher, [0, 50], "behind this door");
    assert_eq!(
        guarded().teleporter(-12.0, -2.0, "").exit().lint(0.0),
        [""; 0]
    );
}

#[test]
fn a_fault_gets_one_warning() {
    let lock = |colour| corridor().door(-5.0, "key = 'amber'").key(-2.0, colour);
    assert_twins(lock, ["blue", "amber"], "has no `amber` key");
    let relay = |target| {
        let wired = corridor().door(-5.0, GATE);
        let wired = wired.at("relay", 0.0, &format!("name = 'relay'; {OPENS_GATE}"));
        wired.switch(-2.0, &format!("targets = {target}"))
    };
    assert_twins(relay, ["[]", "['relay']"], "a.toml:9: nothing sets it off");
    let key = |z| corridor().door(-5.0, "key = 'amber'").key(z, "amber");
    assert_twins(key, [9.0, -2.0], "above no floor");
}

#[test]
fn a_long_chain_is_told_in_short() {
    let plan = |z| {
        let mut plan = corridor().door(-5.0, "name = 'n0'; opens = 'trigger'");
        for number in 0..200 {
            let keys = format!("name = 'n{}'; targets = ['n{number}']", number + 1);
            plan = plan.at("relay", 0.0, &keys);
        }
        plan.switch(z, "targets = ['n200']")
    };
    assert_twins(
        plan,
        [-9.0, -2.0],
        "line 9, which depends on the relay on line 785",
    );
}

#[test]
fn a_level_with_no_exit_is_not_meant_to_be_won() {
    let plan = corridor().door(-5.0, "key = 'amber'").key(-9.0, "amber");
    assert_eq!(plan.lint(0.0), [""; 0]);
}

#[test]
fn a_hidden_light_passes_on_its_first_signal() {
    let light = format!("name = 'lamp'; hidden = true; {OPENS_GATE}");
    let plan = |z| {
        let plan = corridor().door(-5.0, GATE).switch(z, "targets = ['lamp']");
        plan.with("light", [0.0, 2.0, -3.0], &light)
    };
    assert_twins(plan, [-9.0, -2.0], "which is behind this door");
}
