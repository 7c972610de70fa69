//! A tall engine hall sunk below the rest, with the lift to the upper floor.
//!
//! The origin is the middle of the pit. The ways in from the west are on a ledge above it.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 8.0;
const HALF_LENGTH: f32 = 16.0;
/// Heights above the pit, in metres.
const LEDGE: f32 = 3.0;
const BRIDGE: f32 = 9.0;
const ROOF: f32 = 15.0;
/// Where the lift and the bridge are, along z.
const LIFT_Z: f32 = 11.5;
/// Where the posts and their trusses stand, along z.
const FRAMES: [f32; 4] = [-8.25, -2.75, 2.75, 8.25];

const LOWER_STOREY: RoomStyle = RoomStyle {
    floor: COBBLE,
    skirting: PANEL_RUST,
    skirting_height: 2.0,
    wall: CONCRETE,
    cornice: TRIM_HAZARD,
    ceiling: PANEL_IRON,
};
const UPPER_STOREY: RoomStyle = RoomStyle {
    skirting: TRIM_STONE,
    skirting_height: 0.5,
    wall: BRICK,
    cornice: TRIM_STONE,
    ..LOWER_STOREY
};

pub fn build(site: &mut Site) {
    let plan = Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_LENGTH, 2.0);
    site.room(plan, BRIDGE, LOWER_STOREY);
    site.moved([0.0, BRIDGE, 0.0])
        .room(plan, ROOF - BRIDGE, UPPER_STOREY);
    site.moved([0.0, ROOF, 0.0])
        .skylight(Plan::new(5.0, 24.0, 1.0), BRICK);
    frames(site);
    bays(site);
    mains(site);
    ledge(site);
    lift_stage(&mut site.moved([0.0, 0.0, LIFT_Z]));
    site.moved([0.0, 0.0, 6.5])
        .pool(Plan::new(4.0, 8.0, 1.0), PANEL_IRON, SLUDGE);
    for z in [-11.0, -4.0] {
        engine(&mut site.moved([4.5, 0.0, z]));
    }
}

fn frames(site: &mut Site) {
    let chord = ROOF - 1.75;
    for z in FRAMES {
        site.moved([0.0, chord, z]).truss(2.0 * HALF_WIDTH, 1.5, 6);
        for side in BOTH_SIDES {
            let x = side * (HALF_WIDTH - 0.125);
            site.beam([x, 0.0, z], [x, ROOF, z], 0.875, GIRDER);
        }
        site.at([-7.3125, LEDGE + 2.75, z], EAST).wall_lamp(LAMP);
    }
    for z in [FRAMES[0], FRAMES[2], FRAMES[3]] {
        site.moved([0.0, chord, z]).pendant(5.0, LAMP);
    }
}

fn bays(site: &mut Site) {
    for z in [-5.5, 0.0, 5.5] {
        let mut bay = site.at([-HALF_WIDTH, LEDGE, z], EAST);
        bay.carve(
            block([-1.5, 0.5, -0.5], [1.5, 4.5, 0.0]),
            Skin::new(TREAD, PIPE, PANEL_IRON),
        );
        bay.moved([0.0, 7.5, 0.0]).board(2.0, 2.0, VENT);
        let mut high = site.at([HALF_WIDTH, BRIDGE + 0.5, z], WEST);
        high.recess(Arch::round(3.0, 3.25), 0.75, STONE_BLOCK);
    }
    let mut north = site.wall(NORTH, HALF_LENGTH);
    north
        .moved([0.0, 3.0, 0.0])
        .niche(Arch::round(5.0, 5.0), 1.0, PANEL_IRON, PIPE);
    north.moved([-1.0, ROOF - 0.5, 0.0]).ivy(6.0, 4.0);
    site.wall(SOUTH, HALF_LENGTH)
        .moved([0.0, 5.25, 0.125])
        .wall_lamp(LAMP_COLD);
}

