//! The head gardener: a walking boiler house under a copper hat, with a tree rooted in its back.
//! One arm is a watering can, and the other a rammer.

use crate::models::{
    machinery::add_gauge,
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};

pub fn gardener() -> Vec<Part> {
    let mut body = torso();
    add_backpack(&mut body);
    let leg_right = leg();
    let leg_left = leg_right.opposite("leg_left");
    vec![
        body,
        head(),
        governor(),
        gun_arm(),
        rammer_arm(),
        leg_left,
        leg_right,
    ]
}

fn torso() -> Part {
    let mut body = Part::body();
    let belly = turned(10, &[(0.55, 1.95), (0.9, 2.25), (1.0, 2.7)]);
    body.add(PLATING, belly.repeated(2.0, 1.0));
    body.add(
        BRASS,
        turned(10, &[(1.04, 2.66), (1.04, 2.78)]).repeated(4.0, 1.0),
    );
    let chest = turned(10, &[(1.0, 2.78), (1.02, 3.25), (0.8, 3.55), (0.4, 3.68)]);
    body.add(WEATHERED, chest.repeated(5.0, 1.0));
    body.add(DARK, drum(8, 0.48, 0.24).forward().at([0.0, 2.85, -0.84]));
    body.add(FURNACE, disc(8, 0.4).at([0.0, 2.85, -1.085]));
    body.add(RIBBED, drum(8, 0.46, 0.3).at([0.0, 1.72, 0.0]));
    body.add(
        IRON,
        hull(&[[1.45, 0.6, 0.55, 0.0], [1.8, 0.95, 0.75, 0.0]]),
    );
    let apron = [(-0.76, 2.25), (-0.86, 2.25), (-0.8, 1.1), (-0.75, 1.1)];
    body.add(APRON, slab(0.7, &apron));
    for (x, y) in [(-0.6, 3.2), (0.62, 3.12)] {
        add_gauge(&mut body, 0.13, |gauge| {
            gauge.yaw(-55.0 * x).at([x, y, -0.84])
        });
    }
    let creeper = card(0.7, 1.5).repeated(0.5, 1.0).at([0.0, 2.45, -1.07]);
    for turn in [48.0, -62.0, 130.0] {
        body.add(IVY, creeper.clone().yaw(turn));
    }
    body
}

fn add_backpack(body: &mut Part) {
    body.pair(ACID, drum(8, 0.27, 0.7).at([0.58, 2.5, 1.0]));
    body.pair(
        COPPER,
        turned(8, &[(0.12, 2.25), (0.31, 2.4), (0.31, 2.52)]).at([0.58, 0.0, 1.0]),
    );
    body.pair(
        COPPER,
        turned(8, &[(0.31, 3.18), (0.31, 3.3), (0.12, 3.45)]).at([0.58, 0.0, 1.0]),
    );
    let mortar = limb(6, (0.11, [0.58, 3.4, 1.0]), (0.2, [0.85, 4.15, 0.65]));
    body.pair(JACKET, mortar);
    body.add(
        CLAY,
        turned(8, &[(0.24, 2.7), (0.36, 3.3), (0.4, 3.42)]).at([0.0, 0.0, 1.1]),
    );
    let trunk = [[0.0, 3.3, 1.1], [-0.08, 3.8, 1.15], [0.05, 4.2, 1.05]];
    body.add(BARK, hose(0.09, &trunk));
    body.add(
        AUTUMN_LEAVES,
        card(1.3, 0.95).around(3).at([0.0, 4.2, 1.05]),
    );
}

fn head() -> Part {
    let mut head = Part::new("head", [0.0, 3.55, -0.3]);
    head.add(
        DARK,
        hull(&[[3.45, 0.5, 0.5, -0.55], [4.08, 0.76, 0.7, -0.45]]),
    );
    head.add(JAWS, block([0.52, 0.24, 0.3]).at([0.0, 3.56, -0.72]));
    let eye = block([0.22, 0.11, 0.1]).roll(18.0);
    head.pair(LIGHT_RED, eye.at([0.16, 3.85, -0.78]));
    let beard = card(0.5, 0.4).repeated(0.5, 0.5).at([0.0, 3.28, -0.98]);
    head.add(IVY, beard);
    let on_head = |shape: Shape| shape.pitch(6.0).at([0.0, 4.02, -0.42]);
    let hat = turned(10, &[(0.95, 0.0), (0.42, 0.12), (0.34, 0.42), (0.1, 0.48)]);
    head.add(PLATING, on_head(hat.repeated(2.0, 1.0)));
    head.add(
        RED,
        on_head(turned(10, &[(0.44, 0.12), (0.41, 0.23)]).repeated(3.0, 1.0)),
    );
    head
}

/// The weights of a steam governor, on its left shoulder. Spins about y.
fn governor() -> Part {
    const SPINDLE: Triple = [-1.25, 3.6, 0.1];
    let mut governor = Part::new("governor", SPINDLE);
    governor.add(STEEL, drum(4, 0.035, 0.55).at(SPINDLE));
    let arm = rod(4, 0.02, [0.0, 0.52, 0.0], [0.0, 0.3, 0.24]);
    governor.add(STEEL, arm.around(2).at(SPINDLE));
    let weight = turned(6, &[(0.0, -0.1), (0.1, -0.04), (0.1, 0.04), (0.0, 0.1)]);
    governor.add(BRASS, weight.at([0.0, 0.28, 0.26]).around(2).at(SPINDLE));
    governor
}

