//! The tall house of a beam engine, with the lift to the top catwalk.
//!
//! The origin is the middle of the floor.

use glam::Vec3;

use super::{BRICKWORK, MIDDLE, PARTY_WALL, STAGING, TOP, TUNNEL};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 10.0;
const HALF_LENGTH: f32 = 14.0;
const ROOF: f32 = 16.5;
/// Along z.
const LIFT_Z: f32 = 6.0;
const GALLERY_EDGE: f32 = -10.5;
const FRAMES: [f32; 3] = [-9.0, -2.5, 9.0];

pub fn build(site: &mut Site) {
    let lower = RoomStyle {
        floor: TILE_CHECK,
        skirting: PANEL_GREEN,
        skirting_height: 2.0,
        wall: TILE_WALL,
        cornice: TRIM_COPPER,
        ..BRICKWORK
    };
    let upper = RoomStyle {
        skirting: STONE_BLOCK,
        skirting_height: 0.5,
        ..BRICKWORK
    };
    let plan = Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_LENGTH, 1.0);
    site.room(plan, MIDDLE, lower);
    site.moved([0.0, MIDDLE, 0.0])
        .room(plan, ROOF - MIDDLE, upper);
    site.moved([0.0, ROOF, 0.0])
        .skylight(Plan::new(6.0, 20.0, 1.0), BRICK);
    gallery(site);
    frames(site);
    end_walls(site);
    lift_shaft(&mut site.at([HALF_WIDTH, 0.0, LIFT_Z], WEST));
    engine(&mut site.moved([-0.5, 0.0, -1.5]));
    site.at([-HALF_WIDTH, TOP, LIFT_Z], EAST)
        .bridge(2.5, 2.0 * HALF_WIDTH, TREAD);

    let mut west = site.wall(WEST, HALF_WIDTH);
    west.moved([6.0, MIDDLE, 0.0]).doorway(PARTY_WALL);
    west.moved([-11.5, 0.0, 0.0]).doorway(PARTY_WALL);
    west.moved([-LIFT_Z, TOP, 0.0])
        .archway(Arch::round(2.5, 3.0), PARTY_WALL, TUNNEL);
}

fn gallery(site: &mut Site) {
    let (inner, end) = (HALF_WIDTH - 3.5, -3.5);
    site.at([HALF_WIDTH - 1.75, 0.0, GALLERY_EDGE + 10.0], NORTH)
        .stairs(3.5, MIDDLE, 10.0, STONE_BLOCK);
    let mut upper = site.moved([0.0, MIDDLE, 0.0]);
    upper.slab(
        [-HALF_WIDTH, -HALF_LENGTH],
        [HALF_WIDTH, GALLERY_EDGE],
        STAGING,
    );
    upper.slab([-HALF_WIDTH, GALLERY_EDGE], [-inner, end], STAGING);
    upper.railing([-inner, 0.0, GALLERY_EDGE], [inner, 0.0, GALLERY_EDGE]);
    upper.railing([-inner, 0.0, GALLERY_EDGE], [-inner, 0.0, end]);
    upper.railing([-HALF_WIDTH, 0.0, end], [-inner, 0.0, end]);
    for z in [GALLERY_EDGE - 0.25, end - 0.75] {
        site.moved([-inner - 0.75, 0.0, z])
            .pillar(0.625, MIDDLE - 0.5, PANEL_IRON);
    }
}

fn frames(site: &mut Site) {
    for x in [-4.5, 4.0] {
        site.moved([x, ROOF - 1.75, FRAMES[1]])
            .pendant(7.5, LAMP_COLD);
    }
    for z in FRAMES {
        site.moved([0.0, ROOF - 1.75, z])
            .truss(2.0 * HALF_WIDTH, 1.5, 6);
        for side in BOTH_SIDES {
            let mut post = site.at([side * HALF_WIDTH, 0.0, z], side * WEST);
            post.beam([0.0; 3], [0.0, ROOF, 0.0], 1.0, GIRDER);
            let y = if z < 0.0 { MIDDLE + 2.75 } else { 3.25 };
            post.moved([0.0, y, 0.5]).wall_lamp(LAMP);
        }
    }
}

