//! Small maps, loaded and played.

use glam::{DVec3, Vec3, dvec3};

use crate::format::Difficulty;
use crate::format::placements::EntityType;
use crate::game::{Setup, State, World};
use crate::level::{Entity, Level};
use crate::testing::{play_on, try_level_from};

/// From its least corner to its greatest, in the map's axes and units.
fn brush([x, y, z]: [i32; 3], [far_x, far_y, far_z]: [i32; 3]) -> String {
    let side = |[x, y, z]: [i32; 3], [ax, ay, az]: [i32; 3], [bx, by, bz]: [i32; 3]| {
        let (first, last) = ((x + ax, y + ay, z + az), (x + bx, y + by, z + bz));
        let point = |(x, y, z)| format!("( {x} {y} {z} )");
        format!(
            "{} {} {} planks 0 0 0 1 1\n",
            point(first),
            point((x, y, z)),
            point(last)
        )
    };
    let axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    let sides = (0..3).map(|axis| {
        let (one, other) = (axes[axis], axes[(axis + 1) % 3]);
        side([far_x, far_y, far_z], one, other) + &side([x, y, z], other, one)
    });
    format!("{{\n{}}}\n", String::from_iter(sides))
}

/// `keys` are as in "func_door; angle 90; wait -1".
fn thing(keys: &str, brushes: &str) -> String {
    let pair = |pair: &str| {
        let (key, value) = pair.split_once(' ').unwrap_or((pair, ""));
        format!("\"{key}\" \"{value}\"\n")
    };
    let keys = format!("classname {keys}");
    format!(
        "{{\n{}{brushes}}}\n",
        String::from_iter(keys.split("; ").map(pair))
    )
}

fn point(keys: &str) -> String {
    thing(keys, "")
}

/// 16 units thick, right across the player's way.
fn across(x: i32, keys: &str) -> String {
    thing(keys, &brush([x, -64, 0], [x + 16, 64, 128]))
}

/// A wide floor, with the player at the origin, facing +x.
fn map_text(world_keys: &str, things: &[String]) -> String {
    let floor = brush([-2048, -2048, -16], [2048, 2048, 0]);
    thing(&format!("worldspawn{world_keys}"), &floor)
        + &point("info_player_start; origin 0 0 24")
        + &things.concat()
}

fn map(things: &[String]) -> Level {
    try_level_from(&[("level.map", map_text("", things).as_bytes())]).unwrap()
}

fn played(level: &Level, script: &str) -> World {
    play_on(World::new(level, &Setup::default()), level, script)
}

fn feet(level: &Level, script: &str) -> DVec3 {
    played(level, script).player.walker.feet
}

fn all(level: &Level, entity_type: EntityType) -> Vec<&Entity> {
    level.entities.of(entity_type).map(|(_, one)| one).collect()
}

/// The centre of the underside of each mover.
fn movers(level: &Level, script: &str) -> Vec<DVec3> {
    let states = played(level, script).objects.movers.into_iter();
    let places = states.map(|(id, state)| level.entities[id].pose_at(state.progress).at);
    places.map(|at| (at * 32.0).round()).collect()
}

fn warnings(level: &Level) -> Vec<&str> {
    level
        .warnings
        .iter()
        .map(|warning| warning.message.as_str())
        .collect()
}

#[test]
fn the_player_makes_quakes_steps_and_jumps_and_no_more() {
    let ledge = |height| {
        map(&[thing(
            "func_wall",
            &brush([128, -64, 0], [2000, 64, height]),
        )])
    };
    let gets_up = |height, script| feet(&ledge(height), script).x > 5.0;
    let (walk, jump) = ("90 forward", "40 forward\n60 forward jump");
    assert_eq!([18, 19].map(|height| gets_up(height, walk)), [true, false]);
    assert_eq!([43, 48].map(|height| gets_up(height, jump)), [true, false]);
    let level = map(&[]);
    let [take_off, landing] =
        ["", "\n41 forward run jump"].map(|leap| feet(&level, &format!("60 forward run{leap}")));
    assert!((landing.x - take_off.x) * 32.0 > 216.0 && landing.y < 0.01);
}

#[test]
fn doors_that_touch_share_a_key_and_open_together() {
    let leaves = [
        thing("func_door; angle 90", &brush([128, 0, 0], [144, 64, 128])),
        thing(
            "func_door; angle 270; lip 16; spawnflags 16",
            &brush([128, -64, 0], [144, 0, 128]),
        ),
        point("item_key1; origin -128 0 24"),
    ];
    let level = map(&leaves);
    assert!(feet(&level, "200 forward").x < 4.0);
    let open = movers(&level, "40 back\n200 forward\n400");
    assert_eq!(open, [dvec3(136.0, 0.0, -88.0), dvec3(136.0, 0.0, 80.0)]);
}

