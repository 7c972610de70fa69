//! Doors, lamps, switches, signs and other fittings.

use super::canvas::{Area, Canvas, TILE, area};
use super::font;
use crate::palette::{Ink, Ramp, Ramp::*};

/// A bevelled sheet that fills a canvas.
pub fn casing(width: i32, height: i32, ink: Ink) -> Canvas {
    let mut canvas = Canvas::new(width, height, ink);
    canvas.gradient(canvas.all(), 0.4, -0.4);
    canvas.bevel(canvas.all(), 1.5);
    canvas.roughen(0.35);
    canvas
}

/// A green screen with a trace above lines of text.
pub fn screen(canvas: &mut Canvas, of: Area) {
    canvas.recess(of, Verdigris.at(0.8));
    let middle = of.y + of.height / 4 + 1;
    let mut last = (of.x + 1, middle);
    for x in (of.x + 3..of.right()).step_by(3) {
        let next = (x, middle + canvas.roll(-3..4));
        canvas.line(last, next, Moss.at(7.0));
        last = next;
    }
    for y in (middle + 6..of.bottom()).step_by(2) {
        let length = canvas.roll(6..of.width - 3);
        for x in of.x + 2..of.x + length {
            if canvas.roll(0..4) > 0 {
                canvas.put((x, y), Verdigris.at(5.4));
            }
        }
    }
}

pub fn console() -> Canvas {
    let mut canvas = casing(TILE, TILE, Iron.at(4.0));
    canvas.plate(area(3, 3, 38, 29), Bone.at(2.8));
    screen(&mut canvas, area(6, 6, 32, 23));
    canvas.gauge((51, 10), 5);
    canvas.gauge((51, 25), 5);
    canvas.recess(area(4, 35, 56, 12), Iron.at(1.8));
    for (column, row) in area(0, 0, 9, 2).points() {
        let ink = canvas.pick(&[
            Bone.at(4.0),
            Bone.at(3.0),
            Red.at(4.5),
            Sodium.at(4.6),
            Moss.at(5.5),
        ]);
        canvas.plate(area(6 + column * 6, 37 + row * 5, 4, 3), ink);
    }
    canvas.louvres(area(4, 51, 34, 10), 3, Iron.at(4.5));
    for x in [45, 55] {
        canvas.dome((x, 55), 3.3, Rust.at(4.5));
    }
    canvas
}

pub fn seed_drawers() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(2.0));
    for (column, row) in area(0, 0, 4, 4).points() {
        let (x, y) = (column * 16 + 1, row * 16 + 1);
        if (column, row) == (2, 1) {
            canvas.recess(area(x, y, 14, 14), Wood.at(0.4));
            canvas.lobed_leaf((x + 7, y + 11), -80.0, 9.0, Moss.at(4.6));
            continue;
        }
        let shade = canvas.between(3.7, 4.8);
        canvas.plate(area(x, y, 14, 14), Wood.at(shade));
        canvas.plate(area(x + 3, y + 3, 8, 4), Bone.at(4.8));
        let writing = canvas.roll(3..7);
        canvas.fill(area(x + 4, y + 4, writing, 1), Bone.at(1.0));
        canvas.dome((x + 7, y + 10), 1.5, Sodium.at(4.0));
    }
    canvas.mottle((8, 1), 0.4);
    canvas
}

fn caged_lamp(light: Ramp) -> Canvas {
    let mut canvas = casing(32, 32, Iron.at(3.2));
    canvas.recess(area(4, 4, 24, 24), Iron.at(1.0));
    canvas.glow(area(4, 4, 24, 24), light.at(7.2));
    for offset in [11, 20] {
        canvas.lighten_area(area(offset, 4, 1, 24), -2.6);
        canvas.lighten_area(area(4, offset, 24, 1), -2.0);
    }
    canvas.corner_rivets(canvas.all().inset(1));
    canvas
}

pub fn lamp() -> Canvas {
    caged_lamp(Sodium)
}

pub fn lamp_cold() -> Canvas {
    caged_lamp(Frost)
}

/// A bulkhead door, with nothing yet on its upper panel.
fn bulkhead(ink: Ink) -> Canvas {
    let mut canvas = casing(TILE, 96, ink);
    canvas.recess(area(8, 8, 48, 42), ink.lighter(-1.0));
    for x in [8, 34] {
        canvas.louvres(area(x, 64, 22, 16), 4, ink);
    }
    canvas.level_tube(area(1, 53, 62, 7), Rust.at(4.2));
    canvas.hazard_stripes(area(1, 85, 62, 10));
    canvas.bevel(area(1, 85, 62, 10), 1.2);
    for y in (3..84).step_by(9) {
        canvas.rivet((3, y));
        canvas.rivet((59, y));
    }
    for x in [10, 27, 50] {
        canvas.drip((x, 8), Wood);
    }
    canvas.mottle((2, 16), 0.3);
    canvas.roughen(0.25);
    canvas
}

pub fn door() -> Canvas {
    let mut canvas = bulkhead(Verdigris.at(4.0));
    canvas.dome((32, 28), 18.4, Rust.at(4.8));
    canvas.disc((32, 28), 15.4, Rust.at(1.5));
    canvas.disc((32, 28), 14.4, Verdigris.at(1.4));
    canvas.line((32, 33), (32, 41), Sodium.at(2.6));
    canvas.lobed_leaf((32, 33), -90.0, 18.0, Sodium.at(3.6));
    canvas
}

