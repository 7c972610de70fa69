//! Things to collect. Each has its own outline and colour, to be known from across a room.

use super::{Model, part::Part, shape::Triple, skin::*, solids::*};

pub const ALL: &[Model] = &[
    ("health", health),
    ("health_large", health_large),
    ("armour", armour),
    ("nails", nails),
    ("shells", shells),
    ("pods", pods),
    ("cells", cells),
    ("key_amber", || key(LIGHT_AMBER, BRASS, 3, 0.19)),
    ("key_blue", || key(LIGHT_BLUE, STEEL, 4, 0.15)),
];

/// A flask of tonic.
fn health() -> Vec<Part> {
    let mut flask = Part::body();
    let jacket = hull(&[[0.0, 0.26, 0.17, 0.0], [0.19, 0.26, 0.17, 0.0]]);
    flask.add(WHITE, jacket);
    flask.add(
        FIRST_AID,
        card(0.17, 0.17).at([0.0, 0.095, -0.089]).around(2),
    );
    let neck = hull(&[
        [0.19, 0.24, 0.15, 0.0],
        [0.26, 0.08, 0.08, 0.0],
        [0.31, 0.08, 0.08, 0.0],
    ]);
    flask.add(LIGHT_GREEN, neck);
    flask.add(WOOD, drum(6, 0.055, 0.05).at([0.0, 0.31, 0.0]));
    vec![flask]
}

fn health_large() -> Vec<Part> {
    let mut case = Part::body();
    let shell = hull(&[
        [0.0, 0.52, 0.28, 0.0],
        [0.32, 0.52, 0.28, 0.0],
        [0.36, 0.46, 0.22, 0.0],
    ]);
    case.add(WHITE, shell);
    case.add(FIRST_AID, block([0.28, 0.28, 0.3]).at([0.0, 0.16, 0.0]));
    case.pair(LIGHT_GREEN, drum(6, 0.05, 0.22).at([0.25, 0.05, 0.0]));
    case.pair(BRASS, block([0.035, 0.09, 0.045]).at([0.1, 0.4, 0.0]));
    case.add(WOOD, rod(6, 0.022, [-0.1, 0.425, 0.0], [0.1, 0.425, 0.0]));
    vec![case]
}

fn armour() -> Vec<Part> {
    let mut armour = Part::body();
    let breast = hull(&[
        [0.2, 0.3, 0.2, 0.0],
        [0.3, 0.4, 0.26, 0.0],
        [0.43, 0.4, 0.2, 0.0],
    ]);
    armour.add(BLUE, breast);
    armour.add(SHIELD, block([0.19, 0.19, 0.275]).at([0.0, 0.31, 0.0]));
    for y in [0.0, 0.07, 0.14] {
        let lame = hull(&[[y, 0.32, 0.22, 0.0], [y + 0.07, 0.28, 0.18, 0.0]]);
        armour.add(STEEL, lame);
    }
    let strap = slab(
        0.07,
        &[(-0.11, 0.4), (-0.06, 0.53), (0.06, 0.53), (0.11, 0.4)],
    );
    armour.pair(BRASS, strap.at([0.125, 0.0, 0.0]));
    let pauldron = hull(&[[0.0, 0.17, 0.24, 0.0], [0.08, 0.12, 0.16, 0.0]]);
    armour.pair(BLUE, pauldron.roll(-24.0).at([0.21, 0.43, 0.0]));
    armour.pair(BORE, disc(6, 0.062).yaw(-90.0).at([0.203, 0.34, 0.0]));
    vec![armour]
}

fn nails() -> Vec<Part> {
    let mut tin = Part::body();
    tin.add(NAIL_LABEL, block([0.36, 0.17, 0.2]).at([0.0, 0.085, 0.0]));
    tin.add(DARK, block([0.38, 0.025, 0.22]).at([0.0, 0.175, 0.0]));
    for (x, z, lean) in [
        (-0.12, 0.03, 14.0),
        (-0.04, -0.04, 4.0),
        (0.04, 0.04, -3.0),
        (0.12, -0.03, -16.0),
    ] {
        let nail = turned(4, &[(0.014, 0.0), (0.014, 0.15), (0.04, 0.165)]);
        tin.add(STEEL, nail.roll(lean).at([x, 0.17, z]));
    }
    vec![tin]
}

fn shells() -> Vec<Part> {
    let mut rack = Part::body();
    rack.add(WOOD, block([0.38, 0.1, 0.16]).at([0.0, 0.05, 0.0]));
    for x in [0.045, 0.135] {
        rack.pair(RED, drum(6, 0.042, 0.15).at([x, 0.1, 0.0]));
        let cap = turned(6, &[(0.042, 0.25), (0.047, 0.3)]);
        rack.pair(BRASS, cap.at([x, 0.0, 0.0]));
    }
    vec![rack]
}

fn pods() -> Vec<Part> {
    const FROM_CENTRE: Triple = [0.0, 0.07, 0.085];
    let mut basket = Part::body();
    basket.add(HAZARD, turned(8, &[(0.17, 0.0), (0.21, 0.12)]));
    basket.add(SOIL, disc(8, 0.19).pitch(90.0).at([0.0, 0.124, 0.0]));
    let husk = turned(6, &[(0.05, 0.0), (0.085, 0.12), (0.055, 0.22)]);
    basket.add(HUSK, husk.pitch(12.0).at(FROM_CENTRE).around(3));
    let tip = spike(6, 0.055, 0.09).at([0.0, 0.22, 0.0]);
    basket.add(LIGHT_GREEN, tip.pitch(12.0).at(FROM_CENTRE).around(3));
    vec![basket]
}

/// Two glass accumulators in a carrier.
fn cells() -> Vec<Part> {
    const RIGHT: Triple = [0.085, 0.0, 0.0];
    let mut pack = Part::body();
    pack.add(BLUE, hull(&[[0.0, 0.36, 0.2, 0.0], [0.08, 0.36, 0.2, 0.0]]));
    pack.pair(COIL, drum(6, 0.07, 0.2).at([0.0, 0.08, 0.0]).at(RIGHT));
    let cap = turned(
        6,
        &[(0.078, 0.28), (0.078, 0.31), (0.025, 0.33), (0.025, 0.37)],
    );
    pack.pair(COPPER, cap.at(RIGHT));
    pack.add(DARK, block([0.24, 0.025, 0.04]).at([0.0, 0.38, 0.0]));
    vec![pack]
}

/// The keys differ in the shape of the bow as well as in colour, for colour-blind players.
fn key(light: Skin, metal: Skin, bow_sides: usize, radius: f32) -> Vec<Part> {
    const BOW: Triple = [0.0, 0.38, 0.0];
    // Either shape stands on a flat side.
    let turn = (bow_sides % 2) as f32 * 180.0 / bow_sides as f32;
    let mut key = Part::body();
    let bow = turned(bow_sides, &[(radius, -0.02), (radius, 0.02)]);
    key.add(metal, bow.yaw(turn).forward().at(BOW));
    let gem = turned(
        bow_sides,
        &[(0.0, -0.07), (0.85 * radius, 0.0), (0.0, 0.07)],
    );
    key.add(light, gem.yaw(turn).forward().at(BOW));
    key.add(metal, drum(6, 0.024, 0.3));
    key.add(metal, drum(6, 0.045, 0.025).at([0.0, 0.22, 0.0]));
    for y in [0.035, 0.105] {
        key.add(light, block([0.09, 0.04, 0.026]).at([0.06, y, 0.0]));
    }
    vec![key]
}