#[test]
fn buttons_work_a_counter_that_removes_a_wall_and_shuts_a_door() {
    let level = map(&[
        across(64, "func_button; wait -1; target count"),
        across(-256, "func_button; angle 180; health 1; target count"),
        point("trigger_counter; targetname count; target gate; killtarget wall; delay 1"),
        across(512, "func_wall; targetname wall"),
        across(
            640,
            "func_door; targetname gate; angle -1; spawnflags 1; wait -1",
        ),
    ]);
    let (one, both) = ("60 forward\n200", "60 forward\n9 fire yaw=90\n200");
    assert_eq!(
        [one, both].map(|script| movers(&level, script)[0].y),
        [120.0, 0.0]
    );
    let passes = |script| feet(&level, &format!("{script}\n90 forward yaw=270 at=14,0,0")).x > 17.0;
    assert_eq!([one, both].map(passes), [false, true]);
}

#[test]
fn a_secret_door_is_shot_and_steps_back_before_it_slides() {
    let level = map(&[across(64, "func_door_secret; angle 90; spawnflags 1")]);
    assert_eq!(movers(&level, "60 forward use"), [dvec3(72.0, 0.0, 0.0)]);
    let opening = "30\n1 fire";
    assert_eq!(
        movers(&level, &format!("{opening}\n19")),
        [dvec3(88.0, 0.0, 0.0)]
    );
    assert_eq!(
        movers(&level, &format!("{opening}\n900")),
        [dvec3(88.0, 0.0, -128.0)]
    );
}

#[test]
fn a_plat_waits_below_unless_it_is_named() {
    let plat = |keys| thing(keys, &brush([64, -64, 0], [192, 64, 128]));
    let level = map(&[plat("func_plat")]);
    assert!((feet(&level, "40 forward\n400").y - 4.0).abs() < 0.01);
    let level = map(&[
        plat("func_plat; targetname p; height 96"),
        across(-64, "trigger_once; target p"),
    ]);
    assert_eq!(
        ["200", "20 back\n200"].map(|script| movers(&level, script)[0].y),
        [0.0, -96.0]
    );
}

#[test]
fn a_train_starts_at_its_first_corner_and_stops_at_one_that_waits_for_ever() {
    let level = map(&[
        across(900, "func_train; target a"),
        point("path_corner; targetname a; target b; origin 100 100 0"),
        point("path_corner; targetname b; target c; origin 200 100 0; wait 2"),
        point("path_corner; targetname c; target a; origin 200 100 100; wait -1"),
    ]);
    let places = ["0", "150", "900"].map(|script| movers(&level, script)[0]);
    assert_eq!(
        places,
        [
            dvec3(108., 0., -164.),
            dvec3(208., 0., -164.),
            dvec3(208., 100., -164.)
        ]
    );
}

#[test]
fn a_teleporter_a_push_a_hurt_a_secret_and_an_exit_act_in_turn() {
    let level = map(&[
        across(64, "trigger_teleport; target far"),
        point("info_teleport_destination; targetname far; origin 1000 0 0; angle 180"),
        across(900, "trigger_hurt; dmg 20"),
        across(800, "trigger_secret"),
        across(700, "trigger_push; angle -1; speed 50"),
        thing(
            "trigger_changelevel; map gone",
            &brush([600, -64, 200], [800, 64, 220]),
        ),
    ]);
    let world = played(&level, "200 forward");
    assert_eq!(world.state, State::Won { next: None });
    assert_eq!(
        (
            world.player.inventory.health,
            world.stats(&level).secrets_found
        ),
        (90, 1)
    );
    assert!(matches!(warnings(&level)[..], [only] if only.ends_with("`gone`")));
}

