//! A vat of weedkiller on four legs. It wears a gas mask, and lobs from a mortar on its lid.

use crate::models::{machinery::add_gauge, part::Part, shape::Triple, skin::*, solids::*};

pub fn sprayer() -> Vec<Part> {
    let mut body = vat();
    add_mask(&mut body);
    let (front, back) = (leg("front_right", -1.0), leg("back_right", 1.0));
    let (front_left, back_left) = (front.opposite("front_left"), back.opposite("back_left"));
    vec![
        body,
        mortar(),
        pump_handle(),
        front_left,
        back_left,
        front,
        back,
    ]
}

fn vat() -> Part {
    let mut body = Part::body();
    let base = turned(8, &[(0.16, 0.34), (0.36, 0.44), (0.4, 0.64)]);
    body.add(YELLOW, base.repeated(2.0, 1.0));
    body.add(
        HAZARD,
        turned(8, &[(0.42, 0.62), (0.42, 0.7)]).repeated(2.0, 1.0),
    );
    body.add(ACID, turned(8, &[(0.36, 0.7), (0.39, 0.88), (0.34, 1.08)]));
    let rib = hose(
        0.022,
        &[[0.0, 0.68, 0.39], [0.0, 0.88, 0.41], [0.0, 1.1, 0.35]],
    );
    body.add(DARK, rib.yaw(45.0).around(4));
    body.add(
        COPPER,
        turned(8, &[(0.38, 1.07), (0.38, 1.13), (0.17, 1.24)]),
    );
    body.add(JACKET, drum(6, 0.08, 0.5).at([0.0, 0.6, 0.46]));
    let feed = [
        [0.05, 0.7, 0.46],
        [0.3, 0.85, 0.42],
        [0.3, 1.2, 0.2],
        [0.08, 1.26, 0.04],
    ];
    body.add(RIBBED, hose(0.035, &feed));
    add_gauge(&mut body, 0.07, |gauge| {
        gauge.pitch(30.0).at([-0.2, 1.22, -0.2])
    });
    body
}

fn add_mask(body: &mut Part) {
    let face = hull(&[
        [0.46, 0.2, 0.2, -0.38],
        [0.62, 0.36, 0.24, -0.38],
        [0.8, 0.32, 0.16, -0.38],
    ]);
    body.add(DARK, face);
    body.pair(
        BRASS,
        drum(8, 0.072, 0.06).forward().at([0.085, 0.69, -0.46]),
    );
    body.pair(LIGHT_RED, disc(8, 0.054).at([0.085, 0.69, -0.523]));
    body.add(
        RIBBED,
        limb(6, (0.06, [0.0, 0.56, -0.44]), (0.085, [0.0, 0.47, -0.6])),
    );
    body.pair(
        GRILLE,
        rod(6, 0.065, [0.1, 0.53, -0.42], [0.22, 0.48, -0.5]),
    );
}

fn mortar() -> Part {
    const TRUNNION: Triple = [0.0, 1.25, 0.0];
    let mut mortar = Part::new("mortar", TRUNNION);
    let barrel = turned(8, &[(0.07, -0.1), (0.13, -0.02), (0.1, 0.24), (0.17, 0.42)]);
    mortar.add(BRASS, barrel.pitch(-58.0).at(TRUNNION));
    mortar.add(
        RED,
        drum(8, 0.125, 0.06)
            .at([0.0, 0.16, 0.0])
            .pitch(-58.0)
            .at(TRUNNION),
    );
    mortar.add(
        ACID,
        disc(8, 0.135)
            .at([0.0, 0.0, -0.424])
            .pitch(32.0)
            .at(TRUNNION),
    );
    mortar
}

fn pump_handle() -> Part {
    const HINGE: Triple = [0.0, 1.1, 0.46];
    let mut handle = Part::new("handle", HINGE);
    handle.add(STEEL, rod(4, 0.022, HINGE, [0.0, 1.52, 0.42]));
    handle.add(WOOD, rod(6, 0.035, [-0.19, 1.54, 0.42], [0.19, 1.54, 0.42]));
    handle
}

/// On the right. `end` is -1 at the front and 1 at the back.
fn leg(name: &'static str, end: f32) -> Part {
    let (hip, knee) = ([0.24, 0.48, 0.16 * end], [0.5, 0.64, 0.34 * end]);
    let ankle = [0.55, 0.22, 0.4 * end];
    let mut leg = Part::new(name, hip);
    leg.add(RIBBED, rod(5, 0.05, hip, knee));
    leg.add(
        RED,
        hull(&[[-0.07, 0.15, 0.15, 0.0], [0.07, 0.12, 0.12, 0.0]]).at(knee),
    );
    leg.add(WEATHERED, limb(5, (0.05, ankle), (0.08, knee)));
    leg.add(
        STEEL,
        limb(4, (0.015, [0.53, 0.0, 0.39 * end]), (0.045, ankle)),
    );
    leg
}
