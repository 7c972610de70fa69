//! Ways between floors. Each starts at the origin and leads along +z.

use super::{Arch, BOTH_SIDES, NORTH, Site, block, prism};
use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::{GIRDER, LAMP_COLD, STEP};

/// The height that steps are kept close to.
const STEP_RISE: f32 = 0.28;
const DECK_THICKNESS: f32 = 0.125;

impl Site<'_> {
    pub fn ramp(&mut self, width: f32, rise: f32, run: f32, skin: impl Into<Skin>) {
        let x = -width / 2.0;
        let side = [[x, 0.0, 0.0], [x, 0.0, run], [x, rise, run]];
        self.fill(prism(&side, [width, 0.0, 0.0]), skin);
    }

    /// Steps set on a ramp, which cuts the walls beside it once instead of once for each step.
    pub fn stairs(&mut self, width: f32, rise: f32, run: f32, stone: Finish) {
        self.ramp(width, rise, run, stone);
        self.steps(width, rise, run, Skin::new(stone, STEP, stone));
    }

    /// Only the steps, for a ramp that is there already.
    pub fn steps(&mut self, width: f32, rise: f32, run: f32, skin: Skin) {
        let count = (rise / STEP_RISE).round();
        let (riser, going) = (rise / count, run / count);
        let x = -width / 2.0;
        for index in 0..count as usize {
            let (y, z) = (index as f32 * riser, index as f32 * going);
            let side = [[x, y, z], [x, y + riser, z], [x, y + riser, z + going]];
            self.detail(prism(&side, [width, 0.0, 0.0]), skin);
        }
    }

    /// A deck between two girders, with a railing on each.
    pub fn bridge(&mut self, width: f32, length: f32, deck: Finish) {
        let half = width / 2.0;
        self.detail(
            block([-half, -DECK_THICKNESS, 0.0], [half, 0.0, length]),
            deck,
        );
        for side in BOTH_SIDES {
            let girder = block(
                [side * half, -0.5, 0.0],
                [side * (half + 0.25), 0.0, length],
            );
            self.detail(girder, GIRDER);
            let x = side * (half + 0.125);
            self.railing([x, 0.0, 0.0], [x, 0.0, length]);
        }
    }

    /// A vaulted flight that climbs through the wall to the floor above, 9 m in and 3 m up.
    /// Unlike the others it is a wall piece, so it leads along -z.
    pub fn stairway(&mut self, skin: Skin) {
        const WIDTH: f32 = 3.0;
        const LANDING: f32 = 1.5;
        const RISE: f32 = 3.0;
        const RUN: f32 = 6.0;
        const HEIGHT: f32 = 4.0;
        let arch = Arch::round(WIDTH, HEIGHT);
        self.passage(arch, LANDING, skin);
        self.at([0.0, RISE, -RUN - 2.0 * LANDING], NORTH)
            .passage(arch, LANDING, skin);
        let mut foot = self.behind(LANDING);
        foot.carve(prism(&arch.outline(0.0), [0.0, RISE, RUN]), skin);
        foot.stairs(WIDTH, RISE, RUN, skin.floor);
        foot.moved([0.0, HEIGHT + RISE / 2.0, RUN / 2.0])
            .pendant(0.375, LAMP_COLD);
    }
}