#[test]
fn monsters_and_items_follow_their_flags_and_the_mods_table() {
    let text = map_text(
        "",
        &[
            point("monster_dog; origin 640 0 24; angle 90; spawnflags 1025; target a"),
            point("path_corner; targetname a; target a; origin 640 320 0"),
            point("monster_army; origin 0 640 24; spawnflags 1792"),
            point("item_health; origin 320 0 0; spawnflags 2"),
        ],
    );
    let level = try_level_from(&[("level.map", text.as_bytes())]).unwrap();
    let [dog] = all(&level, EntityType::Enemy)[..] else {
        panic!("not one enemy")
    };
    assert_eq!((dog.identity.label(), dog.yaw), ("mower", 0.0));
    assert_eq!(
        Vec::from_iter(dog.difficulties.iter()),
        [Difficulty::Easy, Difficulty::Normal]
    );
    let spawn = dog.as_enemy().unwrap();
    assert!(spawn.deaf && spawn.patrol == [dvec3(20.0, 0.0, -10.0)]);
    let health = &all(&level, EntityType::Pickup)[0].identity;
    assert_eq!(
        (health.label(), health.at),
        ("health_large", dvec3(10.5, 0.0, -0.5))
    );

    let table = b"[classes]\nmonster_dog = { enemy = 'wasp' }";
    let level = try_level_from(&[
        ("level.map", text.as_bytes()),
        ("assets/maps/quake_things.toml", table),
    ])
    .unwrap();
    assert_eq!(all(&level, EntityType::Enemy)[0].identity.label(), "wasp");
}

#[test]
fn lamps_and_the_world_keep_their_keys() {
    let text = map_text(
        "; message The\\nPit; fog 0.05 1 0 0",
        &[
            point(
                "light_flame; origin 0 0 64; light 128; wait 2; _color 255 0 0; target spot; angle 90",
            ),
            point("info_null; targetname spot; origin 64 0 64"),
            point("light; origin 0 0 64; targetname dark; spawnflags 1"),
        ],
    );
    let level = try_level_from(&[("level.map", text.as_bytes())]).unwrap();
    assert_eq!(
        (level.title.as_str(), level.fog.unwrap().distance.0),
        ("The Pit", 80.0)
    );
    let lights = all(&level, EntityType::Light);
    let [spot, dark] = [0, 1].map(|index| lights[index].as_light().unwrap());
    let lamp = &spot.lamp;
    assert_eq!((lamp.color, lamp.range), (Vec3::X / 2.0, 2.0));
    assert_eq!(lamp.cone.unwrap().axis, DVec3::X);
    assert!(spot.starts_on && !dark.starts_on);
}

#[test]
fn the_sun_is_seen_against_the_way_that_it_shines() {
    let text = map_text("; _sunlight 256; _sun_mangle 90 -60 0", &[]);
    let files = crate::vfs::Vfs::in_memory(
        "level.map",
        [("level.map".into(), text.as_bytes().into())].into(),
    );
    let (scene, _) = crate::assets::import_scene(&files, "level.map", &mut Vec::new()).unwrap();
    let settings: toml::Table = scene.settings.parse().unwrap();
    let angle = |key: &str| settings["sun"][key].as_float().unwrap().round().abs();
    assert_eq!([angle("yaw"), angle("pitch")], [180.0, 60.0]);
}

#[test]
fn faults_come_as_one_warning_for_each_sort() {
    let level = map(&[
        point("monster_gug; origin 640 0 24; target nobody"),
        point("misc_model; origin 0 0 0; killtarget nothing"),
        across(64, "trigger_odd"),
        across(512, "func_odd"),
        across(256, "func_illusionary; spawnflags 256").replace("planks", "skip"),
    ]);
    let [unknown, dangling] = warnings(&level)[..] else {
        panic!("{:?}", level.warnings)
    };
    assert!(unknown.ends_with(": `func_odd`, `misc_model`, `monster_gug`, `trigger_odd`"));
    assert!(dangling.ends_with(": `nobody`, `nothing`"));
    assert!((15.0..16.0).contains(&feet(&level, "200 forward").x));
}

#[test]
fn no_value_of_any_key_refuses_a_map() {
    const CLASSES: &str = "func_door func_door_secret func_plat func_train func_button func_wall light \
        trigger_multiple trigger_relay trigger_counter trigger_secret trigger_teleport trigger_push \
        trigger_hurt trigger_changelevel path_corner monster_dog item_shells misc_explobox";
    const KEYS: &str = "speed wait lip dmg health height count delay angle angles t_width light _color \
        _falloff _softangle mangle style message map targetname target killtarget _sunlight fog _dist";
    for value in [
        "",
        "0",
        "-1",
        "1e-30",
        "9999999 -9999999 1",
        "-9999999",
        "nan",
        "\\ '",
    ] {
        let keys = String::from_iter(KEYS.split(' ').map(|key| format!("; {key} {value}")));
        let both = |class| {
            [
                point(&format!("{class}{keys}")),
                across(64, &format!("{class}{keys}")),
            ]
        };
        let text = map_text(&keys, &Vec::from_iter(CLASSES.split(' ').flat_map(both)));
        let level = try_level_from(&[("level.map", text.as_bytes())]);
        let level = level.unwrap_or_else(|errors| panic!("`{value}`: {}", errors.0[0]));
        assert!(feet(&level, "30 forward fire").is_finite());
    }
}
