//! The cave round the taproot, with the first valve. The origin is the middle of its floor.

use super::pieces::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const PLAN: Plan = Plan::new(28.0, 30.0, 5.0);
/// The heights of the way in, and of the way out.
const LANDING: f32 = 4.0;
const CATWALK: f32 = 10.0;
const HEIGHT: f32 = 14.5;
/// Where the taproot comes down.
const TAPROOT: Point = [-3.0, 0.0, -3.0];

pub fn build(site: &mut Site) {
    site.carve(PLAN.between(0.0, 1.5), Skin::new(SOIL, STONE_MOSS, SOIL));
    site.carve(PLAN.between(1.5, HEIGHT), Skin::new(SOIL, CRAG, CRAG));
    let landing = Skin::new(COBBLE, STONE_MOSS, COBBLE);
    site.fill(block([9.0, 0.0, 3.0], [14.0, LANDING, 12.0]), landing);
    site.at([1.0, 0.0, 7.0], EAST)
        .stairs(3.5, LANDING, 8.0, STONE_MOSS);
    site.railing([9.1, LANDING, 3.1], [14.0, LANDING, 3.1]);
    roots(site);
    let mut far_wall = site.at([-14.0, 0.0, 3.0], EAST);
    valve(
        &mut far_wall,
        FIRST_VALVE,
        "One main is shut. The roots begin to glow",
    );
    let main = [
        [-14.5, 5.0, 3.0],
        [-11.0, 5.6, 2.5],
        [-7.0, 7.5, 0.0],
        [-3.5, 8.0, -2.5],
    ];
    site.tube(&main.map(|at| (at, 0.55)), [8, 3], PANEL_GREEN);
    way_out(site);
    burrow(&mut site.at([-6.0, 0.0, 15.0], NORTH));
    things(site);
}

fn roots(site: &mut Site) {
    let mut centre = site.moved(TAPROOT);
    centre.pool(Plan::octagon(9.0), STONE_MOSS, WATER);
    centre.marker("sound.drip", [2.5, 1.0, 2.5], SOUTH);
    let taproot = [
        ([0.0, -0.8, 0.0], 0.7),
        ([0.5, 3.5, 0.3], 1.4),
        ([-0.3, 8.0, 0.0], 2.2),
        ([0.0, 12.0, 0.0], 2.6),
        ([0.5, HEIGHT + 1.0, 0.0], 4.6),
    ];
    centre.trunk(&taproot, [12, 3], OLD_BARK, 3);
    for (seed, bearing) in (4..).zip([-15.0, 115.0, 185.0, 250.0]) {
        let path = [
            (1.0, 9.0, 1.2),
            (4.0, 7.0, 1.0),
            (6.8, 3.8, 0.85),
            (8.2, -0.8, 0.75),
        ];
        let joints =
            path.map(|(distance, y, radius)| (towards(bearing + distance, distance, y), radius));
        centre.trunk(&joints, [8, 3], OLD_BARK, seed);
        let vein = path.map(|(distance, y, radius)| {
            (
                towards(
                    bearing + distance,
                    distance - radius * 0.75,
                    y - radius * 0.7,
                ),
                0.13,
            )
        });
        centre
            .body("prop", |sap| sap.tube(&vein, [5, 3], SAP))
            .hidden_until(FIRST_VALVE)
            .set("drop", false);
    }
    for (seed, at) in (10..).zip([
        [-12.5, 2.0, -11.5],
        [-12.5, 1.5, 12.0],
        [12.5, 2.0, -10.0],
        [5.0, 1.0, 14.5],
    ]) {
        site.boulder(at, [3.0, 5.0, 3.0], CRAG, seed);
    }
    for (seed, [x, z]) in (20..).zip([
        [-9.0, 8.0],
        [9.0, -7.0],
        [-10.0, -9.0],
        [-1.0, 11.0],
        [10.0, 0.0],
    ]) {
        let hanging = [
            ([x, HEIGHT + 0.5, z], 0.7),
            ([x + 0.5, 11.5, z + 0.3], 0.4),
            ([x - 0.3, 9.0, z], 0.22),
            ([x, 6.5, z + 0.4], 0.0),
        ];
        site.trunk(&hanging, [6, 2], BARK, seed);
    }
}

