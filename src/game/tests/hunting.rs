//! Enemies on their way to the player.

use glam::DVec2;

use super::*;
use crate::format::placements::EntityType;
use crate::game::command::Command;
use crate::game::setup::Setup;

/// Two storeys of two rooms. The player is upstairs in the west, and a stair rises in the east.
fn tower(placements: &str) -> Level {
    let mut outlines = [
        room([0., 0., 0.], [16., 6.4, 8.]),
        // The upper floor, with a well for the stair.
        block([0., 3., 1.4], [16., 3.4, 8.]),
        block([0., 3., 0.], [9., 3.4, 1.4]),
        block([14.1, 3., 0.], [16., 3.4, 1.4]),
        // The wall between the rooms, with a doorway on each storey.
        block([7.8, 0., 0.], [8.2, 6.4, 5.]),
        block([7.8, 0., 6.2], [8.2, 6.4, 8.]),
    ]
    .concat();
    for step in (0..17).map(f64::from) {
        let x = 9.0 + 0.3 * step;
        outlines.extend(block([x, 0., 0.], [x + 0.3, 0.2 * (step + 1.0), 1.4]));
    }
    level(
        outlines,
        &format!("[player]\nat = [2, 3.5, 2]\n{placements}"),
    )
}

const DOOR: &str = "[[door]]\nat = [8, 0, 5.6]\nsize = [0.2, 3, 1.2]\nslide = [0, 0, 1.2]\n";

fn enemy(kind: &str, x: f64, z: f64) -> String {
    format!("[[enemy]]\nkind = \"{kind}\"\nat = [{x}, 0.1, {z}]\n")
}

/// The world after each tick, with every enemy woken and the player idle.
fn hunt(level: &Level, seconds: f64) -> Vec<World> {
    let mut world = World::new(level, &Setup::default());
    world.wake_enemies(level);
    let after = |_| {
        world.tick(level, &Command::default());
        world.clone()
    };
    (0..ticks_in(seconds)).map(after).collect()
}

fn has_arrived(world: &World) -> bool {
    let feet = world.enemies[0].walker.feet;
    feet.x < 8.5 && feet.y > 3.3 && health(world) < 100
}

#[test]
fn each_kind_hunts_across_rooms_through_a_door_and_up_a_stair() {
    for kind in ["grunt", "mower", "wasp"] {
        let worlds = hunt(&tower(&(enemy(kind, 2., 2.) + DOOR)), 30.0);
        let last = &worlds.last().unwrap().enemies[0];
        assert!(worlds.iter().any(has_arrived), "{kind}: {last:?}");
        assert!(worlds.iter().any(|world| progress(world) > 0.5));
    }
}

#[test]
fn a_locked_door_keeps_a_hunter_in() {
    let level = tower(&(enemy("mower", 2., 2.) + DOOR + "opens = \"trigger\"\n"));
    let is_shut_in = |world: &World| world.enemies[0].walker.feet.x < 8.0;
    assert!(hunt(&level, 15.0).iter().all(is_shut_in));
}

#[test]
fn a_hunter_goes_round_a_hazard() {
    let hazard = entry("hazard", -8.0, "size = [10, 1, 4]; damage = 10");
    let worlds = hunt(&arena(vec![], &(enemy("mower", 0., -14.) + &hazard)), 10.0);
    for world in &worlds {
        let feet = world.enemies[0].walker.feet;
        assert!(feet.x.abs() > 5.0 || (feet.z + 8.0).abs() > 2.0, "{feet}");
    }
    assert!(health(worlds.last().unwrap()) < 100);
}

#[test]
fn a_hunter_crosses_a_void_by_the_bridge_or_not_at_all() {
    let islands = [
        block([-6., -1., -2.], [6., 0., 2.]),
        block([-6., -1., -12.], [6., 0., -8.]),
    ];
    let bridge = block([4., -1., -8.], [5., 0., -2.]);
    let placements = "[player]\nat = [0, 0.1, 0]\n".to_owned() + &enemy("mower", 0., -10.);
    for (extra, is_bridged) in [(vec![], false), (bridge, true)] {
        let level = level([islands.concat(), extra].concat(), &placements);
        let worlds = hunt(&level, 10.0);
        let is_up = |world: &World| world.enemies[0].walker.feet.y > -0.1;
        assert!(worlds.iter().all(is_up));
        assert_eq!(health(worlds.last().unwrap()) < 100, is_bridged);
    }
}

fn pack() -> String {
    let grunts = (1..7).map(|x| enemy("grunt", f64::from(x), 2.));
    grunts.collect::<String>() + DOOR
}

#[test]
fn a_pack_files_through_a_door_and_keeps_apart() {
    let level = tower(&pack());
    let worlds = hunt(&level, 15.0);
    for world in &worlds {
        for (index, one) in world.enemies.iter().enumerate() {
            for other in &world.enemies[..index] {
                let apart = one.walker.feet.distance(other.walker.feet);
                assert!(apart > 0.6, "{apart} m at tick {}", world.ticks);
            }
        }
    }
    for index in 0..level.entities.of(EntityType::Enemy).count() {
        let is_through = |world: &World| world.enemies[index].walker.feet.x > 8.5;
        assert!(worlds.iter().any(is_through), "{index}");
    }
}

#[test]
fn loading_in_the_middle_of_a_hunt_changes_nothing_that_follows() {
    let level = tower(&(pack() + &enemy("wasp", 2., 6.) + &enemy("mower", 4., 6.)));
    let command = |tick: u64| Command {
        movement: DVec2::Y,
        yaw: Some(tick as f64 * 2.0),
        ..Command::default()
    };
    let run = |mut world: World| {
        while world.ticks < 300 {
            world.tick(&level, &command(world.ticks));
        }
        world
    };
    let mut world = hunt(&level, TICK).remove(0);
    let expected = run(world.clone());
    while world.ticks < 280 {
        if world.ticks % 23 == 1 {
            let saved = serde_json::to_string(&world).unwrap();
            assert_eq!(run(serde_json::from_str(&saved).unwrap()), expected);
        }
        world.tick(&level, &command(world.ticks));
    }
}

#[test]
fn with_no_route_it_waits_short_of_the_wall() {
    let rooms = [
        room([0., 0., 0.], [8., 4., 8.]),
        room([9., 0., 0.], [17., 4., 8.]),
    ];
    let placements = format!("[player]\nat = [2, 0, 1]\n{}", enemy("grunt", 15., 7.));
    let worlds = hunt(&level(rooms.concat(), &placements), 6.0);
    let walker = worlds.last().unwrap().enemies[0].walker;
    assert!((9.5..10.0).contains(&walker.feet.x), "{walker:?}");
    assert_eq!(walker.velocity.length(), 0.0);
}
