//! The simulation gives the results that it gave before, bit for bit.
//!
//! A change to a rule or a level changes these hashes on purpose. Any other change must not.

use xxhash_rust::xxh3::xxh3_64;

use crate::diag::Text;
use crate::game::World;
use crate::level::{Level, ObjectProgress};
use crate::save::SavedGame;
use crate::testing::{built_in, play_on};

/// Covers what play can observe, and not how the world is laid out in memory.
fn hash_of(world: &World, level: &Level) -> u64 {
    let player = &world.player;
    let mut text = format!("{} {:?} {:?}", world.ticks, world.state, player.inventory);
    text += &format!("{} {} {}", player.walker.feet, player.yaw, player.travelled);
    for enemy in &world.enemies {
        let (feet, yaw, health) = (enemy.walker.feet, enemy.yaw, enemy.health);
        text += &format!("{feet} {yaw} {health} {:?}", enemy.activity);
    }
    for (id, entity, _) in level.entities.objects() {
        let at = world
            .objects
            .progress(id)
            .map(|progress| entity.pose_at(progress).at);
        text += &format!("{at:?}");
    }
    for pickup in &world.pickups {
        text += &format!("{} {}", level.catalog.pickups[pickup.kind].name, pickup.at);
    }
    for projectile in &world.projectiles {
        text += &format!("{}", projectile.at);
    }
    xxh3_64(text.as_bytes())
}

#[test]
fn each_built_in_demo_ends_in_the_stored_world() {
    let stored = [
        ("workshop", 12130129682887261552),
        ("shed", 3671096335844400200),
        ("glasshouse", 2759143426088459213),
        ("pumpworks", 15041697069421098873),
        ("seedvault", 9679379280447816073),
        ("terraces", 16142431224827679398),
        ("heartwood", 7964142166063665406),
    ];
    let found = stored.map(|(name, _)| {
        let (level, demo) = built_in(name);
        let mut world = World::new(&level, &demo.header.setup_for(&level).unwrap());
        demo.commands()
            .for_each(|command| world.tick(&level, &command));
        (name, hash_of(&world, &level))
    });
    assert_eq!(found, stored);
}

#[test]
fn a_version_1_save_plays_on_to_the_stored_world() {
    let stored = Text::decode("save", include_bytes!("../../tests/formats/v1.save.json"));
    let (level, _) = built_in("shed");
    let (world, _) = SavedGame::read(&stored).unwrap().restore(&level);
    let world = play_on(
        world,
        &level,
        "200 fire\n60 forward\n200 fire forward use\n",
    );
    assert_eq!(hash_of(&world, &level), 10482784552707975497);
}
