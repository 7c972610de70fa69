//! Brick, stone, plaster and tile.

use super::canvas::{Area, Canvas, TILE, area};
use super::relief::{disc_points, line_points};
use crate::palette::{Ink, Ramp::*};

/// One block with chipped corners, leaving a joint to its right and below.
pub fn block(canvas: &mut Canvas, cell: Area, ink: Ink) {
    let face = area(cell.x, cell.y, cell.width - 1, cell.height - 1);
    let variation = canvas.between(-0.5, 0.5);
    canvas.fill(face, ink.lighter(variation));
    canvas.gradient(face, 0.3, -0.3);
    canvas.bevel(face, 1.0);
    for corner in face.corners() {
        let chip = canvas.pick(&[0.0, -0.8, -1.6]);
        canvas.lighten(corner, chip);
    }
}

/// Lays rows of blocks, each row `stagger` texels along from the last.
pub fn lay(canvas: &mut Canvas, (width, height): (i32, i32), stagger: i32, inks: &[Ink]) {
    for row in 0..canvas.height / height {
        for column in 0..canvas.width / width {
            let cell = area(column * width + row * stagger, row * height, width, height);
            let ink = canvas.pick(inks);
            block(canvas, cell, ink);
        }
    }
}

pub fn add_cracks(canvas: &mut Canvas, count: usize, length: i32) {
    for _ in 0..count {
        let start = canvas.anywhere();
        canvas.crack(start, length);
    }
}

pub fn brick() -> Canvas {
    let mut canvas = Canvas::tile(Stone.at(2.0));
    let clays = [
        Rust.at(3.6),
        Rust.at(3.3),
        Rust.at(4.1),
        Rust.at(2.8),
        Wood.at(4.0),
    ];
    lay(&mut canvas, (16, 8), 8, &clays);
    canvas.roughen(0.5);
    canvas.pit(36);
    add_cracks(&mut canvas, 2, 7);
    canvas
}

pub fn brick_moss() -> Canvas {
    let mut canvas = brick();
    canvas.overgrow(0.25);
    canvas
}

pub fn stone_block() -> Canvas {
    const COURSES: [&[i32]; 4] = [&[26, 38], &[20, 24, 20], &[36, 28], &[22, 18, 24]];
    let mut canvas = Canvas::tile(Stone.at(1.4));
    for (row, widths) in (0..).zip(COURSES) {
        let mut x = row * 13;
        for &width in widths {
            let cell = area(x, row * 16, width, 16);
            block(&mut canvas, cell, Stone.at(4.4));
            canvas.bevel(area(x + 1, cell.y + 1, width - 3, 13), 0.45);
            x += width;
        }
    }
    canvas.roughen(0.5);
    canvas.pit(40);
    add_cracks(&mut canvas, 3, 11);
    canvas
}

pub fn stone_moss() -> Canvas {
    let mut canvas = stone_block();
    canvas.overgrow(0.22);
    canvas
}

/// Limewash that has fallen away in places to show the brick.
pub fn plaster() -> Canvas {
    const FALLEN: f32 = 0.7;
    let bricks = brick();
    let mut canvas = Canvas::tile(Bone.at(3.7));
    canvas.roughen(0.35);
    canvas.mottle((2, 32), 0.25);
    add_cracks(&mut canvas, 3, 17);
    canvas.pit(14);
    let patches = canvas.patches();
    for (x, y) in canvas.all().points() {
        let above_has_fallen = patches((x, y - 1)) > FALLEN;
        match bricks.get((x, y)) {
            Some(brick) if patches((x, y)) > FALLEN => {
                canvas.put(
                    (x, y),
                    brick.lighter(if above_has_fallen { 0.6 } else { -1.5 }),
                );
            }
            _ if above_has_fallen => canvas.lighten((x, y), 1.5),
            _ if patches((x, y)) > FALLEN - 0.15 => canvas.lighten((x, y), -0.8),
            _ => {}
        }
    }
    canvas
}

/// Cast panels with the holes left by the shuttering's ties.
pub fn concrete() -> Canvas {
    let mut canvas = Canvas::tile(Stone.at(2.6));
    lay(&mut canvas, (64, 32), 0, &[Stone.at(4.6)]);
    for (column, row) in area(0, 0, 2, 4).points() {
        let (x, y) = (15 + column * 32, 7 + row * 16);
        canvas.recess(area(x, y, 2, 2), Stone.at(2.2));
        let run = canvas.roll(3..11);
        canvas.gradient(area(x, y + 3, 2, run), -1.1, -0.2);
    }
    canvas.mottle((2, 16), 0.25);
    canvas.roughen(0.35);
    canvas.pit(22);
    add_cracks(&mut canvas, 1, 18);
    canvas
}

