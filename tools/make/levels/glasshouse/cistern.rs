//! A flooded undercroft of crossing vaults, which the tree's roots have broken into.

use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HALF_LENGTH: f32 = 11.0;
const HALF_WIDTH: f32 = 6.375;
/// From one pier to the next, in metres.
const BAY: f32 = 4.5;
/// Below the causeway: shallow enough to step out of.
const BED_DEPTH: f32 = 0.5;
const WATER_LEVEL: f32 = -0.1875;
const SPRING: f32 = 3.25;
const VAULT: Arch = Arch::new(3.75, SPRING, 1.875);

pub fn build(site: &mut Site) {
    vaults(&mut site.moved([0.0, -BED_DEPTH, 0.0]));
    site.sheet(
        &Plan::new(2.0 * HALF_LENGTH, 2.0 * HALF_WIDTH, 0.0).outline(WATER_LEVEL),
        WATER,
    );
    for side in BOTH_SIDES {
        let causeway = block(
            [side * 3.0, -BED_DEPTH, -1.5],
            [side * HALF_LENGTH, 0.0, 1.5],
        );
        site.detail(causeway, Skin::new(COBBLE, TRIM_STONE, COBBLE));
        let mut outfall = site.moved([side * BAY, 0.0, -HALF_WIDTH]);
        outfall.niche(Arch::round(2.0, 2.25), 1.0, BRICK, VENT);
        outfall.moved([0.0, 3.25, 0.125]).wall_lamp(LAMP_COLD);
        site.moved([side * 2.0 * BAY, 4.625, 0.0])
            .pendant(0.75, LAMP);
    }
    site.pipe([-HALF_LENGTH, 2.0, 5.75], [-2.0, 2.0, 5.75], 0.375);
    site.pipe([-HALF_LENGTH, 1.0, -5.875], [-6.5, 1.0, -5.875], 0.375);
    roots(site);
}

fn vaults(site: &mut Site) {
    let masonry = Skin::new(COBBLE, STONE_MOSS, STONE_MOSS);
    for aisle in [-BAY, 0.0, BAY] {
        site.at([0.0, 0.0, aisle], EAST)
            .carve(VAULT.vault(-HALF_LENGTH, HALF_LENGTH), masonry);
    }
    for bay in -2..=2 {
        site.moved([bay as f32 * BAY, 0.0, 0.0])
            .carve(VAULT.vault(-HALF_WIDTH, HALF_WIDTH), masonry);
    }
    for x in [-1.5, -0.5, 0.5, 1.5] {
        for side in BOTH_SIDES {
            site.moved([x * BAY, 0.0, side * BAY / 2.0])
                .pilaster(0.875, SPRING, BRICK);
        }
    }
}

/// They fill the gap in the causeway, so the way on is through the water.
fn roots(site: &mut Site) {
    site.limb(
        &[
            ([0.5, -0.75, -0.5], 0.375),
            ([-0.25, 1.5, 0.0], 0.5),
            ([0.25, 3.25, 0.5], 0.625),
            ([0.0, 5.0, 1.5], 1.0),
        ],
        6,
    );
    site.limb(
        &[
            ([-1.5, -0.75, 1.25], 0.125),
            ([-1.25, 1.5, 0.75], 0.25),
            ([0.25, 3.5, 0.5], 0.375),
        ],
        5,
    );
    site.limb(
        &[
            ([5.5, -0.75, 3.5], 0.25),
            ([4.25, 1.5, 5.25], 0.375),
            ([4.5, 4.5, 6.25], 0.625),
        ],
        5,
    );
    site.moved([4.5, -0.25, 5.0]).rubble(3, 1.0, STONE_MOSS, 11);
    for x in [-BAY, BAY] {
        site.moved([x, 4.5, -BAY / 2.0 - 0.375]).ivy(3.75, 2.25);
    }
}
