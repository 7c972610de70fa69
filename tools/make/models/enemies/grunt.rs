//! The under-gardener: a stooped boiler on legs, in a sun hat, apron and boots. It carries
//! shears in one hand, and shoots from a watering can in the other.

use crate::models::{part::Part, shape::Triple, skin::*, solids::*};

pub fn grunt() -> Vec<Part> {
    let mut body = torso();
    add_backpack(&mut body);
    let leg_right = leg();
    let leg_left = leg_right.opposite("leg_left");
    vec![body, head(), gun_arm(), shears_arm(), leg_left, leg_right]
}

fn torso() -> Part {
    let mut body = Part::body();
    let chest = hull(&[
        [1.00, 0.28, 0.24, 0.01],
        [1.16, 0.44, 0.38, -0.01],
        [1.36, 0.48, 0.38, -0.01],
        [1.47, 0.32, 0.22, 0.04],
    ]);
    body.add(WEATHERED, chest);
    body.add(FURNACE, block([0.22, 0.17, 0.04]).at([0.0, 1.25, -0.2]));
    body.add(RIBBED, drum(6, 0.12, 0.14).at([0.0, 0.88, 0.01]));
    body.add(DARK, block([0.3, 0.14, 0.22]).at([0.0, 0.84, 0.01]));
    let apron = slab(
        0.24,
        &[(-0.1, 0.98), (-0.14, 0.98), (-0.2, 0.6), (-0.18, 0.6)],
    );
    body.add(APRON, apron);
    let creeper = card(0.3, 0.5).repeated(0.5, 1.0).at([0.0, 1.15, -0.235]);
    body.add(IVY, creeper.yaw(58.0));
    body
}

fn add_backpack(body: &mut Part) {
    let tank = turned(6, &[(0.08, 0.0), (0.13, 0.06), (0.13, 0.42), (0.05, 0.5)]);
    body.add(DRUM, tank.at([0.0, 0.97, 0.27]));
    body.add(JACKET, rod(4, 0.04, [-0.17, 1.2, 0.2], [-0.24, 1.66, 0.26]));
    let feed = [[0.05, 1.02, 0.28], [0.24, 0.94, 0.22], [0.27, 1.28, 0.1]];
    body.add(RIBBED, hose(0.03, &feed));
}

fn head() -> Part {
    let mut head = Part::new("head", [0.0, 1.42, -0.08]);
    let skull = hull(&[[1.38, 0.16, 0.18, -0.15], [1.6, 0.25, 0.25, -0.115]]);
    head.add(DARK, skull);
    head.add(JAWS, block([0.16, 0.08, 0.1]).at([0.0, 1.415, -0.215]));
    let eye = block([0.075, 0.042, 0.04]).roll(16.0);
    head.pair(LIGHT_RED, eye.at([0.055, 1.515, -0.235]));
    let hat = turned(8, &[(0.28, 0.0), (0.135, 0.05), (0.1, 0.14)]);
    head.add(
        PLATING,
        hat.repeated(1.0, 0.5).pitch(4.0).at([0.0, 1.57, -0.11]),
    );
    head
}

/// A right arm, down to the elbow.
fn upper_arm() -> Part {
    let mut arm = Part::new("arm_right", [0.29, 1.34, 0.0]);
    let shoulder = hull(&[
        [-0.08, 0.17, 0.27, 0.0],
        [0.04, 0.17, 0.27, 0.0],
        [0.1, 0.1, 0.16, 0.0],
    ]);
    arm.add(RED, shoulder.roll(-14.0).at([0.295, 1.37, 0.0]));
    arm.add(RIBBED, rod(5, 0.055, [0.3, 1.32, 0.0], [0.31, 1.04, 0.04]));
    arm
}

fn gun_arm() -> Part {
    const ELBOW: Triple = [0.3, 1.04, 0.1];
    let mut arm = upper_arm();
    let can = turned(6, &[(0.06, 0.0), (0.095, 0.05), (0.095, 0.3), (0.04, 0.35)]);
    arm.add(GREEN, can.forward().at(ELBOW));
    let spout = turned(6, &[(0.035, 0.34), (0.03, 0.5), (0.085, 0.58)]);
    arm.add(BRASS, spout.forward().at(ELBOW));
    arm.add(LIGHT_AMBER, disc(6, 0.06).at([0.0, 0.0, -0.584]).at(ELBOW));
    arm
}

fn shears_arm() -> Part {
    const WRIST: Triple = [0.31, 0.85, -0.12];
    let mut arm = upper_arm();
    arm.add(
        WEATHERED,
        limb(6, (0.06, [0.31, 1.08, 0.06]), (0.085, WRIST)),
    );
    let blade = slab(
        0.025,
        &[(0.02, 0.02), (-0.11, -0.09), (-0.13, -0.36), (-0.02, -0.12)],
    );
    for turn in [0.0, 180.0] {
        arm.add(STEEL, blade.clone().yaw(turn + 32.0).pitch(48.0).at(WRIST));
    }
    arm.opposite("arm_left")
}

fn leg() -> Part {
    const HIP: Triple = [0.14, 0.84, 0.0];
    const KNEE: Triple = [0.18, 0.48, -0.06];
    let mut leg = Part::new("leg_right", HIP);
    leg.add(WEATHERED, limb(6, (0.08, KNEE), (0.115, HIP)));
    leg.add(
        COPPER,
        drum(6, 0.09, 0.14).sideways().at([0.11, HIP[1], 0.0]),
    );
    leg.add(
        RED,
        block([0.12, 0.13, 0.1])
            .pitch(-20.0)
            .at([0.18, 0.48, -0.11]),
    );
    let boot = hull(&[
        [0.08, 0.14, 0.16, 0.03],
        [0.2, 0.13, 0.15, 0.02],
        [0.44, 0.19, 0.2, -0.03],
    ]);
    leg.add(GREEN, boot.at([KNEE[0], 0.0, 0.0]));
    let side = [
        (0.13, 0.0),
        (0.12, 0.11),
        (-0.07, 0.14),
        (-0.21, 0.07),
        (-0.22, 0.0),
    ];
    leg.add(IRON, slab(0.17, &side).yaw(-8.0).at([KNEE[0], 0.0, 0.0]));
    leg
}
