//! The vaulted channel that the player arrives by, aimed at the wheel.
//!
//! The origin is its mouth in the basin's south wall.

use glam::Vec3;

use super::{BED, TUNNEL, WATERLINE};
use crate::levels::finishes::*;
use crate::levels::kit::*;

const MOUTH: Arch = Arch::round(7.5, 7.5);
const VAULT: Arch = Arch::new(10.0, 3.5, 4.5);
const HALF_WIDTH: f32 = 5.0;
/// Along z.
const THROAT: f32 = 2.0;
const CHANNEL_END: f32 = 16.0;
const END: f32 = 21.0;
const RIBS: [f32; 3] = [6.5, 11.5, 16.5];

pub fn build(site: &mut Site) {
    site.carve(VAULT.vault(THROAT, END), TUNNEL);
    site.at([0.0; 3], NORTH).archway(MOUTH, THROAT, TUNNEL);
    // The mouth is tall enough to meet the first cornice, which would hang across it.
    site.carve(MOUTH.vault(-0.375, 0.0), TUNNEL);
    channel(site);
    for z in RIBS {
        let rib = [z - 0.375, z + 0.375];
        site.arch_band(VAULT.grown(-0.5), 0.5, rib, STONE_BLOCK);
    }
    for side in BOTH_SIDES {
        let x = side * (HALF_WIDTH - 0.5);
        site.at([x, 2.75, RIBS[1] - side * 5.0], side * WEST)
            .wall_lamp(LAMP);
        let x = side * 3.875;
        site.water_main(&[[x, 5.25, 0.5], [x, 5.25, END]], 0.5);
        for z in [4.0, 14.0] {
            site.flange([x, 5.25, z], Vec3::Z, 0.5);
        }
    }
    site.at([HALF_WIDTH, 0.0, 14.0], WEST)
        .niche(Arch::round(2.5, 3.0), 0.75, STONE_MOSS, PIPE);
    site.at([-HALF_WIDTH, 0.0, 9.0], EAST)
        .niche(Arch::round(2.5, 3.0), 0.75, STONE_MOSS, PIPE);
    site.at([-HALF_WIDTH, 2.25, 14.0], EAST).sign(SIGN_PUMPS);
    let mut end = site.at([0.0, 0.0, END], NORTH);
    end.board(1.9375, 3.0, DOOR);
    end.door_frame();
    end.moved([0.0, 3.625, 0.0]).sign(SIGN_GLASSHOUSE);
    overflow(&mut site.at([HALF_WIDTH, 0.0, 18.875], WEST));
}

fn channel(site: &mut Site) {
    let cut = block([-2.0, BED, -0.375], [2.0, 0.0, CHANNEL_END]);
    site.carve(cut, STONE_MOSS);
    let reach = Plan::new(4.0, CHANNEL_END, 0.0);
    site.moved([0.0, 0.0, CHANNEL_END / 2.0])
        .sheet(&reach.outline(WATERLINE), WATER);
    site.moved([0.0, BED, CHANNEL_END - 2.0])
        .stairs(4.0, -BED, 2.0, STONE_BLOCK);
}

/// A secret: a side drain behind ivy.
fn overflow(wall: &mut Site) {
    wall.recess(Arch::round(1.5, 2.5), 4.0, TUNNEL);
    wall.moved([0.0, 3.5, -0.25]).ivy(3.0, 3.5);
}
