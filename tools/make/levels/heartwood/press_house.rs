//! Where the weedkiller is pressed, with the second valve. There are two ways over its pit: under
//! the presses, or across the vats. The origin is the middle of the room, at the height of its banks.

use super::pieces::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HEIGHT: f32 = 12.0;
/// The height of the control deck and its gallery.
const UPSTAIRS: f32 = 5.0;
const PIT_DEPTH: f32 = 1.0;
/// Each press and each vat stands at one of these values of x.
const BAYS: [f32; 3] = [-6.5, 0.0, 6.5];
const CAUSEWAY_Z: f32 = 4.0;
const VATS_Z: f32 = -6.0;

const STYLE: RoomStyle = RoomStyle {
    floor: TREAD,
    skirting: PANEL_GREEN,
    skirting_height: 2.0,
    wall: BRICK,
    cornice: TRIM_COPPER,
    ceiling: PLANKS,
};

pub fn build(site: &mut Site) {
    site.room(Plan::new(32.0, 24.0, 0.0), HEIGHT, STYLE);
    pit(site);
    for (index, x) in BAYS.into_iter().enumerate() {
        press(&mut site.moved([x, 0.0, CAUSEWAY_Z]), index as f32);
        vat(&mut site.moved([x, 0.0, VATS_Z]));
        site.at([x + 3.25, HEIGHT - 1.6, 0.0], EAST)
            .truss(24.0, 1.6, 8);
        site.moved([x, 4.5, -12.0])
            .niche(Arch::round(3.0, 5.0), 0.5, STONE_BLOCK, SKY);
    }
    upstairs(&mut site.moved([0.0, UPSTAIRS, 0.0]));
    // A root has broken in through the north wall.
    let root = [
        ([-17.0, 11.0, -6.0], 1.4),
        ([-13.0, 8.5, -10.0], 1.2),
        ([-10.5, 3.5, -11.0], 1.0),
        ([-8.0, -1.6, -10.5], 0.8),
    ];
    site.trunk(&root, [9, 3], OLD_BARK, 7);
    things(site);
}

fn pit(site: &mut Site) {
    let (near, far) = ([-10.0, -PIT_DEPTH, -11.875], [10.0, 0.0, 11.875]);
    site.carve(block(near, far), Skin::new(CONCRETE, TRIM_HAZARD, CONCRETE));
    let causeway = block(
        [-10.0, -PIT_DEPTH, CAUSEWAY_Z - 1.5],
        [10.0, 0.0, CAUSEWAY_Z + 1.5],
    );
    site.fill(causeway, Skin::new(TREAD, TRIM_HAZARD, TREAD));
    for (bank, z) in [(-1.0, -0.5), (1.0, -0.5), (-1.0, 8.5), (1.0, 8.5)] {
        site.at([bank * 8.0, -PIT_DEPTH, z], bank * EAST)
            .stairs(2.0, PIT_DEPTH, 2.0, CONCRETE);
    }
    site.sheet(&Plan::new(20.0, 23.75, 0.0).outline(-0.55), WEEDKILLER);
    site.volume("hazard", near, [10.0, -0.6, 11.875])
        .set("damage", 12);
    for (x, z) in [
        (-3.25, -1.0),
        (3.25, -1.0),
        (0.0, 9.0),
        (-3.25, -10.0),
        (3.25, -10.0),
    ] {
        site.light([x, 1.0, z], GREEN, 9.0);
    }
}

/// A crusher over the causeway. Each waits a little longer than the last.
fn press(site: &mut Site, index: f32) {
    const LIFTED: f32 = 3.2;
    let head = Skin::new(PANEL_IRON, TRIM_HAZARD, PANEL_RUST);
    site.moved([0.0, LIFTED, 0.0])
        .body("platform", |ram| {
            ram.detail(Plan::new(2.6, 2.8, 0.3).between(0.0, 0.8), head);
            ram.lathe(
                &[(1.1, 0.8), (0.4, 1.5), (0.4, 4.6)],
                10,
                tiled("skin_steel"),
            );
        })
        .set("path", [[0.0, 0.1 - LIFTED, 0.0]])
        .set("speed", 4.5)
        .set("wait", 0.9 + 0.25 * index)
        .set("damage", 60);
    let cylinder = [
        (0.0, 4.8),
        (0.8, 4.8),
        (1.3, 5.4),
        (1.3, 8.5),
        (0.6, 9.3),
        (0.6, HEIGHT),
    ];
    site.lathe(&cylinder, 12, COPPER);
}

