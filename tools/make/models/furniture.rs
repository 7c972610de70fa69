//! Stores, seats and lamps.

use super::{Model, part::Part, shape::Triple, skin::*, solids::*};

pub const ALL: &[Model] = &[
    ("crate", seed_crate),
    ("barrel", barrel),
    ("bench", bench),
    ("lamp_post", lamp_post),
    ("lamp_hanging", lamp_hanging),
];

/// Exactly a one-metre cube, so that crates stack.
fn seed_crate() -> Vec<Part> {
    let mut cube = Part::body();
    cube.add(CRATE, block([1.0; 3]).at([0.0, 0.5, 0.0]));
    vec![cube]
}

fn barrel() -> Vec<Part> {
    const SIDES: usize = 10;
    let mut barrel = Part::body();
    barrel.add(
        DRUM,
        drum(SIDES, 0.33, 0.9)
            .repeated(1.5, 1.0)
            .at([0.0, 0.02, 0.0]),
    );
    for y in [0.0, 0.19, 0.69, 0.9] {
        barrel.add(DARK, drum(SIDES, 0.35, 0.04).at([0.0, y, 0.0]));
    }
    barrel.add(RED, disc(SIDES, 0.31).pitch(90.0).at([0.0, 0.944, 0.0]));
    barrel.add(BRASS, drum(6, 0.05, 0.03).at([0.17, 0.94, 0.05]));
    vec![barrel]
}

fn bench() -> Vec<Part> {
    const END_X: f32 = 0.78;
    let mut bench = Part::body();
    let slat = block([1.8, 0.04, 0.13]).repeated(3.0, 1.0);
    for z in [-0.2, -0.05, 0.1] {
        bench.add(WOOD, slat.clone().at([0.0, 0.45, z]));
    }
    for (y, z) in [(0.63, 0.2), (0.81, 0.24)] {
        bench.add(WOOD, slat.clone().pitch(-78.0).at([0.0, y, z]));
    }
    let back = [[0.0, 0.03, 0.3], [0.0, 0.42, 0.2], [0.0, 0.9, 0.3]];
    let arm = [
        [0.0, 0.03, -0.28],
        [0.0, 0.4, -0.22],
        [0.0, 0.62, -0.27],
        [0.0, 0.66, 0.24],
    ];
    bench.pair(GREEN, hose(0.05, &back).at([END_X, 0.0, 0.0]));
    bench.pair(GREEN, hose(0.05, &arm).at([END_X, 0.0, 0.0]));
    bench.pair(GREEN, block([0.05, 0.07, 0.44]).at([END_X, 0.395, 0.0]));
    vec![bench.grounded()]
}

fn lamp_post() -> Vec<Part> {
    const LANTERN: Triple = [0.0, 2.5, 0.0];
    let mut post = Part::body();
    let base = [
        (0.24, 0.0),
        (0.24, 0.12),
        (0.15, 0.22),
        (0.13, 0.75),
        (0.06, 0.88),
    ];
    post.add(GREEN, turned(6, &base));
    post.add(GREEN, rod(6, 0.055, [0.0, 0.85, 0.0], LANTERN));
    let collar = turned(6, &[(0.055, -0.05), (0.11, 0.0), (0.055, 0.05)]);
    for y in [0.9, 2.25] {
        post.add(BRASS, collar.clone().at([0.0, y, 0.0]));
    }
    post.add(DARK, rod(4, 0.025, [-0.3, 2.25, 0.0], [0.3, 2.25, 0.0]));
    post.add(DARK, turned(4, &[(0.06, -0.12), (0.2, 0.0)]).at(LANTERN));
    let panes = turned(4, &[(0.18, 0.0), (0.3, 0.42)]).repeated(2.0, 1.0);
    post.add(LAMP, panes.at(LANTERN));
    let roof = [(0.38, 0.42), (0.12, 0.58), (0.04, 0.6), (0.0, 0.76)];
    post.add(GREEN, turned(4, &roof).at(LANTERN));
    vec![post]
}

fn lamp_hanging() -> Vec<Part> {
    let mut lamp = Part::body();
    let globe = [(0.06, 0.02), (0.17, 0.11), (0.19, 0.37)];
    lamp.add(LIGHT_AMBER, turned(8, &globe));
    let shade = [(0.38, 0.36), (0.26, 0.47), (0.11, 0.52), (0.09, 0.62)];
    lamp.add(GREEN, turned(8, &shade));
    let bar = [[0.0, 0.015, 0.0], [0.0, 0.05, 0.17], [0.0, 0.37, 0.24]];
    lamp.add(DARK, hose(0.014, &bar).around(4));
    lamp.add(RIBBED, drum(4, 0.025, 0.58).at([0.0, 0.58, 0.0]));
    lamp.add(BRASS, turned(6, &[(0.03, 1.13), (0.12, 1.2)]));
    vec![lamp.grounded()]
}
