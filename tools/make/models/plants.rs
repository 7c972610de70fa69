//! Growing things, and what they grow in. Leaves are cut-outs on two-sided strips.

use super::{
    Model,
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};

pub const ALL: &[Model] = &[
    ("planter", planter),
    ("pot", pot),
    ("fern", fern),
    ("bush", bush),
    ("tree", tree),
    ("palm", palm),
    ("seed_pod", seed_pod),
];

/// Two tiers of arching fronds, which reach `size` from the middle.
fn rosette(size: f32) -> Shape {
    let outer = frond(
        0.62,
        &[(0.0, 0.0), (-0.3, 0.45), (-0.68, 0.55), (-1.0, 0.35)],
    );
    let inner = frond(
        0.55,
        &[(0.0, 0.0), (-0.12, 0.45), (-0.33, 0.82), (-0.66, 1.0)],
    );
    let tiers = [outer.around(5).0, inner.yaw(25.0).around(3).0];
    Shape(tiers.concat()).scaled([size; 3])
}

/// A ball of leaves, `size` across. Its cards lean, so that it looks full from below too.
fn clump(size: f32, centre: Triple) -> Shape {
    let upright = card(size, size).yaw(20.0).around(3);
    let leaning = card(size * 0.85, size * 0.85).at([0.0, 0.0, -size * 0.16]);
    Shape([upright.0, leaning.pitch(50.0).around(3).0].concat()).at(centre)
}

fn fern() -> Vec<Part> {
    let mut fern = Part::body();

    fern.add(FERN, rosette(0.8));
    fern.add(BARK, spike(5, 0.12, 0.14).repeated(0.2, 0.1));
    vec![fern]
}

fn bush() -> Vec<Part> {
    let mut bush = Part::body();
    bush.add(
        BARK,
        limb(4, (0.05, [0.0, 0.02, 0.0]), (0.02, [0.2, 0.5, 0.0])).around(3),
    );
    bush.add(GREEN_LEAVES, clump(0.95, [0.34, 0.475, 0.0]).around(3));
    bush.add(GREEN_LEAVES, clump(1.0, [0.0, 0.82, 0.0]));
    bush.add(AUTUMN_LEAVES, clump(0.55, [-0.28, 0.85, -0.3]));
    vec![bush]
}

fn tree() -> Vec<Part> {
    const FORK: Triple = [0.1, 1.9, 0.0];
    const CROWNS: [(f32, Triple); 6] = [
        (2.6, [0.1, 4.2, 0.0]),
        (2.2, [1.25, 3.3, 0.3]),
        (2.3, [-1.15, 3.5, 0.4]),
        (2.0, [0.4, 3.4, -1.2]),
        (2.0, [0.0, 3.2, 1.3]),
        (1.6, [-0.95, 2.8, -0.85]),
    ];
    let mut tree = Part::body();
    let bole = turned(7, &[(0.42, 0.0), (0.28, 0.35), (0.23, 1.1)]);
    tree.add(BARK, bole.repeated(0.5, 0.6));
    tree.add(
        BARK,
        limb(7, (0.23, [0.0, 1.05, 0.0]), (0.22, FORK)).repeated(0.5, 0.5),
    );
    let root = slab(0.16, &[(0.0, 0.0), (0.0, 0.5), (-0.75, 0.0)]);
    tree.add(BARK, root.repeated(0.4, 0.3).around(5));
    for (size, centre) in CROWNS {
        let bough = limb(5, (0.16, [0.1, 1.75, 0.0]), (0.04, centre));
        tree.add(BARK, bough.repeated(0.5, 1.0));
        tree.add(AUTUMN_LEAVES, clump(size, centre));
    }
    vec![tree]
}

