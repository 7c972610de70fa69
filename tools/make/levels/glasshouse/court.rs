//! The walled court where the player lands, and the sky over it and the dome.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const CENTRE: Point = [0.0, 0.0, 24.0];
const HALF_WIDTH: f32 = 16.0;
const WALL_HEIGHT: f32 = 7.0;
const SKY_HEIGHT: f32 = 36.0;
const TERRACE_HEIGHT: f32 = 1.5;
const BLIND_ARCH: Arch = Arch::round(3.0, 4.0);

pub fn build(site: &mut Site) {
    let over_dome = block([-19.0, 11.0, -15.0], [19.0, SKY_HEIGHT, 4.0]);
    site.carve(over_dome, SKY);
    let over_court = block([-19.0, WALL_HEIGHT, 4.0], [19.0, SKY_HEIGHT, 45.0]);
    site.carve(over_court, Skin::new(STONE_MOSS, SKY, SKY));

    let mut court = site.moved(CENTRE);
    court.room(
        Plan::new(2.0 * HALF_WIDTH, 36.0, 5.0),
        WALL_HEIGHT,
        RoomStyle::GARDEN,
    );
    paths(&mut court);
    terrace(&mut court.moved([0.0, 0.0, 15.0]));
    for side in BOTH_SIDES {
        side_wall(&mut court, side);
    }
    crash_site(&mut court);
    skyline(site);
}

fn paths(court: &mut Site) {
    court.fill(block([-2.5, -0.5, -11.0], [2.5, 0.0, 12.0]), COBBLE);
    court.fill(
        block([-HALF_WIDTH, -0.5, -9.5], [HALF_WIDTH, 0.0, -5.0]),
        COBBLE,
    );
    let mut fountain = court.moved([0.0, 0.0, 1.0]);
    fountain.fill(Plan::octagon(11.0).between(-0.5, 0.0), COBBLE);
    fountain.pool(Plan::octagon(5.0), STONE_BLOCK, WATER);
    fountain.detail(Plan::octagon(1.0).flared(-0.5, 0.75, -0.25), STONE_MOSS);
    let bowl = Plan::octagon(0.5).flared(0.75, 1.25, 0.625);
    fountain.detail(bowl, Skin::new(SOIL, COPPER, COPPER));
    fountain.fern([0.0, 1.25, 0.0], 1.25);
    court
        .moved([10.5, 0.0, 3.0])
        .mound(Plan::new(8.0, 11.0, 2.75), 0.75, LEAF_LITTER);
}

/// The player starts here, raised to see over the fountain.
fn terrace(site: &mut Site) {
    let paving = Skin::new(TILE_FLOOR, STONE_MOSS, STONE_MOSS);
    site.fill(
        Plan::new(18.0, 8.0, 2.0).between(0.0, TERRACE_HEIGHT),
        paving,
    );
    site.at([0.0, 0.0, -7.0], SOUTH)
        .stairs(5.0, TERRACE_HEIGHT, 3.0, STONE_BLOCK);
    let mut top = site.moved([0.0, TERRACE_HEIGHT, 0.0]);
    for side in BOTH_SIDES {
        top.railing([side * 3.25, 0.0, -3.875], [side * 7.0, 0.0, -3.875]);
        top.railing([side * 7.0, 0.0, -3.875], [side * 8.875, 0.0, -2.0]);
        let mut post = top.moved([side * 3.0, 0.0, -3.5]);
        post.pilaster(0.5, 1.25, BRICK);
        post.moved([0.0, 1.5625, 0.0]).wall_lamp(LAMP);
        top.wall(SOUTH, 3.0)
            .moved([side * 4.0, 0.0, 0.0])
            .pilaster(1.0, 5.0, STONE_MOSS);
    }
    let mut gate = top.wall(SOUTH, 3.0);
    gate.niche(Arch::new(5.0, 2.5, 2.0), 1.0, STONE_BLOCK, PANEL_RUST);
    gate.moved([1.0, 5.5, 0.0]).ivy(4.0, 3.0);
}

fn side_wall(court: &mut Site, side: f32) {
    let (x, facing) = (side * HALF_WIDTH, -side * EAST);
    for z in [-11.0, -5.0, 1.0, 7.0] {
        court
            .at([x, 0.0, z], facing)
            .pilaster(1.25, WALL_HEIGHT + 0.75, STONE_MOSS);
    }
    for z in [-2.0, 4.0] {
        let mut bay = court.at([x, 1.0, z], facing);
        bay.niche(BLIND_ARCH, 0.625, STONE_BLOCK, PLASTER);
        bay.moved([side * 0.25, 6.0, 0.0]).ivy(4.0, 3.0);
    }
    for z in [-5.0, 7.0] {
        court.at([x - side * 0.75, 3.5, z], facing).wall_lamp(LAMP);
    }
}

/// The earth and stone that the shuttle threw up.
fn crash_site(court: &mut Site) {
    court
        .at([-9.5, 0.0, -1.5], 25.0)
        .mound(Plan::new(7.0, 5.5, 2.0), 0.875, SOIL);
    court.fill(prism(&FURROW, [0.0, -0.25, 0.0]), SOIL);
    court.moved([-13.0, 0.0, 7.5]).rubble(4, 1.5, STONE_MOSS, 3);
    court.fern([-6.0, 0.0, 8.5], 2.0);
    court.fern([6.0, 0.0, 8.5], 2.25);
}

const FURROW: [Point; 4] = [
    [-11.0, 0.0, -1.0],
    [-6.5, 0.0, 0.5],
    [-10.5, 0.0, 11.0],
    [-13.0, 0.0, 11.0],
];

/// What shows over the walls: the pump hall's chimney, a water tower and the woods.
fn skyline(site: &mut Site) {
    let mut chimney = site.moved([16.5, WALL_HEIGHT, 7.0]);
    chimney.pilaster(2.75, 3.0, BRICK);
    chimney.detail(Plan::octagon(2.5).flared(3.0, 13.0, -0.375), BRICK);
    chimney.detail(Plan::octagon(1.75).flared(13.0, 13.5, 0.375), TRIM_STONE);
    water_tower(&mut site.moved([-16.0, WALL_HEIGHT, 7.0]));
    for (x, z) in [
        (-17.0, 15.0),
        (-17.0, 24.0),
        (-17.0, 33.0),
        (17.0, 19.0),
        (17.0, 28.0),
        (15.0, 41.0),
        (-14.0, 42.0),
    ] {
        site.foliage([x, WALL_HEIGHT + 1.0, z], 4.0, FOLIAGE_GREEN);
    }
}

fn water_tower(site: &mut Site) {
    for bearing in DIAGONAL_BEARINGS {
        site.at([0.0; 3], bearing)
            .rod([0.0, -0.25, 2.0], [0.0, 4.5, 1.5], 0.3125, GIRDER);
    }
    site.detail(Plan::octagon(4.0).between(4.25, 7.25), PANEL_RUST);
    site.detail(Plan::octagon(4.75).flared(7.25, 8.75, -2.25), PANEL_GREEN);
}
