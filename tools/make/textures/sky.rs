//! The panoramas. The bottom row of each is the horizon, and its top row the zenith.

use super::canvas::{Canvas, area};
use super::weather::Noise;
use crate::palette::{Ink, Ramp::*};
use glam::Vec2;
use std::f32::consts::TAU;

const WIDTH: i32 = 512;
const HEIGHT: i32 = 128;
/// No cloud or star lies above this row, where the panorama pinches to a point.
const CLEAR_ROWS: i32 = 28;

/// The colours from the zenith down to the heart of the sunset.
const GRADIENT: [Ink; 11] = [
    Dusk.at(1.0),
    Dusk.at(2.0),
    Dusk.at(3.0),
    Plum.at(2.0),
    Plum.at(3.0),
    Plum.at(4.0),
    Plum.at(5.0),
    Plum.at(6.0),
    Plum.at(7.0),
    Sodium.at(6.0),
    Sodium.at(7.0),
];

/// The golden sky at its horizon, and so everywhere below that.
pub const HAZE: Ink = Plum.at(7.0);

/// Thresholds for ordered dithering.
pub const BAYER: [[f32; 2]; 2] = [[0.2, 0.6], [0.8, 0.4]];

pub fn sky() -> Canvas {
    let mut canvas = Canvas::transparent(WIDTH, HEIGHT);
    paint_air(&mut canvas);
    for _ in 0..45 {
        let star = (canvas.roll(0..WIDTH), canvas.roll(CLEAR_ROWS..HEIGHT / 2));
        let shade = canvas.between(4.0, 6.5);
        canvas.put(star, Dusk.at(shade));
    }
    tree_line(&mut canvas, 7, Plum.at(2.0));
    tree_line(&mut canvas, 3, Plum.at(0.0));
    canvas
}

/// The place in [`GRADIENT`] of clear air. The sun has set in the middle of the picture.
fn warmth(x: i32, y: i32) -> f32 {
    let lowness = y as f32 / HEIGHT as f32;
    let sunward = 0.5 - 0.5 * Vec2::from_angle(x as f32 / WIDTH as f32 * TAU).x;
    2.8 * lowness + lowness.powi(3) * (3.2 + 4.6 * sunward * sunward)
}

fn paint_air(canvas: &mut Canvas) {
    const CLOUD_EDGE: f32 = 0.22;
    let banks = Noise::new(canvas, (64, 8));
    let wisps = Noise::new(canvas, (16, 4));
    let fringe = Noise::new(canvas, (4, 2));
    let density = |x: i32, y: i32| {
        let thinning = (1.0 - (y - CLEAR_ROWS) as f32 / 45.0).max(0.0);
        0.8 * banks.at((x, y)) + 0.3 * wisps.at((x, y)) + 0.1 * fringe.at((x, y)) - thinning
    };
    for (x, y) in canvas.all().points() {
        let mut level = warmth(x, y);
        if density(x, y) > CLOUD_EDGE {
            // The sun is below the clouds, so their undersides are what it lights.
            let is_underside = density(x, y + 2) < CLOUD_EDGE;
            level = if is_underside {
                level + 1.6
            } else {
                level * 0.68
            };
        }
        let dithered = level + BAYER[y as usize % 2][x as usize % 2];
        canvas.put(
            (x, y),
            GRADIENT[(dithered as usize).min(GRADIENT.len() - 1)],
        );
    }
}

/// Firs and round crowns on a ridge about `rise` texels high.
fn tree_line(canvas: &mut Canvas, rise: i32, ink: Ink) {
    let ridge = Noise::new(canvas, (32, HEIGHT));
    for x in 0..WIDTH {
        let ground = HEIGHT - rise - (ridge.at((x, 0)) * rise as f32 * 0.5) as i32;
        canvas.fill(area(x, ground, 1, HEIGHT - ground), ink);
        match canvas.roll(0..9) {
            0 | 1 => {
                let height = canvas.roll(3..8);
                for row in 0..height {
                    canvas.fill(
                        area(x - row / 3, ground - height + row, 1 + row / 3 * 2, 1),
                        ink,
                    );
                }
            }
            2 => canvas.disc((x, ground - 1), 2.3, ink),
            _ => {}
        }
    }
}

/// An hour before sunset, above the haze: blue that pales to gold, and clouds lit from the side.
pub fn golden() -> Canvas {
    const AIR: [Ink; 9] = [
        Dusk.at(4.0),
        Dusk.at(5.0),
        Dusk.at(6.0),
        Frost.at(4.0),
        Frost.at(5.0),
        Bone.at(5.0),
        Rust.at(7.0),
        HAZE,
        HAZE,
    ];
    const CLOUD: [Ink; 5] = [
        Sodium.at(7.0),
        Sodium.at(6.0),
        Plum.at(7.0),
        Plum.at(6.0),
        Plum.at(5.0),
    ];
    const CLOUD_EDGE: f32 = 0.2;
    let mut canvas = Canvas::transparent(2 * WIDTH, 2 * HEIGHT);
    let octaves = [
        ((128, 16), 0.75),
        ((32, 8), 0.3),
        ((8, 4), 0.13),
        ((4, 2), 0.05),
    ];
    let octaves = octaves.map(|(cell, weight)| (Noise::new(&mut canvas, cell), weight));
    let density = |x: i32, y: i32| {
        let thinning = (1.0 - (y - 2 * CLEAR_ROWS) as f32 / 70.0).max(0.0);
        let noise = octaves
            .iter()
            .map(|(noise, weight)| noise.at((x, y)) * weight);
        let fading = (1.0 - (2 * HEIGHT - 8 - y) as f32 / 30.0).max(0.0);
        noise.sum::<f32>() - thinning - 1.2 * fading
    };
    for (x, y) in canvas.all().points() {
        let lowness = y as f32 / canvas.height as f32;
        let (inks, level) = if density(x, y) > CLOUD_EDGE {
            let shadow = (density(x, y + 3) - CLOUD_EDGE).max(0.0);
            (&CLOUD[..], 0.4 + 7.0 * shadow)
        } else {
            (&AIR[..], 2.5 * lowness + 5.6 * lowness * lowness)
        };
        let dithered = level + BAYER[y as usize % 2][x as usize % 2];
        canvas.put((x, y), inks[(dithered as usize).min(inks.len() - 1)]);
    }
    canvas
}
