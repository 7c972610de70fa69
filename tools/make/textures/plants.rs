//! Leaves, and the cut-outs made of them.

use super::canvas::{Canvas, Point, TILE};
use super::relief::{disc_points, to_point, to_vector};
use crate::palette::{Ink, Ramp::*};
use glam::{Vec2, vec2};

pub const AUTUMN: [Ink; 5] = [
    Red.at(4.0),
    Red.at(5.2),
    Sodium.at(2.6),
    Sodium.at(3.6),
    Rust.at(4.4),
];

fn heading(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

impl Canvas {
    /// A pointed leaf, folded along its rib. `angle` is in degrees, clockwise from the right.
    pub fn leaf(&mut self, stalk: Point, angle: f32, length: f32, half_width: f32, ink: Ink) {
        let axis = heading(angle);
        let mut blade = Vec::new();
        for (point, offset) in disc_points(stalk, length) {
            let along = offset.dot(axis);
            let across = offset.perp_dot(axis) * length;
            let outline = 5.2 * along * (1.0 - along) * (1.0 - 0.5 * along) * half_width;
            if along > 0.0 && across.abs() <= outline {
                let fold = if across > 0.0 { 0.5 } else { -0.5 };
                blade.push((point, ink.lighter(fold + along - 0.5)));
            }
        }
        for &((x, y), _) in &blade {
            self.lighten((x + 1, y + 1), -1.0);
        }
        for (point, ink) in blade {
            self.put(point, ink);
        }
    }

    /// A leaf of five lobes, like ivy or maple.
    pub fn lobed_leaf(&mut self, stalk: Point, angle: f32, length: f32, ink: Ink) {
        for (turn, size) in [
            (-92.0, 0.6),
            (92.0, 0.6),
            (-46.0, 0.85),
            (46.0, 0.85),
            (0.0, 1.0),
        ] {
            self.leaf(
                stalk,
                angle + turn,
                length * size,
                length * size * 0.24,
                ink,
            );
        }
    }
}

/// Strands that hang from the top edge.
pub fn ivy() -> Canvas {
    const STRAND_LENGTHS: [i32; 8] = [50, 22, 38, 55, 16, 44, 28, 34];
    let mut canvas = Canvas::transparent(TILE, TILE);
    for (strand, length) in (0..).zip(STRAND_LENGTHS) {
        let mut x = strand * 8;
        for y in 0..length {
            x += canvas.pick(&[-1, 0, 0, 0, 0, 1]);
            canvas.put((x, y), Wood.at(2.6));
            if y % 4 == 3 {
                let side = if y % 8 == 3 { -1 } else { 1 };
                let greens = [Moss.at(3.4), Moss.at(4.2), Moss.at(5.0)];
                let is_turning = canvas.roll(0..130) < y - 12;
                let ink = canvas.pick(if is_turning { &AUTUMN } else { &greens });
                let size = 7.5 - 2.5 * y as f32 / length as f32;
                canvas.lobed_leaf((x + side, y - 1), 90.0 - 35.0 * side as f32, size, ink);
            }
        }
    }
    canvas
}

/// A frond that stands on the bottom edge, its leaflets swept `sweep` degrees from the stem.
fn frond(spacing: usize, sweep: f32, reach: f32, ink: Ink) -> Canvas {
    const STEM: i32 = TILE / 2;
    let mut canvas = Canvas::transparent(TILE, TILE);
    for y in (8..TILE - 5).step_by(spacing) {
        let from_tip = y as f32 / TILE as f32;
        let length = 3.0 + reach * (from_tip * 1.5).min(3.3 - from_tip * 3.0).min(1.0);
        let ink = ink.lighter(0.8 - 1.8 * from_tip);
        for side in [-1.0, 1.0] {
            canvas.leaf((STEM, y), side * sweep - 90.0, length, 2.2, ink);
        }
    }
    canvas.line((STEM, 2), (STEM, TILE - 1), ink.lighter(1.4));
    canvas.line((STEM + 1, 24), (STEM + 1, TILE - 1), ink.lighter(-1.0));
    canvas
}

pub fn fern() -> Canvas {
    frond(5, 72.0, 26.0, Moss.at(4.7))
}

pub fn palm_frond() -> Canvas {
    frond(6, 48.0, 33.0, Verdigris.at(3.9))
}

/// A round clump of leaves, darker underneath and within.
pub fn clump(inks: &[Ink]) -> Canvas {
    const LEAVES: usize = 105;
    const RADIUS: f32 = 23.0;
    let mut canvas = Canvas::transparent(TILE, TILE);
    let centre = to_vector((TILE / 2, TILE / 2));
    for index in 0..LEAVES {
        let nearness = index as f32 / LEAVES as f32;
        let angle = canvas.between(0.0, 360.0);
        let offset = heading(angle) * canvas.between(0.0, 1.0).sqrt();
        let light = offset.dot(vec2(-0.3, -0.9)) + 1.6 * nearness - 0.9;
        let ink = canvas.pick(inks).lighter(light);
        canvas.lobed_leaf(to_point(centre + offset * RADIUS), angle, 8.0, ink);
    }
    canvas
}

pub fn foliage() -> Canvas {
    clump(&[
        Red.at(4.4),
        Red.at(5.3),
        Red.at(5.0),
        Sodium.at(3.0),
        Sodium.at(3.8),
    ])
}

pub fn foliage_green() -> Canvas {
    clump(&[Moss.at(3.6), Moss.at(4.2), Moss.at(4.9)])
}
