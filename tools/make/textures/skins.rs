//! Textures for models. Most are stretched once over each face, so that their worn borders
//! pick out the model's edges.

use super::canvas::{Canvas, area};
use super::fixtures::{casing, screen};
use super::weather::Noise;
use crate::palette::{Ink, Ramp::*};

const SIDE: i32 = 32;

/// Plain metal, for parts too small to show detail.
fn bare(ink: Ink) -> Canvas {
    let mut canvas = casing(16, 16, ink);
    canvas.mottle((1, 8), 0.55);
    canvas.pit(2);
    canvas
}

/// A riveted panel of chipped paint, with grime gathering towards its foot.
fn enamel(ink: Ink) -> Canvas {
    let mut canvas = casing(SIDE, SIDE, ink);
    canvas.gradient(canvas.all(), 0.4, -1.1);
    canvas.bevel(canvas.all().inset(1), 0.7);
    canvas.bevel(area(7, 8, 18, 16), -1.7);
    for y in [18, 20] {
        canvas.lighten_area(area(11, y, 10, 1), -1.8);
    }
    canvas.corner_rivets(canvas.all().inset(3));
    canvas.mottle((2, 16), 0.35);
    canvas.drip((26, 5), Rust);
    canvas.pit(6);
    chip_edges(&mut canvas);
    canvas
}

/// Paint wears through to rust near the edges, where it gets knocked.
fn chip_edges(canvas: &mut Canvas) {
    const THRESHOLD: f32 = 0.45;
    const THRESHOLD_PER_TEXEL: f32 = 0.09;
    let chips = Noise::new(canvas, (2, 2));
    for (x, y) in canvas.all().points() {
        let from_edge = x
            .min(y)
            .min(canvas.width - 1 - x)
            .min(canvas.height - 1 - y);
        if chips.at((x, y)) > THRESHOLD + THRESHOLD_PER_TEXEL * from_edge as f32 {
            canvas.tint((x, y), Rust);
            canvas.lighten((x, y), -1.0);
        }
    }
}

/// White enamel that has stood outside for years.
fn weathered() -> Canvas {
    let mut canvas = enamel(Bone.at(4.4));
    canvas.corrode(Rust, 0.5);
    canvas.overgrow(0.5);
    canvas
}

fn light(ink: Ink) -> Canvas {
    let mut canvas = Canvas::transparent(16, 16);
    canvas.glow(canvas.all(), ink);
    canvas
}

fn striped(ink: Ink, stripe: Ink) -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, ink);
    for y in (0..SIDE).step_by(8) {
        canvas.level_tube(area(0, y, SIDE, 4), stripe);
    }
    canvas.roughen(0.35);
    canvas
}

fn grille() -> Canvas {
    let mut canvas = casing(SIDE, SIDE, Iron.at(4.0));
    canvas.louvres(area(4, 4, 24, 24), 6, Iron.at(4.0));
    canvas
}

fn hazard() -> Canvas {
    let mut canvas = Canvas::transparent(SIDE, 16);
    canvas.hazard_stripes(canvas.all());
    canvas.bevel(canvas.all(), 1.0);
    canvas.roughen(0.4);
    canvas
}

fn tyre() -> Canvas {
    let mut canvas = Canvas::new(SIDE, 16, Iron.at(1.0));
    for x in (0..SIDE).step_by(4) {
        canvas.plate(area(x, x % 8 * 2, 3, 8), Iron.at(2.6));
    }
    canvas
}

fn dial() -> Canvas {
    let mut canvas = Canvas::new(17, 17, Sodium.at(2.4));
    canvas.gauge((8, 8), 7);
    canvas
}

fn monitor() -> Canvas {
    let mut canvas = casing(SIDE, SIDE, Iron.at(2.0));
    screen(&mut canvas, area(2, 2, 28, 28));
    canvas
}

/// Part of the way round a drum of fertiliser, with a warning on it.
fn drum() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Red.at(3.7));
    for y in [0, 6, 24, 30] {
        canvas.level_tube(area(0, y, SIDE, 2), Red.at(3.6));
    }
    canvas.drip((3, 8), Rust);
    canvas.corrode(Rust, 0.4);
    // Each row of the warning triangle is wider than the last.
    for row in 0..13 {
        let half_width = 1 + row * 3 / 4;
        canvas.fill(
            area(16 - half_width, 9 + row, 2 * half_width, 1),
            Sodium.at(4.6),
        );
    }
    canvas.fill(area(15, 13, 2, 5), Iron.at(0.6));
    canvas.fill(area(15, 19, 2, 2), Iron.at(0.6));
    canvas.roughen(0.4);
    canvas
}

fn clay() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Rust.at(4.4));
    canvas.gradient(canvas.all(), 0.6, -1.0);
    canvas.level_tube(area(0, 0, SIDE, 6), Rust.at(4.6));
    for x in (0..SIDE).step_by(8) {
        canvas.leaf((x, 13), 0.0, 7.0, 1.8, Bone.at(3.6));
    }
    canvas.crack((20, 16), 12);
    canvas.roughen(0.4);
    canvas.overgrow(0.7);
    canvas
}

