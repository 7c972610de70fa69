//! The landmark: a giant maple on an island, with a deck round its trunk.

use super::UPSTAIRS;
use super::rotunda::GALLERY_APOTHEM;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const DECK_APOTHEM: f32 = 4.0;
const BRIDGE_WIDTH: f32 = 2.0;

/// Joints, as (centre, radius) in metres.
const TRUNK: [(Point, f32); 6] = [
    ([0.0, 0.0, 0.0], 2.375),
    ([0.0, 2.0, 0.0], 1.625),
    ([0.125, 6.0, 0.0], 1.375),
    ([-0.25, 10.5, 0.125], 1.375),
    ([0.5, 17.0, 0.25], 1.0),
    ([0.0, 27.0, 0.0], 0.25),
];
const ROOT: [(Point, f32); 3] = [
    ([0.0, 1.75, 1.0], 0.75),
    ([0.25, 0.5, 3.0], 0.5),
    ([-0.375, -0.5, 5.5], 0.25),
];
/// As (bearing, height of the fork, reach, rise).
const BOUGHS: [(f32, f32, f32, f32); 8] = [
    (200.0, 8.5, 6.0, 4.0),
    (320.0, 9.0, 6.0, 4.5),
    (95.0, 9.5, 6.0, 4.0),
    (40.0, 11.5, 9.5, 10.0),
    (285.0, 12.5, 9.5, 10.5),
    (160.0, 13.5, 6.0, 10.0),
    (345.0, 15.0, 5.5, 10.0),
    (90.0, 16.0, 8.0, 9.0),
];

pub fn build(site: &mut Site) {
    site.pool(Plan::octagon(12.5), STONE_BLOCK, WATER);
    site.moved([0.0, -0.375, 0.0])
        .mound(Plan::octagon(9.0), 0.875, LEAF_LITTER);
    site.limb(&TRUNK, 8);
    for bearing in [15.0, 80.0, 140.0, 225.0, 315.0] {
        site.at([0.0; 3], bearing).limb(&ROOT, 5);
    }
    for (bearing, fork, reach, rise) in BOUGHS {
        bough(&mut site.at([0.0, fork, 0.0], bearing), reach, rise);
    }
    site.foliage([-1.0, 28.0, 0.0], 11.0, FOLIAGE);
    deck(&mut site.moved([0.0, UPSTAIRS, 0.0]));
}

fn bough(site: &mut Site, reach: f32, rise: f32) {
    let elbow = [0.5, rise * 0.35, reach * 0.55];
    let tip = [0.0, rise, reach];
    site.limb(&[([0.0; 3], 0.75), (elbow, 0.45), (tip, 0.125)], 5);
    // Long boughs carry more leaves.
    let size = 4.5 + rise / 2.0;
    site.foliage(tip, size, FOLIAGE);
    site.foliage([size / 3.0, rise * 0.9, reach * 0.6], size * 0.75, FOLIAGE);
}

fn deck(site: &mut Site) {
    let boards = Skin::new(PLANKS, TRIM_COPPER, PLANKS);
    site.detail(
        Plan::octagon(2.0 * DECK_APOTHEM).between(-0.375, 0.0),
        boards,
    );
    // A smooth sleeve, so that the player slides round the trunk instead of catching on it.
    site.detail(Plan::octagon(3.0).between(0.0, 2.0), CLIP);
    for bearing in all_bearings() {
        let mut turned = site.at([0.0; 3], bearing);
        let mut edge = turned.moved([0.0, 0.0, DECK_APOTHEM]);
        let half = half_side(DECK_APOTHEM);
        if bearing == EAST || bearing == NORTH {
            edge.bridge(BRIDGE_WIDTH, GALLERY_APOTHEM - DECK_APOTHEM, TREAD);
        } else {
            edge.railing([-half, 0.0, 0.0], [half, 0.0, 0.0]);
        }
        if DIAGONAL_BEARINGS.contains(&bearing) {
            edge.rod([0.0, -3.0, -2.75], [0.0, -0.25, -0.375], 0.3125, GIRDER);
        }
    }
}
