//! The pollinator: a clockwork wasp, its tail curled under so that the sting points ahead.

use crate::mesh::Polygon;
use crate::models::{
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};
use glam::{Vec2, vec3};

const THORAX: Triple = [0.0, 0.44, 0.0];
const TAIL_TIP: Triple = [0.0, 0.045, 0.08];

pub fn wasp() -> Vec<Part> {
    let mut body = body();
    add_head(&mut body);
    add_legs(&mut body);
    let wing_right = wing();
    let wing_left = wing_right.opposite("wing_left");
    vec![body, wing_left, wing_right, stinger()]
}

fn body() -> Part {
    let mut body = Part::body();
    let thorax = turned(
        6,
        &[(0.06, -0.15), (0.13, -0.07), (0.14, 0.06), (0.07, 0.15)],
    );
    body.add(YELLOW, thorax.forward().at(THORAX));
    body.add(GRILLE, block([0.14, 0.05, 0.18]).at([0.0, 0.56, 0.0]));
    body.pair(HUB, drum(8, 0.07, 0.145).sideways().at(THORAX));
    body.add(BRASS, rod(5, 0.04, [0.0, 0.44, 0.12], [0.0, 0.38, 0.24]));
    let profile = [
        (0.035, 0.0),
        (0.11, 0.1),
        (0.15, 0.22),
        (0.13, 0.33),
        (0.05, 0.41),
    ];
    body.add(WASP, turned(8, &profile).pitch(28.0).at(TAIL_TIP));
    body
}

fn add_head(body: &mut Part) {
    let skull = hull(&[
        [0.31, 0.07, 0.07, -0.26],
        [0.43, 0.2, 0.16, -0.22],
        [0.53, 0.15, 0.11, -0.2],
    ]);
    body.add(DARK, skull);
    body.add(
        YELLOW,
        block([0.05, 0.2, 0.07]).pitch(12.0).at([0.0, 0.44, -0.275]),
    );
    let eye = turned(5, &[(0.0, -0.085), (0.052, 0.01), (0.0, 0.06)]);
    body.pair(LIGHT_RED, eye.roll(-32.0).at([0.075, 0.45, -0.275]));
    let fang = limb(
        3,
        (0.025, [0.045, 0.34, -0.27]),
        (0.0, [0.015, 0.23, -0.31]),
    );
    body.pair(STEEL, fang);
    let feeler = [
        [0.03, 0.52, -0.22],
        [0.08, 0.64, -0.26],
        [0.14, 0.63, -0.37],
    ];
    body.pair(STEEL, hose(0.012, &feeler));
}

fn add_legs(body: &mut Part) {
    for (hip_z, reach) in [(-0.06, -0.07), (0.05, 0.03)] {
        let knee = [0.24, 0.32, hip_z + reach];
        let claw = [0.17, 0.12, hip_z + reach - 0.06];
        body.pair(COPPER, rod(3, 0.022, [0.09, 0.39, hip_z], knee));
        body.pair(STEEL, limb(3, (0.034, knee), (0.0, claw)));
    }
}

/// Flaps about z.
fn wing() -> Part {
    const ROOT: Triple = [0.07, 0.56, -0.02];
    const LIFT: f32 = 22.0;
    let mut wing = Part::new("wing_right", ROOT);
    for (length, sweep) in [(0.5, -8.0), (0.34, -48.0)] {
        // Twisted, so that the wing is never edge on to someone in front of it.
        let vane = vane(length).pitch(-42.0).yaw(sweep);
        wing.add(WING, vane.roll(LIFT).at(ROOT));
    }
    let spar = limb(3, (0.02, [0.0; 3]), (0.006, [0.44, 0.0, 0.0]));
    wing.add(BRASS, spar.yaw(-8.0).roll(LIFT).at(ROOT));
    wing
}

/// A paddle that faces the front, and reaches `length` to the right.
fn vane(length: f32) -> Shape {
    let outline = [
        (0.0, 0.0),
        (0.6, -0.2),
        (0.9, -0.14),
        (1.0, 0.04),
        (0.7, 0.18),
    ];
    let corners = outline.map(|(x, y)| vec3(x, y, 0.0) * length);
    Shape(vec![Polygon::new(corners).fitted(Vec2::ZERO, Vec2::ONE)])
}

fn stinger() -> Part {
    let mut stinger = Part::new("stinger", TAIL_TIP);
    let gland = turned(6, &[(0.02, -0.05), (0.05, 0.0), (0.03, 0.08)]);
    stinger.add(LIGHT_GREEN, gland.forward().at(TAIL_TIP));
    let needle = spike(4, 0.026, 0.24).at([0.0, 0.08, 0.0]);
    stinger.add(STEEL, needle.forward().at(TAIL_TIP));
    stinger
}