/// A right arm, down to the elbow.
fn upper_arm() -> Part {
    let mut arm = Part::new("arm_right", [1.2, 3.25, 0.0]);
    let shoulder = hull(&[
        [-0.25, 0.62, 0.9, 0.0],
        [0.15, 0.62, 0.9, 0.0],
        [0.36, 0.36, 0.55, 0.0],
    ]);
    arm.add(RED, shoulder.roll(-16.0).at([1.2, 3.3, 0.0]));
    arm.add(RIBBED, rod(6, 0.19, [1.26, 3.15, 0.0], [1.36, 2.4, 0.1]));
    arm.add(COPPER, drum(8, 0.24, 0.44).sideways().at([1.14, 2.42, 0.1]));
    arm
}

fn gun_arm() -> Part {
    const ELBOW: Triple = [1.36, 2.3, 0.15];
    let mut arm = upper_arm();
    let mut along_barrel = |skin, shape: Shape| arm.add(skin, shape.forward().at(ELBOW));
    let can = turned(8, &[(0.2, 0.0), (0.36, 0.15), (0.36, 0.95), (0.14, 1.1)]);
    along_barrel(GREEN, can.repeated(2.0, 1.0));
    along_barrel(
        HAZARD,
        turned(8, &[(0.38, 0.78), (0.38, 0.92)]).repeated(2.0, 1.0),
    );
    along_barrel(BRASS, turned(8, &[(0.13, 1.05), (0.1, 1.5), (0.34, 1.75)]));
    arm.add(BORE, disc(8, 0.3).at([0.0, 0.0, -1.755]).at(ELBOW));
    let hole = disc(6, 0.06).at([0.0, 0.0, -1.765]);
    arm.add(LIGHT_AMBER, hole.clone().at(ELBOW));
    for turn in [0.0, 60.0, 120.0, 180.0, 240.0, 300.0] {
        arm.add(
            LIGHT_AMBER,
            hole.clone().at([0.19, 0.0, 0.0]).roll(turn).at(ELBOW),
        );
    }
    arm
}

fn rammer_arm() -> Part {
    const WRIST: Triple = [1.42, 1.75, -0.75];
    const FOOT: Triple = [WRIST[0], 0.0, WRIST[2]];
    let mut arm = upper_arm();
    arm.add(WEATHERED, limb(6, (0.2, [1.36, 2.42, 0.1]), (0.27, WRIST)));
    arm.add(
        YELLOW,
        turned(8, &[(0.3, 1.3), (0.33, 1.95), (0.15, 2.1)])
            .repeated(2.0, 1.0)
            .at(FOOT),
    );
    arm.add(RIBBED, turned(8, &[(0.2, 0.7), (0.2, 1.3)]).at(FOOT));
    arm.add(
        LIGHT_AMBER,
        turned(8, &[(0.36, 0.62), (0.3, 0.74)]).at(FOOT),
    );
    arm.add(
        IRON,
        turned(8, &[(0.52, 0.34), (0.44, 0.62)])
            .repeated(4.0, 1.0)
            .at(FOOT),
    );
    arm.add(
        HAZARD,
        turned(8, &[(0.54, 0.14), (0.54, 0.34)])
            .repeated(3.0, 1.0)
            .at(FOOT),
    );
    arm.opposite("arm_left")
}

fn leg() -> Part {
    const HIP: Triple = [0.5, 1.7, 0.0];
    const KNEE: Triple = [0.62, 1.0, -0.16];
    const SOLE: Triple = [KNEE[0], 0.0, 0.0];
    let mut leg = Part::new("leg_right", HIP);
    leg.add(
        WEATHERED,
        limb(6, (0.24, KNEE), (0.32, HIP)).repeated(2.0, 1.0),
    );
    leg.add(
        COPPER,
        drum(8, 0.28, 0.4).sideways().at([0.42, HIP[1], 0.0]),
    );
    leg.add(
        RED,
        block([0.38, 0.38, 0.26])
            .pitch(-20.0)
            .at([KNEE[0], 1.02, -0.36]),
    );
    leg.add(STEEL, rod(5, 0.06, [0.55, 1.55, 0.32], [0.62, 0.5, 0.36]));
    let boot = hull(&[
        [0.2, 0.5, 0.56, 0.06],
        [0.5, 0.44, 0.5, 0.04],
        [0.95, 0.6, 0.62, -0.08],
    ]);
    leg.add(GREEN, boot.at(SOLE));
    let side = [
        (0.42, 0.0),
        (0.38, 0.28),
        (-0.22, 0.38),
        (-0.66, 0.2),
        (-0.7, 0.0),
    ];
    leg.add(IRON, slab(0.6, &side).yaw(-8.0).at(SOLE));
    leg
}
