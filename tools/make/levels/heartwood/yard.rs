//! The yard among the roots, where the cable car stops. The origin is the middle of the trunk.

use super::pieces::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const PLAN: Plan = Plan::new(68.0, 56.0, 8.0);
const WALL_HEIGHT: f32 = 3.5;
const SKY_HEIGHT: f32 = 42.0;
const TRUNK: f32 = 13.5;
/// The height of the press house's balcony.
const BALCONY: f32 = 11.0;

pub fn build(site: &mut Site) {
    let mut middle = site.moved([0.0, 0.0, 28.0]);
    let ground = Skin::new(LEAF_LITTER, STONE_MOSS, SKY);
    middle.carve(PLAN.between(0.0, WALL_HEIGHT), ground);
    middle.carve(PLAN.between(WALL_HEIGHT, SKY_HEIGHT), SKY);
    site.fill(block([-2.0, -1.0, TRUNK], [2.0, 0.0, 48.0]), COBBLE);
    tree(site);
    outside_stair(&mut site.moved([24.0, 0.0, 0.0]));
    station(&mut site.moved([0.0, 0.0, 51.0]));
    garden(site);
    enemies(site);
}

/// Each rib is one piece, from the tip of a root to the tip of a bough.
fn tree(site: &mut Site) {
    site.fill(round((TRUNK, 0.0), (TRUNK, SKY_HEIGHT)), GRAIN);
    let ribs = [
        (-80.0, 31.0),
        (-50.0, 36.0),
        (-21.0, 31.0),
        (21.0, 29.0),
        (46.0, 23.0),
        (76.0, 16.0),
    ];
    for (seed, (bearing, reach)) in (1..).zip(ribs) {
        let lean = if bearing < 0.0 { -4.0 } else { 4.0 };
        let joints = [
            (towards(bearing + lean, reach + 3.0, -1.2), 0.6),
            (towards(bearing + lean, (reach + 17.0) / 2.0, 0.4), 1.7),
            (towards(bearing, 15.5, 4.5), 2.8),
            (towards(bearing * 0.85, 12.8, 12.0), 3.2),
            (towards(bearing * 0.8, 12.5, 21.0), 3.2),
            (towards(bearing * 0.9, 17.0, 28.0), 2.3),
            (towards(bearing, 26.0, 32.0), 0.8),
        ];
        site.trunk(&joints, [10, 3], OLD_BARK, seed);
        site.boulder(towards(bearing, 25.0, 34.0), [9.0, 4.0, 8.0], CANOPY, seed);
        site.boulder(
            towards(bearing * 0.7, 15.0, 38.0),
            [10.0, 4.5, 9.0],
            CANOPY,
            seed + 10,
        );
        site.foliage(towards(bearing - 9.0, 29.0, 30.5), 8.0, FOLIAGE);
        site.foliage(towards(bearing + 12.0, 23.0, 30.0), 7.0, FOLIAGE);
    }
    let mut door = site.moved([0.0, 0.0, TRUNK]);
    door.arch_band(Arch::round(4.0, 5.0), 0.8, [0.0, 1.2], TRIM_STONE);
    door.light([0.0, 8.0, 6.0], [0.85, 0.55, 0.28], 18.0);
    for side in BOTH_SIDES {
        door.light([side * 17.0, 22.0, 14.0], WARM, 28.0);
    }
    door.moved([0.0, 7.5, 1.0]).pendant(0.6, LAMP);
}

/// The front of the press house, and the way down from its balcony. The origin is below its door.
fn outside_stair(site: &mut Site) {
    let walls = Skin::new(STONE_BLOCK, BRICK_MOSS, STONE_BLOCK);
    site.fill(block([-12.0, 0.0, 0.0], [10.0, 17.0, 4.0]), walls);
    site.detail(block([-12.0, 16.5, 0.0], [10.0, 17.5, 4.5]), TRIM_STONE);
    site.fill(block([-3.0, 0.0, 4.0], [3.0, BALCONY, 8.0]), walls);
    site.at([0.0, 0.0, 30.0], NORTH)
        .stairs(3.5, BALCONY, 22.0, STONE_MOSS);
    site.at([1.75, 0.0, 13.0], EAST).archway(
        Arch::round(4.0, 5.0),
        3.5,
        Skin::new(COBBLE, BRICK, BRICK),
    );
    let mut balcony = site.moved([0.0, BALCONY, 4.0]);
    for side in BOTH_SIDES {
        balcony.railing([side * 2.9, 0.0, 0.0], [side * 2.9, 0.0, 4.0]);
        lantern(&mut balcony, side * 2.0, 2.6);
        balcony
            .moved([side * 5.5, 1.0, 0.0])
            .niche(Arch::round(1.8, 3.2), 0.3, BRICK, LAMP);
    }
    balcony.pickup("health", [-2.0, 0.0, 1.0]);
    lamp_post(site, [-3.0, 0.0, 30.0]);

    // Behind the stair, boards close a hole in the foot of the balcony.
    site.carve(
        block([-2.0, 0.0, 4.8], [3.0, 2.4, 7.2]),
        Skin::new(COBBLE, BRICK, BRICK),
    );
    site.body("breakable", |boards| {
        boards.detail(block([2.7, 0.0, 4.8], [2.9, 2.4, 7.2]), PLANKS)
    });
    site.volume("secret", [-2.0, 0.0, 4.8], [1.5, 2.0, 7.2]);
    pickups(
        site,
        &[("armour", [-1.0, 0.0, 6.0]), ("pods", [0.5, 0.0, 6.0])],
    );
    site.light([0.0, 1.8, 6.0], WARM, 4.0);
    toadstools(site, [6.0, 0.0, 9.5], 0.7);
}