/// Terracotta octagons with small green diamonds between them.
pub fn tile_floor() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(1.8));
    lay(
        &mut canvas,
        (16, 16),
        0,
        &[Wood.at(4.6), Wood.at(5.2), Rust.at(4.0), Wood.at(5.0)],
    );
    for (column, row) in area(0, 0, 4, 4).points() {
        for (x, y) in area(-4, -4, 9, 9).points() {
            let point = (column * 16 - 1 + x, row * 16 - 1 + y);
            match x.abs() + y.abs() {
                4 => canvas.put(point, Wood.at(1.8)),
                3 if y < 0 => canvas.put(point, Verdigris.at(5.0)),
                0..=3 => canvas.put(point, Verdigris.at(3.4)),
                _ => {}
            }
        }
    }
    canvas.roughen(0.4);
    add_cracks(&mut canvas, 3, 10);
    canvas.overgrow(0.75);
    canvas
}

pub fn tile_check() -> Canvas {
    let mut canvas = Canvas::tile(Stone.at(1.8));
    for (column, row) in area(0, 0, 4, 4).points() {
        let is_pale = (column + row) % 2 == 0;
        let ink = if is_pale {
            Bone.at(3.9)
        } else {
            Verdigris.at(2.7)
        };
        block(&mut canvas, area(column * 16, row * 16, 16, 16), ink);
    }
    canvas.roughen(0.4);
    add_cracks(&mut canvas, 4, 11);
    canvas.overgrow(0.72);
    canvas
}

/// Glazed cream tiles with a green band.
pub fn tile_wall() -> Canvas {
    let mut canvas = Canvas::tile(Bone.at(1.3));
    lay(&mut canvas, (16, 8), 8, &[Bone.at(4.5)]);
    for x in (0..TILE).step_by(8) {
        canvas.fill(area(x, 32, 8, 8), Verdigris.at(1.4));
        block(&mut canvas, area(x, 32, 8, 8), Verdigris.at(3.8));
        canvas.lighten_area(area(x + 2, 34, 2, 1), 2.0);
    }
    canvas.mottle((2, 32), 0.35);
    canvas.roughen(0.2);
    add_cracks(&mut canvas, 3, 8);
    canvas.overgrow(0.85);
    canvas
}

/// A cornice: a moulding over a row of dentils.
pub fn trim_stone() -> Canvas {
    let mut canvas = Canvas::new(TILE, 16, Stone.at(2.6));
    for x in (0..TILE).step_by(8) {
        canvas.plate(area(x + 1, 5, 5, 6), Stone.at(5.0));
    }
    canvas.level_tube(area(0, 0, TILE, 5), Stone.at(5.0));
    canvas.level_tube(area(0, 12, TILE, 4), Stone.at(4.4));
    canvas.roughen(0.4);
    canvas.overgrow(0.75);
    canvas
}

/// A stone riser under a worn nosing.
pub fn step() -> Canvas {
    let mut canvas = Canvas::new(TILE, 16, Stone.at(1.8));
    lay(&mut canvas, (32, 16), 0, &[Stone.at(4.0)]);
    canvas.level_tube(area(0, 0, TILE, 5), Stone.at(5.2));
    canvas.roughen(0.45);
    canvas.pit(12);
    canvas.overgrow(0.65);
    canvas
}

/// Pale panes between thin glazing bars.
pub fn glass() -> Canvas {
    let mut canvas = Canvas::tile(Frost.at(4.4));
    for (column, row) in area(0, 0, 2, 2).points() {
        let pane = area(column * 32 + 2, row * 32 + 2, 30, 30);
        canvas.gradient(pane, 0.7, -0.8);
        for reach in [10, 11, 12, 16, canvas.roll(21..27)] {
            for point in line_points((pane.x + reach, pane.y), (pane.x, pane.y + reach)) {
                canvas.lighten(point, 1.2);
            }
        }
        // Algae creeps up from the bottom bar, where the water sits.
        for x in pane.x..=pane.right() {
            let radius = canvas.between(0.5, 2.2);
            for (point, _) in disc_points((x, pane.bottom()), radius) {
                canvas.put(point, Verdigris.at(5.2));
            }
        }
    }
    canvas.mottle((1, 16), 0.3);
    for offset in [0, 32] {
        canvas.upright_tube(area(offset, 0, 2, TILE), Verdigris.at(1.8));
        canvas.level_tube(area(0, offset, TILE, 2), Verdigris.at(1.8));
    }
    canvas
}
