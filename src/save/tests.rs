use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::game::{Activity, Enemy, Navigation};
use crate::level::{
    Class, CollisionWorld, Entity, EntityId, ObjectProgress, PLAYER_BODY, has_room,
};
use crate::testing::{built_in, level, play_on, room};

fn parse_save(bytes: &[u8]) -> Result<SavedGame, Diagnostic> {
    SavedGame::read(&Text::decode("save.json", bytes))
}

fn through_a_file(world: &World, from: &Level, into: &Level) -> World {
    let body = SaveBody::capture(world, &BTreeSet::new(), from);
    let bytes = encode_save(&LevelSource::default(), from, &Setup::default(), &body).unwrap();
    parse_save(&bytes).unwrap().restore(into).0
}

fn stored(name: &str) -> SavedGame {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    parse_save(&std::fs::read(folder.join(name)).unwrap()).unwrap()
}

/// A level whose placements have been through `edit`.
fn edited(name: &str, edit: impl Fn(&str) -> String) -> Level {
    let source = LevelSource {
        level: name.into(),
        ..LevelSource::default()
    };
    let mut files = source.open().unwrap();
    files.draft = Some(edit(&files.placement_text().unwrap().contents));
    Level::load(&files).unwrap()
}

/// What has been killed, taken, opened, broken, pressed or entered.
fn deeds(world: &World, level: &Level) -> BTreeSet<String> {
    let is_done = |&(id, entity): &(EntityId, &Entity)| match entity.class {
        Class::Enemy(_) => world
            .enemies
            .iter()
            .any(|one| one.id == id && one.activity == Activity::Dead),
        Class::Pickup { .. } => world.pickups.iter().all(|one| one.entity != Some(id)),
        _ => {
            world.objects.progress(id) != Some(0.0)
                || world.objects.pressed.contains(&id)
                || world.volumes.contains_key(&id)
        }
    };
    let done = level.entities.iter().filter(is_done);
    let placed = done.map(|(_, one)| format!("{} {}", one.identity.label(), one.identity.at));
    let dropped = world.pickups.iter().filter(|one| one.entity.is_none());
    placed
        .chain(dropped.map(|one| format!("dropped {}", level.catalog.pickups[one.kind].name)))
        .collect()
}

/// One new entry of each type, ahead of all the others.
fn with_new_entries(text: &str) -> String {
    let new = "[[prop]]\nkind = 'bench'\nat = [1, 50, 1]\n[[door]]\nat = [1, 50, 1]\nsize = [1, 1, 1]\nslide = [0, 1, 0]\n\
        [[enemy]]\nkind = 'wasp'\nat = [1, 90, 1]\n[[pickup]]\nkind = 'pods'\nat = [1, 50, 1]\n\
        [[trigger]]\nat = [1, 50, 1]\nsize = [1, 1, 1]\n[[";
    text.replacen("\n[[", &format!("\n{new}"), 1)
}

#[test]
fn a_game_that_is_saved_and_loaded_all_through_a_demo_goes_on_exactly() {
    let (level, demo) = built_in("glasshouse");
    let mut world = World::new(&level, &demo.header.setup_for(&level).unwrap());
    let mut hunts = 0;
    for (tick, command) in demo.commands().enumerate() {
        world.tick(&level, &command);
        if tick % 199 == 0 {
            world.events.clear();
            hunts += usize::from(world.nav != Navigation::default());
            assert!(
                through_a_file(&world, &level, &level) == world,
                "at tick {tick}"
            );
        }
    }
    assert!(hunts > 3);
}

#[test]
fn what_was_done_outlives_new_entries_and_another_order() {
    let (level, demo) = built_in("glasshouse");
    let mut world = World::new(&level, &demo.header.setup_for(&level).unwrap());
    demo.commands()
        .take(4000)
        .for_each(|command| world.tick(&level, &command));
    let shuffled = edited("glasshouse", |text| {
        let text = with_new_entries(text);
        let mut entries: Vec<&str> = text.split("\n[[").collect();
        entries[1..].reverse();
        entries.join("\n[[")
    });
    assert!(deeds(&world, &level).len() > 15);
    let loaded = through_a_file(&world, &level, &shuffled);
    assert_eq!(deeds(&loaded, &shuffled), deeds(&world, &level));
    assert_eq!(loaded.player.inventory, world.player.inventory);
    assert_eq!(loaded.player.walker.feet, world.player.walker.feet);
}

fn hall(placements: &str) -> Level {
    level(
        room([-20., 0., -20.], [20., 4., 20.]),
        &format!("player = {{ at = [0, 0, 0] }}\n{placements}"),
    )
}

