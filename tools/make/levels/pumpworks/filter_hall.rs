//! A vaulted hall round a tank of sludge. The launcher lies on the drum in the tank's middle.
//!
//! The origin is the middle of the floor.

use glam::Vec3;

use super::{BRICKWORK, MIDDLE, PARTY_WALL, STAGING, TUNNEL};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 11.0;
const HALF_LENGTH: f32 = 13.0;
const EAVES: f32 = 9.0;
const VAULT: Arch = Arch::new(2.0 * HALF_WIDTH - 0.75, 0.0, 4.5);
/// Along z.
const GALLERY_EDGE: f32 = -9.0;
const RIBS: [f32; 4] = [-8.0, -2.5, 4.5, 9.5];
const TANK_CENTRE: Point = [1.0, 0.0, 1.0];

pub fn build(site: &mut Site) {
    let style = RoomStyle {
        floor: TILE_FLOOR,
        skirting: PANEL_RUST,
        skirting_height: 2.0,
        wall: BRICK_MOSS,
        ..BRICKWORK
    };
    let plan = Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_LENGTH, 0.0);
    site.room(plan, EAVES, style);
    roof(&mut site.moved([0.0, EAVES, 0.0]));
    walls(site);
    gallery(site);
    tank(&mut site.moved(TANK_CENTRE));
    site.at([HALF_WIDTH, 0.0, 1.0], WEST)
        .archway(Arch::round(3.0, 3.75), PARTY_WALL, TUNNEL);
}

fn roof(eaves: &mut Site) {
    let end = HALF_LENGTH - 0.375;
    eaves.carve(VAULT.vault(-end, end), BRICK);
    for z in RIBS {
        eaves.arch_band(VAULT.grown(-0.625), 0.625, [z - 0.375, z + 0.375], GIRDER);
    }
    for x in [-3.5, 5.5] {
        eaves.moved([x, 4.0, RIBS[1]]).pendant(4.5, LAMP);
    }
    let mut crown = eaves.moved([1.0, 3.5, 1.0]);
    let lantern = Skin::new(STONE_MOSS, STONE_MOSS, SKY);
    crown.carve(Plan::octagon(5.5).between(0.0, 2.0), lantern);
    crown.wall(WEST, 2.75).moved([0.0, 1.5, 0.0]).ivy(2.0, 4.0);
}

fn walls(site: &mut Site) {
    for side in BOTH_SIDES {
        for z in RIBS {
            let mut wall = site.at([side * HALF_WIDTH, 0.0, z], side * WEST);
            wall.pilaster(1.0, EAVES, STONE_BLOCK);
        }
        site.at([side * (HALF_WIDTH - 0.5), 3.25, RIBS[2]], side * WEST)
            .wall_lamp(LAMP);
    }
    site.at([0.5 - HALF_WIDTH, 4.5, RIBS[1]], EAST)
        .wall_lamp(LAMP);
    // The wasps come out of these.
    for x in [-6.0, 1.0, 8.0] {
        site.at([x, 5.0, HALF_LENGTH], NORTH)
            .niche(Arch::round(2.5, 2.75), 2.0, PANEL_IRON, VENT);
    }
    for x in [-2.5, 4.5] {
        outfall(&mut site.at([x, 0.0, HALF_LENGTH], NORTH));
    }
    let mut north = site.wall(NORTH, HALF_LENGTH);
    for x in [-4.0, 5.0] {
        north
            .moved([x, 0.0, 0.0])
            .niche(Arch::round(3.0, 3.5), 1.0, PANEL_RUST, PIPE);
    }
    north.moved([0.5, 3.0, 0.0]).wall_lamp(LAMP_COLD);
    north.moved([-4.0, MIDDLE + 2.5, 0.0]).wall_lamp(LAMP);
    north.moved([8.5, MIDDLE + 2.5, 0.0]).wall_lamp(LAMP);
}

/// A main that crosses the walkway overhead and dips into the tank.
fn outfall(wall: &mut Site) {
    const RADIUS: f32 = 0.625;
    let joints = [
        [0.0, 3.75, -0.25],
        [0.0, 3.75, 7.5],
        [0.0, 3.0, 8.25],
        [0.0, -0.5, 8.25],
    ];
    wall.water_main(&joints, RADIUS);
    wall.flange([0.0, 3.75, 0.25], Vec3::Z, RADIUS);
    wall.flange([0.0, 1.5, 8.25], Vec3::Y, RADIUS);
}

fn gallery(site: &mut Site) {
    site.at([1.75 - HALF_WIDTH, 0.0, GALLERY_EDGE + 10.0], NORTH)
        .stairs(3.5, MIDDLE, 10.0, STONE_BLOCK);
    let mut upper = site.moved([0.0, MIDDLE, 0.0]);
    upper.slab(
        [-HALF_WIDTH, -HALF_LENGTH],
        [HALF_WIDTH, GALLERY_EDGE],
        STAGING,
    );
    for [from, to] in [[-7.5, -0.25], [2.25, HALF_WIDTH]] {
        upper.railing([from, 0.0, GALLERY_EDGE], [to, 0.0, GALLERY_EDGE]);
    }
    upper
        .moved([1.0, 0.0, GALLERY_EDGE])
        .bridge(2.0, 8.0, TREAD);
    upper
        .at([HALF_WIDTH, 0.0, -11.0], WEST)
        .archway(Arch::round(2.5, 3.25), PARTY_WALL, TUNNEL);
    for x in [-2.0, 4.0] {
        site.moved([x, 0.0, GALLERY_EDGE - 0.75])
            .pillar(0.75, MIDDLE - 0.5, PANEL_IRON);
    }
}

fn tank(site: &mut Site) {
    site.pool(Plan::octagon(13.0), PANEL_IRON, SLUDGE);
    let drum = Plan::octagon(3.0);
    site.detail(drum.grown(0.5).flared(-0.5, 1.0, -0.5), PANEL_IRON);
    site.detail(drum.between(1.0, MIDDLE - 0.5), PANEL_GREEN);
    site.detail(drum.grown(0.125).between(2.75, 3.25), TRIM_COPPER);
    site.moved([0.0, MIDDLE, 0.0])
        .stage(4.0, &[SOUTH, EAST, WEST]);
    // The rake's arms make a narrow way across.
    for bearing in [EAST, WEST] {
        let arm = block([-0.5, -0.25, 1.5], [0.5, 0.25, 6.75]);
        site.at([0.0; 3], bearing).detail(arm, STAGING);
    }
}
