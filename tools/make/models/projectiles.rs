//! Things in flight. Each has a glowing part, so that it can be dodged in the dark.

use super::{Model, part::Part, shape::Shape, skin::*, solids::*};

pub const ALL: &[Model] = &[
    ("pod", pod),
    ("bolt", bolt),
    ("sting", sting),
    ("glob", glob),
    ("ember", ember),
];

/// Lays a projectile that was built upright along its path.
fn in_flight(upright: Part) -> Vec<Part> {
    vec![upright.placed(Shape::forward)]
}

fn pod() -> Vec<Part> {
    let mut pod = Part::body();
    let husk = [(0.03, -0.1), (0.08, -0.03), (0.07, 0.06), (0.0, 0.14)];
    pod.add(HUSK, turned(6, &husk));
    pod.add(LIGHT_GREEN, drum(6, 0.087, 0.035).at([0.0, -0.02, 0.0]));
    let sepal = slab(0.008, &[(0.01, -0.1), (0.06, -0.05), (0.09, -0.14)]);
    pod.add(RED, sepal.around(3));
    in_flight(pod)
}

fn bolt() -> Vec<Part> {
    let mut bolt = Part::body();
    let core = [(0.0, -0.12), (0.065, 0.11), (0.0, 0.2)];
    bolt.add(LIGHT_AMBER, turned(6, &core));
    let flame = limb(3, (0.03, [0.04, 0.09, 0.0]), (0.0, [0.07, -0.2, 0.0]));
    bolt.add(LIGHT_RED, flame.around(3));
    in_flight(bolt)
}

fn sting() -> Vec<Part> {
    let mut sting = Part::body();
    sting.add(STEEL, spike(4, 0.025, 0.16));
    let venom = [(0.0, -0.16), (0.045, -0.04), (0.025, 0.0)];
    sting.add(LIGHT_GREEN, turned(4, &venom));
    let barb = slab(0.006, &[(0.0, 0.0), (0.0, -0.06), (0.075, -0.12)]);
    sting.add(YELLOW, barb.around(3));
    in_flight(sting)
}

fn glob() -> Vec<Part> {
    let mut glob = Part::body();
    let drop = [
        (0.0, -0.3),
        (0.1, -0.12),
        (0.17, 0.03),
        (0.12, 0.14),
        (0.0, 0.19),
    ];
    glob.add(ACID, turned(7, &drop));
    in_flight(glob)
}

/// A bolt that is large enough to be followed across an arena.
fn ember() -> Vec<Part> {
    let enlarged = |part: Part| part.placed(|shape| shape.scaled([2.2, 2.2, 1.6]));
    bolt().into_iter().map(enlarged).collect()
}
