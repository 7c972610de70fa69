//! Strokes and raised shapes. The light always comes from the top left.

use super::canvas::{Area, Canvas, Point, area};
use crate::palette::{Ink, Ramp};
use glam::{Vec2, vec2};

/// How much darker a cast shadow is, in shades.
pub const SHADOW: f32 = -1.3;

pub fn to_vector((x, y): Point) -> Vec2 {
    vec2(x as f32, y as f32)
}

pub fn to_point(vector: Vec2) -> Point {
    (vector.x.round() as i32, vector.y.round() as i32)
}

/// The texels of a straight line, both ends included.
pub fn line_points(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    let (from, to) = (to_vector(from), to_vector(to));
    (0..=steps).map(move |step| to_point(from.lerp(to, step as f32 / steps as f32)))
}

/// The texels of a disc, each with its offset from the centre in radii.
pub fn disc_points(centre: Point, radius: f32) -> impl Iterator<Item = (Point, Vec2)> {
    let bounds = area(centre.0, centre.1, 1, 1).inset(-(radius.ceil() as i32));
    bounds
        .points()
        .map(move |point| (point, (to_vector(point) - to_vector(centre)) / radius))
        .filter(|(_, offset)| offset.length() <= 1.0)
}

/// The shading across a cylinder, from its lit side (0) to its dark side (1).
fn roundness(across: f32) -> f32 {
    const HIGHLIGHT: f32 = 0.28;
    1.8 - 5.6 * (across - HIGHLIGHT).abs()
}

impl Canvas {
    pub fn line(&mut self, from: Point, to: Point, ink: Ink) {
        for point in line_points(from, to) {
            self.put(point, ink);
        }
    }

    pub fn disc(&mut self, centre: Point, radius: f32, ink: Ink) {
        for (point, _) in disc_points(centre, radius) {
            self.put(point, ink);
        }
    }

    /// A rounded boss with its shadow.
    pub fn dome(&mut self, centre: Point, radius: f32, ink: Ink) {
        for (point, _) in disc_points((centre.0 + 1, centre.1 + 1), radius) {
            self.lighten(point, SHADOW);
        }
        for (point, offset) in disc_points(centre, radius) {
            let from_highlight = offset.distance(Vec2::splat(-0.4));
            self.put(point, ink.lighter(1.8 - 2.4 * from_highlight));
        }
    }

    /// Lights an area's edges so that it stands out, or sinks if `depth` is negative.
    pub fn bevel(&mut self, of: Area, depth: f32) {
        self.lighten_area(area(of.x, of.y, of.width, 1), depth);
        self.lighten_area(area(of.x, of.y + 1, 1, of.height - 1), depth * 0.7);
        self.lighten_area(area(of.x, of.bottom(), of.width, 1), -depth);
        self.lighten_area(area(of.right(), of.y, 1, of.height - 1), -depth * 0.7);
    }

    /// Shades an area from `top` steps lighter to `bottom` steps lighter.
    pub fn gradient(&mut self, of: Area, top: f32, bottom: f32) {
        for (x, y) in of.points() {
            let down = (y - of.y) as f32 / of.height as f32;
            self.lighten((x, y), top + (bottom - top) * down);
        }
    }

    /// A raised slab with its shadow.
    pub fn plate(&mut self, of: Area, ink: Ink) {
        self.lighten_area(of.moved(1, 1), SHADOW);
        self.fill(of, ink);
        self.bevel(of, 1.3);
    }

    /// A hollow with a lip round it.
    pub fn recess(&mut self, of: Area, ink: Ink) {
        self.bevel(of.inset(-1), -1.5);
        self.fill(of, ink);
        self.lighten_area(area(of.x, of.y, of.width, 1), -0.8);
    }

    pub fn rivet(&mut self, (x, y): Point) {
        self.lighten((x, y), 2.8);
        self.lighten((x + 1, y), 1.0);
        self.lighten((x, y + 1), 1.0);
        self.lighten_area(area(x + 2, y + 1, 1, 1), -1.5);
        self.lighten_area(area(x + 1, y + 2, 2, 1), -1.5);
    }

    pub fn corner_rivets(&mut self, of: Area) {
        for point in area(of.x, of.y, of.width - 2, of.height - 2).corners() {
            self.rivet(point);
        }
    }

    pub fn upright_tube(&mut self, of: Area, ink: Ink) {
        self.lighten_area(of.moved(1, 0), SHADOW);
        for (x, y) in of.points() {
            let across = (x - of.x) as f32 / of.width as f32;
            self.put((x, y), ink.lighter(roundness(across)));
        }
    }

    pub fn level_tube(&mut self, of: Area, ink: Ink) {
        self.lighten_area(of.moved(0, 1), SHADOW);
        for (x, y) in of.points() {
            let across = (y - of.y) as f32 / of.height as f32;
            self.put((x, y), ink.lighter(roundness(across)));
        }
    }

    /// Slats with dark gaps between them.
    pub fn louvres(&mut self, of: Area, pitch: i32, ink: Ink) {
        self.recess(of, Ramp::Iron.at(0.4));
        for y in (of.y + 1..of.bottom()).step_by(pitch as usize) {
            let slat = area(of.x, y, of.width, pitch * 2 / 3);
            self.fill(slat, ink);
            self.gradient(slat, -1.0, 2.5);
        }
    }

    /// Paints diagonal warning stripes.
    pub fn hazard_stripes(&mut self, of: Area) {
        const STRIPE: i32 = 8;
        for (x, y) in of.points() {
            let is_yellow = (x + y) / STRIPE % 2 == 0;
            let ink = if is_yellow {
                Ramp::Sodium.at(3.7)
            } else {
                Ramp::Iron.at(1.6)
            };
            self.put((x, y), ink);
        }
    }

    /// A round dial with a red needle.
    pub fn gauge(&mut self, (x, y): Point, radius: i32) {
        self.dome((x, y), radius as f32 + 1.5, Ramp::Sodium.at(3.0));
        self.disc((x, y), radius as f32 - 0.5, Ramp::Bone.at(5.6));
        let reach = radius - 2;
        for tick in [(x - reach, y), (x, y - reach), (x + reach, y)] {
            self.put(tick, Ramp::Iron.at(3.0));
        }
        let lean = self.pick(&[-1, 1]) * (reach * 3 / 4);
        self.line((x, y), (x + lean, y - lean.abs()), Ramp::Red.at(3.0));
        self.put((x, y), Ramp::Iron.at(1.0));
    }

    /// A lit pane, brightest in the middle.
    pub fn glow(&mut self, of: Area, ink: Ink) {
        let half = vec2(of.width as f32, of.height as f32) / 2.0;
        let centre = to_vector((of.x, of.y)) + half - 0.5;
        for point in of.points() {
            let offset = (to_vector(point) - centre) / half;
            self.put(point, ink.lighter(-1.8 * offset.length_squared()));
        }
    }
}
