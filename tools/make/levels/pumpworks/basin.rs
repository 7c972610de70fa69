//! The flooded yard in the middle of the works, open to the sky. The origin is its centre.

use glam::Vec3;

use super::{BED, BRICKWORK, MIDDLE, TOP, WATERLINE};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

/// From the centre to the square walls, and to the walls across the corners.
pub const REACH: f32 = 20.0;
const CORNER_REACH: f32 = 34.0 * std::f32::consts::FRAC_1_SQRT_2;
const PLAN: Plan = Plan::new(2.0 * REACH, 2.0 * REACH, 6.0);
const PARAPET: f32 = 15.0;
const SKY_HEIGHT: f32 = 31.0;

const WET_STOREY: RoomStyle = RoomStyle {
    floor: ROCK,
    skirting_height: 2.5,
    wall: BRICK_MOSS,
    ..BRICKWORK
};
const DRY_STOREY: RoomStyle = RoomStyle {
    skirting: STONE_BLOCK,
    skirting_height: 0.5,
    ..BRICKWORK
};

pub fn build(site: &mut Site) {
    site.moved([0.0, BED, 0.0])
        .room(PLAN, MIDDLE - BED, WET_STOREY);
    site.moved([0.0, MIDDLE, 0.0])
        .room(PLAN, TOP - MIDDLE, DRY_STOREY);
    site.moved([0.0, TOP, 0.0])
        .room(PLAN, PARAPET - TOP, DRY_STOREY);
    let open_air = Skin::new(STONE_BLOCK, SKY, SKY);
    site.carve(PLAN.grown(3.0).between(PARAPET, SKY_HEIGHT), open_air);
    site.sheet(&PLAN.outline(WATERLINE), WATER);
    quays(site);
    for bearing in DIAGONAL_BEARINGS {
        corner(&mut site.wall(bearing, CORNER_REACH));
    }
    for side in BOTH_SIDES {
        let mut wall = site.wall(side * EAST, REACH);
        for z in [-12.5, -4.5, 7.0] {
            buttress(&mut wall.moved([side * z, 0.0, 0.0]));
        }
        buttress(&mut site.at([side * 5.5, 0.0, REACH], NORTH));
        lit_window(&mut site.at([side * 10.0, MIDDLE + 1.5, REACH], NORTH));
        lit_window(&mut site.at([side * 10.0, MIDDLE + 1.5, -REACH], SOUTH));
        lit_window(&mut site.at([side * REACH, MIDDLE + 1.5, 10.5], side * WEST));
    }
    for z in [-8.5, 10.5] {
        site.at([-REACH, TOP + 1.0, z], EAST)
            .niche(Arch::round(2.0, 2.0), 0.5, STONE_BLOCK, LAMP);
    }
    site.at([-REACH, PARAPET, 2.0], EAST).ivy(6.0, 5.0);
    site.at([10.0, PARAPET, -REACH], SOUTH).ivy(6.0, 4.0);
    site.at([0.0, PARAPET, REACH], NORTH).ivy(8.0, 6.0);
}

/// A horseshoe of paving round the south end, with steps down to the water.
fn quays(site: &mut Site) {
    let mut paving = |corner: [f32; 2], opposite: [f32; 2]| {
        let footing = block([corner[0], BED, corner[1]], [opposite[0], 0.0, opposite[1]]);
        site.fill(footing, STONE_MOSS);
        site.slab(corner, opposite, Skin::new(COBBLE, TRIM_STONE, COBBLE));
    };
    for side in BOTH_SIDES {
        paving([side * 2.0, 13.0], [side * REACH, REACH]);
        paving([side * 14.0, 5.0], [side * REACH, 13.0]);
    }
    for side in BOTH_SIDES {
        site.moved([side * 16.5, BED, 3.0])
            .stairs(4.0, -BED, 2.0, STONE_BLOCK);
        site.moved([side * 8.0, BED, 11.0])
            .stairs(4.0, -BED, 2.0, STONE_BLOCK);
        site.railing([side * 2.125, 0.0, 13.125], [side * 6.0, 0.0, 13.125]);
        site.railing([side * 10.0, 0.0, 13.125], [side * 14.0, 0.0, 13.125]);
    }
}

/// A chimney on the parapet, and a main that comes down the wall under it.
fn corner(wall: &mut Site) {
    const RADIUS: f32 = 0.875;
    let mut chimney = wall.moved([0.0, PARAPET, -1.5]);
    chimney.detail(Plan::square(2.75).flared(0.0, 7.0, -0.375), BRICK);
    chimney.detail(Plan::square(2.0).flared(7.0, 7.75, 0.375), TRIM_STONE);
    let joints = [
        [0.0, 13.0, -0.25],
        [0.0, 13.0, 0.875],
        [0.0, 12.25, 1.625],
        [0.0, BED, 1.625],
    ];
    wall.water_main(&joints, RADIUS);
    for y in [0.75, 6.0, 10.5] {
        wall.flange([0.0, y, 1.625], Vec3::Y, RADIUS);
    }
}

/// A stone pier that steps back as it rises, with a lamp at head height.
fn buttress(wall: &mut Site) {
    let foot = [
        [-0.75, BED, 0.0],
        [-0.75, BED, 1.25],
        [-0.75, 3.75, 1.25],
        [-0.75, 5.5, 0.0],
    ];
    wall.detail(prism(&foot, [1.5, 0.0, 0.0]), STONE_MOSS);
    let shaft = block([-0.5, 4.0, -0.5], [0.5, PARAPET + 1.0, 0.625]);
    wall.detail(shaft, STONE_BLOCK);
    wall.moved([0.0, 3.0, 1.375]).wall_lamp(LAMP);
}

fn lit_window(sill: &mut Site) {
    sill.niche(Arch::round(2.0, 3.0), 0.5, STONE_BLOCK, LAMP);
}
