//! The outside of the rotunda: a brick drum with a porch.

use super::UPSTAIRS;
use super::rotunda::{APOTHEM, HEIGHT, WALL_THICKNESS};
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const OUTER_APOTHEM: f32 = APOTHEM + WALL_THICKNESS;
const PORCH_DEPTH: f32 = 3.5;
const PORCH_HALF_WIDTH: f32 = 4.0;

pub fn build(site: &mut Site) {
    drum(site);
    for bearing in [SOUTH_WEST, SOUTH_EAST] {
        let mut turned = site.at([0.0; 3], bearing);
        let mut face = turned.moved([0.0, 0.0, OUTER_APOTHEM]);
        for side in BOTH_SIDES {
            let x = side * (half_side(OUTER_APOTHEM) - 0.5);
            face.moved([x, 0.0, 0.0])
                .pilaster(1.125, HEIGHT + 1.0, STONE_BLOCK);
        }
        face.moved([-2.25, UPSTAIRS, 0.0]).ivy(4.0, 3.0);
    }
    porch(&mut site.moved([0.0, 0.0, OUTER_APOTHEM + PORCH_DEPTH]));
}

fn drum(site: &mut Site) {
    let plan = Plan::octagon(2.0 * OUTER_APOTHEM);
    let band = |trim| Skin::new(STONE_BLOCK, trim, STONE_BLOCK);
    site.fill(plan.between(0.0, HEIGHT), BRICK);
    site.fill(plan.grown(0.125).between(0.0, 1.0), STONE_MOSS);
    site.fill(
        plan.grown(0.125).between(UPSTAIRS - 0.5, UPSTAIRS),
        band(TRIM_COPPER),
    );
    site.fill(plan.flared(HEIGHT - 0.5, HEIGHT, 0.375), band(TRIM_STONE));
}

/// The origin is the foot of its front. Its roof is a secret, reached from the gallery.
fn porch(site: &mut Site) {
    let (half, eaves) = (PORCH_HALF_WIDTH, UPSTAIRS - 0.5);
    site.fill(
        block([-half, 0.0, -PORCH_DEPTH], [half, eaves, 0.0]),
        STONE_BLOCK,
    );
    let roof = block(
        [-half - 0.5, eaves, -PORCH_DEPTH],
        [half + 0.5, UPSTAIRS, 0.625],
    );
    site.fill(roof, Skin::new(LEAF_LITTER, TRIM_STONE, STONE_BLOCK));
    let arch = Arch::new(4.5, 2.5, 1.5);
    site.recess(
        arch,
        PORCH_DEPTH,
        Skin::new(TILE_CHECK, TILE_WALL, TILE_WALL),
    );
    site.arch_frame(arch);
    site.moved([0.0, 4.5, 0.0])
        .board(3.75, 0.9375, SIGN_GLASSHOUSE);
    site.railing([-half, UPSTAIRS, 0.375], [half, UPSTAIRS, 0.375]);
    for side in BOTH_SIDES {
        let x = side * half;
        site.railing([x, UPSTAIRS, -PORCH_DEPTH], [x, UPSTAIRS, 0.375]);
        site.moved([side * 3.5, 0.0, 0.0])
            .pillar(0.875, eaves, BRICK);
        site.moved([side * 3.5, 3.25, 0.625]).wall_lamp(LAMP);
    }
}
