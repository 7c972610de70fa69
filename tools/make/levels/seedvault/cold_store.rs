//! The cold store: four frosted silos round a trough of coolant, and a lift to a high catwalk.

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HEIGHT: f32 = 11.0;
const PORCH: f32 = 3.0;
const CATWALK: f32 = 6.0;

pub fn build(site: &mut Site) {
    let style = RoomStyle {
        floor: CONCRETE,
        ceiling: PANEL_IRON,
        ..FROSTED
    };
    site.room(Plan::new(20.0, 24.0, 2.0), HEIGHT, style);
    site.pool(Plan::new(7.0, 3.0, 0.75), PANEL_IRON, WATER);
    porch(site);
    catwalk(site);
    for z in [-5.0, 5.0] {
        for x in [-2.75, 3.25] {
            silo(&mut site.moved([x, 0.0, z]));
        }
        site.pipe([-10.0, HEIGHT - 2.0, z], [10.0, HEIGHT - 2.0, z], 0.375);
    }
    for z in [-8.5, 0.0, 8.5] {
        site.moved([0.0, HEIGHT - 1.5, z]).truss(20.0, 1.25, 10);
    }
    let mut north = site.wall(NORTH, 12.0);
    for side in BOTH_SIDES {
        north.moved([side * 3.0, 1.0, 0.0]).board(2.0, 2.0, CONSOLE);
        north
            .moved([side * 5.0, CATWALK + 1.0, 0.0])
            .board(2.0, 2.0, VENT);
    }
    sconce(&mut north, [0.0, 3.0, 0.0], SOUTH, LAMP);
    sconce(&mut north, [0.0, CATWALK + 4.0, 0.0], SOUTH, LAMP);
    let mut west = site.wall(WEST, 10.0);
    west.moved([6.0, 1.0, 0.0])
        .niche(Arch::round(4.0, 6.0), 0.5, PANEL_IRON, PIPE);
    sconce(site, [5.0, 3.5, 12.0], NORTH, LAMP);
    sconce(site, [10.0, CATWALK + 2.5, -2.5], WEST, LAMP);
    creeper(&mut site.at([1.0, 0.0, 12.0], NORTH), HEIGHT - 1.0);
    site.at([7.0, CATWALK, 1.0], WEST).ivy(4.0, 2.5);
    closet(&mut site.at([10.0, 0.0, -4.0], WEST));
}

fn porch(site: &mut Site) {
    site.fill(
        block([-10.0, 0.0, 4.0], [-6.0, PORCH, 12.0]),
        Skin::new(TREAD, PANEL_IRON, TREAD),
    );
    site.moved([-8.5, 0.0, -2.0])
        .stairs(3.0, PORCH, 6.0, CONCRETE);
    site.railing([-6.0, PORCH, 4.0], [-6.0, PORCH, 12.0]);
    sconce(site, [-10.0, PORCH + 2.5, 4.5], EAST, LAMP);
}

fn catwalk(site: &mut Site) {
    deck(site, [7.0, -9.0], [10.0, 8.5], CATWALK);
    deck(site, [-3.0, -12.0], [10.0, -9.0], CATWALK);
    let edge = [
        [10.0, 8.5],
        [7.0, 8.5],
        [7.0, -9.0],
        [-3.0, -9.0],
        [-3.0, -12.0],
    ];
    for pair in edge.map(|[x, z]| [x, CATWALK, z]).windows(2) {
        site.railing(pair[0], pair[1]);
    }
    for z in [-8.5, -1.0, 3.0] {
        site.beam([7.375, 0.0, z], [7.375, CATWALK - SLAB, z], 0.5, GIRDER);
    }
    lift_well(&mut site.at([10.0, 0.0, 6.0], WEST), CATWALK);
}

fn silo(site: &mut Site) {
    const SIDES: usize = 8;
    site.detail(
        drum(SIDES, (1.875, 0.0), (1.5, 0.75)),
        Skin::new(PANEL_IRON, TRIM_HAZARD, PANEL_IRON),
    );
    site.detail(drum(SIDES, (1.5, 0.75), (1.5, 3.0)), PANEL_FROST);
    site.detail(drum(SIDES, (1.25, 3.0), (1.25, 4.0)), LAMP_COLD);
    site.detail(
        drum(SIDES, (1.5, 4.0), (1.5, 6.5)),
        Skin::new(PANEL_IRON, PANEL_FROST, PANEL_IRON),
    );
    site.detail(drum(SIDES, (1.5, 6.5), (0.5, 7.5)), COPPER);
    site.pipe([0.0, 7.5, 0.0], [0.0, HEIGHT, 0.0], 0.4375);
}

/// A secret, behind a door that looks like a vent.
fn closet(site: &mut Site) {
    site.carve(block([-1.0, 0.0, 0.125], [1.0, 2.0, -1.0]), PANEL_IRON);
    site.carve(
        block([-1.5, 0.0, -1.0], [1.5, 2.5, -3.5]),
        Skin::new(PLANKS, SEED_DRAWERS, PLANKS),
    );
}
