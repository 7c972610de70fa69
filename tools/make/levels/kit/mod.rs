//! Architectural pieces. Lengths are in metres and angles in degrees.
//!
//! Every piece is a method of [`Site`], and is built around the site's origin. A piece that
//! belongs on a wall has x along the wall and +z pointing out into the room.

mod arches;
mod circles;
mod curves;
mod fittings;
mod ironwork;
mod nature;
mod rooms;
mod stairs;
mod things;
mod waterworks;

use glam::{Affine3A, Quat, Vec3};

pub use arches::Arch;
pub use circles::{circle, disc, towards};
pub use curves::bumps;
pub use rooms::{Plan, RoomStyle};

use super::csg::{Face, Fill, Volume, World};
use super::finish::{Finish, Skin};
use crate::mesh::{Polygon, shapes};

/// The ways that a site's +z can face. North is the world's -z.
pub const SOUTH: f32 = 0.0;
pub const EAST: f32 = 90.0;
pub const NORTH: f32 = 180.0;
pub const WEST: f32 = 270.0;
pub const SOUTH_EAST: f32 = 45.0;
pub const NORTH_EAST: f32 = 135.0;
pub const NORTH_WEST: f32 = 225.0;
pub const SOUTH_WEST: f32 = 315.0;
pub const SQUARE_BEARINGS: [f32; 4] = [SOUTH, EAST, NORTH, WEST];
pub const DIAGONAL_BEARINGS: [f32; 4] = [SOUTH_EAST, NORTH_EAST, NORTH_WEST, SOUTH_WEST];

/// The sign of x on either hand, for building things in pairs.
pub const BOTH_SIDES: [f32; 2] = [-1.0, 1.0];

/// The bearings of an octagon's sides.
pub fn all_bearings() -> impl Iterator<Item = f32> {
    SQUARE_BEARINGS.into_iter().chain(DIAGONAL_BEARINGS)
}

/// Half the length of a side of a regular octagon, given its distance from the centre.
pub const fn half_side(apothem: f32) -> f32 {
    apothem * (std::f32::consts::SQRT_2 - 1.0)
}

/// A position, as an array because levels are full of them.
pub type Point = [f32; 3];

/// A closed, convex set of polygons that face outwards.
pub type Shape = Vec<Polygon>;

/// A box between two opposite corners.
pub fn block(corner: Point, opposite: Point) -> Shape {
    let (corner, opposite) = (Vec3::from(corner), Vec3::from(opposite));
    shapes::cuboid(corner.min(opposite), corner.max(opposite))
}

/// A flat, convex outline swept along a line.
pub fn prism(outline: &[Point], sweep: Point) -> Shape {
    let outline: Vec<_> = outline.iter().copied().map(Vec3::from).collect();
    shapes::prism(&outline, sweep.into())
}

/// A place to build at, with its own origin and axes.
pub struct Site<'a> {
    world: &'a mut World,
    frame: Affine3A,
}

impl<'a> Site<'a> {
    pub fn new(world: &'a mut World) -> Self {
        Self {
            world,
            frame: Affine3A::IDENTITY,
        }
    }

    /// A site within this one, turned so that its +z looks towards `facing`.
    pub fn at(&mut self, origin: Point, facing: f32) -> Site<'_> {
        let turn = Quat::from_rotation_y(facing.to_radians());
        self.within(Affine3A::from_rotation_translation(turn, origin.into()))
    }

    /// A site on the wall that lies `distance` away towards `bearing`, looking back in.
    pub fn wall(&mut self, bearing: f32, distance: f32) -> Site<'_> {
        let origin = Quat::from_rotation_y(bearing.to_radians()) * Vec3::Z * distance;
        self.at(origin.into(), bearing + NORTH)
    }

    /// A site moved without turning.
    pub fn moved(&mut self, origin: Point) -> Site<'_> {
        self.at(origin, SOUTH)
    }

    /// A site on the other face of this wall.
    pub fn behind(&mut self, thickness: f32) -> Site<'_> {
        self.at([0.0, 0.0, -thickness], NORTH)
    }

    /// Its origin in the level, and the way that it faces.
    pub fn place(&self) -> (Point, f32) {
        let ahead = self.frame.z_axis;
        let facing = glam::Vec2::new(ahead.z, ahead.x).to_angle().to_degrees();
        (self.frame.translation.into(), facing)
    }

    fn within(&mut self, frame: Affine3A) -> Site<'_> {
        Site {
            world: self.world,
            frame: self.frame * frame,
        }
    }

    /// Hollows a shape out of whatever has been built so far.
    pub fn carve(&mut self, shape: Shape, skin: impl Into<Skin>) {
        let volume = Volume::new(Fill::Air, self.placed(shape), skin.into());
        self.world.structure.push(volume);
    }

    /// Makes a shape solid. Where it is flush with a surface, it changes that surface's finish.
    pub fn fill(&mut self, shape: Shape, skin: impl Into<Skin>) {
        let volume = Volume::new(Fill::Solid, self.placed(shape), skin.into());
        self.world.structure.push(volume);
    }

    /// Adds a solid that neither cuts the structure nor can be carved.
    pub fn detail(&mut self, shape: Shape, skin: impl Into<Skin>) {
        let volume = Volume::new(Fill::Solid, self.placed(shape), skin.into());
        self.world.details.push(volume);
    }

    /// Adds one polygon, wound counter-clockwise, that nothing trims.
    pub fn facet(&mut self, outline: &[Point], finish: Finish) {
        let polygon = Polygon::new(outline.iter().copied().map(Vec3::from));
        self.loose(vec![polygon], finish);
    }

    /// Adds one polygon that is seen from both sides.
    pub fn sheet(&mut self, outline: &[Point], finish: Finish) {
        let mut polygon = Polygon::new(outline.iter().copied().map(Vec3::from));
        polygon.two_sided = true;
        self.loose(vec![polygon], finish);
    }

    /// An upright rectangular sheet that stands on the line between two points.
    pub fn screen(&mut self, from: Point, to: Point, height: f32, finish: Finish) {
        let raised = |[x, y, z]: Point| [x, y + height, z];
        self.sheet(&[from, to, raised(to), raised(from)], finish);
    }

    fn loose(&mut self, polygons: Vec<Polygon>, finish: Finish) {
        for polygon in self.placed(polygons) {
            self.world.sheets.push(Face::new(&polygon, finish));
        }
    }

    fn placed(&self, polygons: Vec<Polygon>) -> Vec<Polygon> {
        let place = |polygon: Polygon| polygon.transformed(self.frame);
        polygons.into_iter().map(place).collect()
    }
}
