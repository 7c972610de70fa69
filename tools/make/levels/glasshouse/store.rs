//! The potting store, between the court and the foot of the pump hall.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 6.0;
const HALF_DEPTH: f32 = 4.5;
const HEIGHT: f32 = 5.5;

const STYLE: RoomStyle = RoomStyle {
    floor: COBBLE,
    skirting: BRICK,
    skirting_height: 1.0,
    wall: PLASTER,
    cornice: TRIM_STONE,
    ceiling: PLANKS,
};

pub fn build(site: &mut Site) {
    site.room(
        Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_DEPTH, 0.5),
        HEIGHT,
        STYLE,
    );
    site.moved([0.0, HEIGHT, 1.0])
        .skylight(Plan::square(3.0), BRICK);
    site.moved([0.0, HEIGHT + 0.5, -0.75]).ivy(3.0, 2.5);
    for side in BOTH_SIDES {
        let mut frame = site.at([side * 2.75, 0.0, 0.0], EAST);
        frame.arch_band(Arch::new(8.0, 3.25, 1.75), 0.5, [-0.1875, 0.1875], GIRDER);
    }
    let mut east = site.wall(EAST, HALF_WIDTH);
    east.moved([0.0, 1.0, 0.0])
        .niche(Arch::new(4.0, 2.0, 1.0), 0.75, BRICK, SEED_DRAWERS);
    east.moved([3.0, 3.0, 0.125]).wall_lamp(LAMP);
    let mut south = site.wall(SOUTH, HALF_DEPTH);
    south.detail(
        block([-2.25, 0.0, 0.0], [2.25, 1.0, 1.25]),
        Skin::new(PLANKS, PANEL_GREEN, PLANKS),
    );
    south.moved([0.0, 3.0, 0.125]).wall_lamp(LAMP);
    site.wall(NORTH, HALF_DEPTH)
        .moved([-4.0, 3.0, 0.125])
        .wall_lamp(LAMP);
    site.wall(NORTH, HALF_DEPTH)
        .moved([0.0, 4.4375, 0.0])
        .sign(SIGN_PUMPS);
}
