//! Our own classes.

use toml::{Table, toml};

use super::*;
use crate::format::mesh::map::samples::room;
use crate::testing::level_from;

fn keys_of(class: &str, keys: &str) -> Table {
    let scene = read(&(world(&[cube(0.0, "brick")]) + &entity(class, keys, &[])));
    scene.objects[1].keys.parse().unwrap()
}

#[test]
fn each_form_of_value_is_put_in_our_terms() {
    let keys = "targetname=a|target=b c|target2=d|slide=32 64 96|axis=0 1 0|stays=1|needs=2|opens=use|key=";
    let door = toml! {
        name = "a"
        targets = ["b", "c", "d"]
        slide = [1.0, 3.0, -2.0]
        axis = [0.0, 0.0, -1.0]
        stays = true
        needs = 2
        opens = "use"
    };
    assert_eq!(keys_of("dl_door", keys), door);
    assert_eq!(
        keys_of("dl_platform", "path=0 0 32; 16 0 0"),
        toml! { path = [[0.0, 1.0, 0.0], [0.5, 0.0, 0.0]] }
    );
    assert_eq!(
        keys_of("dl_light", "_color=255 0 51"),
        toml! { color = [1.0, 0.0, 0.2] }
    );
    assert_eq!(
        keys_of("dl_light", "_color=2 1 1"),
        toml! { color = [2.0, 1.0, 1.0] }
    );
    assert_eq!(
        keys_of("dl_teleporter", "to=pad|facing=180"),
        toml! { to = "pad" facing = 90.0 }
    );
    assert_eq!(
        keys_of("dl_pickup_key_amber", ""),
        toml! { kind = "key_amber" }
    );
}

#[test]
fn a_map_of_our_own_classes_needs_no_placement_file() {
    let map = [
        entity(
            "worldspawn",
            "title=Mine|fog_color=0 0 1|fog_distance=50",
            &room("brick"),
        ),
        entity("dl_player", "origin=32 64 -128|angle=180", &[]),
        entity("dl_enemy_grunt", "origin=-64 0 -128", &[]),
        entity("dl_door", "", &[cube(2.0, "door")]),
    ];
    let level = level_from(&[("level.map", map.concat().as_bytes())]);
    assert_eq!(
        (&*level.title, level.fog.unwrap().distance.0),
        ("Mine", 50.0)
    );
    assert_eq!(
        (level.start.feet.x, level.start.feet.z, level.start.yaw),
        (1.0, -2.0, 90.0)
    );
    assert_eq!(
        (
            level.catalog.enemies.len(),
            level.entities.objects().count()
        ),
        (1, 1)
    );
    assert_eq!(level.warnings, []);
}

#[test]
fn a_wrong_class_key_or_value_is_named_with_its_line() {
    let cases = [
        (
            "dl_dor",
            "",
            "there is no class `dl_dor`; did you mean `dl_door`?",
        ),
        (
            "dl_door",
            "sped=2",
            "`dl_door` has no key `sped`; did you mean `speed`?",
        ),
        (
            "dl_door",
            "slide=1 2",
            "`slide` is left out: expected x y z, in the map's axes and units, found `1 2`",
        ),
    ];
    for (class, keys, expected) in cases {
        let map = entity(class, keys, &[]) + &world(&[cube(0.0, "brick")]);
        let (_, warnings) = try_read(map.as_bytes(), &[]).unwrap();
        assert_eq!(warnings, [format!("levels/a.map:1: {expected}")]);
    }
}
