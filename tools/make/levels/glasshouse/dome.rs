//! The iron and glass dome, open at the top where the tree has pushed through.

use super::rotunda::{APOTHEM, HEIGHT};
use crate::levels::finishes::{GIRDER, GLASS, TRIM_COPPER};
use crate::levels::kit::*;

/// The dome's section from the eaves up, as (apothem, height) in metres.
const RINGS: [(f32, f32); 4] = [
    (APOTHEM + 0.25, HEIGHT),
    (11.5, 14.0),
    (9.5, 16.75),
    (6.5, 18.75),
];
/// The bays that have lost their glass, as (bearing, tier).
const BROKEN: [(f32, usize); 6] = [
    (SOUTH, 2),
    (SOUTH_EAST, 2),
    (SOUTH_EAST, 1),
    (WEST, 2),
    (NORTH_EAST, 1),
    (NORTH, 2),
];
const RIB_THICKNESS: f32 = 0.625;
/// For the square sides and the diagonal ones: unequal, so that no two share a plane at a joint.
const RING_THICKNESSES: [f32; 2] = [0.3125, 0.34375];

pub fn build(site: &mut Site) {
    for bearing in all_bearings() {
        let mut side = site.at([0.0; 3], bearing);
        let ring_thickness = RING_THICKNESSES[usize::from(DIAGONAL_BEARINGS.contains(&bearing))];
        for (tier, rings) in RINGS.windows(2).enumerate() {
            let [foot_left, foot_right] = corners(rings[0]);
            let [head_left, head_right] = corners(rings[1]);
            side.rod(foot_right, head_right, RIB_THICKNESS, GIRDER);
            side.rod(head_left, head_right, ring_thickness, TRIM_COPPER);
            if !BROKEN.contains(&(bearing, tier)) {
                side.sheet(&[foot_left, foot_right, head_right, head_left], GLASS);
            }
        }
    }
}

/// The two ends of a ring's south side.
fn corners((apothem, height): (f32, f32)) -> [Point; 2] {
    BOTH_SIDES.map(|side| [side * half_side(apothem), height, apothem])
}
