//! A low, hot room between the cistern's stairs and the catwalk behind the wheel.
//!
//! The origin is the middle of the floor.

use glam::Vec3;

use super::{BRICKWORK, PARTY_WALL, TUNNEL};
use crate::levels::finishes::*;
use crate::levels::kit::*;

const REACH: f32 = 7.0;
const HEIGHT: f32 = 5.5;

pub fn build(site: &mut Site) {
    let style = RoomStyle {
        floor: COBBLE,
        skirting: PANEL_IRON,
        cornice: TRIM_COPPER,
        ..BRICKWORK
    };
    site.room(Plan::new(2.0 * REACH, 2.0 * REACH, 1.0), HEIGHT, style);
    for x in [0.0, 4.25] {
        boiler(&mut site.moved([x, 0.0, -REACH]));
    }
    for z in [-3.5, 0.5, 4.5] {
        let y = HEIGHT - 0.25;
        site.beam([-REACH, y, z], [REACH, y, z], 0.625, GIRDER);
    }
    site.at([REACH, 0.0, 4.0], WEST)
        .archway(Arch::round(2.5, 3.25), PARTY_WALL, TUNNEL);
    // It looks into the filter hall, so each room shows the other before it is reached.
    site.at([-2.0, 1.0, REACH], NORTH)
        .window(Arch::new(3.0, 1.25, 1.0), 2.0, STONE_BLOCK, GRATE);
    for z in [-2.5, 2.5] {
        site.at([-REACH, 1.0, z], EAST)
            .niche(Arch::round(2.5, 3.0), 0.5, PANEL_RUST, PIPE);
    }
    site.at([-REACH, 3.0, 0.0], EAST).wall_lamp(LAMP);
}

/// Lies along +z from the wall, with its fire door towards the room.
fn boiler(site: &mut Site) {
    const AXIS: f32 = 2.0;
    const LENGTH: f32 = 6.0;
    site.detail(
        block([-1.375, 0.0, 0.0], [1.375, 1.25, LENGTH + 0.25]),
        BRICK,
    );
    site.drum([0.0, AXIS, 0.0], [0.0, AXIS, LENGTH], 1.625, PANEL_GREEN);
    for z in [2.0, LENGTH - 0.25] {
        site.drum([0.0, AXIS, z], [0.0, AXIS, z + 0.375], 1.75, PANEL_IRON);
    }
    site.moved([0.0, 0.25, LENGTH + 0.25])
        .board(2.0, 0.75, LAMP);
    site.moved([0.0, 1.625, LENGTH + 0.125])
        .board(1.25, 1.25, CONSOLE);
    let steam = [
        [0.0, 3.0, 4.75],
        [0.0, 4.0, 4.75],
        [0.0, 4.5, 5.25],
        [0.0, 4.5, 2.0 * REACH],
    ];
    site.water_main(&steam, 0.375);
    site.flange([0.0, 4.5, 9.5], Vec3::Z, 0.375);
}