/// A door with lamps in its key's colour, and a keyhole in a plate of its key's shape.
/// `half_width` gives that for each of the plate's rows, from the top.
fn locked_door(key: Ink, half_width: fn(i32) -> i32) -> Canvas {
    const TOP: i32 = 12;
    const ROWS: i32 = 32;
    let mut canvas = bulkhead(Iron.at(4.0));
    canvas.level_tube(area(1, 53, 62, 7), key.lighter(-1.0));
    for x in [9, 52] {
        canvas.glow(area(x, 11, 3, 36), key.lighter(1.8));
    }
    let strip = |row| area(32 - half_width(row), TOP + row, 2 * half_width(row) + 1, 1);
    for row in 0..ROWS {
        canvas.fill(strip(row).inset(-2), Iron.at(0.0));
    }
    for row in 0..ROWS {
        canvas.fill(strip(row), key.lighter(1.4 - row as f32 / 20.0));
    }
    canvas.disc((32, 29), 3.4, Iron.at(0.0));
    canvas.fill(area(31, 31, 3, 9), Iron.at(0.0));
    canvas
}

pub fn door_locked_amber() -> Canvas {
    locked_door(Sodium.at(4.0), |row| row * 17 / 31)
}

pub fn door_locked_blue() -> Canvas {
    locked_door(Dusk.at(5.4), |_| 15)
}

pub fn lift() -> Canvas {
    let mut canvas = super::metal::tread();
    for edge in [
        area(0, 0, 64, 6),
        area(0, 58, 64, 6),
        area(0, 0, 6, 64),
        area(58, 0, 6, 64),
    ] {
        canvas.hazard_stripes(edge);
    }
    canvas.bevel(canvas.all(), 1.2);
    canvas.bevel(canvas.all().inset(6), -1.8);
    canvas.plate(area(19, 19, 26, 26), Iron.at(2.8));
    for (x, y) in area(-9, 0, 19, 4).points() {
        for top in [23, 30] {
            canvas.put(
                (32 + x, top + y + x.abs() * 3 / 4),
                Sodium.at(5.0 - 0.6 * y as f32),
            );
        }
    }
    canvas.roughen(0.3);
    canvas
}

fn switch(handle_y: i32, light: Ink) -> Canvas {
    let mut canvas = casing(32, 32, Sodium.at(2.6));
    canvas.recess(area(3, 3, 26, 26), Iron.at(3.0));
    canvas.recess(area(9, 7, 3, 18), Iron.at(0.0));
    canvas.upright_tube(
        area(9, handle_y.min(16), 3, (handle_y - 16).abs()),
        Iron.at(5.5),
    );
    canvas.level_tube(area(5, handle_y - 2, 11, 5), Bone.at(4.4));
    canvas.recess(area(19, 7, 7, 18), light);
    canvas.glow(area(19, 7, 7, 18), light);
    canvas
}

pub fn switch_off() -> Canvas {
    switch(8, Red.at(5.4))
}

pub fn switch_on() -> Canvas {
    switch(23, Moss.at(7.4))
}

/// A plate in the floor, with rings of light in it.
fn pad(light: Ink, radii: &[f32]) -> Canvas {
    let mut canvas = Canvas::tile(Iron.at(3.0));
    let (whole, middle) = (canvas.all(), (TILE / 2, TILE / 2));
    canvas.hazard_stripes(whole);
    canvas.plate(whole.inset(5), Iron.at(3.2));
    canvas.corner_rivets(whole.inset(5));
    for &radius in radii {
        canvas.disc(middle, radius, light.lighter(-2.0));
        canvas.disc(middle, radius - 1.0, light);
        canvas.disc(middle, radius - 3.5, Iron.at(0.8));
    }
    canvas.dome(middle, 4.0, light);
    canvas
}

pub fn pad_push() -> Canvas {
    pad(Sodium.at(6.5), &[21.0])
}

pub fn pad_teleporter() -> Canvas {
    pad(Verdigris.at(6.8), &[24.0, 17.0, 10.0])
}

/// An enamel sign.
fn sign(text: &str, enamel: Ink) -> Canvas {
    let mut canvas = casing(TILE, 16, enamel);
    let left = (TILE - font::width(text)) / 2;
    font::write(&mut canvas, (left + 1, 4), text, enamel.lighter(-2.0));
    font::write(&mut canvas, (left, 3), text, Bone.at(6.2));
    if left > 8 {
        canvas.rivet((4, 7));
        canvas.rivet((57, 7));
    }
    canvas
}

pub fn label(text: &str) -> Canvas {
    sign(text, Verdigris.at(2.2))
}

pub fn sign_exit() -> Canvas {
    sign("EXIT", Red.at(3.2))
}

pub fn sign_glasshouse() -> Canvas {
    sign("GLASSHOUSE", Verdigris.at(2.2))
}

pub fn sign_pumps() -> Canvas {
    sign("PUMPS", Rust.at(2.4))
}

pub fn sign_vault() -> Canvas {
    sign("VAULT", Dusk.at(3.0))
}
