//! Weapons and enemies.

use super::*;

const ARMED: &str = r#"inventory {"health": 100, "weapon": "nailer", "weapons": ["nailer", "scatter", "launcher"], "ammo": {"nails": 3, "shells": 9, "pods": 9}}"#;
const SHUT_DOOR: &str = "size = [80, 30, 0.2]; slide = [0, 29, 0]; opens = 'trigger'";

fn enemy(kind: &str, z: f64) -> String {
    entry("enemy", z, &format!("kind = '{kind}'"))
}

/// A grunt that faces away and does not hear, so that it stands until it is hit.
fn dummy(z: f64) -> String {
    entry("enemy", z, "kind = 'grunt'; deaf = true")
}

fn fire_once(level: &Level, slot: u8, aim: &str) -> World {
    outcome(
        level,
        &format!("{ARMED}\n20 weapon={slot} {aim}\n1 fire\n60"),
    )
}

fn damage_to(world: &World, index: usize) -> i32 {
    60 - world.enemies[index].health
}

#[test]
fn a_grunt_hurts_an_idle_player_and_falls_to_the_sidearm() {
    let level = arena(vec![], &enemy("grunt", -8.0));
    assert!(health(&outcome(&level, "600")) < 100);
    let after = outcome(&level, "300 fire");
    assert_eq!((after.stats(&level).kills, after.pickups.len()), (1, 1));
}

#[test]
fn every_enemy_signals_and_then_kills_a_player_who_does_nothing() {
    for kind in ["grunt", "mower", "wasp"] {
        let path = play(&arena(vec![], &enemy(kind, -8.0)), "3000");
        let signal = path
            .iter()
            .position(|world| matches!(world.enemies[0].activity, Activity::Signalling { .. }));
        let blow = path.iter().position(|world| health(world) < 100);
        assert!(signal.unwrap() + 18 < blow.unwrap(), "{kind}");
        assert_eq!(path[2999].state, State::Dead, "{kind}");
    }
}

#[test]
fn a_sidestep_dodges_an_attack() {
    for kind in ["grunt", "mower"] {
        let level = arena(vec![], &enemy(kind, -8.0));
        let is_committed =
            |world: &World| world.enemies[0].activity == Activity::Signalling { ticks_left: 6 };
        let warning = play(&level, "300").iter().position(is_committed).unwrap();
        assert!(
            health(&outcome(&level, &format!("{warning}\n45"))) < 100,
            "{kind}"
        );
        assert_eq!(
            health(&outcome(&level, &format!("{warning}\n45 left run"))),
            100,
            "{kind}"
        );
    }
}

#[test]
fn the_sidearm_carries_and_the_spread_gun_does_not() {
    let (near, far) = (arena(vec![], &dummy(-3.0)), arena(vec![], &dummy(-35.0)));
    assert_eq!(damage_to(&fire_once(&far, 1, "pitch=-1"), 0), 12);
    assert!(damage_to(&fire_once(&far, 2, "pitch=-1"), 0) <= 16);
    assert_eq!(
        fire_once(&near, 2, "pitch=-12").enemies[0].activity,
        Activity::Dead
    );
}

#[test]
fn a_pod_takes_time_and_its_splash_hurts_all_around() {
    let level = arena(
        vec![],
        &(dummy(-20.0) + "[[enemy]]\nkind = 'grunt'\ndeaf = true\nat = [3, 0, -20]"),
    );
    let path = play(
        &level,
        &format!("{ARMED}\n20 weapon=3 pitch=-2\n1 fire\n70"),
    );
    assert_eq!(
        (path[40].projectiles.len(), damage_to(&path[40], 0)),
        (1, 0)
    );
    assert_eq!(path[90].enemies[0].activity, Activity::Dead);
    assert!((1..60).contains(&damage_to(&path[90], 1)));
    assert!(health(&fire_once(&level, 3, "pitch=-80")) < 40);
}

#[test]
fn no_shot_sight_or_splash_passes_a_wall_or_a_shut_door() {
    let facing = entry("enemy", -7.0, "kind = 'grunt'; yaw = 180; deaf = true");
    for level in [
        arena(wall(-6.0), &facing),
        arena(vec![], &(facing.clone() + &entry("door", -6.0, SHUT_DOOR))),
    ] {
        for slot in 1..=3 {
            let after = fire_once(&level, slot, "pitch=-5");
            assert_eq!(
                (
                    damage_to(&after, 0),
                    after.enemies[0].activity,
                    health(&after)
                ),
                (0, Activity::Idle, 100)
            );
        }
    }
}