fn end_walls(site: &mut Site) {
    for bearing in [NORTH, SOUTH] {
        for x in [-5.5, 0.0, 5.5] {
            site.wall(bearing, HALF_LENGTH).moved([x, 8.0, 0.0]).niche(
                Arch::round(3.0, 6.0),
                1.5,
                STONE_BLOCK,
                PIPE,
            );
        }
    }
    // The lift's switch goes between the consoles.
    let mut south = site.wall(SOUTH, HALF_LENGTH - 0.125);
    for side in BOTH_SIDES {
        let desk = block([side * 0.75, 0.0, 0.0], [side * 4.75, 2.25, 0.5]);
        south.detail(desk, PANEL_IRON);
        south
            .moved([side * 2.75, 0.375, 0.5])
            .board(3.5, 1.75, CONSOLE);
    }
    south.moved([0.0, 3.0, 0.0]).wall_lamp(LAMP_COLD);
}

fn lift_shaft(wall: &mut Site) {
    /// The lift is this thick, and rests flush with the floor.
    const LIFT_THICKNESS: f32 = 0.25;
    let head = TOP + 3.5;
    let shaft = block([-1.5, -LIFT_THICKNESS, -3.0], [1.5, head, 0.0]);
    wall.carve(shaft, Skin::new(PANEL_IRON, PANEL_RUST, PANEL_IRON));
    let mouth = block([-1.5, 0.0, 0.0], [1.5, head, 0.5]);
    wall.carve(mouth, Skin::new(TREAD, PANEL_IRON, TREAD));
    for x in [-1.6875, 1.6875] {
        wall.beam([x, 0.0, 0.1875], [x, head, 0.1875], 0.5, TRIM_HAZARD);
    }
    wall.moved([0.0, head, -1.5]).pendant(0.25, LAMP_COLD);
}

/// A cylinder at the north end rocks a beam, which turns a flywheel at the south end.
fn engine(site: &mut Site) {
    const PIVOT: f32 = 8.5;
    let bed = Skin::new(TREAD, TRIM_HAZARD, TREAD);
    site.detail(Plan::new(5.5, 15.0, 1.0).between(0.0, 0.5), bed);
    let mut cylinder = site.moved([0.0, 0.0, -4.75]);
    let barrel = Plan::octagon(3.25);
    cylinder.detail(barrel.between(0.5, 5.0), COPPER);
    cylinder.detail(barrel.grown(0.25).between(5.0, 5.5), PANEL_IRON);
    cylinder.flange([0.0, 2.0, 0.0], Vec3::Y, 1.75);
    cylinder.drum([0.0, 5.5, 0.0], [0.0, PIVOT + 0.75, 0.0], 0.25, PANEL_IRON);
    for side in BOTH_SIDES {
        site.moved([side, 0.5, 0.0])
            .pillar(0.75, PIVOT - 1.0, PANEL_GREEN);
    }
    site.drum([-1.75, PIVOT, 0.0], [1.75, PIVOT, 0.0], 0.5625, COPPER);
    let beam = [
        [-5.25, -0.3125],
        [0.0, -1.0],
        [5.25, -0.3125],
        [5.25, 0.3125],
        [0.0, 1.0],
        [-5.25, 0.3125],
    ];
    let outline = beam.map(|[x, y]| [x, y, -0.3125]);
    site.at([0.0, PIVOT, 0.0], EAST)
        .rolled(10.0)
        .detail(prism(&outline, [0.0, 0.0, 0.625]), PANEL_RUST);
    site.beam(
        [0.0, PIVOT - 0.875, 4.75],
        [0.0, 2.75, 4.25],
        0.375,
        PANEL_IRON,
    );
    site.at([0.625, 2.75, 4.25], EAST)
        .spoked_wheel(3.25, PANEL_RUST);
}
