//! The seed vault: walls of drawers round a skylit plinth, which is where the key belongs.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const APOTHEM: f32 = 7.0;
const HEIGHT: f32 = 6.0;

const STYLE: RoomStyle = RoomStyle {
    floor: PLANKS,
    skirting: TRIM_COPPER,
    skirting_height: 0.5,
    wall: PANEL_GREEN,
    cornice: TRIM_COPPER,
    ceiling: PLANKS,
};

pub fn build(site: &mut Site) {
    site.room(Plan::octagon(2.0 * APOTHEM), HEIGHT, STYLE);
    site.moved([0.0, HEIGHT, 0.0])
        .skylight(Plan::octagon(4.0), PLASTER);
    for bearing in [NORTH_EAST, NORTH, NORTH_WEST, WEST] {
        let mut wall = site.wall(bearing, APOTHEM);
        wall.moved([0.0, 0.5, 0.0])
            .niche(Arch::new(4.0, 3.0, 1.0), 0.5, PLANKS, SEED_DRAWERS);
    }
    for bearing in [SOUTH_WEST, SOUTH_EAST] {
        site.wall(bearing, APOTHEM)
            .moved([0.0, 0.5, 0.0])
            .board(4.0, 4.0, SEED_DRAWERS);
    }
    for bearing in DIAGONAL_BEARINGS {
        let mut post = site.wall(bearing, 4.0);
        post.pillar(0.625, HEIGHT - 0.5, STONE_BLOCK);
        post.beam(
            [0.0, HEIGHT - 0.25, -3.0],
            [0.0, HEIGHT - 0.25, 2.0],
            0.5,
            GIRDER,
        );
        post.moved([0.0, 3.0, -0.4375]).wall_lamp(LAMP);
    }
    site.detail(
        Plan::octagon(5.0).between(0.0, 0.25),
        Skin::new(TILE_CHECK, STEP, STEP),
    );
    site.moved([0.0, 0.25, 0.0]).plinth();
}
