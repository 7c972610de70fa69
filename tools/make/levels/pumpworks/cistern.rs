//! A drowned undercroft, reached by swimming under the sluice. The key lies on its island.
//!
//! The origin is the middle of the island.

use super::{BED, MIDDLE, STAGING, TUNNEL, WATERLINE};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const DEEP: f32 = -4.0;
/// Vaults cross on a grid, and leave a pier standing between each four bays.
const BAYS_X: [f32; 5] = [-12.0, -6.0, 0.0, 6.0, 12.0];
const BAYS_Z: [f32; 3] = [-6.0, 0.0, 6.0];
const HALF_LENGTH: f32 = 14.5;
const HALF_WIDTH: f32 = 8.5;
const SPRING: f32 = 3.0;
const VAULT: Arch = Arch::new(5.0, 0.0, 2.5);
const PAVING: Skin = Skin::new(COBBLE, STONE_MOSS, STONE_MOSS);

pub fn build(site: &mut Site) {
    let plan = Plan::new(2.0 * HALF_LENGTH, 2.0 * HALF_WIDTH, 0.0);
    site.carve(
        plan.between(DEEP, SPRING),
        Skin::new(ROCK, STONE_MOSS, BRICK),
    );
    site.sheet(&plan.outline(WATERLINE), WATER);
    vaults(site);
    island(site);
    culvert(&mut site.moved([12.0, 0.0, HALF_WIDTH]));
    stairs(&mut site.moved([-12.0, 0.0, HALF_WIDTH]));
    air_pocket(&mut site.moved([6.0, 0.0, -HALF_WIDTH]));
    for x in [-12.0, 0.0, 12.0] {
        site.moved([x, 0.5, -HALF_WIDTH])
            .niche(Arch::round(2.5, 3.0), 1.5, BRICK_MOSS, PIPE);
    }
    for [x, z] in [
        [12.0, 0.0],
        [-12.0, 0.0],
        [6.0, -6.0],
        [-6.0, 6.0],
        [-12.0, 6.0],
    ] {
        site.moved([x, SPRING + 2.5, z]).pendant(1.75, LAMP);
    }
}

fn vaults(site: &mut Site) {
    for x in BAYS_X {
        site.moved([x, SPRING, 0.0])
            .carve(VAULT.vault(-HALF_WIDTH, HALF_WIDTH), BRICK);
    }
    for z in BAYS_Z {
        site.at([0.0, SPRING, z], EAST)
            .carve(VAULT.vault(-HALF_LENGTH, HALF_LENGTH), BRICK);
    }
    for x in [-9.0, -3.0, 3.0, 9.0] {
        for z in [-3.0, 3.0] {
            let mut pier = site.moved([x, 0.0, z]);
            pier.detail(Plan::square(1.5).flared(DEEP, 0.5, -0.125), STONE_MOSS);
            pier.moved([0.0, 0.5, 0.0])
                .pilaster(0.75, SPRING - 0.5, STONE_BLOCK);
        }
    }
}

/// The island under its well of daylight, a slipway up to it, and the causeway to the stairs.
fn island(site: &mut Site) {
    site.fill(
        Plan::octagon(7.0).between(DEEP, 0.0),
        Skin::new(LEAF_LITTER, STONE_MOSS, STONE_MOSS),
    );
    site.at([10.5, DEEP, 0.0], WEST)
        .ramp(2.75, -DEEP, 7.0, PAVING);
    site.fill(block([-10.0, DEEP, -1.25], [-3.5, -0.5, 1.25]), PAVING);
    site.fill(
        block([-HALF_LENGTH, DEEP, -2.5], [-10.0, 0.0, HALF_WIDTH]),
        PAVING,
    );
    site.detail(Plan::octagon(1.5).between(0.0, 0.5), STAGING);
    let well = Skin::new(BRICK_MOSS, BRICK_MOSS, SKY);
    site.carve(Plan::square(4.0).between(SPRING + 1.0, SPRING + 4.0), well);
    site.at([0.0, SPRING + 3.75, -2.0], SOUTH).ivy(3.0, 3.0);
}

/// Leads south to the sluice. Its middle is full to the roof.
fn culvert(site: &mut Site) {
    const SUMP: f32 = 5.5;
    const SLUICE: f32 = 14.5;
    site.moved([0.0, DEEP, 0.0])
        .carve(Arch::new(4.0, 2.0, 1.25).vault(0.0, SUMP), TUNNEL);
    site.moved([0.0, DEEP, 0.0])
        .carve(Arch::new(4.0, 6.0, 1.25).vault(SUMP, SLUICE - 1.0), TUNNEL);
    site.moved([0.0, DEEP, SUMP + 1.0])
        .ramp(4.0, BED - DEEP, 7.0, PAVING);
    let reach = Plan::new(4.0, SLUICE - SUMP, 0.0);
    site.moved([0.0, 0.0, (SUMP + SLUICE) / 2.0])
        .sheet(&reach.outline(WATERLINE), WATER);
    site.moved([0.0, 1.75, SUMP]).wall_lamp(LAMP);
    site.at([-2.0, DEEP + 1.25, 2.5], EAST).wall_lamp(LAMP_COLD);

    let mut gate = site.moved([0.0, BED, SLUICE]);
    gate.carve(block([-2.0, 0.0, -1.0], [2.0, 4.0, 0.125]), PANEL_RUST);
    for side in BOTH_SIDES {
        let x = side * 2.3125;
        gate.beam([x, 0.0, 0.25], [x, 4.0, 0.25], 0.75, TRIM_HAZARD);
    }
    gate.detail(block([-3.0, 4.0, 0.0], [3.0, 5.0, 0.875]), PANEL_RUST);
    gate.moved([0.0, 4.5, 0.875]).wall_lamp(LAMP_COLD);
}

/// Climbs south to the boiler room.
fn stairs(site: &mut Site) {
    const ARCH: Arch = Arch::round(3.0, 4.0);
    const FOOT: f32 = 2.0;
    const RUN: f32 = 10.0;
    const LENGTH: f32 = 15.5;
    site.at([0.0; 3], NORTH).passage(ARCH, FOOT, TUNNEL);
    let mut flight = site.moved([0.0, 0.0, FOOT]);
    flight.carve(prism(&ARCH.outline(0.0), [0.0, MIDDLE, RUN]), TUNNEL);
    flight.stairs(3.0, MIDDLE, RUN, STONE_BLOCK);
    flight.moved([0.0, 7.0, 6.0]).pendant(0.375, LAMP);
    site.moved([0.0, MIDDLE, LENGTH])
        .passage(ARCH, LENGTH - FOOT - RUN, TUNNEL);
}

/// A secret: a drain far under the surface, which comes up in a closed chamber.
fn air_pocket(wall: &mut Site) {
    wall.moved([0.0, DEEP, 0.0])
        .passage(Arch::round(2.0, 2.75), 3.0, TUNNEL);
    let mut chamber = wall.moved([0.0, 0.0, -5.5]);
    let plan = Plan::square(5.0);
    chamber.carve(plan.between(DEEP, 2.5), TUNNEL);
    chamber.fill(block([-2.5, DEEP, -2.5], [2.5, -0.5, -0.5]), PAVING);
    chamber.sheet(&plan.outline(WATERLINE), WATER);
    chamber.moved([0.0, 1.5, -2.5]).wall_lamp(LAMP_COLD);
}
