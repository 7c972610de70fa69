//! Things that are seen through a long way of haze.

use crate::palette::Ramp::*;
use crate::textures::canvas::{Canvas, area};
use crate::textures::ground::bark;
use crate::textures::plants::clump;
use crate::textures::sky::{BAYER, HAZE};
use crate::textures::weather::Noise;

pub fn bark_far() -> Canvas {
    let mut canvas = bark();
    for point in canvas.all().points() {
        let shade = canvas.get(point).map_or(0.0, |ink| ink.shade);
        canvas.put(point, Wood.at(2.3 + 0.65 * shade));
    }
    canvas
}

pub fn foliage_far() -> Canvas {
    clump(&[Red.at(5.2), Red.at(5.8), Red.at(6.2), Sodium.at(4.0)])
}

/// Ranges of rock towers that stand in the haze, the nearest darkest.
pub fn peaks() -> Canvas {
    const WIDTH: i32 = 512;
    const HEIGHT: i32 = 160;
    /// As (towers, the row of their feet, their greatest height, their shade).
    const RANGES: [(i32, i32, i32, f32); 3] =
        [(9, 110, 75, 6.0), (4, 132, 115, 5.0), (2, 158, 156, 4.0)];
    let mut canvas = Canvas::transparent(WIDTH, HEIGHT);
    let (crags, gullies) = (
        Noise::new(&mut canvas, (4, 8)),
        Noise::new(&mut canvas, (4, 32)),
    );
    for (towers, foot, tallest, shade) in RANGES {
        for tower in 0..towers {
            let middle = 20 + (WIDTH - 40) * (2 * tower + 1) / (2 * towers) + canvas.roll(-16..16);
            let height = canvas.roll(tallest * 3 / 5..tallest);
            for y in foot - height..foot {
                let down = (y - foot + height) as f32 / height as f32;
                let half = height as f32 * (0.2 * down.powf(0.28) + 0.14 * down.powi(3));
                let edge = |side: i32| (half + 2.6 * crags.at((middle + side * 9, y))) as i32;
                for (x, y) in area(middle - edge(-1), y, edge(-1) + edge(1), 1).points() {
                    let relief =
                        0.5 * gullies.at((x, y)) + 0.4 * (middle - x) as f32 / (half + 1.0);
                    let level =
                        shade + relief * (1.0 - down) + (HAZE.shade + 0.3 - shade) * down.powi(2);
                    let dither = BAYER[y as usize % 2][x as usize % 2] - 0.5;
                    canvas.put((x, y), Plum.at(level + dither));
                }
            }
        }
    }
    canvas
}
