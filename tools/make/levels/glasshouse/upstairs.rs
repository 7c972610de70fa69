//! The two small rooms off the rotunda's gallery.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const STYLE: RoomStyle = RoomStyle {
    floor: TREAD,
    skirting: TRIM_HAZARD,
    skirting_height: 0.5,
    wall: PANEL_IRON,
    cornice: TRIM_COPPER,
    ceiling: PANEL_GREEN,
};

/// Between the locked door and the gallery.
pub fn control_room(site: &mut Site) {
    const HALF_DEPTH: f32 = 3.5;
    const HEIGHT: f32 = 4.75;
    site.room(Plan::new(5.0, 2.0 * HALF_DEPTH, 0.5), HEIGHT, STYLE);
    site.moved([0.0, HEIGHT, 0.0]).pendant(0.5, LAMP_COLD);
    // Over the switch.
    site.at([-2.375, 2.5, -2.5], EAST).wall_lamp(LAMP);
    for bearing in [NORTH, SOUTH] {
        let mut wall = site.wall(bearing, HALF_DEPTH);
        wall.moved([0.0, 1.0, 0.0]).board(4.0, 2.0, CONSOLE);
        wall.detail(block([-2.0, 0.0, 0.0], [2.0, 1.0, 0.75]), PANEL_GREEN);
    }
}

/// The head of the service shaft that leads on to the next level.
pub fn exit_room(site: &mut Site) {
    const APOTHEM: f32 = 5.0;
    const HEIGHT: f32 = 5.0;
    let style = RoomStyle {
        floor: TILE_CHECK,
        skirting: TRIM_COPPER,
        wall: TILE_WALL,
        ..STYLE
    };
    site.room(Plan::octagon(2.0 * APOTHEM), HEIGHT, style);
    site.moved([0.0, HEIGHT, 0.0])
        .skylight(Plan::octagon(4.0), PANEL_GREEN);
    site.detail(
        Plan::square(3.0).between(0.0, 0.125),
        Skin::new(LIFT, TRIM_HAZARD, TREAD),
    );
    for bearing in DIAGONAL_BEARINGS {
        let mut rib = site.wall(bearing, APOTHEM);
        rib.beam([0.0, 0.0, 0.125], [0.0, 3.5, 0.125], 0.75, GIRDER);
        rib.beam([0.0, 3.25, 0.125], [0.0, HEIGHT + 0.25, 2.75], 0.5, GIRDER);
        rib.moved([0.0, 2.5, 0.625]).wall_lamp(LAMP_COLD);
    }
    for bearing in [EAST, WEST] {
        site.wall(bearing, APOTHEM).moved([0.0, 0.5, 0.0]).niche(
            Arch::round(2.5, 3.25),
            0.5,
            BRICK,
            PIPE,
        );
    }
    let mut north = site.wall(NORTH, APOTHEM - 0.125);
    north.board(1.9375, 3.0, DOOR);
    north.door_frame();
    north.moved([0.0, 3.5, 0.0]).board(3.0, 0.75, SIGN_EXIT);
}
