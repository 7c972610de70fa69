//! Textures for models that are each drawn for one feature: a jaw, a saw, a keyboard.

use super::canvas::{Canvas, area};
use super::fixtures::casing;
use super::relief::disc_points;
use crate::palette::Ramp::*;
use glam::Vec2;

const SIDE: i32 = 32;

pub const ALL: &[super::Texture] = &[
    ("skin_wasp", wasp),
    ("skin_kernel", kernel),
    ("skin_furnace", furnace),
    ("skin_jaws", jaws),
    ("skin_apron", apron),
    ("skin_saw", saw),
    ("skin_hub", hub),
    ("skin_wood", wood),
    ("skin_jacket", jacket),
    ("skin_bore", bore),
    ("skin_fuselage", fuselage),
    ("skin_canopy", canopy),
    ("skin_keyboard", keyboard),
];

fn wasp() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Iron.at(1.2));
    for y in [2, 12, 22] {
        canvas.plate(area(0, y, SIDE, 6), Sodium.at(4.0));
        for x in (2..SIDE).step_by(8) {
            canvas.rivet((x, y + 2));
        }
    }
    canvas.roughen(0.5);
    canvas
}

/// Rows of glowing seeds, as on a cob.
fn kernel() -> Canvas {
    let mut canvas = Canvas::new(SIDE, SIDE, Red.at(4.6));
    for (column, row) in area(0, 0, 4, 8).points() {
        let seed = area(column * 8 + row % 2 * 4, row * 4, 7, 3);
        let shade = canvas.between(5.4, 6.8);
        canvas.glow(seed, Sodium.at(shade));
    }
    canvas
}

/// A fire behind bars.
fn furnace() -> Canvas {
    let mut canvas = casing(21, 16, Iron.at(1.6));
    let fire = area(2, 2, 17, 12);
    canvas.glow(fire, Red.at(6.0));
    canvas.glow(area(5, 8, 11, 6), Sodium.at(6.0));
    canvas.mottle((2, 4), 0.7);
    for x in [4, 8, 12, 16] {
        canvas.fill(area(x, fire.y, 1, fire.height), Iron.at(0.5));
    }
    canvas
}

fn jaws() -> Canvas {
    const TOOTH: i32 = 8;
    let mut canvas = casing(SIDE, 16, Iron.at(2.5));
    let mouth = area(1, 2, 30, 12);
    canvas.recess(mouth, Red.at(0.6));
    for (x, y) in mouth.points() {
        let from_point = (x % TOOTH - TOOTH / 2).abs();
        let is_upper = y - mouth.y < 8 - 2 * from_point;
        let is_lower = mouth.bottom() - y < 2 * from_point - 2;
        if is_upper || is_lower {
            let shade = if x % TOOTH > TOOTH / 2 { 5.4 } else { 6.8 };
            canvas.put((x, y), Iron.at(shade));
        }
    }
    canvas
}

fn apron() -> Canvas {
    let mut canvas = casing(20, SIDE, Wood.at(3.6));
    canvas.mottle((2, 16), 0.8);
    canvas.plate(area(0, 1, 20, 4), Wood.at(1.6));
    canvas.plate(area(7, 0, 6, 6), Sodium.at(4.0));
    canvas.upright_tube(area(6, 9, 2, 7), Red.at(4.0));
    canvas.upright_tube(area(11, 11, 3, 5), Iron.at(5.0));
    canvas.plate(area(4, 15, 12, 10), Wood.at(4.4));
    canvas.overgrow(0.6);
    canvas
}

