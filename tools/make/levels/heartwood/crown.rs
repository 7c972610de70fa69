//! The Head Gardener's arena, above the leaves. The origin is the middle of its floor.
//!
//! Its second phase brings out three pylons on the ring. Its third turns the lamps red, and sinks
//! half of the pillars that give cover.

use super::pieces::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const FLOOR_RADIUS: f32 = 17.0;
const RING_RADIUS: f32 = 21.0;
const RING: f32 = 4.0;
const PARAPET: f32 = 5.1;
const SKY_RADIUS: f32 = 45.0;

/// The names that `assets/enemies/gardener.toml` asks for.
const PHASE_2: &str = "gardener_phase_2";
const PHASE_3: &str = "gardener_phase_3";
const PYLON: &str = "gardener_pylon";

const FIGHT: &str = "fight";
const VICTORY: &str = "victory";

pub fn build(site: &mut Site) {
    let floor = Skin::new(PLANKS, STONE_MOSS, SKY);
    site.carve(round((FLOOR_RADIUS, 0.0), (FLOOR_RADIUS, RING)), floor);
    let ring = Skin::new(TILE_FLOOR, TRIM_STONE, SKY);
    site.carve(round((RING_RADIUS, RING), (RING_RADIUS, PARAPET)), ring);
    site.carve(
        round((SKY_RADIUS, PARAPET), (SKY_RADIUS, 36.0)),
        Skin::new(CANOPY, SKY, SKY),
    );
    for (radius, finish) in [(12.5, COBBLE), (7.5, TILE_CHECK), (3.0, COPPER)] {
        site.fill(round((radius, -1.0), (radius, 0.0)), finish);
    }
    boughs(site);
    pillars(site);
    ring_things(site);
    lodge(&mut site.moved([0.0, 0.0, 26.0]));
    shed(&mut site.moved([0.0, 0.0, -FLOOR_RADIUS]));
    lookout(&mut site.moved([0.0, 0.0, -26.0]));
    site.volume(
        "trigger",
        [-FLOOR_RADIUS, 0.0, -FLOOR_RADIUS],
        [FLOOR_RADIUS, 12.0, 13.0],
    )
    .targets(FIGHT);
}

fn boughs(site: &mut Site) {
    for (seed, bearing) in (1..).zip([22.0, 68.0, 112.0, 152.0, 208.0, 248.0, 292.0, 338.0]) {
        bough(&mut site.at([0.0; 3], bearing), seed);
    }
    for (seed, bearing) in (50..).zip([45.0, 90.0, 135.0, 225.0, 270.0, 315.0]) {
        site.boulder(towards(bearing, 32.0, 6.0), [8.0, 4.0, 8.0], CANOPY, seed);
    }
    // The shed closes the north side.
    let half = half_wall(RING_RADIUS);
    for side in (0..SIDES).filter(|&side| side != SIDES / 2) {
        let mut parapet = site.at([0.0; 3], side as f32 * SIDE_DEGREES);
        parapet.screen(
            [-half, PARAPET, RING_RADIUS],
            [half, PARAPET, RING_RADIUS],
            12.0,
            CLIP,
        );
    }
}

/// It rises at +z, outside the ring, and forks over the arena.
fn bough(site: &mut Site, seed: u64) {
    let limb = [
        ([0.0, 3.0, 24.0], 2.4),
        ([0.8, 8.0, 26.0], 1.8),
        ([0.0, 13.0, 25.5], 1.4),
        ([-1.5, 17.0, 22.5], 1.0),
        ([-2.0, 20.0, 17.0], 0.4),
    ];
    let fork = [
        ([0.6, 10.0, 26.0], 1.1),
        ([4.5, 13.5, 27.0], 0.8),
        ([8.0, 16.5, 26.0], 0.4),
    ];
    site.trunk(&limb, [9, 2], OLD_BARK, seed);
    site.trunk(&fork, [6, 2], OLD_BARK, seed);
    let masses = [
        ([-2.0, 21.5, 19.0], 6.5),
        ([7.5, 18.5, 26.5], 7.0),
        ([-3.0, 17.5, 30.0], 7.0),
    ];
    for (index, (centre, size)) in (0..).zip(masses) {
        site.boulder(centre, [size, size * 0.5, size], CANOPY, seed * 4 + index);
    }
    site.foliage([-2.0, 19.5, 14.0], 6.0, FOLIAGE);
    site.foliage([8.0, 15.5, 21.5], 6.0, FOLIAGE);
    site.moved([-1.6, 17.0, 21.0]).pendant(3.5, LAMP);
    site.light([-1.6, 12.3, 21.0], WARM, 13.0);
}

