//! The title: black-letter strokes of a broad pen, beside a fallen leaf.

use super::canvas::{Canvas, Point, area};
use super::relief::line_points;
use crate::palette::Ramp::*;

const WIDTH: i32 = 200;
const HEIGHT: i32 = 56;
const LEFT_MARGIN: i32 = 4;

/// The pen's paths for one letter, and how far to move along afterwards.
struct Letter {
    strokes: &'static [&'static [Point]],
    advance: i32,
}

const D: Letter = Letter {
    strokes: &[&[
        (2, 8),
        (13, 20),
        (13, 42),
        (7, 47),
        (1, 42),
        (1, 25),
        (9, 19),
    ]],
    advance: 21,
};
const E: Letter = Letter {
    strokes: &[&[
        (13, 43),
        (7, 47),
        (1, 42),
        (1, 25),
        (8, 20),
        (13, 28),
        (2, 35),
    ]],
    advance: 20,
};
const A: Letter = Letter {
    strokes: &[
        &[(1, 25), (7, 20), (13, 25), (13, 44), (15, 47)],
        &[(12, 30), (1, 37), (1, 43), (5, 47), (12, 42)],
    ],
    advance: 22,
};
const L: Letter = Letter {
    strokes: &[&[(4, 7), (1, 10), (1, 43), (5, 47), (7, 45)]],
    advance: 14,
};
const F: Letter = Letter {
    strokes: &[
        &[(13, 11), (9, 7), (3, 13), (3, 46), (1, 50)],
        &[(0, 23), (11, 23)],
    ],
    advance: 16,
};

pub fn logo() -> Canvas {
    let mut canvas = Canvas::transparent(WIDTH, HEIGHT);
    let mut left = LEFT_MARGIN;
    for letter in [D, E, A, D, L, E, A, F] {
        draw_letter(&mut canvas, &letter, left);
        left += letter.advance;
    }
    canvas.gradient(canvas.all(), 1.8, -1.8);
    emboss(&mut canvas);
    canvas.roughen(0.4);
    canvas.corrode(Moss, 0.55);
    draw_leaf(&mut canvas);
    outline(&mut canvas);
    canvas
}

fn draw_letter(canvas: &mut Canvas, letter: &Letter, left: i32) {
    let segments = letter.strokes.iter().flat_map(|stroke| stroke.windows(2));
    for (x, y) in segments.flat_map(|ends| line_points(ends[0], ends[1])) {
        // The nib is held at a slant, so strokes are thick one way and thin the other.
        for along in -2..=2 {
            canvas.fill(area(left + x + along, y - along, 2, 2), Bone.at(4.6));
        }
    }
}

fn emboss(canvas: &mut Canvas) {
    for (x, y) in canvas.all().points() {
        if canvas.get((x - 1, y)).is_none() || canvas.get((x, y - 1)).is_none() {
            canvas.lighten((x, y), 1.6);
        } else if canvas.get((x + 1, y)).is_none() || canvas.get((x, y + 1)).is_none() {
            canvas.lighten((x, y), -2.0);
        }
    }
}

fn draw_leaf(canvas: &mut Canvas) {
    const STALK: Point = (174, 35);
    canvas.lobed_leaf(STALK, -72.0, 29.0, Red.at(4.8));
    for vein_end in [(182, 13), (192, 26), (166, 17), (186, 39), (162, 31)] {
        canvas.line(STALK, vein_end, Sodium.at(4.0));
    }
    canvas.line(STALK, (169, 49), Rust.at(5.0));
    canvas.line((STALK.0 + 1, STALK.1), (170, 49), Rust.at(3.0));
}

/// A dark edge and drop shadow, so that the title reads over any scene.
fn outline(canvas: &mut Canvas) {
    let is_edge = |&(x, y): &Point| {
        let mut nearby = area(x - 2, y - 2, 4, 4).points();
        canvas.get((x, y)).is_none() && nearby.any(|point| canvas.get(point).is_some())
    };
    let edge: Vec<Point> = canvas.all().points().filter(is_edge).collect();
    for point in edge {
        canvas.put(point, Wood.at(0.0));
    }
}
