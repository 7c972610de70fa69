//! A long hall with a bay for each mechanism, one after another. The mechanisms themselves are in
//! `levels/workshop.toml`.

use super::csg::{Face, World};
use super::finish::{Finish, Skin};
use super::finishes::*;
use super::kit::*;

const HALF_WIDTH: f32 = 4.0;
const HEIGHT: f32 = 9.0;
/// The top of the ladder, and of the ledge that the jump pad reaches.
const LEDGE: f32 = 4.0;

const HALL: RoomStyle = RoomStyle {
    floor: TILE_FLOOR,
    skirting: PANEL_GREEN,
    skirting_height: 1.0,
    wall: BRICK,
    cornice: TRIM_COPPER,
    ceiling: PLANKS,
};

pub fn build() -> Vec<Face> {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    site.moved([0.0, 0.0, -36.0])
        .room(Plan::new(2.0 * HALF_WIDTH, 80.0, 0.0), HEIGHT, HALL);
    site.moved([0.0, 0.0, -86.0])
        .room(Plan::new(10.0, 10.0, 2.0), 5.0, HALL);
    for z in (-72..=0).step_by(8) {
        site.moved([0.0, HEIGHT, z as f32]).pendant(0.75, LAMP);
    }
    partition(&mut site, -5.0, [3.0, 3.0, 0.5], picture("sign_hinge"));
    partition(&mut site, -11.0, [2.0, 3.0, 0.5], picture("sign_breakable"));
    partition(&mut site, -17.0, [2.0, 1.25, 1.5], picture("sign_crouch"));
    partition(&mut site, -24.0, [2.0, 3.0, 0.5], picture("sign_relay"));
    site.at([-2.5, 2.0, -24.0], SOUTH)
        .sign(picture("sign_lights"));
    ledge(&mut site, [-30.0, -34.0]);
    site.at([2.0, 2.0, -30.0], SOUTH)
        .sign(picture("sign_ladder"));
    site.moved([0.0, 0.0, -40.0])
        .pool(Plan::new(7.0, 9.0, 0.5), CONCRETE, SLUDGE);
    ledge(&mut site, [-46.0, -49.0]);
    hanging_sign(&mut site, [0.0, 6.5, -38.0], picture("sign_platform"));
    hanging_sign(&mut site, [0.0, 4.5, -56.0], picture("sign_spin"));
    partition(&mut site, -61.0, [3.0, 3.0, 2.0], picture("sign_crusher"));
    ledge(&mut site, [-70.0, -76.0]);
    site.at([0.0, 2.0, -70.0], SOUTH)
        .sign(picture("sign_jump_pad"));
    site.at([0.0, 6.5, -76.0], SOUTH)
        .sign(picture("sign_teleport"));
    let mut end = site.at([0.0, 0.0, -91.0], SOUTH);
    end.board(2.0, 3.0, DOOR);
    end.moved([0.0, 3.25, 0.0]).sign(SIGN_EXIT);
    world.faces()
}

/// A wall across the hall, with its near face at `z` and a sign over its opening.
fn partition(site: &mut Site, z: f32, [width, height, depth]: [f32; 3], sign: Finish) {
    let back = z - depth;
    site.fill(
        block([-HALF_WIDTH, 0.0, back], [HALF_WIDTH, HEIGHT, z]),
        PLASTER,
    );
    let frame = width / 2.0 + 0.25;
    site.fill(
        block([-frame, 0.0, back], [frame, height + 0.25, z]),
        TRIM_STONE,
    );
    site.carve(
        block([-width / 2.0, 0.0, back], [width / 2.0, height, z]),
        Skin::new(TREAD, PANEL_IRON, PANEL_IRON),
    );
    site.at([0.0, height + 0.5, z], SOUTH).sign(sign);
}

fn ledge(site: &mut Site, [near, far]: [f32; 2]) {
    let shape = block([-HALF_WIDTH, 0.0, far], [HALF_WIDTH, LEDGE, near]);
    site.fill(shape, Skin::new(TREAD, STONE_BLOCK, STONE_BLOCK));
}

fn hanging_sign(site: &mut Site, [x, y, z]: Point, sign: Finish) {
    site.beam(
        [-HALF_WIDTH, y + 0.25, z - 0.25],
        [HALF_WIDTH, y + 0.25, z - 0.25],
        0.5,
        GIRDER,
    );
    site.at([x, y, z], SOUTH).sign(sign);
}
