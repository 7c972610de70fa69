//! Age: blotches, cracks, drips, corrosion and moss.

use super::canvas::{Canvas, Point, area};
use crate::palette::Ramp;

/// Smooth random values from -1 to 1 that tile with the canvas they were made for.
pub struct Noise {
    cell: Point,
    columns: i32,
    rows: i32,
    values: Vec<f32>,
}

impl Noise {
    /// `cell` is the size of a blotch, and should divide the canvas's size.
    pub fn new(canvas: &mut Canvas, cell: Point) -> Noise {
        let columns = (canvas.width / cell.0).max(1);
        let rows = (canvas.height / cell.1).max(1);
        let values = (0..columns * rows)
            .map(|_| canvas.between(-1.0, 1.0))
            .collect();
        Noise {
            cell,
            columns,
            rows,
            values,
        }
    }

    pub fn at(&self, (x, y): Point) -> f32 {
        let (column, across) = cell_and_blend(x, self.cell.0);
        let (row, down) = cell_and_blend(y, self.cell.1);
        let along =
            |row| self.value(column, row) * (1.0 - across) + self.value(column + 1, row) * across;
        along(row) * (1.0 - down) + along(row + 1) * down
    }

    fn value(&self, column: i32, row: i32) -> f32 {
        let index = row.rem_euclid(self.rows) * self.columns + column.rem_euclid(self.columns);
        self.values[index as usize]
    }
}

fn cell_and_blend(position: i32, size: i32) -> (i32, f32) {
    let part = position.rem_euclid(size) as f32 / size as f32;
    (position.div_euclid(size), part * part * (3.0 - 2.0 * part))
}

impl Canvas {
    /// Varies the shade in blotches; long thin cells give grain or streaks.
    pub fn mottle(&mut self, cell: Point, strength: f32) {
        let noise = Noise::new(self, cell);
        for point in self.all().points() {
            self.lighten(point, noise.at(point) * strength);
        }
    }

    /// Mottles at three sizes, which breaks flat colour into small clusters.
    pub fn roughen(&mut self, strength: f32) {
        self.mottle((8, 8), strength * 0.7);
        self.mottle((2, 2), strength * 0.7);
        self.mottle((1, 1), strength * 0.4);
    }

    /// Ragged patches: a field that is above zero over about half of the canvas.
    pub fn patches(&mut self) -> impl Fn(Point) -> f32 + use<> {
        let broad = Noise::new(self, (16, 16));
        let middle = Noise::new(self, (4, 8));
        let fine = Noise::new(self, (2, 2));
        move |point| 0.7 * broad.at(point) + 0.35 * middle.at(point) + 0.25 * fine.at(point)
    }

    /// Small dents, each with a lit lower lip.
    pub fn pit(&mut self, count: usize) {
        for _ in 0..count {
            let (x, y) = self.anywhere();
            let width = self.roll(1..3);
            self.lighten_area(area(x, y, width, 1), -1.2);
            self.lighten_area(area(x, y + 1, width, 1), 0.7);
        }
    }

    pub fn crack(&mut self, (mut x, top): Point, length: i32) {
        let lean = self.pick(&[-1, 1]);
        for y in top..top + length {
            self.lighten((x, y), -1.8);
            self.lighten((x + 1, y), 0.7);
            x += self.pick(&[lean, lean, 0, 0, -lean]);
        }
    }

    /// A stain that runs down from a point and fades.
    pub fn drip(&mut self, (x, y): Point, ramp: Ramp) {
        let length = self.roll(5..15);
        for step in 0..length {
            self.tint((x, y + step), ramp);
            self.lighten((x, y + step), step as f32 / length as f32 - 1.0);
            if step < length / 2 {
                self.tint((x + 1, y + step), ramp);
            }
        }
    }

    /// Turns patches to another ramp; a higher `threshold` leaves fewer.
    pub fn corrode(&mut self, ramp: Ramp, threshold: f32) {
        let patches = self.patches();
        for (x, y) in self.all().points() {
            if patches((x, y)) > threshold {
                self.tint((x, y), ramp);
                let is_top_edge = patches((x, y - 1)) <= threshold;
                self.lighten((x, y), if is_top_edge { -1.0 } else { -0.4 });
            }
        }
    }

    /// Grows moss in patches, which reach furthest along dark joints.
    pub fn overgrow(&mut self, threshold: f32) {
        const JOINT_SHADE: f32 = 2.4;
        const JOINT_BONUS: f32 = 0.4;
        let patches = self.patches();
        for (x, y) in self.all().points() {
            let Some(ink) = self.get((x, y)) else {
                continue;
            };
            let bonus = if ink.shade < JOINT_SHADE {
                JOINT_BONUS
            } else {
                0.0
            };
            if patches((x, y)) + bonus > threshold {
                let slope = patches((x, y + 1)) - patches((x, y - 1));
                let shade = 1.7 + ink.shade * 0.45 + slope * 2.5;
                self.put((x, y), Ramp::Moss.at(shade));
            }
        }
    }
}
