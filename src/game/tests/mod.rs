mod buttons;
mod fighting;
mod hunting;
mod machinery;
mod mechanisms;
mod moving;
mod obstacles;
mod rules;
mod signals;
mod stature;

use glam::DVec3;

use super::*;
use crate::diag::Text;
use crate::level::Level;
use crate::script;
use crate::testing::{Outline, block, level, room};

/// A large room with the player at the origin, facing -z.
fn arena(extra: Vec<Outline>, placements: &str) -> Level {
    let outlines = [room([-40., 0., -40.], [40., 30., 40.]), extra].concat();
    level(
        outlines,
        &format!("[player]\nat = [0, 0.11, 0]\n{placements}"),
    )
}

/// The world after each tick.
fn play(level: &Level, script: &str) -> Vec<World> {
    let script = script::read(&Text::decode("test", script.as_bytes())).unwrap();
    let mut world = World::new(level, &script.header.setup_for(level).unwrap());
    let after = |command| {
        world.tick(level, &command);
        world.clone()
    };
    script.commands().map(after).collect()
}

fn end(level: &Level, script: &str) -> DVec3 {
    play(level, script).pop().unwrap().player.walker.feet
}

/// The world after the last tick.
fn outcome(level: &Level, script: &str) -> World {
    play(level, script).pop().unwrap()
}

/// Of the first mover.
fn progress(world: &World) -> f64 {
    world.objects.movers.values().next().unwrap().progress
}

fn health(world: &World) -> i32 {
    world.player.inventory.health
}

/// An entry of a placement file, `z` metres along the player's line of sight.
fn entry(table: &str, z: f64, rest: &str) -> String {
    format!(
        "[[{table}]]\nat = [0, 0, {z}]\n{}\n",
        rest.replace("; ", "\n")
    )
}

/// All that the player is told.
fn messages(worlds: &[World]) -> Vec<&str> {
    let events = worlds.iter().flat_map(|world| &world.events);
    let told = events.filter_map(|event| match event {
        GameEvent::Message(text) => Some(text.as_str()),
        _ => None,
    });
    told.collect()
}

/// A wall right across the arena.
fn wall(z: f64) -> Vec<Outline> {
    block([-40., 0., z - 0.1], [40., 30., z + 0.1])
}