#[test]
fn enemies_cannot_hurt_through_a_shut_door() {
    for kind in ["grunt", "mower", "wasp"] {
        let level = arena(
            vec![],
            &(enemy(kind, -2.0) + &entry("door", -0.5, SHUT_DOOR)),
        );
        let after = outcome(&level, "1 fire\n600");
        assert_eq!(
            (after.enemies[0].is_awake(), health(&after)),
            (true, 100),
            "{kind}"
        );
    }
}

#[test]
fn a_shot_wakes_those_who_hear_it() {
    let level = arena(
        vec![],
        &(enemy("grunt", -20.0) + &dummy(-22.0) + &enemy("grunt", -39.0)),
    );
    let awake = |script| {
        outcome(&level, script)
            .enemies
            .iter()
            .map(Enemy::is_awake)
            .collect::<Vec<_>>()
    };
    assert_eq!(awake("60"), [false; 3]);
    assert_eq!(awake("30 fire yaw=90"), [true, false, false]);
}

#[test]
fn a_hit_makes_an_enemy_flinch() {
    let after = outcome(&arena(vec![], &dummy(-15.0)), "2 fire pitch=-2");
    assert!(matches!(
        after.enemies[0].activity,
        Activity::Flinching { .. }
    ));
}

#[test]
fn an_empty_weapon_gives_way_to_a_loaded_one() {
    let inventory = outcome(&arena(vec![], ""), &format!("{ARMED}\n50 fire"))
        .player
        .inventory;
    assert_eq!(
        (
            &*inventory.weapon,
            inventory.ammo["nails"],
            inventory.ammo["shells"]
        ),
        ("scatter", 0, 9)
    );
    assert_eq!(
        outcome(&arena(vec![], ""), "5 weapon=3")
            .player
            .inventory
            .weapon,
        "nailer"
    );
}

#[test]
fn barrels_set_each_other_off_and_are_then_gone() {
    let barrels =
        entry("prop", -12.0, "kind = 'barrel'") + &entry("prop", -14.0, "kind = 'barrel'");
    let level = arena(vec![], &(barrels + &dummy(-15.5)));
    let after = outcome(&level, "30 fire pitch=-5\n240 forward");
    assert_eq!(after.objects.broken.len(), level.entities.objects().count());
    assert_eq!(after.enemies[0].activity, Activity::Dead);
    assert!(after.player.walker.feet.z < -16.0);
}

#[test]
fn a_patrol_goes_round_and_comes_back() {
    let path = play(
        &arena(
            wall(-3.0),
            &entry("enemy", -10.0, "kind = 'grunt'; patrol = [[4, 0, -10]]"),
        ),
        "420",
    );
    let across: Vec<f64> = path
        .iter()
        .map(|world| world.enemies[0].walker.feet.x)
        .collect();
    let turn = across.iter().position(|&x| x > 3.4).unwrap();
    assert!(across[turn..].iter().any(|&x| x < 0.6));
}

#[test]
fn an_enemy_s_body_blocks_the_way() {
    let feet = end(&arena(vec![], &enemy("grunt", -3.0)), "120 forward");
    assert!((-2.4..-2.0).contains(&feet.z), "{feet}");
}

#[test]
fn saving_and_loading_at_any_tick_changes_nothing() {
    let cast = enemy("grunt", -12.0)
        + &enemy("mower", -9.0)
        + &enemy("wasp", -14.0)
        + &entry("prop", -6.0, "kind = 'barrel'");
    let level = arena(vec![], &cast);
    let text = format!(
        "{ARMED}\n60 fire weapon=2 pitch=-6\n90 left fire jump weapon=3\n90 back fire weapon=2"
    );
    let script = script::read(&Text::decode("test", text.as_bytes())).unwrap();
    let mut reloaded = World::new(&level, &script.header.setup_for(&level).unwrap());
    for (command, expected) in script.commands().zip(play(&level, &text)) {
        reloaded = serde_json::from_str(&serde_json::to_string(&reloaded).unwrap()).unwrap();

        reloaded.tick(&level, &command);
        assert_eq!(reloaded, expected);
    }
    assert!(reloaded.stats(&level).kills > 0);
}
