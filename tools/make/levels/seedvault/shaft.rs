//! The round shaft: two galleries of drawers under a skylight, and the floor of the last fight.

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::*;
use crate::levels::kit::*;

const SIDES: usize = 16;
const SIDE_DEGREES: f32 = 360.0 / SIDES as f32;
/// Half the length of a side, for each metre from the centre.
const HALF_SIDE_PER_APOTHEM: f32 = 0.198_912_37;
const APOTHEM: f32 = 12.0;
const GALLERY_APOTHEM: f32 = 9.5;
const STOREY: f32 = 6.0;
const EAVES: f32 = 22.0;
const OCULUS: f32 = 26.0;
const OCULUS_APOTHEM: f32 = 7.5;
/// The galleries run between these sides, and leave the south open for the lobby's view.
const FIRST_GALLERY_SIDE: usize = 3;
const LAST_GALLERY_SIDE: usize = SIDES - FIRST_GALLERY_SIDE;

/// The wall's bands from the floor up, each with the height of its top.
const BANDS: [(f32, Finish); 8] = [
    (1.0, STONE_MOSS),
    (STOREY - SLAB, PANEL_FROST),
    (STOREY, TRIM_COPPER),
    (2.0 * STOREY - SLAB, SEED_DRAWERS),
    (2.0 * STOREY, TRIM_COPPER),
    (16.0, PANEL_FROST),
    (16.5, TRIM_STONE),
    (EAVES, ROCK),
];

pub fn build(site: &mut Site) {
    let mut bottom = 0.0;
    for (top, finish) in BANDS {
        let band = drum(SIDES, (APOTHEM, bottom), (APOTHEM, top));
        site.carve(band, Skin::new(COBBLE, finish, ROCK));
        bottom = top;
    }
    skylight(site);
    for side in 0..SIDES {
        rib(site, side);
    }
    for side in FIRST_GALLERY_SIDE..=LAST_GALLERY_SIDE {
        gallery(site, side, STOREY);
        gallery(site, side, 2.0 * STOREY);
    }
    for bearing in DIAGONAL_BEARINGS {
        machine_bay(&mut site.wall(bearing, APOTHEM));
    }
    lift_well(&mut site.wall(EAST, APOTHEM), STOREY);
    lift_well(
        &mut site.wall(WEST, APOTHEM).moved([0.0, STOREY, 0.0]),
        STOREY,
    );
    site.moved([0.0, 2.0 * STOREY, -GALLERY_APOTHEM])
        .bridge(2.0, 6.25, TREAD);
    for (bearing, foot) in [(45.0, 5.0), (157.5, 12.0), (247.5, 12.0), (315.0, 7.0)] {
        let mut wall = site.wall(bearing, APOTHEM);
        creeper(&mut wall.moved([0.0, foot, 0.0]), EAVES - foot);
    }
}

fn skylight(site: &mut Site) {
    site.carve(
        drum(SIDES, (APOTHEM, EAVES), (OCULUS_APOTHEM, OCULUS)),
        ROCK,
    );
    let rim = drum(
        SIDES,
        (OCULUS_APOTHEM, OCULUS),
        (OCULUS_APOTHEM, OCULUS + 0.75),
    );
    site.carve(rim, Skin::new(ROCK, TRIM_COPPER, SKY));
    let bar = OCULUS + 0.25;
    site.moved([0.0, bar, 0.0])
        .detail(drum(8, (0.75, -0.375), (0.75, 0.25)), COPPER);
    for bearing in all_bearings() {
        let mut spoke = site.at([0.0, bar, 0.0], bearing);
        spoke.rod(
            [0.0, 0.0, 0.5],
            [0.0, 0.0, OCULUS_APOTHEM + 0.25],
            0.3,
            GIRDER,
        );
    }
}

/// The post at the corner that follows a side, and its lamps.
fn rib(site: &mut Site, side: usize) {
    let flanks_window = side == 0 || side == SIDES - 1;
    let height = if flanks_window { STOREY - SLAB } else { EAVES };
    let mut corner = site.wall((side as f32 + 0.5) * SIDE_DEGREES, APOTHEM);
    corner.detail(block([-0.3125, 0.0, -0.5], [0.3125, height, 0.25]), GIRDER);
    if !flanks_window {
        let rim = [0.0, OCULUS, APOTHEM - OCULUS_APOTHEM];
        corner.rod([0.0, EAVES - 0.25, 0.0], rim, 0.6, GIRDER);
    }
    // Lamps come in pairs, on either hand of the north, east and west.
    let (low, high) = (matches!(side % 4, 0 | 3), matches!(side % 4, 1 | 2));
    if low {
        sconce(&mut corner, [0.0, 3.25, 0.25], SOUTH, LAMP_COLD);
    }
    if high && (FIRST_GALLERY_SIDE..LAST_GALLERY_SIDE).contains(&side) {
        sconce(&mut corner, [0.0, STOREY + 2.75, 0.25], SOUTH, LAMP);
    }
    if high {
        sconce(
            &mut corner,
            [0.0, 2.0 * STOREY + 2.75, 0.25],
            SOUTH,
            LAMP_COLD,
        );
    }
}

fn gallery(site: &mut Site, side: usize, height: f32) {
    let bearing = side as f32 * SIDE_DEGREES;
    let mut edge = site.wall(bearing, GALLERY_APOTHEM);
    let [front, back] = [GALLERY_APOTHEM, APOTHEM].map(|apothem| apothem * HALF_SIDE_PER_APOTHEM);
    let wall = GALLERY_APOTHEM - APOTHEM;
    let top = [
        [-front, height, 0.0],
        [front, height, 0.0],
        [back, height, wall],
        [-back, height, wall],
    ];
    edge.detail(prism(&top, [0.0, -SLAB, 0.0]), DECK);
    let meets_bridge = bearing == NORTH && height > STOREY;
    if !meets_bridge {
        edge.railing(top[0], top[1]);
    }
    match side {
        FIRST_GALLERY_SIDE => edge.railing(top[1], top[2]),
        LAST_GALLERY_SIDE => edge.railing(top[3], top[0]),
        _ => {}
    }
}

/// A garage behind a shutter, where a wave of the last fight waits.
fn machine_bay(site: &mut Site) {
    let lining = Skin::new(TREAD, PANEL_RUST, PANEL_IRON);
    site.carve(block([-1.5, 0.0, 0.0], [1.5, 3.0, -4.5]), lining);
    site.detail(block([-1.75, 3.0, 0.0], [1.75, 3.5, 0.25]), TRIM_HAZARD);
    sconce(site, [0.0, 2.375, -4.5], SOUTH, LAMP);
}