#[test]
fn a_moved_enemy_stays_dead_if_it_is_named_or_near_and_a_sleeper_follows_its_entry() {
    let grunts = |first: &str, sleeper_x: f64| {
        hall(&format!(
            "enemy = [{{ kind = 'grunt', {first} }}, {{ kind = 'grunt', at = [{sleeper_x}, 0, 19], yaw = 180, deaf = true }}]"
        ))
    };
    for (name, moved_to, kills) in [("", 2, 1), ("", 15, 0), ("name = 'a',", 15, 1)] {
        let before = grunts(&format!("{name} at = [0, 0, -5]"), 0.0);
        let after = grunts(&format!("{name} at = [{moved_to}, 0, -5]"), 1.0);
        let world = play_on(
            World::new(&before, &Setup::default()),
            &before,
            "200 fire pitch=-4",
        );
        assert_eq!(world.stats(&before).kills, 1);
        let loaded = through_a_file(&world, &before, &after);
        assert_eq!(loaded.stats(&after).kills, kills, "{name} {moved_to}");
        assert_eq!(loaded.enemies[1].walker.feet.x, 1.0);
        assert_eq!(through_a_file(&world, &before, &hall("")).enemies, []);
    }
}

#[test]
fn a_player_who_is_now_inside_something_is_moved_out() {
    let (before, after) = (
        hall(""),
        hall("prop = [{ kind = 'crate', at = [5, 0, 5], scale = 3 }]"),
    );
    let world = play_on(
        World::new(&before, &Setup::default()),
        &before,
        "5 at=5,0,5.5",
    );
    let feet = through_a_file(&world, &before, &after).player.walker.feet;
    assert!(has_room(
        &CollisionWorld::at_rest(&after),
        feet,
        PLAYER_BODY
    ));
    assert!(
        (1.0..1.6).contains(&feet.distance(world.player.walker.feet)),
        "{feet}"
    );
}

#[test]
fn the_map_follows_its_polygons() {
    let walls = room([-5., 0., -5.], [5., 3., 5.]);
    let reversed = walls.iter().rev().cloned().collect();
    let (before, after) = (level(walls, ""), level(reversed, ""));
    let body = SaveBody::capture(
        &World::new(&before, &Setup::default()),
        &[0, 1].into(),
        &before,
    );
    assert_eq!(body.restore(&after).1, [4, 5].into());
}

#[test]
fn a_version_1_save_of_a_built_in_level_opens_whole_after_the_level_is_edited() {
    let (saved, (level, _)) = (stored("v1.glasshouse.save.json"), built_in("glasshouse"));
    let (world, seen) = saved.restore(&level);
    let raw: serde_json::Value =
        serde_json::from_str(include_str!("../../tests/formats/v1.glasshouse.save.json")).unwrap();
    let list = |key: &str| raw["world"][key].as_array().unwrap().iter();
    assert_eq!(
        world.stats(&level).kills,
        list("enemies")
            .filter(|one| one["activity"] == "Dead")
            .count()
    );
    assert_eq!(world.pickups.len(), list("pickups").len());
    assert_eq!(
        world.volumes.len(),
        list("volumes")
            .filter(|one| one["was_entered"] == true)
            .count()
    );
    assert_eq!(seen.len(), raw["seen"].as_array().unwrap().len());
    assert!(!deeds(&world, &level).is_empty());
    let later = edited("glasshouse", with_new_entries);
    assert_eq!(
        deeds(&saved.restore(&later).0, &later),
        deeds(&world, &level)
    );
}

#[test]
fn a_version_1_save_of_a_users_level_is_matched_by_order_and_kind() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/formats/v1.mod/levels/second.ac"
    );
    let saved = stored("v1.mod/second.save.json");
    let added = "[[enemy]]\nkind = 'grunt'\nat = [2, 0, -26]\n[[pickup]]\nkind = 'key_amber'\nat = [2, 0, -20]\n[[enemy]]";
    let same = edited(path, |text| format!("# A comment.\n{text}"));
    let longer = edited(path, |text| text.replacen("[[enemy]]", added, 1));
    let expected = deeds(&saved.restore(&same).0, &same);
    assert!(
        expected.iter().any(|deed| deed.starts_with("grunt")),
        "{expected:?}"
    );
    assert_eq!(deeds(&saved.restore(&longer).0, &longer), expected);
}

#[test]
fn a_version_2_save_opens_in_mid_hunt() {
    let (level, _) = built_in("glasshouse");
    let (world, _) = stored("v2.save.json").restore(&level);
    assert_eq!((world.ticks, world.stats(&level).kills), (1928, 4));
    assert!(world.enemies.iter().any(Enemy::is_awake));
}

#[test]
fn damage_and_a_newer_version_are_reported() {
    let whole = include_bytes!("../../tests/formats/v1.save.json");
    let message = |bytes| parse_save(bytes).err().unwrap().message;
    assert!(message(&whole[..whole.len() / 2]).contains("damaged"));
    assert!(message(br#"{"version": 99}"#).contains("version 99"));
}