fn pillars(site: &mut Site) {
    const HEIGHT: f32 = 5.0;
    const SHAFT: [(f32, f32); 7] = [
        (1.25, 0.0),
        (1.25, 0.5),
        (1.0, 0.8),
        (0.95, 4.2),
        (1.25, 4.6),
        (1.25, HEIGHT),
        (0.0, HEIGHT),
    ];
    for (index, bearing) in [30.0, 90.0, 150.0, 210.0, 270.0, 330.0]
        .into_iter()
        .enumerate()
    {
        let mut foot = site.moved(towards(bearing, 10.0, 0.0));
        if index % 2 == 0 {
            foot.lathe(&SHAFT, 12, STONE_BLOCK);
            foot.prop("bush", [0.0, HEIGHT, 0.0], bearing)
                .set("drop", false);
            continue;
        }
        foot.body("door", |pillar| pillar.lathe(&SHAFT, 12, COPPER))
            .named(PHASE_3)
            .vector("slide", [0.0, 0.05 - HEIGHT, 0.0])
            .set("speed", 1.5)
            .set("opens", "trigger")
            .set("stays", true)
            .set("hint", "")
            .set("sound", "lift");
    }
}

fn ring_things(site: &mut Site) {
    const COIL: [(f32, f32); 6] = [
        (0.8, 0.0),
        (0.7, 0.5),
        (0.35, 0.8),
        (0.3, 1.8),
        (0.55, 2.0),
        (0.0, 2.0),
    ];
    for bearing in [0.0, 112.5, 247.5] {
        site.moved(towards(bearing, 18.5, RING))
            .body("breakable", |pylon| {
                pylon.lathe(&COIL, 10, COPPER);
                pylon.boulder([0.0, 2.6, 0.0], [0.7; 3], CAP, 1);
            })
            .hidden_until(PYLON)
            .set("health", 160);
    }
    site.marker("relay", [0.0; 3], SOUTH)
        .named(PHASE_2)
        .targets(PYLON)
        .set("message", "Break the three pylons on the ring");
    for bearing in [EAST, WEST] {
        jump_pad(
            &mut site.at([0.0; 3], bearing),
            [0.0, 0.0, 14.5],
            [0.0, 15.0, 4.0],
        );
    }
    for bearing in [45.0, 135.0, 225.0, 315.0] {
        lamp_post(site, towards(bearing, 20.3, RING));
        let mut wall = site.wall(bearing, FLOOR_RADIUS);
        lantern(&mut wall, 0.0, 2.8);
        wall.pickup("health", [0.0, 0.0, 1.5]);
        wall.pickup("nails", [2.0, 0.0, 1.5]);
        wall.pickup("shells", [-2.0, 0.0, 1.5])
            .hidden_until(PHASE_2);
        wall.pickup("cells", [0.0, 0.0, 3.0]).hidden_until(PHASE_3);
    }
    for bearing in [67.5, 292.5] {
        pickups(
            site,
            &[
                ("pods", towards(bearing, 19.0, RING)),
                ("health", towards(bearing + 5.0, 19.0, RING)),
            ],
        );
    }
    site.pickup("armour", towards(22.5, 19.0, RING));
    site.pickup("health_large", [0.0; 3]).hidden_until(PHASE_3);

    // Each signal switches a lamp: the gold one burns until the last phase, and again after it.
    later_light(site, "gold", [0.0, 11.0, 0.0], [0.6, 0.48, 0.3], 34.0);
    later_light(site, "red", [0.0, 11.0, 0.0], [1.1, 0.12, 0.05], 34.0);
    site.marker("relay", [0.0; 3], SOUTH)
        .named(FIGHT)
        .targets("gold")
        .set("music", "boss")
        .set("fade", 0.5);
    site.marker("relay", [0.0; 3], SOUTH)
        .named(VICTORY)
        .set("music", "none")
        .set(
            "message",
            "The Gardener is still. The way out is through its shed",
        );
    for name in [PHASE_3, VICTORY] {
        site.marker("relay", [0.0; 3], SOUTH)
            .named(name)
            .set("targets", ["gold", "red"]);
    }
}

