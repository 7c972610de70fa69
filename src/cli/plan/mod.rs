//! The plan that `check --map` draws: the level from above, with x to the right and z down.

mod canvas;

use std::path::Path;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use image::{Rgb, RgbImage};

use self::canvas::{Canvas, Ink, LETTER, circle};
use crate::app::write_png;
use crate::bsp::{Polygon, SurfaceFlags};
use crate::diag::Diagnostic;
use crate::format::placements::EntityType;
use crate::geom::{Bounds, yaw_rotation};
use crate::level::{Class, Entity, Level, Teleporter};

/// Pixels.
const SIDE: f64 = 1200.0;
const MARGIN: f64 = 70.0;

const PAPER: Ink = [16, 18, 22];
const WALL: Ink = [205, 210, 215];
const GRID: Ink = [70, 105, 105];
const START: Ink = [255, 255, 255];
const PROP: Ink = [200, 150, 80];
const MOVER: Ink = [70, 160, 255];
const PASSAGE: Ink = [70, 225, 225];
const ENEMY: Ink = [230, 100, 240];
const PICKUP: Ink = [255, 230, 60];
const EXIT: Ink = [70, 230, 110];
const PROBLEM: Ink = [255, 50, 40];
const LEGEND: [(&str, Ink); 8] = [
    ("start", START),
    ("prop", PROP),
    ("mover/switch", MOVER),
    ("ladder/pad", PASSAGE),
    ("enemy", ENEMY),
    ("pickup", PICKUP),
    ("exit", EXIT),
    ("problem, with its line", PROBLEM),
];

struct Plan<'a> {
    level: &'a Level,
    canvas: Canvas,
    size: DVec2,
    pixels_per_metre: f64,
}

/// Each of `problems` is a line of the placement file and a position.
pub fn save(level: &Level, problems: &[(usize, DVec3)], path: &Path) -> Result<(), Diagnostic> {
    let mut plan = Plan::new(level);
    plan.draw_geometry();
    plan.draw_grid();
    plan.draw_objects();
    plan.draw_problems(problems);
    plan.draw_legend();
    write_png(path, &plan.canvas.image)
}

impl<'a> Plan<'a> {
    fn new(level: &'a Level) -> Self {
        let extent = level.tree().bounds().size().xz();
        let pixels_per_metre = (SIDE - 2.0 * MARGIN) / extent.max_element().max(1.0);
        let size = dvec2(SIDE, (extent.y * pixels_per_metre + 2.0 * MARGIN).round());
        let font = level.catalog.textures.get(level.catalog.font);
        let canvas = Canvas {
            image: RgbImage::from_pixel(size.x as u32, size.y as u32, Rgb(PAPER)),
            font: font.image().unwrap_or_default(),
        };
        Self {
            level,
            canvas,
            size,
            pixels_per_metre,
        }
    }

    fn pixel(&self, point: DVec3) -> DVec2 {
        let from_middle = point - self.level.tree().bounds().centre();
        self.size / 2.0 + from_middle.xz() * self.pixels_per_metre
    }

    /// From the lowest up. Higher floors are paler, and slopes are lit from the top left.
    fn draw_geometry(&mut self) {
        /// Metres. Anything lower is a step or a moulding.
        const LOWEST_WALL: f64 = 0.6;
        const MOST_WALL_TILT: f64 = 0.1;
        const TOWARDS_LIGHT: DVec3 = DVec3::new(-1.0, 0.0, -1.0);
        let tree = self.level.tree();
        let is_shown = |one: &&Polygon| one.flags.has(SurfaceFlags::SOLID);
        let mut polygons: Vec<_> = tree.polygons.iter().filter(is_shown).collect();
        let height = |one: &Polygon| one.bounds.centre().y;
        polygons.sort_by(|a, b| height(a).total_cmp(&height(b)));
        for polygon in polygons {
            let corners = polygon.corners.iter();
            let corners: Vec<_> = corners.map(|corner| self.pixel(corner.position)).collect();
            let normal = polygon.plane.normal;
            let is_two_sided = polygon.flags.has(SurfaceFlags::TWO_SIDED);
            let upper = if is_two_sided && normal.y < 0.0 {
                -normal
            } else {
                normal
            };
            if upper.y >= MOST_WALL_TILT {
                let rise =
                    (height(polygon) - tree.bounds().min.y) / tree.bounds().size().y.max(1.0);
                let shade = (55.0 + 100.0 * rise + 25.0 * upper.dot(TOWARDS_LIGHT)) as u8;
                self.canvas.fill(&corners, [shade, shade + 6, shade + 12]);
            } else if normal.y.abs() < MOST_WALL_TILT && polygon.bounds.size().y > LOWEST_WALL {
                self.canvas.outline(&corners, 1.2, WALL);
            }
        }
    }

