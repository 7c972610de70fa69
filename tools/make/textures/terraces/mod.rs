//! Sandstone, blue tile and flowers, and the evening sky over them.

mod distance;

use super::canvas::{Canvas, TILE, area};
use super::masonry::{add_cracks, block, lay, step, trim_stone};
use super::weather::Noise;
use crate::palette::{Ink, Ramp::*};

pub const ALL: &[super::Texture] = &[
    ("sandstone", sandstone),
    ("sandstone_cracked", sandstone_cracked),
    ("sandstone_fluted", sandstone_fluted),
    ("sandstone_trim", || in_sandstone(trim_stone())),
    ("sandstone_step", || in_sandstone(step())),
    ("flagstones", flagstones),
    ("frieze", frieze),
    ("mosaic", mosaic),
    ("balustrade", balustrade),
    ("cliff", cliff),
    ("meadow", meadow),
    ("hedge", hedge),
    ("wisteria", wisteria),
    ("lavender", lavender),
    ("lake", lake),
    ("waterfall", waterfall),
    ("spray", spray),
    ("sign_sluice", || super::fixtures::label("SLUICE")),
    ("bark_far", distance::bark_far),
    ("foliage_far", distance::foliage_far),
    ("peaks", distance::peaks),
    ("sky_gold", super::sky::golden),
];

fn in_sandstone(mut canvas: Canvas) -> Canvas {
    for point in canvas.all().points() {
        if let Some(ink) = canvas.get(point).filter(|ink| ink.ramp == Stone) {
            canvas.put(point, Bone.at(ink.shade - 0.9));
        }
    }
    canvas
}

/// Four metres of wall, so that a long one does not show its repeats.
fn sandstone() -> Canvas {
    let mut canvas = Canvas::new(2 * TILE, 2 * TILE, Wood.at(3.8));
    let stones = [
        Bone.at(3.2),
        Bone.at(3.6),
        Bone.at(2.8),
        Bone.at(3.3),
        Wood.at(6.4),
    ];
    lay(&mut canvas, (32, 16), 16, &stones);
    canvas.mottle((16, 2), 0.3);
    canvas.roughen(0.35);
    canvas.pit(90);
    add_cracks(&mut canvas, 6, 11);
    canvas.overgrow(0.78);
    canvas
}

fn sandstone_cracked() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(1.0));
    lay(&mut canvas, (16, 8), 8, &[Bone.at(3.0), Wood.at(5.5)]);
    canvas.roughen(0.5);
    for _ in 0..3 {
        add_cracks(&mut canvas, 6, 40);
    }
    canvas
}

fn sandstone_fluted() -> Canvas {
    let mut canvas = Canvas::tile(Bone.at(4.2));
    for x in (0..TILE).step_by(4) {
        canvas.lighten_area(area(x, 0, 1, TILE), -1.1);
        canvas.lighten_area(area(x + 1, 0, 1, TILE), 0.5);
    }
    canvas.lighten_area(area(0, 0, TILE, 1), -1.4);
    canvas.roughen(0.3);
    canvas.pit(14);
    canvas
}

fn flagstones() -> Canvas {
    const SLABS: [[i32; 4]; 6] = [
        [0, 0, 40, 24],
        [40, 8, 24, 24],
        [0, 24, 16, 40],
        [16, 24, 24, 24],
        [40, 32, 24, 40],
        [16, 48, 24, 16],
    ];
    let mut canvas = Canvas::tile(Wood.at(3.6));
    for [x, y, width, height] in SLABS {
        let ink = canvas.pick(&[Bone.at(3.4), Bone.at(3.9), Bone.at(3.1)]);
        block(&mut canvas, area(x, y, width, height), ink);
    }
    canvas.roughen(0.35);
    canvas.pit(16);
    add_cracks(&mut canvas, 2, 9);
    canvas.overgrow(0.8);
    canvas
}

