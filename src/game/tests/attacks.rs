//! Lobs, puddles, waves, beams and shields, and enemies that hit each other.

use super::*;
use crate::testing::play_on;

const WAVE: &str = "[attack]; damage = 20; range = 30; interval = 99; \
                    wave = { speed = 9, height = 0.45, color = [1, 1, 1] }";

fn is_signalling(world: &World) -> bool {
    matches!(world.enemies[0].activity, Activity::Signalling { .. })
}

fn healths(world: &World) -> Vec<i32> {
    world.enemies.iter().map(|enemy| enemy.health).collect()
}

#[test]
fn a_glob_arcs_to_where_the_player_stood_and_its_puddle_harms_until_it_dries() {
    let level = arena(vec![], &facing("sprayer", -11.0));
    let thrown = |world: &World| !world.projectiles.is_empty();
    let thrown = play(&level, "200").iter().position(thrown).unwrap() + 1;
    let path = play(&level, &format!("{thrown}\n70 left"));
    let globs = path.iter().flat_map(|world| &world.projectiles);
    assert!(globs.map(|glob| glob.at.y).fold(0.0, f64::max) > 2.2);
    let mut world = path.last().unwrap().clone();
    assert!(world.areas.puddles[0].at.length() < 0.3);
    assert_eq!(health(&world), 100);

    world.enemies[0].activity = Activity::Dead;
    let inside = play_on(world.clone(), &level, "120 at=1.4,0,0");
    assert_eq!(health(&inside), 100 - 2 * 16);
    let outside = play_on(world, &level, "360 at=2,0,0");
    assert_eq!((health(&outside), outside.areas.puddles.len()), (100, 0));
}

#[test]
fn a_shot_with_lead_meets_a_player_who_keeps_going() {
    for (lead, expected) in [(0, vec![]), (1, vec![7])] {
        let rules = format!(
            "[attack]; damage = 7; range = 40; interval = 99; lead = {lead}; \
             projectile = {{ model = 'bolt.ac', speed = 40 }}"
        );
        let level = arena_with_kind(&rules, &facing("custom", -20.0)).unwrap();
        assert_eq!(wounds(&play(&level, "30 at=-6,0,0\n90 right")), expected);
    }
}

#[test]
fn a_wave_strikes_once_unless_it_is_jumped() {
    let level = arena_with_kind(WAVE, &facing("custom", -12.0)).unwrap();
    let path = play(&level, "300");
    assert_eq!(wounds(&path), [20]);
    assert_eq!(path[299].areas.waves, []);
    let struck = path.iter().position(|world| health(world) < 100).unwrap();
    let jumping = |ticks_early: usize| play(&level, &format!("{}\n200 jump", struck - ticks_early));
    assert_eq!(wounds(&jumping(15)), [0; 0]);
    assert_eq!(wounds(&jumping(50)), [20]);
    assert_eq!(wounds(&play(&level, "60\n80 forward run")), [20]);
}

#[test]
fn a_fan_is_evenly_spaced() {
    let rules = "[attack]; damage = 1; range = 40; interval = 99; pellets = 3; fan = 60; \
                 projectile = { model = 'bolt.ac', speed = 1 }; muzzle = [0, 1.2, 0]";
    let level = arena_with_kind(rules, &facing("custom", -12.0)).unwrap();
    let bolts = outcome(&level, "90").projectiles;
    let bearing = |bolt: &Projectile| bolt.velocity.x.atan2(bolt.velocity.z).to_degrees().round();
    assert_eq!(
        Vec::from_iter(bolts.iter().map(bearing)),
        [30.0, 0.0, -30.0]
    );
}

#[test]
fn attacks_are_taken_in_turn_from_those_in_range() {
    let rules = "muzzle = [0, 1, 0]; [attack]; damage = 1; range = 40; interval = 0.2; \
                 [attacks.far]; damage = 2; least_range = 10; range = 40; interval = 0.2; \
                 [attacks.near]; damage = 3; range = 10; interval = 0.2";
    for (z, expected) in [(-20.0, [1, 2, 1, 2]), (-5.0, [1, 3, 1, 3])] {
        let level = arena_with_kind(rules, &facing("custom", z)).unwrap();
        assert_eq!(wounds(&play(&level, "180"))[..4], expected);
    }
}

