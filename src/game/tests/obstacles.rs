//! What stops what, and how enemies get round it.

use glam::dvec3;

use super::*;
use crate::geom::yaw_rotation;
use crate::testing::{ac3d_text, level_from};

fn woken(kind: &str, at: DVec3) -> String {
    format!(
        "[[enemy]]\nkind = '{kind}'\nname = 'e'\nat = {at}\n\
         [[trigger]]\nat = [0, -1, 0]\nsize = [99, 99, 99]\ntargets = ['e']\n"
    )
}

fn is_hurt_within(level: &Level, script: &str) -> bool {
    health(&outcome(level, script)) < 100
}

/// The arena, with a sheet across it whose material is named `sheet`.
fn divided(opacity: f64, corners: [DVec3; 4], placements: &str) -> Level {
    let mut mesh = String::from("mtllib m.mtl\n");
    let mut add = |material: &str, outline: &[DVec3]| {
        mesh += &format!("usemtl {material}\n");
        outline
            .iter()
            .for_each(|at| mesh += &format!("v {} {} {}\n", at.x, at.y, at.z));
        mesh += "f -4 -3 -2 -1\n";
    };
    room([-20., 0., -20.], [20., 9., 20.])
        .iter()
        .for_each(|outline| add("wall", outline));
    add("sheet", &corners);
    let materials = format!("newmtl wall\nnewmtl sheet\nd {opacity}\n");
    let placements = format!("[player]\nat = [0, 0.01, 0]\n{placements}");
    level_from(&[
        ("level.obj", mesh.as_bytes()),
        ("m.mtl", materials.as_bytes()),
        ("level.toml", placements.as_bytes()),
    ])
}

#[test]
fn glass_stops_bodies_and_shots_and_an_invisible_wall_only_bodies() {
    let across = [(-20., 0.), (20., 0.), (20., 9.), (-20., 9.)].map(|(x, y)| dvec3(x, y, -4.));
    let grunt = entry("enemy", -8.0, "kind = 'grunt'; yaw = 180");
    let invisible = "[[surface]]\nmatch = 'sheet'\ntype = 'invisible'\n";
    for (opacity, rule, is_seen, is_shot) in [
        (1.0, "", false, false),
        (0.4, "", true, false),
        (1.0, invisible, true, true),
    ] {
        let level = divided(opacity, across, &format!("{grunt}{rule}"));
        let world = outcome(&level, "400");
        assert_eq!(
            (world.enemies[0].is_awake(), health(&world) < 100),
            (is_seen, is_shot)
        );
        assert!(end(&level, "120 forward").z > -4.0);
    }
}

#[test]
fn a_liquid_hurts_by_its_rule() {
    let pool = [(-9., 9.), (9., 9.), (9., -9.), (-9., -9.)].map(|(x, z)| dvec3(x, 0.5, z));
    let level = divided(
        1.0,
        pool,
        "[[surface]]\nmatch = 'sheet'\ntype = 'liquid'\ndamage = 10",
    );
    assert_eq!(health(&outcome(&level, "120")), 80);
    assert_eq!(health(&outcome(&level, "120 at=15,0,0")), 100);
}

#[test]
fn sinking_out_of_the_world_does_not_flood_the_start() {
    // It is outside the arena, and higher than the arena's roof.
    let sea = [(30., 9.), (40., 9.), (40., -9.), (30., -9.)].map(|(x, z)| dvec3(x, 12., z));
    let level = divided(1.0, sea, "[[surface]]\nmatch = 'sheet'\ntype = 'liquid'");
    let path = play(&level, "120 at=35,-19.8,0");
    let (first, last) = (&path[0].player, &path[119].player);
    assert!(first.is_under_liquid);
    assert!(last.walker.feet.x == 0.0 && !last.is_under_liquid);
}

#[test]
fn an_enemy_that_sees_but_cannot_hit_moves_until_it_can() {
    // The player's head shows over the wall, and no more.
    let level = arena(
        block([-3., 0., -1.2], [3., 1.5, -1.]),
        &woken("grunt", dvec3(0., 0., -7.)),
    );
    assert!(is_hurt_within(&level, "900"));
}

