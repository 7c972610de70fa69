//! Pickups, keys, switches, volumes, liquids and difficulties.

use glam::dvec3;

use super::*;
use crate::testing::{ac3d_text, level_from};

const DOOR: &str = "name = 'Gate'; size = [80, 30, 0.2]; slide = [0, 29, 0]";
const BOX: &str = "size = [4, 3, 2]";

fn pickup(kind: &str, z: f64) -> String {
    entry("pickup", z, &format!("kind = '{kind}'"))
}

fn hazard(z: f64) -> String {
    entry("hazard", z, &format!("{BOX}; damage = 20"))
}

#[test]
fn pickups_give_up_to_a_limit_and_are_left_when_of_no_use() {
    let goods =
        ["health", "armour", "armour", "armour", "scatter", "nails"].map(|kind| pickup(kind, -3.0));
    let after = outcome(&arena(vec![], &goods.concat()), "90 forward");
    let inventory = &after.player.inventory;
    assert_eq!(
        (
            inventory.armour,
            inventory.ammo["nails"],
            &*inventory.weapon
        ),
        (100, 120, "scatter")
    );
    assert_eq!(after.pickups.len(), 2);
    assert_eq!(
        health(&outcome(&arena(vec![], &pickup("health_large", 0.0)), "2")),
        150
    );
}

#[test]
fn a_pickup_is_not_taken_through_a_wall() {
    assert_eq!(
        outcome(&arena(wall(-1.0), &pickup("nails", -1.3)), "60 forward")
            .pickups
            .len(),
        1
    );
}

#[test]
fn a_locked_door_opens_only_with_its_own_key() {
    let door = entry("door", -5.0, &format!("{DOOR}; key = 'Amber'"));
    let script = "90 forward\n2 use\n120 forward";
    let path = play(
        &arena(vec![], &(door.clone() + &pickup("key_blue", -1.0))),
        script,
    );
    assert!(path.iter().all(|world| progress(world) == 0.0));
    assert_eq!(messages(&path), ["The blue key", "You need the amber key"]);
    assert!(end(&arena(vec![], &(door + &pickup("key_amber", -1.0))), script).z < -8.0);
}

#[test]
fn a_switch_opens_a_door_but_not_from_afar_or_through_a_wall() {
    let things = entry(
        "door",
        -9.0,
        &format!("{DOOR}; opens = 'trigger'; stays = true; wait = 1"),
    ) + "[[switch]]\nat = [0, 1.3, -4]\ntargets = ['gate']\nmessage = 'Clunk'";
    let openness = |walls, script| progress(&outcome(&arena(walls, &things), script));
    assert_eq!(openness(vec![], "35 forward\n2 use\n400"), 1.0);
    assert_eq!(openness(vec![], "2 use\n200 forward\n2 use\n60"), 0.0);
    assert_eq!(openness(wall(-3.5), "60 forward\n2 use\n60"), 0.0);
}

#[test]
fn a_trigger_acts_once_unless_it_repeats() {
    let there_and_back = "90 forward\n90 back";
    let trigger = |more: &str| {
        arena(
            vec![],
            &entry(
                "trigger",
                -3.0,
                &format!("{BOX}; message = 'Hello'; {more}"),
            ),
        )
    };
    assert_eq!(messages(&play(&trigger(""), there_and_back)), ["Hello"]);
    assert_eq!(
        messages(&play(&trigger("repeats = true"), there_and_back)),
        ["Hello"; 2]
    );
}

#[test]
fn an_ambush_appears_and_its_last_death_opens_the_way() {
    let ambusher = |z| {
        entry(
            "enemy",
            z,
            "kind = 'grunt'; name = 'ambush'; hidden = true; targets = ['gate']",
        )
    };
    let door = entry(
        "door",
        9.0,
        &format!("{DOOR}; opens = 'trigger'; needs = 2; stays = true"),
    );
    let level = arena(
        vec![],
        &(door
            + &ambusher(-8.0)
            + &ambusher(-9.0)
            + &entry("trigger", -3.0, &format!("{BOX}; targets = ['ambush']"))),
    );
    assert_eq!(
        outcome(&level, "120 fire").enemies[0].activity,
        Activity::Absent
    );
    let path = play(&level, "30 forward\n300 fire");
    assert!(
        path.iter()
            .all(|world| progress(world) == 0.0 || world.stats(&level).kills == 2)
    );
    assert_eq!(progress(&path[329]), 1.0);
}