#[test]
fn only_cover_saves_the_player_from_a_pruner() {
    let level = arena(
        block([3., 0., -2.], [9., 4., -1.]),
        &facing("pruner", -35.0),
    );
    let warned = play(&level, "90").iter().position(is_signalling).unwrap();
    let dodging = play(&level, &format!("{warned}\n110 left run"));
    assert_eq!(wounds(&dodging), [25]);
    let hiding = play(&level, &format!("{warned}\n30\n60 right\n400"));
    assert_eq!(wounds(&hiding), [0; 0]);
    assert_eq!(hiding.last().unwrap().enemies[0].walker.feet.z, -35.0);
}

#[test]
fn a_warden_is_harmed_only_from_behind_its_shield() {
    let level = arena(vec![], &facing("warden", -8.0));
    let after = |script: &str| outcome(&level, &format!("{STURDY}\n{script}")).enemies[0].health;
    assert_eq!(after("200 fire pitch=-4"), 130);
    assert_eq!(after("60 fire weapon=3 pitch=-6"), 130);
    assert_eq!(after("2 fire at=8,0,-8 yaw=90 pitch=-4"), 0);
    // Past its side, at the floor behind it.
    let lobbed = after("16 weapon=3 at=2,0,-3 yaw=6 pitch=-15\n1 fire\n30");
    assert!((50..110).contains(&lobbed), "{lobbed}");
}

#[test]
fn a_player_can_walk_round_a_warden_faster_than_it_turns() {
    let level = arena(vec![], &facing("warden", -3.0));
    let mut world = World::new(&level, &Setup::default());
    for _ in 0..90 {
        let yaw = crate::level::yaw_towards(world.player.walker.feet, world.enemies[0].walker.feet);
        world = play_on(world, &level, &format!("1 right yaw={yaw}"));
    }
    let eye = Some(world.player.eye());
    assert!(!world.enemies[0].is_shielded_from(eye, &world, &level));
    assert_eq!(health(&world), 100);
}

#[test]
fn the_lance_goes_through_four_bodies_and_no_shield() {
    let row = |kinds: &[&str]| {
        let places = (1..).map(|place| -3.0 * f64::from(place));
        let cast = kinds.iter().zip(places).map(|(kind, z)| facing(kind, z));
        outcome(
            &arena(vec![], &cast.collect::<String>()),
            &format!("{STURDY}\n1 fire"),
        )
    };
    assert_eq!(healths(&row(&["grunt"; 6])), [-70, -70, -70, -70, -70, 60]);
    let stopped = row(&["grunt", "warden", "grunt"]);
    assert_eq!(healths(&stopped), [-70, 130, 60]);
    let ends_at_the_shield = |event: &GameEvent| matches!(event, GameEvent::Beam { to, .. } if (to.z + 5.4).abs() < 0.01);
    assert!(stopped.events.iter().any(ends_at_the_shield));
}

#[test]
fn an_enemy_that_another_hits_fights_it_and_then_returns_to_the_player() {
    let rules = "muzzle = [0, 1.2, 0]; [attack]; damage = 5; range = 40; interval = 99";
    let level = arena_with_kind(rules, &(facing("custom", -14.0) + &facing("grunt", -6.0)));
    let path = play(&level.unwrap(), &format!("{STURDY}\n900"));
    let struck = path
        .iter()
        .position(|world| healths(world)[1] == 55)
        .unwrap();
    let fight = &path[struck..struck + 470];
    assert_eq!(wounds(fight), [0; 0]);
    assert!(healths(&fight[469])[0] <= 100 - 4 * 7);
    assert!(
        path.iter()
            .all(|world| !world.events.contains(&GameEvent::Hit))
    );
    assert!(!wounds(&path[struck + 470..]).is_empty());
}

#[test]
fn those_of_one_kind_shoot_through_each_other() {
    let rules = "muzzle = [0, 1.2, 0]; [attack]; damage = 5; range = 40; interval = 99";
    let level = arena_with_kind(rules, &(facing("custom", -14.0) + &facing("custom", -6.0)));
    let path = play(&level.unwrap(), "90");
    assert_eq!(
        (wounds(&path), healths(&path[89])),
        (vec![5, 5], vec![100, 100])
    );
}

#[test]
fn gifts_fill_the_inventory_and_an_invulnerable_player_takes_no_harm() {
    let level = arena(vec![], &facing("pruner", -10.0));
    let mut world = World::new(&level, &Setup::default());
    assert!(!world.player.give(&level.catalog, "trowel"));
    assert!(world.player.give(&level.catalog, "lance"));
    assert_eq!(world.player.inventory.ammo["cells"], 24);
    world.player.give_everything(&level.catalog);
    assert_eq!(world.player.inventory.weapons.len(), 4);
    world.player.is_invulnerable = true;
    assert_eq!(health(&play_on(world, &level, "300")), 100);
}
