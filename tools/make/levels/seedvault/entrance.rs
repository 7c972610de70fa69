//! The way in: a cave, the vault's portal, and a lobby whose window looks at the seed.

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const LOBBY_HEIGHT: f32 = 8.0;
/// From the lobby's side walls to the halls beyond.
const CORRIDOR_LENGTH: f32 = 8.0;

pub fn cave(site: &mut Site) {
    cavern(site, [10.0, 10.0, 10.5], SOIL, 3);
    fissure(&mut site.moved([-2.0, 10.0, -1.5]), 2.25);
    site.fill(block([-2.0, -1.0, -7.0], [2.0, 0.0, 9.0]), COBBLE);
    facade(&mut site.moved([0.0, 0.0, -7.0]));

    let mut way_back = site.at([0.0, 0.0, 7.5], NORTH);
    way_back.opening(Arch::round(3.5, 4.25), 5.0, TUNNEL);
    way_back.moved([0.0, 0.0, -5.125]).board(2.0, 3.0, DOOR);
    way_back.moved([0.0, 3.125, -5.125]).sign(SIGN_PUMPS);

    // A secret: ivy hides a crawl into the east wall.
    let mut den = site.at([8.0, 0.0, 1.0], WEST);
    den.opening(Arch::round(2.0, 2.5), 5.0, Skin::new(SOIL, ROCK, ROCK));
    den.moved([0.0, 3.25, -1.0]).ivy(4.0, 3.25);

    for (base, apothem, height) in [
        ([-6.5, 0.0, 2.5], 1.3, 4.0),
        ([-5.0, 0.0, 4.5], 0.8, 1.8),
        ([6.0, 0.0, -3.0], 1.0, 2.8),
        ([4.0, 10.0, -2.0], 1.2, -3.5),
        ([-6.0, 9.5, -3.5], 1.0, -3.5),
        ([2.0, 10.0, 2.5], 0.8, -2.5),
    ] {
        spike(site, base, apothem, height);
    }
    for (base, apothem, height) in [
        ([-9.0, 0.0, -2.0], 2.25, 4.5),
        ([-5.0, 0.0, 8.5], 2.0, 6.0),
        ([5.5, 0.0, 8.0], 2.25, 3.5),
    ] {
        shoulder(site, base, apothem, height);
    }
    site.moved([-4.5, 0.0, -2.0]).rubble(3, 1.0, ROCK, 5);
}

fn facade(site: &mut Site) {
    site.fill(block([-10.0, 0.0, -4.0], [10.0, 10.0, 0.0]), CONCRETE);
    site.moved([0.0, 7.125, 0.0]).board(4.0, 1.0, SIGN_VAULT);
    for side in BOTH_SIDES {
        site.moved([side * 4.5, 0.0, 0.125])
            .pillar(1.25, 7.5, STONE_BLOCK);
        sconce(site, [side * 4.5, 3.25, 0.75], SOUTH, LAMP_COLD);
    }
    creeper(&mut site.moved([-6.0, 0.0, 0.0]), 9.0);
    let over_portal = [
        [-1.0, 11.0, 2.5],
        [1.5, 9.0, 0.6],
        [3.8, 7.6, 1.0],
        [6.0, 4.5, 0.4],
        [6.4, -0.2, 0.8],
    ];
    root(site, &over_portal, 0.7);
}

pub fn lobby(site: &mut Site) {
    let style = RoomStyle {
        floor: TILE_CHECK,
        ..FROSTED
    };
    site.room(Plan::new(18.0, 14.0, 3.0), LOBBY_HEIGHT, style);
    site.wall(SOUTH, 7.0)
        .archway(Arch::new(6.0, 4.5, 2.0), 2.0, TUNNEL);
    window(&mut site.wall(NORTH, 7.0).moved([0.0, 0.5, 0.0]));
    for bearing in [EAST, WEST] {
        corridor(&mut site.wall(bearing, 9.0));
    }
    for (x, z, facing) in [
        (-7.5, -5.5, SOUTH_EAST),
        (7.5, -5.5, SOUTH_WEST),
        (-7.5, 5.5, NORTH_EAST),
        (7.5, 5.5, NORTH_WEST),
    ] {
        let mut corner = site.at([x, 1.0, z], facing);
        corner.niche(Arch::new(2.75, 3.0, 1.0), 0.5, STONE_BLOCK, SEED_DRAWERS);
    }
    for side in BOTH_SIDES {
        sconce(site, [side * 5.0, 3.5, 7.0], NORTH, LAMP);
        sconce(site, [side * 5.125, 3.5, -7.0], SOUTH, LAMP_COLD);
    }
    site.moved([0.0, LOBBY_HEIGHT, 0.0]).pendant(1.0, LAMP_COLD);
    for z in [-3.0, 3.0] {
        let lintel = LOBBY_HEIGHT - 0.375;
        site.beam([-9.0, lintel, z], [9.0, lintel, z], 0.75, GIRDER);
        for side in BOTH_SIDES {
            site.moved([side * 5.0, 0.0, z])
                .pillar(0.875, LOBBY_HEIGHT - 0.75, STONE_BLOCK);
        }
    }
}

/// It is wider than a side of the shaft, so it is cut deep enough to clear three of them.
fn window(site: &mut Site) {
    let arch = Arch::new(7.5, 4.5, 2.0);
    site.passage(arch, 3.0, PANEL_IRON.into());
    site.sheet(&arch.outline(-1.5), PANE);
}

/// A vaulted corridor with a door at each end.
fn corridor(site: &mut Site) {
    site.doorway(CORRIDOR_LENGTH);
    let vault = Arch::new(3.5, 3.0, 1.25).vault(1.0 - CORRIDOR_LENGTH, -1.0);
    site.carve(vault, Skin::new(TREAD, PANEL_FROST, PANEL_IRON));
    site.moved([0.0, 4.25, -CORRIDOR_LENGTH / 2.0])
        .pendant(0.375, LAMP_COLD);
    sconce(site, [0.0, 4.25, 0.0], SOUTH, LAMP_COLD);
}