/// Where the lift arrives. The origin is the middle of the lift.
fn lodge(site: &mut Site) {
    let style = RoomStyle {
        floor: PLANKS,
        skirting: PANEL_GREEN,
        skirting_height: 1.0,
        wall: PLASTER,
        cornice: TRIM_COPPER,
        ceiling: PLANKS,
    };
    site.room(Plan::octagon(10.0), 3.8, style);
    site.light([0.0, 3.0, 0.0], WARM, 9.0);
    let mut door = site.wall(NORTH, 5.0);
    door.doorway(4.0);
    door.volume("trigger", [-1.0, 0.0, -1.5], [1.0, 3.0, -0.5])
        .set("checkpoint", true);
    door.body("door", |leaf| {
        leaf.detail(block([-1.0, 0.0, -3.8], [1.0, 3.0, -3.6]), DOOR)
    })
    .named(FIGHT)
    .vector("slide", [0.0, -3.05, 0.0])
    .set("starts_open", true)
    .set("opens", "trigger")
    .set("hint", "");
    let kinds = ["shells", "health_large", "pods", "cells", "nails"];
    for (kind, bearing) in kinds.into_iter().zip([135.0, 225.0, 90.0, 270.0, 180.0]) {
        site.pickup(kind, towards(bearing, 3.6, 0.0));
    }
}

/// The Gardener waits behind its doors. The origin is on their sill.
fn shed(site: &mut Site) {
    const DOORS: [f32; 2] = [3.0, 6.0];
    site.fill(
        block([-5.0, RING, -10.0], [5.0, 8.0, 0.0]),
        Skin::new(COPPER, BRICK_MOSS, BRICK),
    );
    let gable = [[-5.8, 8.0, 0.6], [5.8, 8.0, 0.6], [0.0, 11.0, 0.6]];
    site.detail(
        prism(&gable, [0.0, 0.0, -11.0]),
        Skin::new(COPPER, PANEL_GREEN, PLANKS),
    );
    site.moved([0.0, 8.2, 0.6])
        .board(1.8, 1.8, picture("skin_emblem"));
    site.carve(
        block([-3.0, 0.0, -9.0], [3.0, DOORS[1], 0.0]),
        Skin::new(TREAD, PANEL_RUST, PANEL_IRON),
    );
    for side in BOTH_SIDES {
        let leaf = [-side * DOORS[0], DOORS[1]];
        gate(
            &mut site.moved([side * DOORS[0], 0.0, 0.0]),
            FIGHT,
            leaf,
            panel("door", 3.0, 6.0),
        )
        .set("hint", "");
        lantern(site, side * 4.0, 6.0);
    }
    site.light([0.0, 4.5, -7.5], [1.5, 0.5, 0.2], 9.0);
    site.enemy("gardener", [0.0, 0.0, -4.0], SOUTH)
        .named(FIGHT)
        .set("deaf", true)
        .targets(VICTORY);
}

/// Steps from the back of the shed, up to a seedling. The origin is on the shed's back wall.
fn lookout(site: &mut Site) {
    const TOP: f32 = 5.6;
    site.doorway(1.0);
    site.moved([0.0, 3.5, 0.0]).sign(SIGN_EXIT);
    site.body("door", |leaf| {
        leaf.detail(block([-1.0, 0.0, -0.6], [1.0, 3.0, -0.4]), DOOR)
    })
    .named(VICTORY)
    .set("opens", "trigger")
    .set("stays", true);
    site.carve(
        block([-1.5, 0.0, -11.0], [1.5, PARAPET, -1.0]),
        Skin::new(COBBLE, OLD_BARK, SKY),
    );
    site.at([0.0, 0.0, -2.0], NORTH)
        .stairs(3.0, TOP, 9.0, STONE_MOSS);
    for side in BOTH_SIDES {
        site.screen(
            [side * 1.5, PARAPET, -1.0],
            [side * 1.5, PARAPET, -14.0],
            5.0,
            CLIP,
        );
    }
    site.light([0.0, 3.5, -3.0], GOLD, 8.0);
    let mut top = site.moved([0.0, TOP, -14.5]);
    top.detail(
        Plan::octagon(7.0).between(PARAPET - TOP, 0.0),
        Skin::new(GRASS, TRIM_STONE, GRASS),
    );
    top.prop("tree", [0.0, 0.0, -1.0], SOUTH).set("scale", 0.6);
    top.light([0.0, 2.0, 1.5], GOLD, 12.0);
    top.volume("exit", [-1.5, 0.0, 0.5], [1.5, 3.0, 2.0]);
}
