//! The stacks: a vaulted hall of drawers, entered by its top gallery and left by its floor.

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_WIDTH: f32 = 9.0;
const HALF_LENGTH: f32 = 16.0;
const HEIGHT: f32 = 10.0;
const UPPER: f32 = 6.0;
const LOWER: f32 = 3.0;
const VAULT: Arch = Arch::new(17.25, 0.0, 4.0);
/// Where the piers stand along the hall.
const BAYS: [f32; 5] = [-12.0, -6.0, 0.0, 6.0, 10.75];
/// The edges of the upper gallery.
const EAST_EDGE: f32 = 5.5;
const SOUTH_EDGE: f32 = 11.0;

pub fn build(site: &mut Site) {
    let plan = Plan::new(2.0 * HALF_WIDTH, 2.0 * HALF_LENGTH, 0.0);
    let style = RoomStyle {
        wall: SEED_DRAWERS,
        ..FROSTED
    };
    site.room(plan, HEIGHT, style);
    for (bearing, face) in [(NORTH, -HALF_LENGTH), (SOUTH, HALF_LENGTH)] {
        let end = block(
            [-HALF_WIDTH, 1.0, face],
            [HALF_WIDTH, HEIGHT - SLAB, face * 1.01],
        );
        site.fill(end, PANEL_FROST);
        sconce(
            &mut site.wall(bearing, HALF_LENGTH),
            [-1.0, 4.25, 0.0],
            SOUTH,
            LAMP,
        );
    }
    let reach = HALF_LENGTH - 0.375;
    site.moved([0.0, HEIGHT, 0.0])
        .carve(VAULT.vault(-reach, reach), ROCK);
    galleries(site);
    for z in BAYS {
        bay(&mut site.moved([0.0, 0.0, z]));
    }
    for (x, z) in [(-2.5, -5.0), (-2.5, 4.0), (2.0, -5.0), (2.0, 4.0)] {
        cabinet(&mut site.moved([x, 0.0, z]));
    }
    for z in [-9.0, -0.5, 8.5] {
        site.moved([-0.25, HEIGHT + 4.0, z]).pendant(6.5, LAMP_COLD);
    }
    let mut breach = site.moved([0.0, HEIGHT + 4.0, -14.0]);
    fissure(&mut breach, 1.25);
    root(
        &mut breach,
        &[
            [0.3, 1.0, 0.0],
            [-0.4, -2.0, 0.8],
            [1.2, -5.0, 3.0],
            [1.4, -7.5, 5.2],
            [2.0, -9.6, 6.4],
        ],
        0.8,
    );
    let mut north = site.wall(NORTH, HALF_LENGTH);
    north.moved([-3.0, HEIGHT, 0.0]).ivy(6.0, 4.0);
    north.moved([-1.0, 0.0, 0.0]).doorway(3.0);
    north.moved([7.25, UPPER, 0.0]).doorway(3.0);
    creeper(&mut north.moved([-5.5, 0.0, 0.0]), 12.0);
    creeper(&mut north.moved([2.5, 0.0, 0.0]), 13.0);
    site.at([1.0, 0.5, HALF_LENGTH], NORTH)
        .board(2.0, 2.0, CONSOLE);
}

fn galleries(site: &mut Site) {
    deck(
        site,
        [EAST_EDGE, -HALF_LENGTH],
        [HALF_WIDTH, SOUTH_EDGE],
        UPPER,
    );
    deck(
        site,
        [-HALF_WIDTH, SOUTH_EDGE],
        [HALF_WIDTH, HALF_LENGTH],
        UPPER,
    );
    site.railing([-6.0, UPPER, SOUTH_EDGE], [EAST_EDGE, UPPER, SOUTH_EDGE]);
    // The gap in the railing is the way to jump onto a cabinet.
    site.railing([EAST_EDGE, UPPER, SOUTH_EDGE], [EAST_EDGE, UPPER, -3.5]);
    site.railing([EAST_EDGE, UPPER, -6.0], [EAST_EDGE, UPPER, -HALF_LENGTH]);

    let landing = block([-HALF_WIDTH, 0.0, -5.0], [-6.0, LOWER, SOUTH_EDGE]);
    site.fill(landing, Skin::new(TREAD, PANEL_FROST, TREAD));
    site.railing([-6.0, LOWER, -5.0], [-6.0, LOWER, 5.0]);
    site.moved([-7.5, LOWER, 5.0])
        .stairs(3.0, LOWER, 6.0, STONE_BLOCK);
    site.moved([-7.5, 0.0, -11.0])
        .stairs(3.0, LOWER, 6.0, STONE_BLOCK);
    for z in [-6.0, 6.0] {
        sconce(site, [HALF_WIDTH - 0.375, 3.0, z], WEST, LAMP_COLD);
    }
    sconce(site, [0.375 - HALF_WIDTH, LOWER + 2.75, 0.0], EAST, LAMP);
    sconce(site, [HALF_WIDTH - 0.375, UPPER + 2.5, -12.0], WEST, LAMP);
    sconce(site, [HALF_WIDTH - 0.375, UPPER + 2.5, 0.0], WEST, LAMP);
    sconce(site, [-3.0, UPPER + 2.5, HALF_LENGTH], NORTH, LAMP_COLD);
}

/// A rib of the vault, the piers that carry it, and a post under the gallery.
fn bay(site: &mut Site) {
    const RIB: f32 = 0.5;
    site.moved([0.0, HEIGHT, 0.0]).arch_band(
        VAULT.grown(-RIB),
        RIB + 0.125,
        [-0.375, 0.375],
        TRIM_STONE,
    );
    for side in BOTH_SIDES {
        site.moved([side * HALF_WIDTH, 0.0, 0.0])
            .pilaster(0.75, HEIGHT, STONE_BLOCK);
    }
    site.beam(
        [EAST_EDGE + 0.375, 0.0, 0.0],
        [EAST_EDGE + 0.375, UPPER - SLAB, 0.0],
        0.5,
        GIRDER,
    );
}

fn cabinet(site: &mut Site) {
    let plan = Plan::new(1.5, 6.0, 0.0);
    site.detail(plan.grown(0.125).between(0.0, 0.25), PANEL_IRON);
    site.detail(plan.between(0.25, 4.25), SEED_DRAWERS);
    site.detail(
        plan.flared(4.25, 4.625, 0.25),
        Skin::new(PLANKS, TRIM_COPPER, PLANKS),
    );
}