fn husk() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Sodium.at(5.0));
    for x in (0..SIDE).step_by(8) {
        canvas.upright_tube(area(x, 0, 7, SIDE), Moss.at(4.4));
    }
    canvas.gradient(canvas.all(), 1.2, -1.2);
    canvas.roughen(0.4);
    canvas
}

fn wing() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Frost.at(6.4));
    canvas.mottle((8, 8), 0.9);
    for y in [2, 11, 20, 29] {
        canvas.line((0, 16), (31, y), Frost.at(2.0));
    }
    canvas
}

/// A green cross on white.
fn first_aid() -> Canvas {
    let mut canvas = casing(SIDE, SIDE, Bone.at(6.0));
    for (inset, shade) in [(-1, 1.0), (0, 5.0), (2, 6.0)] {
        canvas.fill(area(12, 5, 8, 22).inset(inset), Moss.at(shade));
        canvas.fill(area(6, 12, 20, 8).inset(inset), Moss.at(shade));
    }
    canvas
}

fn nail_label() -> Canvas {
    let mut canvas = casing(SIDE, 16, Dusk.at(4.4));
    for y in [4, 10] {
        canvas.level_tube(area(6, y, 18, 2), Iron.at(6.6));
        canvas.line((24, y), (27, y), Iron.at(7.0));
        canvas.fill(area(4, y - 1, 2, 4), Iron.at(7.0));
    }
    canvas
}

fn emblem(ground: Ink, leaf: Ink) -> Canvas {
    let mut canvas = casing(SIDE, SIDE, ground);
    canvas.corner_rivets(canvas.all().inset(2));
    canvas.line((16, 20), (16, 26), leaf.lighter(-1.0));
    canvas.lobed_leaf((16, 21), -90.0, 16.0, leaf);
    canvas
}

/// Weedkiller, lit from within, with bubbles rising in it.
fn acid() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Moss.at(6.0));
    canvas.gradient(canvas.all(), 0.9, -1.2);
    canvas.mottle((8, 4), 0.6);
    for radius in [1.0, 1.0, 1.0, 1.5, 1.5, 1.5, 2.0, 2.5] {
        let centre = canvas.anywhere();
        canvas.disc(centre, radius, Sodium.at(6.8));
    }
    canvas
}

/// The face of a tall shield: the station's leaf, over a band of warning stripes.
fn pavise() -> Canvas {
    let mut canvas = casing(SIDE, 2 * SIDE, Dusk.at(4.8));
    canvas.gradient(canvas.all(), 0.6, -1.0);
    canvas.bevel(canvas.all().inset(2), -1.2);
    canvas.recess(area(3, 11, 26, 12), Iron.at(2.0));
    canvas.line((16, 42), (16, 50), Sodium.at(3.8));
    canvas.lobed_leaf((16, 44), -90.0, 18.0, Sodium.at(4.8));
    canvas.hazard_stripes(area(2, 54, 28, 8));
    canvas.corner_rivets(area(5, 5, 22, 46));
    canvas.drip((7, 24), Rust);
    canvas.pit(10);
    chip_edges(&mut canvas);
    canvas
}

pub const ALL: &[super::Texture] = &[
    ("skin_white", || enamel(Bone.at(4.6))),
    ("skin_weathered", weathered),
    ("skin_blue", || enamel(Dusk.at(5.2))),
    ("skin_green", || enamel(Verdigris.at(4.0))),
    ("skin_red", || enamel(Red.at(3.9))),
    ("skin_yellow", || enamel(Sodium.at(3.8))),
    ("skin_iron", || enamel(Iron.at(4.0))),
    ("skin_dark", || bare(Iron.at(2.3))),
    ("skin_steel", || bare(Iron.at(5.3))),
    ("skin_brass", || bare(Sodium.at(3.0))),
    ("skin_copper", || bare(Rust.at(4.3))),
    ("skin_ribbed", || striped(Iron.at(1.4), Iron.at(3.8))),
    ("skin_light_red", || light(Red.at(6.0))),
    ("skin_light_amber", || light(Sodium.at(6.0))),
    ("skin_light_green", || light(Moss.at(7.4))),
    ("skin_light_blue", || light(Dusk.at(7.0))),
    ("skin_emblem", || emblem(Bone.at(4.6), Red.at(3.8))),
    ("skin_shield", || emblem(Dusk.at(4.6), Sodium.at(4.8))),
    ("skin_coil", || striped(Dusk.at(5.6), Frost.at(6.6))),
    ("skin_acid", acid),
    ("skin_pavise", pavise),
    ("skin_grille", grille),
    ("skin_hazard", hazard),
    ("skin_tyre", tyre),
    ("skin_dial", dial),
    ("skin_monitor", monitor),
    ("skin_drum", drum),
    ("skin_clay", clay),
    ("skin_husk", husk),
    ("skin_wing", wing),
    ("skin_first_aid", first_aid),
    ("skin_nail_label", nail_label),
];