    /// Lines at round numbers of metres, to read positions from.
    fn draw_grid(&mut self) {
        /// Pixels.
        const LEAST_GAP: f64 = 90.0;
        let least = LEAST_GAP / self.pixels_per_metre;
        let decade = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * decade);
        let step = steps.into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * decade).max(1.0);
        let Bounds { min, max } = self.level.tree().bounds();
        let marks = |least: f64, most: f64| {
            let counts = (least / step).ceil() as i64..=(most / step).floor() as i64;
            counts.map(move |count| count as f64 * step)
        };
        for x in marks(min.x, max.x) {
            let (top, bottom) = (self.pixel(min.with_x(x)), self.pixel(max.with_x(x)));
            self.canvas.line(top, bottom, 1.0, GRID);
            let label = x.to_string();
            let offset = dvec2(LETTER.x * label.len() as f64 / 2.0, 1.2 * LETTER.y);
            self.canvas.write(top - offset, &label, WALL);
        }
        for z in marks(min.z, max.z) {
            let (left, right) = (self.pixel(min.with_z(z)), self.pixel(max.with_z(z)));
            self.canvas.line(left, right, 1.0, GRID);
            let label = z.to_string();
            let offset = dvec2(LETTER.x * (label.len() as f64 + 0.5), LETTER.y / 2.0);
            self.canvas.write(left - offset, &label, WALL);
        }
    }

    fn draw_objects(&mut self) {
        let level = self.level;
        for (_, entity, shape) in level.entities.objects() {
            let (ink, model) = match entity.class {
                Class::Prop(_) | Class::Breakable { .. } => {
                    (PROP, shape.solid.unwrap_or(shape.model))
                }
                Class::Ladder | Class::Teleporter { .. } | Class::Push { .. } => {
                    (PASSAGE, shape.model)
                }
                _ => (MOVER, shape.model),
            };
            let corners = underside(&level.catalog[model].bounds());
            let corners = corners.map(|corner| self.pixel(entity.pose.to_world(corner)));
            self.canvas.outline(&corners, 3.0, ink);
            self.draw_reach(entity, ink);
        }
        for (_, exit) in level.entities.of(EntityType::Exit) {
            let corners = underside(&exit.bounds).map(|corner| self.pixel(corner));
            self.canvas.outline(&corners, 3.0, EXIT);
        }
        for (_, pickup) in level.entities.of(EntityType::Pickup) {
            self.canvas
                .fill(&circle(self.pixel(pickup.pose.at), 4.0), PICKUP);
        }
        for (_, enemy) in level.entities.placed_enemies() {
            self.draw_figure(enemy.pose.at, enemy.yaw, ENEMY);
        }
        self.draw_figure(level.start.feet, level.start.yaw, START);
    }

    /// Where a mover travels, or where a teleporter leads.
    fn draw_reach(&mut self, entity: &Entity, ink: Ink) {
        match entity.class {
            Class::Mover(_) => {
                let corners = underside(&entity.travel).map(|corner| self.pixel(corner));
                self.canvas.outline(&corners, 1.0, ink);
            }
            Class::Teleporter(Teleporter { to, .. }) => {
                self.canvas
                    .line(self.pixel(entity.pose.at), self.pixel(to), 1.0, ink);
                self.canvas.outline(&circle(self.pixel(to), 5.0), 2.0, ink);
            }
            _ => {}
        }
    }

    /// A disc with a nose.
    fn draw_figure(&mut self, feet: DVec3, yaw: f64, ink: Ink) {
        let centre = self.pixel(feet);
        let ahead = (yaw_rotation(yaw) * DVec3::NEG_Z).xz();
        self.canvas.fill(&circle(centre, 6.0), ink);
        self.canvas.line(centre, centre + ahead * 13.0, 2.5, ink);
    }

    /// One that is off the plan is marked at the nearest edge.
    fn draw_problems(&mut self, problems: &[(usize, DVec3)]) {
        const RADIUS: f64 = 15.0;
        let edge = DVec2::splat(MARGIN * 0.7);
        for &(line, at) in problems {
            let centre = self.pixel(at).clamp(edge, self.size - edge);
            self.canvas.outline(&circle(centre, RADIUS), 3.0, PROBLEM);
            let label = line.to_string();
            let offset = dvec2(LETTER.x * label.len() as f64 / 2.0, RADIUS + LETTER.y);
            self.canvas.write(centre - offset, &label, PROBLEM);
        }
    }

    fn draw_legend(&mut self) {
        let mut pen = dvec2(LETTER.x, self.size.y - 1.4 * LETTER.y);
        for (name, ink) in LEGEND {
            self.canvas.write(pen, name, ink);
            pen.x += LETTER.x * (name.len() + 3) as f64;
        }
        let Bounds { min, max } = self.level.tree().bounds();
        let extent = format!(
            "x {:.1} to {:.1} m across, z {:.1} to {:.1} m down, y {:.1} to {:.1} m dark to pale",
            min.x, max.x, min.z, max.z, min.y, max.y
        );
        self.canvas
            .write(dvec2(LETTER.x, 0.4 * LETTER.y), &extent, WALL);
    }
}

fn underside(bounds: &Bounds) -> [DVec3; 4] {
    let Bounds { min, max } = *bounds;
    [min, min.with_x(max.x), max.with_y(min.y), min.with_z(max.z)]
}