/// Rosettes on blue glazed brick.
fn frieze() -> Canvas {
    let mut canvas = Canvas::new(TILE, 16, Dusk.at(3.0));
    lay(&mut canvas, (8, 4), 4, &[Dusk.at(4.2), Dusk.at(4.8)]);
    for x in (8..TILE).step_by(16) {
        for (across, down) in [(-3, 0), (3, 0), (0, -3), (0, 3)] {
            canvas.disc((x + across, 8 + down), 1.5, Bone.at(6.0));
        }
        canvas.dome((x, 8), 1.6, Sodium.at(4.0));
    }
    canvas.level_tube(area(0, 0, TILE, 3), Bone.at(4.2));
    canvas.level_tube(area(0, 14, TILE, 2), Sodium.at(3.4));
    canvas
}

/// Small glazed tiles in a lattice of diamonds.
fn mosaic() -> Canvas {
    let mut canvas = Canvas::tile(Dusk.at(3.0));
    for (column, row) in area(0, 0, 16, 16).points() {
        let ink = match (column % 8 - 4).abs() + (row % 8 - 4).abs() {
            0 => Sodium.at(4.4),
            4 => Frost.at(4.0),
            1..4 => Dusk.at(4.0),
            _ => Dusk.at(5.0),
        };
        let variation = canvas.between(-0.6, 0.6);
        canvas.fill(area(column * 4, row * 4, 4, 4), ink.lighter(variation));
        canvas.bevel(area(column * 4, row * 4, 4, 4), 0.4);
    }
    canvas
}

fn balustrade() -> Canvas {
    /// A baluster's half-width, for every two rows from the top.
    const PROFILE: [i32; 11] = [4, 2, 3, 2, 2, 3, 4, 5, 4, 2, 4];
    let mut canvas = Canvas::transparent(TILE, TILE / 2);
    for x in (8..TILE).step_by(16) {
        for (row, half) in (0..).zip(PROFILE) {
            canvas.upright_tube(area(x - half, 6 + 2 * row, 2 * half, 2), Bone.at(3.9));
        }
    }
    canvas.level_tube(area(0, 0, TILE, 6), Bone.at(4.3));
    canvas.plate(area(0, 28, TILE, 4), Bone.at(3.4));
    canvas.roughen(0.3);
    canvas
}

/// Beds of rock, each broken into blocks, with scrub on the ledges.
fn cliff() -> Canvas {
    const SIDE: i32 = 4 * TILE;
    let mut canvas = Canvas::new(SIDE, SIDE, Wood.at(2.4));
    let sag = Noise::new(&mut canvas, (64, 64));
    let chips = Noise::new(&mut canvas, (8, 8));
    let mut top = 0;
    while top < SIDE {
        let depth = canvas.pick(&[7, 12, 20, 30]).min(SIDE - top);
        let bed = canvas.pick(&[Wood.at(4.2), Wood.at(4.8), Rust.at(3.8), Bone.at(1.6)]);
        let (mut ink, mut joint) = (bed, 0);
        for x in 0..SIDE {
            if x == joint + 1 {
                ink = bed.lighter(canvas.between(-0.6, 0.6));
                joint += canvas.roll(12..30 + depth);
            }
            for row in 0..depth + 3 {
                let shade = match row {
                    _ if x == joint => -1.6,
                    0 => 1.1,
                    _ if row >= depth - 2 => -1.7,
                    _ => 0.4 - row as f32 / depth as f32,
                };
                let at = (x, top + row);
                let (slip, drop) = (2.5 * chips.at(at), 7.0 * sag.at(at) + 1.5 * chips.at(at));
                canvas.fill(
                    area(x + slip as i32, at.1 + drop as i32, 2, 2),
                    ink.lighter(shade),
                );
            }
        }
        top += depth;
    }
    canvas.mottle((16, 2), 0.35);
    canvas.mottle((4, 64), 0.35);
    canvas.roughen(0.35);
    canvas.overgrow(0.55);
    canvas
}

fn meadow() -> Canvas {
    let mut canvas = Canvas::new(2 * TILE, 2 * TILE, Moss.at(4.3));
    canvas.mottle((32, 32), 0.5);
    canvas.roughen(0.5);
    for _ in 0..900 {
        let (x, y) = canvas.anywhere();
        canvas.lighten_area(area(x, y, 1, 2), 0.9);
        canvas.lighten((x, y + 2), -0.9);
    }
    for _ in 0..46 {
        let (x, y) = canvas.anywhere();
        let petals = canvas.pick(&[Bone.at(6.0), Sodium.at(5.0), Red.at(5.0)]);
        canvas.fill(area(x, y, 2, 1), petals);
        canvas.lighten_area(area(x, y + 1, 2, 1), -1.5);
    }
    canvas
}