#[test]
fn a_plank_is_crossed_however_the_level_is_turned() {
    for degrees in [0.0, 15.0, 37.0, 45.0, 71.0] {
        let turn = yaw_rotation(degrees);
        let banks = [
            block([-4., -1., 3.], [4., 0., 7.]),
            block([-4., -1., -7.], [4., 0., -3.]),
        ];
        let mut outlines = [banks.concat(), block([-2.2, -0.2, -3.], [-1.8, 0., 3.])].concat();
        outlines
            .iter_mut()
            .flatten()
            .for_each(|point| *point = turn * *point);
        let start = format!("[player]\nat = {}\n", turn * dvec3(0., 0.01, 5.));
        let level = level(
            outlines,
            &(start + &woken("mower", turn * dvec3(0., 0., -5.))),
        );
        assert!(is_hurt_within(&level, "900"), "{degrees} degrees");
    }
}

#[test]
fn an_enemy_goes_out_of_its_way_to_a_lift_or_a_teleporter() {
    let mower = woken("mower", dvec3(0., 0., -14.));
    for way in [
        "[[lift]]\nat = [7, 0, -6.5]\nsize = [3, 0.2, 3]\nslide = [0, 2.8, 0]\n",
        "[[teleporter]]\nat = [7, 0, -9]\nsize = [1, 2, 1]\nto = [3, 3, -3]\n",
    ] {
        let level = arena(
            block([-9., 0., -5.], [9., 3., -1.]),
            &format!("{mower}{way}"),
        );
        assert!(is_hurt_within(&level, "900 at=0,3.01,-3"), "{way}");
    }
}

#[test]
fn an_enemy_opens_a_door_that_swings_at_it_and_gets_round_the_leaf() {
    let walls = [
        block([-40., 0., -5.2], [-1., 30., -5.]),
        block([1., 0., -5.2], [40., 30., -5.]),
    ];
    let door = entry("door", -5.1, "size = [2, 3, 0.1]; turn = 90");
    let level = arena(
        walls.concat(),
        &(door + &woken("mower", dvec3(0., 0., -12.))),
    );
    assert!(is_hurt_within(&level, "600"));
}

fn with_keeper(outlines: Vec<Outline>, placements: &str) -> Level {
    let grunt = include_str!("../../../assets/enemies/grunt.toml");
    let is_drop = |line: &&str| line.starts_with("drops");
    let lines = grunt.lines().filter(|line| !is_drop(line));
    let keeper = format!("drops = 'key_amber'\n{}", Vec::from_iter(lines).join("\n"));
    level_from(&[
        ("level.ac", ac3d_text(outlines).as_bytes()),
        (
            "level.toml",
            format!("[player]\nat = [0, 0.01, 0]\n{placements}").as_bytes(),
        ),
        ("assets/enemies/keeper.toml", keeper.as_bytes()),
    ])
}

#[test]
fn what_is_dropped_lies_on_a_platform_and_goes_with_it() {
    let platform = entry(
        "platform",
        -6.0,
        "name = 'p'; size = [6, 0.7, 6]; path = [[9, 1, 0]]; opens = 'trigger'; wait = 99",
    );
    let keeper = "[[enemy]]\nkind = 'keeper'\nat = [0, 0.71, -6]\ndrop = false\ntargets = ['p']";
    let level = with_keeper(room([-20., 0., -20.], [20., 9., 20.]), &(platform + keeper));
    let world = outcome(&level, "200 fire\n400");
    assert!(
        world.pickups[0].at.distance(dvec3(9.0, 1.7, -6.0)) < 1.0,
        "{:?}",
        world.pickups
    );
}

#[test]
fn an_enemy_that_falls_out_of_the_world_dies_and_its_key_comes_back() {
    let keeper = entry(
        "enemy",
        -9.0,
        "kind = 'keeper'; drop = false; yaw = 180; message = 'gone'",
    );
    let world = outcome(
        &with_keeper(block([-2., -1., -2.], [2., 0., 2.]), &keeper),
        "300",
    );
    assert_eq!(world.enemies[0].activity, Activity::Dead);
    assert!(world.player.inventory.keys.contains("amber"));
}