/// A roofed platform with the cable's wheel over it. The origin is below its middle.
fn station(site: &mut Site) {
    const FLOOR: f32 = 2.0;
    let plinth = Skin::new(TILE_FLOOR, STONE_BLOCK, STONE_BLOCK);
    site.fill(block([-6.0, 0.0, -3.0], [6.0, FLOOR, 5.0]), plinth);
    site.moved([0.0, 0.0, -7.0])
        .stairs(4.0, FLOOR, 4.0, STONE_BLOCK);
    let mut deck = site.moved([0.0, FLOOR, 0.0]);
    for side in BOTH_SIDES {
        deck.railing([side * 2.2, 0.0, -2.9], [side * 5.9, 0.0, -2.9]);
        deck.beam([side * 5.0, 0.0, 3.5], [side * 1.0, 6.0, 3.5], 0.4, GIRDER);
        deck.rod(
            [side * 1.9, 6.2, 3.5],
            [side * 1.9, 6.2, 5.0],
            0.08,
            PANEL_IRON,
        );
        lamp_post(&mut deck, [side * 5.2, 0.0, -2.0]);
    }
    deck.moved([0.0, 6.0, 3.5]).spoked_wheel(2.0, PANEL_GREEN);
    deck.prop("bench", [-3.5, 0.0, 4.2], NORTH);
    deck.marker("player", [0.0, 0.0, 2.5], NORTH);
    pickups(
        &mut deck,
        &[
            ("scatter", [0.0, 0.0, -1.0]),
            ("shells", [3.5, 0.0, -1.0]),
            ("nails", [-3.5, 0.0, -1.0]),
        ],
    );
}

fn garden(site: &mut Site) {
    site.moved([-15.0, 0.0, 38.0])
        .pool(Plan::octagon(9.0), STONE_MOSS, WATER);
    let rocks = [
        ([-31.0, 1.0, 30.0], 4.5),
        ([-28.0, 0.5, 50.0], 5.0),
        ([-14.0, 0.5, 55.0], 3.5),
        ([15.0, 0.5, 55.0], 4.0),
        ([30.0, 1.0, 47.0], 5.0),
        ([-6.5, 0.4, 36.0], 1.8),
        ([6.5, 0.4, 39.5], 2.0),
        ([13.0, 0.4, 31.0], 1.8),
    ];
    for (seed, (centre, size)) in (20..).zip(rocks) {
        site.boulder(centre, [size, size * 1.1, size * 0.85], ROCK, seed);
    }
    for at in [[-3.0, 0.0, 31.0], [3.0, 0.0, 23.0]] {
        lamp_post(site, at);
    }
    for (at, size) in [
        ([-17.0, 0.0, 24.0], 1.6),
        ([13.5, 0.0, 19.0], 1.2),
        ([-23.0, 0.0, 43.0], 1.3),
        ([-25.0, 0.0, 10.5], 1.0),
    ] {
        toadstools(site, at, size);
    }
    let plants = [
        ("tree", [19.0, 0.0, 45.0]),
        ("tree", [-24.0, 0.0, 35.0]),
        ("bush", [9.0, 0.0, 46.0]),
        ("bush", [-9.0, 0.0, 47.0]),
        ("fern", [-4.0, 0.0, 38.0]),
        ("fern", [4.0, 0.0, 34.0]),
        ("fern", [-3.5, 0.0, 21.0]),
        ("barrel", [4.0, 0.0, 27.0]),
    ];
    for (kind, at) in plants {
        site.prop(kind, at, EAST);
    }
    pickups(
        site,
        &[
            ("health", [-10.0, 0.0, 33.0]),
            ("shells", [20.5, 0.0, 31.5]),
            ("nails", [3.0, 0.0, 17.5]),
            ("health", [-3.0, 0.0, 17.5]),
        ],
    );
}

fn enemies(site: &mut Site) {
    site.enemy("warden", [0.0, 0.0, 17.0], SOUTH);
    site.enemy("grunt", [-9.0, 0.0, 32.0], EAST);
    site.enemy("grunt", [10.0, 0.0, 33.0], NORTH);
    site.enemy("mower", [-20.0, 0.0, 30.0], NORTH)
        .set("difficulty", "normal");
    site.enemy("sprayer", [17.0, 0.0, 27.0], NORTH)
        .set("difficulty", "hard");

    // They come as the player steps out on the way back.
    site.volume("trigger", [22.5, BALCONY, 0.0], [25.5, BALCONY + 3.0, 2.0])
        .targets("yard_ambush");
    let machines = [
        ("wasp", [10.0, 12.0, 28.0], "easy"),
        ("wasp", [28.0, 13.0, 30.0], "normal"),
        ("warden", [24.0, 0.0, 35.0], "easy"),
        ("sprayer", [9.0, 0.0, 34.0], "easy"),
        ("pruner", [0.0, 2.0, 50.0], "hard"),
        ("mower", [0.0, 0.0, 24.0], "easy"),
        ("mower", [-2.0, 0.0, 36.0], "hard"),
    ];
    ambush(site, "yard_ambush", &machines);
}
