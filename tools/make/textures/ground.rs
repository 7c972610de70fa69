//! Earth, rock, wood and water.

use super::canvas::{Area, Canvas, Point, TILE, area};
use super::plants::AUTUMN;
use super::relief::{disc_points, to_vector};
use super::weather::Noise;
use crate::palette::{Ink, Ramp::*};
use glam::Vec2;

/// Scattered seeds, each of which owns the texels nearest to it: a Voronoi pattern.
struct Cells {
    seeds: Vec<Vec2>,
    /// Weights the two axes in distances, to make cells long and thin.
    squash: Vec2,
}

/// Where a texel lies in a [`Cells`] pattern.
struct Place {
    cell: usize,
    from_seed: Vec2,
    to_border: f32,
}

impl Cells {
    fn new(canvas: &mut Canvas, columns: i32, rows: i32, jitter: f32) -> Cells {
        let size = TILE as f32 / to_vector((columns, rows));
        let seeds = area(0, 0, columns, rows).points().map(|(column, row)| {
            let stagger = Vec2::X * (row % 2) as f32 / 2.0;
            let shift = Vec2::new(canvas.between(-1.0, 1.0), canvas.between(-1.0, 1.0));
            (to_vector((column, row)) + stagger + shift * jitter) * size
        });
        Cells {
            seeds: seeds.collect(),
            squash: size.min_element() / size,
        }
    }

    fn place(&self, point: Point) -> Place {
        let offset_to = |seed: &Vec2| {
            let offset = to_vector(point) - *seed;
            (offset - (offset / TILE as f32).round() * TILE as f32) * self.squash
        };
        let mut offsets: Vec<_> = self.seeds.iter().map(offset_to).enumerate().collect();
        offsets.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        let (cell, from_seed) = offsets[0];
        Place {
            cell,
            from_seed,
            to_border: offsets[1].1.length() - from_seed.length(),
        }
    }
}

/// Draws each cell as a lump whose rim, `rim` texels wide, catches the light.
fn lumps(canvas: &mut Canvas, cells: &Cells, inks: &[Ink], joint: f32, rim: f32) {
    let cell_inks: Vec<Ink> = cells.seeds.iter().map(|_| canvas.pick(inks)).collect();
    for point in canvas.all().points() {
        let place = cells.place(point);
        if place.to_border > joint {
            let facing = place
                .from_seed
                .normalize_or_zero()
                .dot(Vec2::new(-0.5, -0.85));
            let steepness = (1.0 - (place.to_border - joint) / rim).max(0.15);
            canvas.put(
                point,
                cell_inks[place.cell].lighter(1.7 * facing * steepness),
            );
        }
    }
}

pub fn cobble() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(1.5));
    let cells = Cells::new(&mut canvas, 5, 6, 0.24);
    let stones = [
        Stone.at(4.4),
        Stone.at(3.7),
        Stone.at(4.9),
        Stone.at(4.0),
        Bone.at(2.2),
    ];
    lumps(&mut canvas, &cells, &stones, 1.2, 4.5);
    canvas.roughen(0.4);
    canvas.overgrow(0.55);
    canvas
}

pub fn rock() -> Canvas {
    let mut canvas = Canvas::tile(Stone.at(1.7));
    let cells = Cells::new(&mut canvas, 3, 4, 0.45);
    lumps(
        &mut canvas,
        &cells,
        &[Stone.at(3.3), Stone.at(3.7), Stone.at(4.1)],
        0.6,
        8.0,
    );
    canvas.mottle((16, 2), 0.5);
    canvas.roughen(0.45);
    for _ in 0..6 {
        let start = canvas.anywhere();
        canvas.crack(start, 9);
    }
    canvas.overgrow(0.68);
    canvas
}

pub fn bark() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(1.5));
    let cells = Cells::new(&mut canvas, 9, 2, 0.42);
    lumps(
        &mut canvas,
        &cells,
        &[Wood.at(3.4), Wood.at(4.2), Wood.at(3.8)],
        0.6,
        3.5,
    );
    canvas.mottle((1, 8), 0.6);
    canvas.pit(30);
    canvas.overgrow(0.7);
    canvas
}

pub fn soil() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(2.4));
    let cells = Cells::new(&mut canvas, 10, 12, 0.5);
    lumps(&mut canvas, &cells, &[Wood.at(3.0), Wood.at(3.4)], 0.7, 2.0);
    canvas.roughen(0.55);
    for _ in 0..14 {
        let (centre, radius) = (canvas.anywhere(), canvas.between(1.0, 2.3));
        canvas.dome(centre, radius, Stone.at(4.0));
    }
    canvas
}

pub fn leaf_litter() -> Canvas {
    const LEAVES: usize = 190;
    let mut canvas = soil();
    for index in 0..LEAVES {
        // Leaves that fell first have rotted to brown.
        let freshness = index as f32 / LEAVES as f32;
        let is_rotten = canvas.between(0.0, 1.6) > freshness;
        let ink = if is_rotten {
            Wood.at(3.2 + 2.0 * freshness)
        } else {
            canvas.pick(&AUTUMN).lighter(-0.6)
        };
        let (stalk, angle) = (canvas.anywhere(), canvas.between(0.0, 360.0));
        canvas.leaf(stalk, angle, 9.0, 2.5, ink);
    }
    canvas
}