/// A circular saw, with its teeth cut out.
fn saw() -> Canvas {
    const TEETH: f32 = 12.0;
    const GULLET_RADII: f32 = 0.76;
    let mut canvas = Canvas::transparent(64, 64);
    for (point, offset) in disc_points((32, 32), 31.0) {
        let turn = offset.to_angle() / std::f32::consts::TAU;
        let along_tooth = (turn * TEETH).rem_euclid(1.0);
        let radius = offset.length();
        if radius < GULLET_RADII + (1.0 - GULLET_RADII) * along_tooth {
            let is_ground_edge = radius > GULLET_RADII - 0.06;
            let sheen = offset.normalize_or_zero().x.abs() * 1.6;
            let shade = if is_ground_edge { 6.6 } else { 3.6 + sheen };
            canvas.put(point, Iron.at(shade));
        }
    }
    canvas.corrode(Rust, 0.5);
    canvas
}

fn hub() -> Canvas {
    const HOLES: i32 = 6;
    const CENTRE: i32 = 15;
    let mut canvas = Canvas::new(31, 31, Sodium.at(4.0));
    canvas.disc((CENTRE, CENTRE), 12.5, Sodium.at(2.4));
    for hole in 0..HOLES {
        let angle = (360 * hole / HOLES) as f32;
        let offset = (Vec2::from_angle(angle.to_radians()) * 8.5).round();
        let centre = (CENTRE + offset.x as i32, CENTRE + offset.y as i32);
        canvas.disc(centre, 2.7, Iron.at(0.6));
    }
    canvas.dome((CENTRE, CENTRE), 4.2, Iron.at(5.0));
    canvas.roughen(0.5);
    canvas
}

fn wood() -> Canvas {
    let mut canvas = casing(SIDE, SIDE, Wood.at(4.0));
    canvas.mottle((16, 1), 0.9);
    canvas.mottle((8, 4), 0.4);
    canvas.pit(3);
    canvas
}

/// A pierced sleeve for a barrel or an exhaust.
fn jacket() -> Canvas {
    let mut canvas = Canvas::new(24, SIDE, Iron.at(3.8));
    for (column, row) in area(0, 0, 3, 3).points() {
        canvas.recess(area(2 + column * 8, 5 + row * 8, 4, 5), Iron.at(0.5));
    }
    for y in [0, SIDE - 3] {
        canvas.level_tube(area(0, y, 24, 3), Rust.at(4.0));
    }
    canvas.roughen(0.4);
    canvas
}

fn bore() -> Canvas {
    let mut canvas = Canvas::new(15, 15, Iron.at(3.4));
    canvas.disc((7, 7), 6.2, Iron.at(1.4));
    canvas.disc((7, 7), 4.8, Iron.at(0.0));
    canvas
}

/// Riveted plates with a red stripe, scorched from below.
fn fuselage() -> Canvas {
    let mut canvas = Canvas::tile(Bone.at(4.4));
    for (column, row) in area(0, 0, 3, 4).points() {
        let plate = area(column * 21, row * 16, 22, 16);
        let shade = canvas.between(4.0, 5.0);
        canvas.plate(plate, Bone.at(shade));
        canvas.corner_rivets(plate.inset(2));
    }
    for point in area(0, 27, 64, 9).points() {
        canvas.tint(point, Red);
    }
    canvas.gradient(area(0, 40, 64, 24), 0.0, -3.5);
    canvas.mottle((16, 2), 0.5);
    canvas.drip((12, 4), Rust);
    canvas.corrode(Stone, 0.55);
    canvas
}

fn canopy() -> Canvas {
    let mut canvas = Canvas::tile(Frost.at(3.2));
    canvas.gradient(canvas.all(), 1.5, -1.0);
    for end in [(8, 6), (40, 2), (60, 22), (50, 50), (14, 44)] {
        canvas.line((34, 22), end, Frost.at(6.6));
    }
    canvas
}

fn keyboard() -> Canvas {
    let mut canvas = casing(48, 18, Iron.at(1.8));
    for (column, row) in area(0, 0, 9, 3).points() {
        let ink = match column {
            8 => Red.at(4.4),
            _ => Bone.at(canvas.between(3.0, 5.0)),
        };
        canvas.plate(area(2 + column * 5, 2 + row * 5, 4, 4), ink);
    }
    canvas
}