fn hedge() -> Canvas {
    let mut canvas = Canvas::tile(Moss.at(1.6));
    for index in 0..420 {
        let (stalk, angle) = (canvas.anywhere(), canvas.between(-130.0, -50.0));
        let ink = Moss.at(2.4 + index as f32 / 240.0);
        canvas.leaf(stalk, angle, 7.0, 1.8, ink);
    }
    canvas
}

/// A spike of florets that narrows from `base` towards its tip, `length` texels below or above.
fn raceme(canvas: &mut Canvas, (x, y): (i32, i32), length: i32, width: f32) {
    const FLORETS: [Ink; 5] = [
        Plum.at(4.0),
        Plum.at(4.0),
        Dusk.at(7.0),
        Dusk.at(6.0),
        Plum.at(4.8),
    ];
    for step in 0..length.abs() {
        let half = (width * (1.0 - step as f32 / length.abs() as f32)).round() as i32;
        for across in -half..=half {
            let ink = canvas.pick(&FLORETS).lighter(-0.3 * across as f32);
            canvas.put((x + across, y + step * length.signum()), ink);
        }
    }
}

/// Hangs from the top edge.
fn wisteria() -> Canvas {
    let mut canvas = Canvas::transparent(TILE, TILE);
    for (strand, length) in (0..).zip([34, 12, 24, 38, 8, 28, 18, 31]) {
        let x = strand * 8;
        canvas.line((x, 0), (x, length), Wood.at(3.0));
        for y in (2..length).step_by(3) {
            let (angle, shade) = (canvas.between(20.0, 160.0), canvas.between(3.6, 5.6));
            canvas.leaf((x, y), angle, 7.0, 1.7, Moss.at(shade));
        }
        raceme(&mut canvas, (x, length), 23, 3.0);
        raceme(&mut canvas, (x + 4, length / 3 + 3), 15, 2.4);
    }
    canvas
}

/// Stands on the bottom edge.
fn lavender() -> Canvas {
    const FOOT: i32 = 31;
    let mut canvas = Canvas::transparent(TILE, FOOT + 1);
    for stem in 0..40 {
        let (root, lean) = (stem % 4 * 16 + canvas.roll(-3..4), canvas.roll(-8..9));
        let tip = (root + lean, canvas.roll(9..17) + lean.abs() / 2);
        let shade = canvas.between(3.2, 5.4);
        canvas.line((root, FOOT), tip, Moss.at(shade));
        raceme(&mut canvas, tip, -8, 1.1);
    }
    canvas
}

fn lake() -> Canvas {
    let mut canvas = Canvas::new(2 * TILE, 2 * TILE, Frost.at(2.6));
    canvas.mottle((32, 16), 0.45);
    canvas.mottle((16, 2), 0.6);
    for _ in 0..70 {
        let ((x, y), length) = (canvas.anywhere(), canvas.roll(3..10));
        canvas.lighten_area(area(x, y, length, 1), 1.6);
    }
    canvas
}

fn waterfall() -> Canvas {
    let mut canvas = Canvas::tile(Frost.at(5.0));
    canvas.mottle((4, 32), 1.2);
    canvas.mottle((1, 16), 1.2);
    canvas
}

/// Jets from the top edge, which spread and thin out.
fn spray() -> Canvas {
    let mut canvas = Canvas::transparent(TILE, TILE);
    for nozzle in [16, 48] {
        for _ in 0..60 {
            let fallen = canvas.between(0.0, 1.0).powi(2) * 58.0;
            let x = nozzle + (canvas.between(-0.25, 0.25) * fallen) as i32;
            let shade = canvas.between(5.0, 7.0);
            canvas.fill(area(x, fallen as i32, 1, 3), Frost.at(shade));
        }
    }
    canvas
}
