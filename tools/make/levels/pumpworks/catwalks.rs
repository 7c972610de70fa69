//! The ways across the basin above the water. The origin is the basin's centre.

use super::basin::REACH;
use super::{BED, MIDDLE, TOP};
use crate::levels::finishes::*;
use crate::levels::kit::*;

const WIDTH: f32 = 2.625;
const STAGE: f32 = 4.0;

pub fn build(site: &mut Site) {
    // The middle catwalk passes between the wheel and the tower, under the axle.
    site.at([-REACH, MIDDLE, -8.0], EAST)
        .bridge(WIDTH, 2.0 * REACH, TREAD);
    for x in [-12.5, 12.5] {
        leg(&mut site.moved([x, 0.0, -8.0]), MIDDLE);
    }
    balcony(&mut site.moved([STAGE / 2.0 - REACH, MIDDLE, -1.0]));
    top(site);
}

/// Where the sluice is worked from. The open side is the quick way down.
fn balcony(site: &mut Site) {
    site.stage(STAGE, &[NORTH, SOUTH]);
    let switch_post = block([0.5, 0.0, -1.875], [1.5, 1.875, -1.5]);
    site.detail(switch_post, PANEL_IRON);
    for z in [-1.5, 1.5] {
        site.beam([-2.0, -3.0, z], [1.25, -0.5, z], 0.375, GIRDER);
    }
}

/// From the engine house, round the wheel's east side, to the tower's door.
fn top(site: &mut Site) {
    const X: f32 = 13.0;
    const SOUTH_Z: f32 = 4.0;
    const NORTH_Z: f32 = -15.0;
    const TOWER_FACE: f32 = 5.5;
    let half = STAGE / 2.0;
    let mut high = site.moved([X, TOP, 0.0]);
    high.at([half, 0.0, SOUTH_Z], EAST)
        .bridge(WIDTH, REACH - X - half, TREAD);
    high.moved([0.0, 0.0, NORTH_Z + half])
        .bridge(WIDTH, SOUTH_Z - NORTH_Z - STAGE, TREAD);
    high.at([-half, 0.0, NORTH_Z], WEST)
        .bridge(WIDTH, X - half - TOWER_FACE, TREAD);
    for (z, railed) in [(SOUTH_Z, [SOUTH, WEST]), (NORTH_Z, [NORTH, EAST])] {
        site.moved([X, TOP, z]).stage(STAGE, &railed);
        leg(&mut site.moved([X, 0.0, z]), TOP);
    }
}

/// A lattice post on a stone footing, which branches under a deck at `height`.
fn leg(site: &mut Site, height: f32) {
    site.detail(Plan::square(1.75).flared(BED, 0.5, -0.25), STONE_MOSS);
    site.beam([0.0, 0.5, 0.0], [0.0, height - 0.125, 0.0], 0.75, GIRDER);
    for side in BOTH_SIDES {
        let (root, tip) = ([0.0, height - 2.25, 0.0], [0.0, height - 0.5, side * 1.375]);
        site.rod(root, tip, 0.25, PANEL_IRON);
    }
}
