//! The supply shuttle, nose down where it crashed, with its left wing torn off.
//!
//! The fuselage is built nose up: a section's height is its distance ahead of the middle, and
//! its offset is its height above the centre line.

use super::{part::Part, shape::Triple, skin::*, solids::*};

const NOSE_DOWN: f32 = -7.0;
const LIST: f32 = 7.0;

pub fn shuttle() -> Vec<Part> {
    let mut ship = Part::body();
    add_fuselage(&mut ship);
    add_cockpit(&mut ship);
    add_engines(&mut ship);
    add_wings(&mut ship);
    let mut wreck = ship
        .placed(|shape| shape.roll(LIST).pitch(NOSE_DOWN))
        .grounded();
    add_furrow(&mut wreck);
    vec![wreck]
}

fn add_fuselage(ship: &mut Part) {
    let hold = hull(&[[-1.9, 2.0, 1.8, 0.1], [0.6, 2.0, 1.8, 0.1]]);
    ship.add(FUSELAGE, hold.forward().remapped());
    let tail = hull(&[[-3.1, 1.2, 0.9, 0.35], [-1.9, 2.0, 1.8, 0.1]]);
    ship.add(IRON, tail.forward());
    let bow = hull(&[[0.6, 2.0, 1.2, -0.2], [2.6, 1.4, 0.9, -0.25]]);
    ship.add(FUSELAGE, bow.forward().remapped());
    let nose = hull(&[
        [2.6, 1.4, 0.9, -0.25],
        [3.2, 0.95, 0.55, -0.3],
        [3.5, 0.4, 0.2, -0.35],
    ]);
    ship.add(RED, nose.forward());
    ship.pair(EMBLEM, block([0.08, 0.8, 0.8]).at([1.0, 0.15, -0.05]));
    ship.pair(IVY, card(1.2, 1.2).yaw(90.0).at([1.02, -0.02, 1.1]));
    ship.add(GRILLE, block([0.7, 0.16, 1.2]).at([0.0, 1.05, 0.5]));
    ship.pair(
        LIGHT_AMBER,
        block([0.2, 0.12, 0.3]).at([0.48, -0.25, -2.98]),
    );
}

fn add_cockpit(ship: &mut Part) {
    let canopy = hull(&[
        [0.61, 1.45, 1.1, 0.42],
        [1.5, 1.3, 1.05, 0.38],
        [2.45, 0.8, 0.4, 0.08],
    ]);
    ship.add(CANOPY, canopy.forward().remapped());
    let frame = [
        [0.66, 0.25, -1.5],
        [0.66, 0.66, -1.5],
        [0.4, 0.92, -1.5],
        [0.0, 0.92, -1.5],
    ];
    ship.pair(DARK, hose(0.05, &frame));
    ship.add(
        RED,
        block([0.5, 0.55, 0.14]).pitch(12.0).at([0.0, 0.55, -0.85]),
    );
    ship.add(DARK, block([0.7, 0.25, 0.25]).at([0.0, 0.38, -1.7]));
    ship.add(MONITOR, card(0.5, 0.18).yaw(180.0).at([0.0, 0.41, -1.57]));
}

fn add_engines(ship: &mut Part) {
    const MOUNT: Triple = [1.2, 0.35, 2.9];
    let nacelle = turned(6, &[(0.38, 0.0), (0.56, 0.4), (0.48, 1.7)]);
    ship.pair(GREEN, nacelle.forward().at(MOUNT));
    ship.pair(HUB, disc(6, 0.43).at([0.0, 0.0, -1.71]).at(MOUNT));
    let bell = turned(6, &[(0.3, 0.0), (0.48, 0.55), (0.28, 0.15)]);
    ship.pair(RIBBED, bell.pitch(90.0).at(MOUNT));
    ship.add(
        LIGHT_RED,
        disc(6, 0.28).yaw(180.0).at([0.0, 0.0, 0.17]).at(MOUNT),
    );
}

fn add_wings(ship: &mut Part) {
    let level = |outline| slab(0.14, outline).sideways();
    let wing = level(&[(-0.5, 0.9), (1.0, 2.7), (1.8, 2.7), (1.7, 0.9)]);
    ship.add(
        WEATHERED,
        wing.repeated(2.0, 2.0).roll(-8.0).at([0.0, -0.3, 0.0]),
    );
    let tip = slab(0.1, &[(0.8, -0.1), (1.6, 0.6), (2.0, 0.6), (1.9, -0.1)]);
    ship.add(RED, tip.at([2.7, -0.68, 0.0]));
    let stump = level(&[(-0.5, 0.9), (0.1, 1.6), (1.7, 0.9)]);
    ship.add(WEATHERED, stump.mirrored().at([0.0, -0.4, 0.0]));
    for (z, reach) in [(0.3, -2.1), (0.8, -1.7), (1.2, -1.9)] {
        ship.add(
            COPPER,
            rod(3, 0.06, [-1.0, -0.4, z], [reach, -0.3, z + 0.25]),
        );
    }
    let fin = slab(0.14, &[(1.3, 0.9), (2.7, 2.1), (3.3, 2.1), (3.0, 0.7)]);
    ship.add(RED, fin);
}

/// The earth that the hull ploughed up, and the wing that it lost.
fn add_furrow(wreck: &mut Part) {
    let heap = turned(6, &[(1.0, 0.0), (0.6, 0.35), (0.0, 0.5)]).remapped();
    wreck.add(
        SOIL,
        heap.clone().scaled([1.5, 0.9, 0.9]).at([0.0, 0.0, -2.7]),
    );
    wreck.pair(
        SOIL,
        heap.clone().scaled([0.7, 0.8, 1.6]).at([0.85, 0.0, -1.2]),
    );
    wreck.add(SOIL, heap.scaled([1.5, 1.1, 2.0]).at([0.0, 0.0, 0.9]));
    let torn_wing = slab(0.1, &[(-0.7, 0.0), (0.1, 1.3), (0.8, 1.4), (0.7, 0.0)]);
    wreck.add(
        WEATHERED,
        torn_wing.roll(-38.0).yaw(20.0).at([-2.25, 0.035, 1.9]),
    );
}