#[test]
fn a_hazard_hurts_by_difficulty_and_armour_takes_its_share() {
    let level = arena(vec![], &hazard(0.0));
    for (difficulty, expected) in [("easy", 90), ("normal", 80), ("hard", 70)] {
        assert_eq!(
            health(&outcome(&level, &format!("difficulty {difficulty}\n60"))),
            expected
        );
    }
    let inventory = outcome(
        &arena(vec![], &(hazard(0.0) + &pickup("armour", 0.0))),
        "60",
    )
    .player
    .inventory;
    assert_eq!((inventory.health, inventory.armour), (92, 38));
}

#[test]
fn the_dead_do_not_walk() {
    let after = outcome(&arena(vec![], &hazard(0.0)), "300\n60 forward fire");
    assert_eq!(
        (&after.state, after.player.walker.feet.z),
        (&State::Dead, 0.0)
    );
}

#[test]
fn an_exit_ends_the_level_with_a_tally_and_what_is_carried_on() {
    let things = [
        entry("secret", -3.0, BOX),
        entry("secret", 30.0, BOX),
        pickup("key_blue", -3.0),
        pickup("launcher", -3.0),
        entry("enemy", 39.0, "kind = 'grunt'; difficulty = 'hard'"),
        entry("exit", -9.0, &format!("{BOX}; next = 'cellar'")),
    ];
    let level = arena(vec![], &things.concat());
    let after = outcome(&level, "200 forward");
    assert_eq!(
        after.state,
        State::Won {
            next: Some("cellar".into())
        }
    );
    let stats = after.stats(&level);
    assert_eq!(
        (stats.secrets_found, stats.secrets, stats.enemies),
        (1, 2, 0)
    );
    assert!((1.5..1.7).contains(&stats.seconds), "{stats:?}");
    assert!(after.carried_on().keys.is_empty() && after.carried_on().weapons.contains("launcher"));
    assert_eq!(
        outcome(&level, "difficulty hard\n1").stats(&level).enemies,
        1
    );
}

/// A pool with a rim to the north that stands 0.3 m out of the water, and a dry cellar below.
fn pool(depth: f64) -> Level {
    let walls = [
        room([-9., 0., -19.], [9., 12., 19.]),
        room([-9., -5., -9.], [9., -1., 9.]),
        block([-9., 0., -19.], [9., depth + 0.3, -9.]),
    ];
    let water = [(-9., 19.), (9., 19.), (9., -9.), (-9., -9.)].map(|(x, z)| dvec3(x, depth, z));
    let water = ac3d_text(vec![water.into()]).replace("name \"\"", "name \"water\"");
    let text = ac3d_text(walls.concat()) + &water[water.find("OBJECT").unwrap()..];
    let placements = "[player]\nat = [0, 0, 0]\n[[surface]]\nmatch = 'water'\ntype = 'liquid'";
    level_from(&[
        ("level.ac", text.as_bytes()),
        ("level.toml", placements.as_bytes()),
    ])
}

#[test]
fn shallow_water_slows_and_deep_water_is_swum_and_climbed_out_of() {
    assert!((3.2..3.6).contains(&-end(&pool(0.6), "60 forward").z));
    let deep = pool(5.0);
    let floating = outcome(&deep, "50 jump\n30").player;
    assert!(floating.is_under_liquid && floating.walker.feet.y > 2.0);
    let ashore = outcome(&deep, "260 forward jump\n30 forward")
        .player
        .walker
        .feet;
    assert!(ashore.z < -9.3 && ashore.y > 5.29, "{ashore}");
    assert!(
        !outcome(&deep, "30 at=0,-5,0").player.is_under_liquid,
        "the cellar is dry"
    );
}
