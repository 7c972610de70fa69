//! The nursery: the one warm room, where seedlings grow under lamps. The amber key is in its apse.

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HEIGHT: f32 = 5.0;
const VAULT: Arch = Arch::new(10.0, 0.0, 3.0);

const STYLE: RoomStyle = RoomStyle {
    floor: TILE_FLOOR,
    skirting: STONE_MOSS,
    wall: TILE_WALL,
    ..FROSTED
};

pub fn build(site: &mut Site) {
    site.room(Plan::new(18.0, 22.0, 3.0), HEIGHT, STYLE);
    site.moved([0.0, HEIGHT, 0.0])
        .carve(VAULT.vault(-10.0, 10.0), ROCK);
    fissure(&mut site.moved([0.0, HEIGHT + 3.25, 0.0]), 1.75);
    for z in [-7.5, -2.5, 2.5, 7.5] {
        let mut bay = site.moved([0.0, 0.0, z]);
        bay.moved([0.0, HEIGHT, 0.0]).arch_band(
            VAULT.grown(-0.375),
            0.5,
            [-0.25, 0.25],
            TRIM_COPPER,
        );
        for side in BOTH_SIDES {
            bay.moved([side * 5.0, 0.0, 0.0])
                .pillar(0.625, HEIGHT, STONE_MOSS);
        }
    }
    for (x, z) in [(-2.5, -4.5), (2.5, -4.5), (-2.5, 4.5), (2.5, 4.5)] {
        let mut plot = site.moved([x, 0.0, z]);
        plot.bed(Plan::new(2.25, 4.5, 0.5), GRASS);
        plot.moved([0.0, HEIGHT + 2.625, 0.0]).pendant(3.75, LAMP);
    }
    for (x, z, facing) in [
        (9.0, -5.0, WEST),
        (9.0, 0.0, WEST),
        (9.0, 5.0, WEST),
        (-9.0, 0.0, EAST),
        (-9.0, 5.0, EAST),
    ] {
        site.at([x, 1.0, z], facing).niche(
            Arch::new(3.0, 2.0, 0.875),
            0.5,
            STONE_BLOCK,
            SEED_DRAWERS,
        );
    }
    for (x, z, facing) in [(9.0, -2.5, WEST), (9.0, 2.5, WEST), (-9.0, 2.5, EAST)] {
        sconce(site, [x, 3.0, z], facing, LAMP_COLD);
    }
    apse(&mut site.wall(NORTH, 11.0));
    site.at([3.0, 0.0, 11.0], NORTH).doorway(6.0);
    site.at([-9.0, 0.0, -6.0], EAST).doorway(7.0);
    sconce(site, [-9.0, 3.875, -6.0], EAST, LAMP_COLD);
    creeper(&mut site.at([-2.0, 0.0, 11.0], NORTH), HEIGHT);
    let fallen = [
        [1.2, 9.0, 0.5],
        [0.6, 7.0, 1.0],
        [2.6, 4.5, 0.2],
        [3.4, 2.0, 0.8],
        [3.0, -0.2, 0.0],
    ];
    root(site, &fallen, 0.65);
}

fn apse(site: &mut Site) {
    let arch = Arch::new(5.0, 2.5, 1.5);
    site.passage(arch, 4.0, Skin::new(TILE_CHECK, PANEL_FROST, PANEL_IRON));
    site.fill(arch.vault(-4.25, -4.0), SEED_DRAWERS);
    key_stand(&mut site.moved([0.0, 0.0, -2.25]));
    site.moved([0.0, 4.0, -2.25]).pendant(0.25, LAMP_COLD);
}