fn palm() -> Vec<Part> {
    const JOINTS: usize = 7;
    const JOINT_HEIGHT: f32 = 0.52;
    const LEAN: f32 = 0.009;
    let joint = |index: usize| {
        [
            LEAN * (index * index) as f32,
            JOINT_HEIGHT * index as f32,
            0.0,
        ]
    };
    let mut palm = Part::body();
    for index in 0..JOINTS {
        // Each length flares at the top, like the stub of an old leaf.
        let radius = 0.21 - 0.012 * index as f32;
        let length = limb(6, (radius, joint(index)), (radius * 1.3, joint(index + 1)));
        palm.add(BARK, length.repeated(0.5, 0.3));
    }
    let crown = joint(JOINTS);
    palm.add(PALM_FROND, rosette(1.9).scaled([1.0, 0.65, 1.0]).at(crown));
    let drooping = frond(
        1.0,
        &[(0.0, 0.0), (-0.6, 0.12), (-1.15, -0.2), (-1.45, -0.85)],
    );
    palm.add(PALM_FROND, drooping.yaw(36.0).around(5).at(crown));
    let nut = turned(4, &[(0.0, -0.3), (0.13, -0.15), (0.0, 0.0)]);
    palm.add(COPPER, nut.at([0.18, 0.0, 0.0]).around(3).at(crown));
    vec![palm.grounded()]
}

fn pot() -> Vec<Part> {
    let mut pot = Part::body();
    let profile = [
        (0.19, 0.0),
        (0.29, 0.42),
        (0.33, 0.42),
        (0.33, 0.52),
        (0.28, 0.52),
        (0.27, 0.45),
    ];
    pot.add(CLAY, turned(8, &profile));
    let earth = disc(8, 0.275).repeated(0.3, 0.3).pitch(90.0);
    pot.add(SOIL, earth.at([0.0, 0.47, 0.0]));
    pot.add(
        PALM_FROND,
        rosette(0.5).scaled([1.0, 1.3, 1.0]).at([0.0, 0.47, 0.0]),
    );
    vec![pot]
}

fn planter() -> Vec<Part> {
    let mut planter = Part::body();
    let trough = block([1.86, 0.5, 0.66]).repeated(1.0, 0.35);
    planter.add(STONE, trough.at([0.0, 0.25, 0.0]));
    planter.add(
        KERB,
        block([2.0, 0.16, 0.12]).at([0.0, 0.52, 0.34]).around(2),
    );
    planter.pair(
        KERB,
        block([0.12, 0.16, 0.56])
            .repeated(0.3, 1.0)
            .at([0.94, 0.52, 0.0]),
    );
    let earth = card(1.76, 0.56).repeated(1.0, 0.3).pitch(90.0);
    planter.add(SOIL, earth.at([0.0, 0.54, 0.0]));
    planter.add(FERN, rosette(0.55).at([0.55, 0.54, 0.0]));
    planter.add(GREEN_LEAVES, clump(0.75, [-0.55, 0.82, 0.0]));
    planter.add(AUTUMN_LEAVES, clump(0.55, [-0.05, 0.75, 0.0]));
    planter.add(IVY, card(0.9, 0.58).at([-0.35, 0.31, -0.415]).around(2));
    vec![planter]
}

/// A pod as tall as a child, its husk splitting to show the light inside.
fn seed_pod() -> Vec<Part> {
    let mut pod = Part::body();
    let core = [(0.15, 0.05), (0.35, 0.4), (0.3, 0.8), (0.0, 1.2)];
    pod.add(KERNEL, turned(5, &core).repeated(2.0, 1.5).yaw(36.0));
    let rind = hull(&[
        [0.0, 0.2, 0.14, -0.16],
        [0.38, 0.34, 0.16, -0.33],
        [0.8, 0.18, 0.1, -0.32],
        [1.2, 0.02, 0.02, -0.4],
    ]);
    pod.add(HUSK, rind.around(5));
    let root = slab(0.1, &[(-0.1, 0.0), (-0.15, 0.22), (-0.65, 0.0)]);
    pod.add(BARK, root.repeated(0.3, 0.2).yaw(36.0).around(5));
    let leaf = frond(0.5, &[(-0.15, 0.02), (-0.5, 0.2), (-0.8, 0.13)]);
    pod.add(FERN, leaf.around(5));
    vec![pod]
}
