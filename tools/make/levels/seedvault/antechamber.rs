//! The antechamber: a stairwell before the amber door, with a window on the seed above the door.

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HEIGHT: f32 = 14.0;
const BALCONY: f32 = 9.0;
const LANDING: f32 = BALCONY / 2.0;
/// The rock between here and the shaft.
const WALL_THICKNESS: f32 = 3.0;

pub fn build(site: &mut Site) {
    let style = RoomStyle {
        floor: TILE_CHECK,
        wall: STONE_BLOCK,
        ..FROSTED
    };
    site.room(Plan::new(16.0, 14.0, 0.0), HEIGHT, style);
    let plan = Plan::new(16.0, 14.0, 0.0);
    site.carve(plan.between(BALCONY - SLAB, BALCONY), TRIM_COPPER);
    site.carve(plan.between(BALCONY, HEIGHT - SLAB), PANEL_FROST);
    stairs(site);
    gate(&mut site.wall(SOUTH, 7.0));
    let mut west = site.at([-8.0, 0.0, 2.0], EAST);
    west.passage(Arch::round(3.5, 4.25), 10.0, TUNNEL);
    west.moved([0.0, 4.25, -4.0]).pendant(0.375, LAMP);
    creeper(&mut west.moved([-3.0, 0.0, 0.0]), HEIGHT - 1.0);
    site.at([8.0, 1.0, 3.0], WEST)
        .niche(Arch::round(4.0, 5.5), 0.5, STONE_BLOCK, SEED_DRAWERS);
    for x in [-4.0, 1.0] {
        let mut north = site.moved([x, BALCONY, -7.0]);
        north.niche(Arch::round(3.0, 3.75), 0.5, STONE_BLOCK, SEED_DRAWERS);
    }
    for z in [-3.5, 3.5] {
        site.moved([0.0, HEIGHT - 1.75, z]).truss(16.0, 1.5, 8);
    }
    site.moved([-1.5, HEIGHT, -4.5]).pendant(2.5, LAMP_COLD);
    sconce(site, [-8.0, LANDING + 2.5, -4.0], EAST, LAMP);
    sconce(site, [8.0, 3.0, -2.5], WEST, LAMP_COLD);
}

fn stairs(site: &mut Site) {
    const RUN: f32 = 9.0;
    let masonry = Skin::new(TREAD, STONE_BLOCK, TREAD);
    site.fill(block([-8.0, 0.0, -7.0], [-4.0, LANDING, -1.0]), masonry);
    site.fill(block([-4.0, 0.0, -7.0], [8.0, LANDING, -4.0]), masonry);
    site.fill(block([5.0, LANDING, -7.0], [8.0, BALCONY, -4.0]), masonry);
    site.at([5.0, 0.0, -2.5], WEST)
        .stairs(3.0, LANDING, RUN, STONE_BLOCK);
    site.at([-4.0, LANDING, -5.5], EAST)
        .stairs(3.0, LANDING, RUN, STONE_BLOCK);
    site.moved([-6.0, 1.0, -1.0]).board(3.0, 2.0, SEED_DRAWERS);
    site.at([5.0, BALCONY, 0.0], WEST).ivy(4.0, 3.0);
    deck(site, [5.0, -4.0], [8.0, 3.0], BALCONY);
    site.railing([5.0, BALCONY, -4.0], [5.0, BALCONY, 3.0]);
    site.railing([5.0, BALCONY, 3.0], [8.0, BALCONY, 3.0]);
    site.railing([-8.0, LANDING, -1.0], [-4.0, LANDING, -1.0]);
}

fn gate(site: &mut Site) {
    site.doorway(WALL_THICKNESS);
    site.moved([0.0, 3.75, 0.0]).board(4.0, 1.0, SIGN_VAULT);
    site.moved([0.0, 6.75, 0.0])
        .window(Arch::round(3.0, 4.25), WALL_THICKNESS, STONE_BLOCK, PANE);
    for side in BOTH_SIDES {
        site.moved([side * 3.25, 0.0, 0.125])
            .pillar(1.25, HEIGHT - SLAB, COPPER);
        sconce(site, [side * 3.25, 2.75, 0.75], SOUTH, LAMP);
    }
}