/// The pipes that carry the water away, along the east wall and across the south one.
fn mains(site: &mut Site) {
    let (x, z) = (HALF_WIDTH - 0.5, HALF_LENGTH - 0.5);
    for y in [6.25, 7.5] {
        site.pipe([x, y, -HALF_LENGTH], [x, y, FRAMES[3]], 0.375);
        site.pipe([-HALF_WIDTH, y, z], [HALF_WIDTH, y, z], 0.375);
    }
}

/// A platform at the height of the ledge, edged with a warning stripe.
fn platform(site: &mut Site, [west, north]: [f32; 2], [east, south]: [f32; 2]) {
    let lip = LEDGE - 0.375;
    site.fill(block([west, 0.0, north], [east, lip, south]), PANEL_IRON);
    site.fill(
        block([west, lip, north], [east, LEDGE, south]),
        Skin::new(TREAD, TRIM_HAZARD, TREAD),
    );
}

fn ledge(site: &mut Site) {
    platform(site, [-HALF_WIDTH, -HALF_LENGTH], [-4.0, HALF_LENGTH]);
    platform(site, [-4.0, -HALF_LENGTH], [-1.0, -9.0]);
    site.at([-2.5, 0.0, -1.0], NORTH)
        .ramp(3.0, LEDGE, 8.0, Skin::new(TREAD, PANEL_RUST, TREAD));
    site.railing([-4.125, LEDGE, -9.0], [-4.125, LEDGE, HALF_LENGTH]);
    site.railing([-1.125, LEDGE, -HALF_LENGTH], [-1.125, LEDGE, -9.0]);
    site.beam([-1.0, 0.0, -1.0], [-1.0, LEDGE, -9.0], 0.375, TRIM_HAZARD);
}

/// The steps up to the lift, its shaft in the east wall, and the bridge that it reaches.
fn lift_stage(site: &mut Site) {
    /// The lift is this thick, and rests flush with the platform.
    const LIFT_THICKNESS: f32 = 0.25;
    platform(site, [4.0, -3.0], [HALF_WIDTH, 4.5]);
    site.moved([5.75, 0.0, -9.0]).stairs(3.0, LEDGE, 6.0, TREAD);
    site.railing([4.125, LEDGE, -3.0], [4.125, LEDGE, 4.5]);
    site.at([-HALF_WIDTH, BRIDGE, 0.0], EAST)
        .bridge(2.5, 2.0 * HALF_WIDTH, TREAD);

    site.moved([3.0, ROOF, 0.0]).pendant(2.25, LAMP);

    let mut shaft = site.wall(EAST, HALF_WIDTH);
    let (head, lining) = (BRIDGE + 3.5, Skin::new(PANEL_IRON, PIPE, PANEL_IRON));
    shaft.carve(
        block([-1.5, LEDGE - LIFT_THICKNESS, -3.0], [1.5, head, 0.0]),
        lining,
    );
    shaft.carve(
        block([-1.5, LEDGE, 0.0], [1.5, head, 0.5]),
        Skin::new(TREAD, PANEL_IRON, TREAD),
    );
    for side in BOTH_SIDES {
        shaft.beam(
            [side * 1.78125, LEDGE, 0.1875],
            [side * 1.78125, head, 0.1875],
            0.5,
            TRIM_HAZARD,
        );
    }
    shaft.moved([0.0, head, -1.5]).pendant(0.25, LAMP_COLD);
}

/// A pumping engine: a copper cylinder on a plinth, piped to the roof and the wall.
fn engine(site: &mut Site) {
    let drum = Plan::octagon(3.5);
    site.detail(drum.grown(0.625).flared(0.0, 1.0, -0.25), PANEL_IRON);
    site.detail(drum.between(1.0, 6.0), PANEL_GREEN);
    site.detail(drum.grown(0.125).between(3.5, 3.875), LAMP_COLD);
    site.detail(drum.grown(0.25).flared(6.0, 7.25, -1.25), COPPER);
    site.pipe([0.0, 7.25, 0.0], [0.0, ROOF, 0.0], 0.625);
    site.pipe([0.0, 5.0, 0.0], [4.0, 5.0, 0.0], 0.5);
    site.at([-1.75, 1.25, 0.0], WEST)
        .board(1.375, 1.375, CONSOLE);
}