pub fn grass() -> Canvas {
    let mut canvas = Canvas::tile(Moss.at(3.0));
    canvas.roughen(0.6);
    for _ in 0..230 {
        let (x, y) = canvas.anywhere();
        let ink = Moss.at(canvas.between(3.6, 4.9));
        canvas.lighten_area(area(x - 1, y + 1, 3, 1), -1.0);
        for lean in [-2, 0, 2] {
            let tip = (x + lean, y - canvas.roll(2..5));
            canvas.line((x + lean / 2, y), tip, ink);
            canvas.lighten(tip, 0.9);
        }
    }
    canvas.mottle((16, 16), 0.5);
    for _ in 0..5 {
        let (stalk, angle) = (canvas.anywhere(), canvas.between(0.0, 360.0));
        canvas.leaf(stalk, angle, 6.0, 1.7, Rust.at(4.6));
    }
    canvas
}

/// One nailed board, with its grain along its length.
pub fn board(canvas: &mut Canvas, of: Area, shade: f32) {
    let variation = canvas.between(-0.5, 0.5);
    canvas.fill(of, Wood.at(shade + variation));
    for _ in 0..of.width * of.height / 40 {
        let length = canvas.roll(3..of.width / 2);
        let (x, y) = (canvas.roll(0..of.width - length), canvas.roll(0..of.height));
        let grain = canvas.pick(&[-0.8, -0.6, 0.6]);
        canvas.lighten_area(area(of.x + x, of.y + y, length, 1), grain);
    }
    canvas.bevel(of, 0.8);
    for x in [of.x + 2, of.right() - 2] {
        canvas.put((x, of.y + 2), Iron.at(6.0));
        canvas.put((x, of.y + 3), Iron.at(1.5));
    }
}

pub fn planks() -> Canvas {
    let mut canvas = Canvas::tile(Wood.at(1.0));
    for row in 0..8 {
        let start = row * 24;
        board(&mut canvas, area(start, row * 8, TILE - 1, 7), 4.4);
        if row % 3 == 0 {
            let knot = (start + canvas.roll(12..50), row * 8 + 3);
            for (point, offset) in disc_points(knot, 2.3) {
                canvas.lighten(point, if offset.length() < 0.5 { -2.0 } else { -0.8 });
            }
        }
    }
    canvas.roughen(0.2);
    canvas
}

pub fn seed_crate() -> Canvas {
    let mut canvas = Canvas::new(32, 32, Wood.at(1.0));
    for y in [4, 10, 16, 22] {
        board(&mut canvas, area(0, y, 32, 5), 4.3);
    }
    canvas.lobed_leaf((16, 21), -90.0, 15.0, Bone.at(4.6));
    canvas.line((16, 20), (16, 25), Bone.at(3.6));
    for side in [
        area(0, 0, 4, 32),
        area(28, 0, 4, 32),
        area(0, 0, 32, 4),
        area(0, 28, 32, 4),
    ] {
        canvas.fill(side, Wood.at(5.3));
        canvas.bevel(side, 1.0);
    }
    canvas.bevel(area(4, 4, 24, 24), -1.2);
    for (x, y) in area(0, 0, 27, 27).corners() {
        canvas.fill(area(x, y, 6, 6), Iron.at(4.0));
        canvas.bevel(area(x, y, 6, 6), 1.2);
        canvas.rivet((x + 2, y + 2));
    }
    canvas.roughen(0.3);
    canvas
}

/// A net of bright ripples over `ink`.
fn ripples(ink: Ink) -> Canvas {
    let mut canvas = Canvas::tile(ink);
    let cells = Cells::new(&mut canvas, 4, 6, 0.4);
    let (sway_x, sway_y) = (
        Noise::new(&mut canvas, (8, 8)),
        Noise::new(&mut canvas, (8, 8)),
    );
    for (x, y) in canvas.all().points() {
        let swayed_x = x + (sway_x.at((x, y)) * 3.0) as i32;
        let swayed_y = y + (sway_y.at((x, y)) * 3.0) as i32;
        let to_border = cells.place((swayed_x, swayed_y)).to_border;
        canvas.lighten((x, y), 2.4 / (1.0 + to_border) - 0.5);
    }
    canvas.mottle((16, 8), 0.5);
    canvas
}

pub fn water() -> Canvas {
    ripples(Verdigris.at(3.2))
}

pub fn sludge() -> Canvas {
    let mut canvas = ripples(Moss.at(4.2));
    for _ in 0..13 {
        let (centre, radius) = (canvas.anywhere(), canvas.between(1.4, 3.4));
        canvas.dome(centre, radius, Moss.at(5.9));
    }
    canvas
}