/// Its lid is a stepping stone.
fn vat(site: &mut Site) {
    site.lathe(&[(2.0, -PIT_DEPTH), (2.5, -0.4), (2.5, 0.0)], 16, COPPER);
    site.lathe(&[(2.5, 0.0), (0.0, 0.0)], 16, PLANKS);
    let feed = [
        ([0.0, -0.8, -2.2], 0.3),
        ([0.0, 1.6, -3.4], 0.3),
        ([0.0, 3.0, -4.8], 0.3),
        ([0.0, 3.2, -6.3], 0.3),
    ];
    site.tube(&feed, [7, 3], PANEL_GREEN);
}

/// The control deck in the east wall, and the gallery from it to the balcony door.
fn upstairs(site: &mut Site) {
    let deck = Skin::new(TILE_CHECK, PLASTER, PLANKS);
    site.carve(block([16.0, 0.0, -6.0], [23.0, 5.5, 12.0]), deck);
    site.detail(block([-11.0, -0.5, 9.0], [16.0, 0.0, 12.0]), DECK);
    site.railing([-11.0, 0.0, 9.1], [16.0, 0.0, 9.1]);
    site.railing([-10.9, 0.0, 9.1], [-10.9, 0.0, 12.0]);
    site.moved([16.5, 0.0, 5.0]).pillar(1.0, 5.5, BRICK);
    let mut back_wall = site.at([23.0, 0.0, 0.0], WEST);
    valve(
        &mut back_wall,
        SECOND_VALVE,
        "Both mains are shut. The lift in the trunk is free",
    );
    back_wall.moved([4.0, 0.0, 0.0]).board(4.0, 2.0, CONSOLE);
    lantern(&mut back_wall, 8.0, 3.0);
    site.marker("relay", [20.0, 0.0, 0.0], SOUTH)
        .named(SECOND_VALVE)
        .set("checkpoint", true);

    let mut door = site.at([-9.0, 0.0, 12.0], NORTH);
    door.doorway(6.0);
    door.moved([0.0, 3.5, 0.0]).sign(SIGN_EXIT);
    lantern(&mut door, -2.0, 2.4);
    gate(
        &mut door.at([1.0, 0.0, -5.8], NORTH),
        SECOND_VALVE,
        [2.0, 3.0],
        DOOR,
    )
    .set("hint", "The press house's valve opens this");
}

fn things(site: &mut Site) {
    jump_pad(site, [13.0, 0.0, -1.0], [4.5, 16.5, 0.0]);
    site.light([13.0, 2.0, -1.0], WARM, 8.0);
    lantern(&mut site.at([-16.0, 0.0, 0.5], EAST), 0.0, 3.0);
    for x in [-9.0, 9.0] {
        site.moved([x, HEIGHT, -1.0]).pendant(3.0, LAMP);
        later_light(site, SECOND_VALVE, [x, 7.5, -1.0], GOLD, 20.0);
    }
    for at in [
        [-12.0, 0.0, 0.5],
        [-12.0, 1.0, 0.5],
        [-12.0, 0.0, 1.5],
        [-12.5, 0.0, 8.0],
        [12.5, 0.0, 7.5],
    ] {
        site.prop("crate", at, SOUTH).set("drop", false);
    }
    site.prop("tank", [14.0, 0.0, -9.5], WEST);
    site.prop("pump", [-14.0, 0.0, 10.0], EAST);
    site.prop("barrel", [12.0, 0.0, -4.0], SOUTH);
    site.enemy("pruner", [17.0, UPSTAIRS, -3.0], WEST)
        .set("deaf", true);
    site.enemy("sprayer", [12.0, 0.0, -6.0], WEST)
        .set("deaf", true);
    site.enemy("warden", [13.0, 0.0, 4.0], WEST)
        .set("deaf", true);
    site.enemy("grunt", [3.0, UPSTAIRS, 10.5], NORTH)
        .set("deaf", true);
    site.enemy("grunt", [-13.0, 0.0, -8.0], SOUTH)
        .set("deaf", true);
    site.enemy("pruner", [10.0, UPSTAIRS, 10.0], WEST)
        .set("difficulty", "hard");
    let machines = [
        ("wasp", [3.0, 8.0, -5.0], "easy"),
        ("wasp", [-3.0, 8.0, -2.0], "normal"),
        ("grunt", [-6.0, UPSTAIRS, 10.5], "easy"),
    ];
    ambush(site, SECOND_VALVE, &machines);
    pickups(
        site,
        &[
            ("nails", [-14.0, 0.0, 0.0]),
            ("health", [-13.5, 0.0, -5.0]),
            ("armour", [3.25, 0.0, CAUSEWAY_Z]),
            ("cells", [0.0, 0.0, VATS_Z]),
            ("health", [14.5, 0.0, -5.0]),
            ("shells", [20.0, UPSTAIRS, -4.0]),
            ("health", [20.0, UPSTAIRS, 9.0]),
            ("nails", [12.0, UPSTAIRS, 10.5]),
            ("pods", [-4.0, UPSTAIRS, 10.5]),
        ],
    );
}
