//! Beams, pipes, railings and trusses.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{Point, Site, block};
use crate::levels::finish::Finish;
use crate::levels::finishes::{COPPER, GIRDER, PANEL_IRON, RAILING};
use crate::mesh::shapes;

const RAILING_HEIGHT: f32 = 1.0;
const PIPE_SIDES: usize = 6;

/// The profile that a lathe turns into a cylinder.
fn cylinder(radius: f32, length: f32) -> [Vec2; 2] {
    [Vec2::new(radius, 0.0), Vec2::new(radius, length)]
}

impl Site<'_> {
    /// A site at `from` whose +y points at `to`, and the distance between them. Its x is level.
    pub(super) fn aimed(&mut self, from: Point, to: Point) -> (Site<'_>, f32) {
        let span = Vec3::from(to) - Vec3::from(from);
        let along = span.normalize();
        let across = along.cross(Vec3::Y).normalize_or(Vec3::X);
        let turn = Quat::from_rotation_axes(across, along, across.cross(along));
        let frame = Affine3A::from_rotation_translation(turn, from.into());
        (self.within(frame), span.length())
    }

    /// A square bar between two points.
    pub fn beam(&mut self, from: Point, to: Point, thickness: f32, finish: Finish) {
        let (mut site, length) = self.aimed(from, to);
        let half = thickness / 2.0;
        site.detail(block([-half, 0.0, -half], [half, length, half]), finish);
    }

    /// A cheap bar for use overhead: three sides and no ends.
    pub fn rod(&mut self, from: Point, to: Point, thickness: f32, finish: Finish) {
        const SIDES: usize = 3;
        let (mut site, length) = self.aimed(from, to);
        let mut polygons = shapes::lathe(&cylinder(thickness * 0.6, length), SIDES);
        polygons.truncate(SIDES);
        site.loose(polygons, finish);
    }

    pub fn pipe(&mut self, from: Point, to: Point, radius: f32) {
        let (mut site, length) = self.aimed(from, to);
        site.detail(shapes::lathe(&cylinder(radius, length), PIPE_SIDES), COPPER);
    }

    /// A railing that stands on the level line between two points.
    pub fn railing(&mut self, from: Point, to: Point) {
        self.screen(from, to, RAILING_HEIGHT, RAILING);
    }

    /// A flat truss along x, centred on the origin, with its lower chord at y = 0.
    pub fn truss(&mut self, span: f32, height: f32, diagonals: usize) {
        const CHORD: f32 = 0.25;
        const BRACE: f32 = 0.125;
        let half = span / 2.0;
        for y in [0.0, height] {
            self.beam([-half, y, 0.0], [half, y, 0.0], CHORD, GIRDER);
        }
        let joint = |index: usize| {
            let x = -half + span * index as f32 / diagonals as f32;
            [x, height * (index % 2) as f32, 0.0]
        };
        for index in 0..diagonals {
            self.rod(joint(index), joint(index + 1), BRACE, PANEL_IRON);
        }
    }
}
