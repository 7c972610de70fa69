//! A lawn mower that has tasted blood: a grinning wedge behind a level saw.

use crate::models::{part::Part, shape::Triple, skin::*, solids::*};

const WHEEL_RADIUS: f32 = 0.27;

pub fn mower() -> Vec<Part> {
    let mut body = chassis();
    add_engine(&mut body);
    let wheel_right = wheel();
    let wheel_left = wheel_right.opposite("wheel_left");
    vec![body, head(), blade(), wheel_left, wheel_right]
}

fn chassis() -> Part {
    let mut body = Part::body();
    let cowl = hull(&[
        [0.19, 0.56, 0.86, 0.02],
        [0.36, 0.56, 0.82, 0.04],
        [0.5, 0.4, 0.52, 0.14],
    ]);
    body.add(RED, cowl);
    body.add(JAWS, block([0.4, 0.16, 0.12]).at([0.0, 0.27, -0.37]));
    body.add(DARK, block([0.4, 0.1, 0.6]).at([0.0, 0.15, 0.12]));
    body.add(DARK, drum(6, 0.06, 0.2).at([0.0, 0.0, -0.26]));
    let guard = slab(
        0.07,
        &[(-0.42, 0.18), (-0.3, 0.3), (-0.05, 0.3), (-0.05, 0.18)],
    );
    body.pair(HAZARD, guard.at([0.29, 0.0, 0.0]));
    let tine = spike(4, 0.04, 0.24).pitch(-72.0).yaw(-14.0);
    body.pair(STEEL, tine.at([0.28, 0.22, -0.35]));
    body
}

fn add_engine(body: &mut Part) {
    body.add(RIBBED, drum(6, 0.15, 0.16).at([0.0, 0.48, 0.24]));
    body.add(BRASS, spike(6, 0.13, 0.05).at([0.0, 0.64, 0.24]));
    body.add(FURNACE, block([0.28, 0.14, 0.04]).at([0.0, 0.29, 0.45]));
    let exhaust = limb(6, (0.04, [0.19, 0.38, 0.26]), (0.06, [0.28, 0.8, 0.46]));
    body.pair(JACKET, exhaust);
    let soot = limb(6, (0.03, [0.27, 0.76, 0.44]), (0.05, [0.281, 0.804, 0.462]));
    body.pair(BORE, soot);
}

fn head() -> Part {
    const NECK: Triple = [0.0, 0.46, -0.06];
    let mut head = Part::new("head", NECK);
    head.add(RIBBED, rod(5, 0.07, NECK, [0.0, 0.56, -0.14]));
    let skull = [(0.0, 0.52), (-0.02, 0.66), (-0.26, 0.62), (-0.28, 0.48)];
    head.add(IRON, slab(0.3, &skull));
    let lamp = turned(6, &[(0.04, 0.0), (0.07, 0.05), (0.07, 0.14)]);
    head.pair(DARK, lamp.forward().at([0.1, 0.55, -0.17]));
    head.pair(LIGHT_AMBER, disc(6, 0.056).at([0.1, 0.55, -0.314]));
    let brow = block([0.2, 0.04, 0.24]).roll(20.0);
    head.pair(RED, brow.at([0.1, 0.615, -0.22]));
    head
}

/// Spins about y. It is dished, so that it still shows when seen edge on.
fn blade() -> Part {
    const SPINDLE: Triple = [0.0, 0.1, -0.26];
    let mut blade = Part::new("blade", SPINDLE);
    blade.add(SAW, disc(8, 0.44).pitch(90.0).at(SPINDLE));
    let dish = turned(8, &[(0.12, -0.05), (0.24, 0.0), (0.12, 0.05)]);
    blade.add(STEEL, dish.at(SPINDLE));
    blade
}

/// Spins about x.
fn wheel() -> Part {
    const AXLE: Triple = [0.36, WHEEL_RADIUS, 0.24];
    const HALF_WIDTH: f32 = 0.07;
    let mut wheel = Part::new("wheel_right", AXLE);
    let tyre = turned(
        10,
        &[
            (WHEEL_RADIUS, -HALF_WIDTH),
            (WHEEL_RADIUS, HALF_WIDTH - 0.03),
            (WHEEL_RADIUS - 0.06, HALF_WIDTH),
        ],
    );
    wheel.add(TYRE, tyre.sideways().at(AXLE));
    let hub = disc(10, 0.18).at([0.0, 0.0, -HALF_WIDTH - 0.005]);
    wheel.add(HUB, hub.yaw(-90.0).at(AXLE));
    wheel
}
