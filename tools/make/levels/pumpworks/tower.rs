//! The pump tower behind the wheel, and the way out through its upper room.
//!
//! The origin is on its axis, level with the quays.

use glam::Vec3;

use super::{BED, BRICKWORK, TOP, TUNNEL};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const APOTHEM: f32 = 5.5;
const WALL: f32 = 1.0;
const SHAFT: Plan = Plan::octagon(2.0 * APOTHEM);
const EAVES: f32 = 19.0;

pub fn build(site: &mut Site) {
    site.fill(SHAFT.between(BED, EAVES), STONE_BLOCK);
    site.fill(SHAFT.grown(0.75).flared(BED, 3.5, -0.75), STONE_MOSS);
    site.detail(
        SHAFT.grown(0.1875).between(TOP - 1.0, TOP - 0.5),
        TRIM_COPPER,
    );
    tank(&mut site.moved([0.0, EAVES, 0.0]));
    for bearing in [SOUTH_WEST, SOUTH_EAST] {
        riser(&mut site.at([0.0; 3], bearing).moved([0.0, 0.0, APOTHEM]));
    }
    upper_room(&mut site.moved([0.0, TOP, 0.0]));
    hideout(&mut site.at([APOTHEM, BED, 0.0], EAST));
}

/// The header tank, which has a band of lit panes and a pointed roof.
fn tank(eaves: &mut Site) {
    let drum = SHAFT.grown(1.0);
    eaves.detail(SHAFT.flared(-1.0, 0.0, 1.0), STONE_BLOCK);
    eaves.detail(drum.between(0.0, 2.0), PANEL_GREEN);
    eaves.detail(drum.grown(-0.25).between(2.0, 3.0), LAMP);
    eaves.detail(drum.grown(0.25).between(3.0, 3.5), TRIM_COPPER);
    eaves.detail(drum.grown(0.25).flared(3.5, 8.5, -6.25), PANEL_GREEN);
    eaves.detail(Plan::square(0.5).flared(8.5, 11.0, -0.1875), COPPER);
}

fn riser(face: &mut Site) {
    const RADIUS: f32 = 0.625;
    face.water_main(&[[0.0, BED, 0.625], [0.0, EAVES, 0.625]], RADIUS);
    for y in [8.5, 15.0] {
        face.flange([0.0, y, 0.625], Vec3::Y, RADIUS);
    }
}

fn upper_room(floor: &mut Site) {
    let style = RoomStyle {
        floor: TILE_CHECK,
        skirting: PANEL_GREEN,
        wall: TILE_WALL,
        cornice: TRIM_COPPER,
        ..BRICKWORK
    };
    let reach = APOTHEM - WALL;
    floor.room(SHAFT.grown(-WALL), 5.5, style);
    floor.moved([0.0, 5.5, 0.0]).pendant(1.0, LAMP);
    floor.wall(EAST, reach).doorway(WALL);
    floor.at([APOTHEM, 4.0, 0.0], EAST).sign(SIGN_EXIT);
    for bearing in [SOUTH, WEST] {
        floor.wall(bearing, reach).moved([0.0, 1.0, 0.0]).window(
            Arch::round(2.5, 3.0),
            WALL,
            STONE_BLOCK,
            GLASS,
        );
    }
    for bearing in [NORTH_WEST, NORTH_EAST] {
        floor
            .wall(bearing, reach)
            .moved([0.0, 1.0, 0.0])
            .board(2.0, 2.0, CONSOLE);
    }
    // The seed vault's cold has crept down the passage.
    let mut north = floor.wall(NORTH, reach);
    let passage = block([-1.0, 0.0, 0.125], [1.0, 3.0, -6.0]);
    north.carve(passage, Skin::new(TREAD, PANEL_IRON, PANEL_IRON));
    north.door_frame();
    north.moved([0.0, 3.625, 0.0]).sign(SIGN_VAULT);
    north.moved([0.0, 0.0, -6.0]).board(1.9375, 3.0, DOOR);
    north.moved([0.0, 3.0, -4.0]).pendant(0.125, LAMP_COLD);
}

/// A secret: a drain in the tower's foot, behind ivy.
fn hideout(face: &mut Site) {
    face.carve(Arch::round(2.0, 3.0).vault(-4.0, 1.0), TUNNEL);
    let shelf = block([-1.0, 0.0, -4.0], [1.0, 0.5, -1.0]);
    face.fill(shelf, STONE_MOSS);
    face.moved([0.0, 4.5, 0.375]).ivy(3.0, 4.0);
}