/// A gate, a ladder in a shaft behind it, and a catwalk back over the cave.
fn way_out(site: &mut Site) {
    let lining = Skin::new(COBBLE, BRICK, BRICK);
    let mut wall = site.moved([5.0, 0.0, -15.0]);
    wall.carve(block([-1.5, 0.0, -4.0], [1.5, CATWALK + 3.2, -1.0]), lining);
    wall.doorway(1.0);
    gate(
        &mut wall.moved([-1.0, 0.0, -0.1]),
        FIRST_VALVE,
        [2.0, 3.0],
        DOOR,
    )
    .set("hint", "The valve opens this");
    wall.volume("ladder", [1.2, 0.0, -3.1], [1.5, CATWALK, -1.9]);
    wall.carve(
        block([1.5, CATWALK, -4.0], [4.5, CATWALK + 3.2, 0.0]),
        lining,
    );
    lantern(&mut wall, -2.0, 2.6);
    wall.light([0.0, 3.0, -2.5], WARM, 6.0);
    wall.light([2.0, CATWALK + 2.4, -2.5], WARM, 7.0);

    site.moved([8.0, CATWALK, -15.0]).bridge(2.5, 20.0, PLANKS);
    site.detail(block([6.5, CATWALK - 0.5, 5.0], [14.0, CATWALK, 9.0]), DECK);
    site.railing([6.6, CATWALK, 5.0], [6.6, CATWALK, 8.9]);
    site.railing([6.6, CATWALK, 8.9], [14.0, CATWALK, 8.9]);
    for z in [-8.0, 0.0] {
        site.rod([9.4, CATWALK, z], [9.4, HEIGHT, z], 0.1, PANEL_IRON);
        site.rod([6.6, CATWALK, z], [6.6, HEIGHT, z], 0.1, PANEL_IRON);
    }
    let mut upstairs = site.at([14.0, CATWALK, 7.0], WEST);
    lantern(&mut upstairs, -2.1, 2.4);
}

/// A hole behind the ivy that takes a crouch. The origin is on the wall.
fn burrow(wall: &mut Site) {
    let earth = Skin::new(SOIL, OLD_BARK, OLD_BARK);
    wall.carve(block([-0.8, 0.0, -0.7], [0.8, 1.3, 0.0]), earth);
    // It turns aside at once, because the yard lies beyond.
    wall.carve(block([-0.8, 0.0, -1.8], [5.0, 2.4, -0.5]), earth);
    wall.moved([0.0, 5.0, 0.0]).ivy(2.5, 4.6);
    wall.volume("secret", [1.0, 0.0, -1.8], [5.0, 2.0, -0.5]);
    pickups(
        wall,
        &[
            ("pods", [2.0, 0.0, -1.2]),
            ("cells", [3.2, 0.0, -1.2]),
            ("armour", [4.3, 0.0, -1.2]),
        ],
    );
    wall.light([0.5, 0.9, -1.2], WARM, 4.5);
}

fn things(site: &mut Site) {
    let clumps = [
        ([11.5, LANDING, 10.3], 0.7),
        ([0.0, 0.0, 12.0], 1.5),
        ([-9.0, 0.0, -9.5], 1.8),
        ([8.5, 0.0, -2.0], 1.4),
        ([-9.5, 0.0, 9.0], 1.0),
        ([-1.0, 0.0, -13.0], 0.9),
    ];
    for (at, size) in clumps {
        toadstools(site, at, size);
    }
    for at in [[-7.0, 5.0, 5.0], [3.5, 5.0, -8.0], [5.0, 11.5, 1.0]] {
        later_light(site, FIRST_VALVE, at, GOLD, 17.0);
    }
    site.enemy("mower", [-4.0, 0.0, 9.0], EAST)
        .set("deaf", true);
    site.enemy("mower", [4.0, 0.0, -10.0], SOUTH)
        .set("deaf", true);
    site.enemy("sprayer", [-9.0, 0.0, -1.0], EAST)
        .set("deaf", true);
    site.enemy("grunt", [6.0, 0.0, 0.0], SOUTH)
        .set("deaf", true);
    let machines = [
        ("warden", [5.0, 0.0, -11.0], "easy"),
        ("grunt", [11.0, LANDING, 5.0], "easy"),
        ("mower", [-2.0, 0.0, 10.0], "normal"),
        ("sprayer", [8.0, 0.0, -6.0], "normal"),
        ("warden", [3.0, 0.0, 2.0], "hard"),
        ("grunt", [10.0, CATWALK, 7.0], "easy"),
    ];
    ambush(site, FIRST_VALVE, &machines);
    site.prop("barrel", [7.5, 0.0, -12.5], SOUTH);
    pickups(
        site,
        &[
            ("launcher", [-11.0, 0.0, 3.0]),
            ("pods", [-12.5, 0.0, 0.0]),
            ("health", [-12.5, 0.0, 6.0]),
            ("shells", [-1.0, 0.0, 7.0]),
            ("nails", [5.0, 0.0, -13.0]),
            ("health", [4.2, 0.0, -18.0]),
            ("shells", [8.0, CATWALK, -17.0]),
        ],
    );
}
