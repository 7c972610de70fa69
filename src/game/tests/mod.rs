mod attacks;
mod bosses;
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
use crate::diag::{Diagnostics, Text};
use crate::level::Level;
use crate::script;
use crate::testing::{Outline, ac3d_text, block, level, room, try_level_from};

/// A large room with the player at the origin, facing -z.
fn arena(extra: Vec<Outline>, placements: &str) -> Level {
    let outlines = [room([-40., 0., -40.], [40., 30., 40.]), extra].concat();
    level(
        outlines,
        &format!("[player]\nat = [0, 0.11, 0]\n{placements}"),
    )
}

/// An arena in which the enemy `custom` has the keys `rules`, besides a body that stands still.
fn arena_with_kind(rules: &str, placements: &str) -> Result<Level, Diagnostics> {
    let kind = format!(
        "model = 'grunt.ac'\nhealth = 100\nradius = 0.4\nheight = 1.8\nspeed = 0\n\
         turn_speed = 360\nsight = 60\nsignal = 0.2\n{}",
        rules.replace("; ", "\n")
    );
    let mesh = ac3d_text(room([-40., 0., -40.], [40., 30., 40.]));
    let placements = format!("[player]\nat = [0, 0.11, 0]\n{placements}");
    try_level_from(&[
        ("level.ac", mesh.as_bytes()),
        ("level.toml", placements.as_bytes()),
        ("assets/enemies/custom.toml", kind.as_bytes()),
    ])
}

/// An enemy that looks back along the player's line of sight.
fn facing(kind: &str, z: f64) -> String {
    entry("enemy", z, &format!("kind = '{kind}'; yaw = 180"))
}

/// A script's header, for a player with every weapon and so much health that nothing ends the test.
const STURDY: &str = r#"inventory {"health": 9000, "weapon": "lance", "weapons": ["nailer", "launcher", "lance"], "ammo": {"nails": 250, "pods": 20, "cells": 99}}"#;

/// Each amount of harm that the player takes.
fn wounds(worlds: &[World]) -> Vec<i32> {
    let events = worlds.iter().flat_map(|world| &world.events);
    let amounts = events.filter_map(|event| match event {
        GameEvent::Hurt { amount, .. } => Some(*amount),
        _ => None,
    });
    amounts.collect()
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
