//! A pole pruner that stands like a heron: stilts, a cape of ivy, one red lens, and a long beak
//! that ends in shears.

use crate::models::{
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};

/// Where the head turns, and the barrel begins.
const NECK: Triple = [0.0, 1.78, 0.0];

pub fn pruner() -> Vec<Part> {
    let (leg_right, blade_right) = (leg(), blade());
    let (leg_left, blade_left) = (
        leg_right.opposite("leg_left"),
        blade_right.opposite("blade_left"),
    );
    vec![
        torso(),
        head(),
        vane(),
        blade_left,
        blade_right,
        leg_left,
        leg_right,
    ]
}

fn torso() -> Part {
    let mut body = Part::body();
    let chest = hull(&[
        [1.0, 0.2, 0.24, 0.1],
        [1.2, 0.42, 0.46, 0.06],
        [1.42, 0.38, 0.38, 0.02],
        [1.52, 0.18, 0.18, 0.0],
    ]);
    body.add(WHITE, chest);
    body.add(EMBLEM, block([0.16, 0.16, 0.04]).at([0.0, 1.3, -0.17]));
    body.add(
        RIBBED,
        hose(0.055, &[[0.0, 1.48, 0.0], [0.0, 1.62, 0.09], NECK]),
    );
    body.add(COPPER, rod(6, 0.07, [-0.2, 1.06, 0.08], [0.2, 1.06, 0.08]));
    let wing = slab(
        0.04,
        &[(-0.14, 1.46), (0.14, 1.5), (0.52, 0.98), (0.0, 1.16)],
    );
    body.pair(RED, wing.at([0.23, 0.0, 0.0]));
    body.pair(
        LIGHT_RED,
        rod(5, 0.04, [0.08, 1.44, 0.2], [0.08, 1.14, 0.36]),
    );
    let cape = card(0.4, 0.7).repeated(0.5, 1.0).at([0.0, 1.08, -0.28]);
    body.pair(IVY, cape.yaw(112.0).at([0.0, 0.0, 0.04]));
    body
}

fn head() -> Part {
    let mut head = Part::new("head", NECK);
    let mut along_barrel = |skin, shape: Shape| head.add(skin, shape.forward().at(NECK));
    let skull = [
        [-0.26, 0.08, 0.08, 0.0],
        [-0.08, 0.24, 0.22, 0.0],
        [0.2, 0.16, 0.14, 0.0],
    ];
    along_barrel(WHITE, hull(&skull));
    along_barrel(JACKET, turned(6, &[(0.05, 0.2), (0.04, 0.48)]));
    along_barrel(STEEL, turned(6, &[(0.024, 0.48), (0.024, 0.8)]));
    along_barrel(BRASS, turned(6, &[(0.045, 0.7), (0.045, 0.76)]));
    let scope = turned(8, &[(0.04, -0.1), (0.05, 0.1), (0.095, 0.2)]);
    along_barrel(DARK, scope.at([0.0, 0.0, 0.14]));
    head.add(LIGHT_RED, disc(8, 0.08).at([0.0, 0.14, -0.204]).at(NECK));
    head
}

/// A wind gauge on the back of its head. Spins about y.
fn vane() -> Part {
    const SPINDLE: Triple = [0.0, 1.82, 0.2];
    let mut vane = Part::new("vane", SPINDLE);
    vane.add(STEEL, drum(4, 0.012, 0.2).at(SPINDLE));
    vane.add(
        STEEL,
        block([0.012, 0.012, 0.1])
            .at([0.0, 0.19, 0.05])
            .around(3)
            .at(SPINDLE),
    );
    vane.add(
        BRASS,
        spike(5, 0.03, 0.05)
            .sideways()
            .at([0.0, 0.19, 0.1])
            .around(3)
            .at(SPINDLE),
    );
    vane
}

/// Opens about y.
fn blade() -> Part {
    const RIVET: Triple = [0.0, NECK[1], -0.74];
    let mut blade = Part::new("blade_right", RIVET);
    let outline = [(0.04, 0.0), (-0.08, 0.085), (-0.3, 0.02), (-0.1, 0.0)];
    blade.add(STEEL, slab(0.03, &outline).sideways().at(RIVET));
    blade
}

fn leg() -> Part {
    const HIP: Triple = [0.17, 1.06, 0.08];
    const HOCK: Triple = [0.21, 0.6, 0.26];
    const ANKLE: Triple = [0.22, 0.06, 0.02];
    let mut leg = Part::new("leg_right", HIP);
    leg.add(WEATHERED, limb(5, (0.04, HOCK), (0.085, HIP)));
    leg.add(
        RED,
        drum(6, 0.06, 0.1).sideways().at([-0.05, 0.0, 0.0]).at(HOCK),
    );
    leg.add(DARK, limb(5, (0.028, ANKLE), (0.04, HOCK)));
    let toe = slab(0.04, &[(0.0, 0.03), (0.0, -0.06), (-0.22, -0.06)]);
    leg.add(BRASS, toe.around(3).at(ANKLE));
    leg
}
