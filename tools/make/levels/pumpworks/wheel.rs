//! The great wheel, which faces the intake. The origin is under its hub, level with the quays.

use super::BED;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const RADIUS: f32 = 8.5;
const HUB: f32 = 8.0;
const HALF_WIDTH: f32 = 1.375;
const PADDLES: usize = 16;

pub fn build(site: &mut Site) {
    // It has stopped a little off the upright.
    let mut hub = site.moved([0.0, HUB, 0.0]);
    let mut wheel = hub.rolled(9.0);
    for side in BOTH_SIDES {
        wheel
            .moved([0.0, 0.0, side * HALF_WIDTH])
            .spoked_wheel(RADIUS, PANEL_RUST);
    }
    wheel
        .moved([0.0, 0.0, HALF_WIDTH])
        .rim(4.75, 0.5, 0.6875, TRIM_COPPER);
    for index in 0..PADDLES {
        let paddle = block(
            [-0.125, RADIUS - 1.0, -HALF_WIDTH],
            [0.125, RADIUS + 0.875, HALF_WIDTH],
        );
        wheel
            .rolled(index as f32 * 360.0 / PADDLES as f32)
            .detail(paddle, PANEL_GREEN);
    }
    hub.drum([0.0, 0.0, -5.5], [0.0, 0.0, 3.25], 0.625, PANEL_IRON);
    trestle(&mut site.moved([0.0, 0.0, 2.75]));
}

/// Carries the outer end of the axle.
fn trestle(site: &mut Site) {
    site.drum([0.0, HUB, -0.5625], [0.0, HUB, 0.625], 1.125, PANEL_GREEN);
    site.drum([0.0, HUB, 0.625], [0.0, HUB, 0.75], 0.5, LAMP);
    for side in BOTH_SIDES {
        let (foot, head) = ([side * 4.0, 0.25, 0.0], [side * 0.5, HUB - 0.625, 0.0]);
        site.beam(foot, head, 0.75, PANEL_IRON);
        site.moved([side * 4.0, 0.0, 0.25]).detail(
            Plan::new(2.75, 2.25, 0.0).flared(BED, 0.75, -0.375),
            STONE_MOSS,
        );
    }
}
