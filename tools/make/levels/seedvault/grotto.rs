//! The grotto: a cavern that a tap root has broken open. Steps climb round it to the blue key.

use super::pieces::*;
use super::styles::*;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const HEIGHT: f32 = 15.0;
const LANDING: f32 = 3.0;
const SUMMIT: f32 = 6.0;
/// The face of the wall between here and the stacks.
const WALL_Z: f32 = 10.0;

pub fn build(site: &mut Site) {
    cavern(site, [13.0, HEIGHT, 13.0], LEAF_LITTER, 8);
    cavern(
        &mut site.moved([8.0, 0.0, 6.5]),
        [5.5, 13.0, 6.0],
        LEAF_LITTER,
        2,
    );
    fissure(&mut site.moved([2.5, HEIGHT, -2.0]), 3.0);
    site.fill(
        block([-13.0, 0.0, WALL_Z], [14.0, HEIGHT, 13.5]),
        STONE_MOSS,
    );
    site.moved([-0.5, 0.0, 3.0])
        .pool(Plan::new(6.0, 5.0, 1.5), COBBLE, WATER);
    climb(site);
    tap_root(&mut site.moved([-0.5, 0.0, 3.0]));
    sconce(site, [-2.0, 3.0, WALL_Z], NORTH, LAMP_COLD);
    sconce(site, [-7.0, 3.0, WALL_Z], NORTH, LAMP);
    sconce(site, [9.0, 3.0, WALL_Z], NORTH, LAMP);
    sconce(site, [6.5, SUMMIT + 2.5, WALL_Z], NORTH, LAMP_COLD);
    for (base, apothem, height) in [
        ([-12.0, 0.0, 2.0], 2.5, 6.0),
        ([-10.5, 0.0, -6.0], 2.5, 8.5),
        ([-5.5, 0.0, -11.0], 2.25, 5.0),
        ([5.0, 0.0, -11.0], 2.75, 9.0),
        ([11.5, 0.0, -4.5], 2.0, 7.0),
    ] {
        shoulder(site, base, apothem, height);
    }
    for bearing in [170.0, 205.0, 260.0] {
        creeper(&mut site.wall(bearing, 11.5), 12.0);
    }
    let mut wall = site.at([0.0, 0.0, WALL_Z], NORTH);
    wall.pipe([-13.0, 4.5, 0.375], [11.0, 4.5, 0.375], 0.3125);
    wall.moved([-5.5, 1.0, 0.0]).board(4.0, 2.0, SEED_DRAWERS);
    creeper(&mut site.at([-5.0, 0.0, WALL_Z], NORTH), 11.0);
    for (base, apothem, height) in [
        ([-2.0, 0.0, -9.0], 1.5, 6.5),
        ([1.0, 0.0, -9.5], 1.0, 3.5),
        ([8.0, 0.0, -6.5], 1.2, 4.5),
        ([-5.0, HEIGHT, -2.0], 1.5, -5.0),
        ([-2.0, HEIGHT, -6.0], 1.2, -4.0),
        ([7.0, 14.5, 1.0], 1.2, -4.0),
    ] {
        spike(site, base, apothem, height);
    }
}

/// Two flights to the key's crag, and a bridge from there to the stacks' upper door.
fn climb(site: &mut Site) {
    let crag = Plan::new(6.5, 6.5, 1.75);
    site.moved([-6.0, 0.0, -3.0])
        .fill(crag.flared(0.0, LANDING, -0.75), OUTCROP);
    site.moved([5.0, 0.0, -3.0])
        .fill(crag.flared(0.0, SUMMIT, -0.75), OUTCROP);
    site.at([-6.0, 0.0, 5.5], NORTH)
        .stairs(2.5, LANDING, 6.0, STONE_MOSS);
    site.fill(block([-3.75, 0.0, -4.25], [2.5, LANDING, -1.75]), OUTCROP);
    site.at([-3.5, LANDING, -3.0], EAST)
        .stairs(2.5, SUMMIT - LANDING, 6.0, STONE_MOSS);
    key_stand(&mut site.moved([5.25, SUMMIT, -3.25]));
    site.moved([5.0, SUMMIT, -0.5]).bridge(2.0, 7.5, PLANKS);
    deck(site, [3.5, 7.0], [11.0, WALL_Z], SUMMIT);
    site.railing([6.25, SUMMIT, 7.0], [11.0, SUMMIT, 7.0]);
}

fn tap_root(site: &mut Site) {
    let trunk = [
        ([-0.8, HEIGHT + 0.5, -1.0], 2.0),
        ([0.3, 11.0, -0.2], 1.4),
        ([-0.5, 7.5, 0.4], 1.15),
        ([0.2, 4.0, 0.0], 0.9),
        ([0.0, -0.5, 0.0], 0.45),
    ];
    site.limb(&trunk, 7);
    for bearing in [20.0, 130.0, 215.0, 300.0] {
        let mut side = site.at([0.0; 3], bearing);
        root(
            &mut side,
            &[
                [0.0, 5.5, 0.0],
                [0.3, 3.8, 1.4],
                [-0.2, 1.8, 1.7],
                [0.2, -0.5, 2.3],
            ],
            0.5,
        );
        root(
            &mut side,
            &[
                [0.0, 9.5, 0.0],
                [0.6, 11.5, 2.5],
                [-0.4, 12.5, 5.0],
                [0.3, 15.0, 7.5],
            ],
            0.7,
        );
    }
}
