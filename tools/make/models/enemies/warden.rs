//! The park keeper: a peaked cap over a shield as wide as a gate. Its furnace is bare behind.

use crate::models::{
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};

pub fn warden() -> Vec<Part> {
    let leg_right = leg();
    let leg_left = leg_right.opposite("leg_left");
    vec![torso(), head(), shield(), flywheel(), leg_left, leg_right]
}

fn torso() -> Part {
    let mut body = Part::body();
    let chest = hull(&[
        [0.8, 0.44, 0.36, 0.08],
        [1.1, 0.68, 0.52, 0.08],
        [1.5, 0.76, 0.52, 0.08],
        [1.64, 0.46, 0.34, 0.08],
    ]);
    body.add(BLUE, chest);
    body.add(DARK, block([0.46, 0.18, 0.3]).at([0.0, 0.76, 0.08]));
    body.add(BRASS, block([0.46, 0.42, 0.06]).at([0.0, 1.3, 0.35]));
    body.add(FURNACE, block([0.38, 0.34, 0.06]).at([0.0, 1.3, 0.37]));
    body.pair(JACKET, rod(5, 0.055, [0.28, 1.2, 0.33], [0.33, 1.86, 0.4]));
    let pauldron = hull(&[
        [-0.1, 0.24, 0.4, 0.0],
        [0.05, 0.24, 0.4, 0.0],
        [0.13, 0.12, 0.24, 0.0],
    ]);
    body.pair(IRON, pauldron.roll(-16.0).at([0.45, 1.5, 0.08]));
    let arm = [[0.46, 1.42, 0.08], [0.48, 1.1, 0.04], [0.32, 1.08, -0.44]];
    body.pair(RIBBED, hose(0.075, &arm));
    body
}

fn head() -> Part {
    let mut head = Part::new("head", [0.0, 1.62, 0.0]);
    head.add(
        DARK,
        hull(&[[1.6, 0.24, 0.26, -0.04], [1.86, 0.3, 0.3, -0.06]]),
    );
    head.add(
        LIGHT_AMBER,
        block([0.22, 0.045, 0.04]).at([0.0, 1.79, -0.2]),
    );
    head.add(
        BLUE,
        turned(8, &[(0.18, 1.86), (0.23, 1.98), (0.1, 2.0)]).at([0.0, 0.0, -0.06]),
    );
    head.add(
        DARK,
        block([0.28, 0.025, 0.16])
            .pitch(-12.0)
            .at([0.0, 1.86, -0.28]),
    );
    head.add(BRASS, block([0.07, 0.08, 0.04]).at([0.0, 1.93, -0.265]));
    head
}

/// Three leaves that curve round the front, with the gun's ports across the middle one.
fn shield() -> Part {
    const MIDDLE: Triple = [0.0, 0.93, -0.56];
    let mut shield = Part::new("shield", MIDDLE);
    shield.add(PAVISE, block([0.66, 1.56, 0.07]).at(MIDDLE));
    let on_wing = |x: f32, y: f32| {
        move |shape: Shape| {
            shape
                .at([x, y, 0.0])
                .yaw(-48.0)
                .at([0.32, 0.0, 0.0])
                .at(MIDDLE)
        }
    };
    for y in [-0.48, 0.0, 0.48] {
        shield.pair(IRON, on_wing(0.22, y)(block([0.44, 0.48, 0.06])));
    }
    let edging = block([1.48, 0.09, 0.09]).repeated(3.0, 1.0).roll(90.0);
    shield.pair(HAZARD, on_wing(0.46, 0.0)(edging));
    shield.pair(STEEL, on_wing(0.3, 0.72)(spike(4, 0.045, 0.2)));
    shield.pair(STEEL, spike(4, 0.05, 0.22).at([0.29, 0.78, 0.0]).at(MIDDLE));
    for x in [-0.18, 0.0, 0.18] {
        let port = |shape: Shape| shape.yaw(-60.0 * x).at([x, 1.3, -0.58]);
        shield.add(BRASS, port(drum(6, 0.06, 0.12).forward()));
        shield.add(LIGHT_AMBER, port(disc(6, 0.04).at([0.0, 0.0, -0.123])));
    }
    shield
}

/// Spins about z.
fn flywheel() -> Part {
    const AXLE: Triple = [0.0, 0.9, 0.32];
    let mut wheel = Part::new("flywheel", AXLE);
    wheel.add(COPPER, drum(8, 0.15, 0.08).pitch(90.0).at(AXLE));
    wheel.add(HUB, disc(8, 0.14).yaw(180.0).at([0.0, 0.0, 0.083]).at(AXLE));
    wheel
}

fn leg() -> Part {
    const HIP: Triple = [0.22, 0.78, 0.08];
    const KNEE: Triple = [0.26, 0.44, 0.02];
    let mut leg = Part::new("leg_right", HIP);
    leg.add(RIBBED, limb(6, (0.1, KNEE), (0.13, HIP)));
    let greave = hull(&[[0.1, 0.26, 0.28, 0.08], [0.48, 0.22, 0.24, 0.03]]);
    leg.add(BLUE, greave.at([KNEE[0], 0.0, 0.0]));
    let side = [
        (0.26, 0.0),
        (0.24, 0.12),
        (-0.1, 0.15),
        (-0.24, 0.07),
        (-0.25, 0.0),
    ];
    leg.add(IRON, slab(0.28, &side).at([KNEE[0], 0.0, 0.0]));
    leg
}
