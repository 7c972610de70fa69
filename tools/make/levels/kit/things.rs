//! Places things in the mesh. Each method returns its thing, to be given more keys.

use glam::{Affine3A, Vec3};

use super::{NORTH, Point, Site};
use crate::levels::csg::{Fill, World};
use crate::levels::thing::Thing;

impl Site<'_> {
    /// Keys for the whole level. `table` is `level`, `sun`, `sky`, `fog` or `movement`.
    pub fn setting(&mut self, table: &str) -> &mut Thing {
        self.thing(table, Affine3A::IDENTITY, World::default())
    }

    /// A thing with only a place, such as `player`, `switch` or `relay.alarm`.
    pub fn marker(&mut self, name: &str, at: Point, facing: f32) -> &mut Thing {
        // A thing faces along its -z, and a site along its +z.
        let place = self.at(at, facing + NORTH).frame;
        self.thing(name, place, World::default())
    }

    pub fn enemy(&mut self, kind: &str, at: Point, facing: f32) -> &mut Thing {
        self.marker(&format!("enemy.{kind}"), at, facing)
    }

    pub fn prop(&mut self, kind: &str, at: Point, facing: f32) -> &mut Thing {
        self.marker(&format!("prop.{kind}"), at, facing)
    }

    pub fn pickup(&mut self, kind: &str, at: Point) -> &mut Thing {
        self.marker(&format!("pickup.{kind}"), at, NORTH)
    }

    pub fn light(&mut self, at: Point, color: [f32; 3], range: f32) -> &mut Thing {
        let light = self.marker("light", at, NORTH);
        light.set("color", color).set("range", range)
    }

    /// A thing that is a box, such as `trigger`, `ladder` or `exit`. On a site that is turned, it
    /// grows until it is square to the level.
    pub fn volume(&mut self, name: &str, corner: Point, opposite: Point) -> &mut Thing {
        let (from, to) = (Vec3::from(corner), Vec3::from(opposite));
        let half_size = self.frame.matrix3.abs() * (to - from).abs() / 2.0;
        // The box of an empty object is 2 m a side, times its scale.
        let centre = self.frame.transform_point3(from.midpoint(to));
        let place = Affine3A::from_translation(centre) * Affine3A::from_scale(half_size);
        self.thing(name, place, World::default())
    }

    /// A thing with polygons of its own, such as `door.gate`, `platform` or `breakable`, which
    /// `build` makes in empty air. It turns about the site's origin.
    pub fn body(&mut self, name: &str, build: impl FnOnce(&mut Site)) -> &mut Thing {
        let mut body = World {
            background: Fill::Air,
            ..World::default()
        };
        build(&mut Site::new(&mut body).within(self.frame));
        let place = Affine3A::from_translation(Vec3::from(self.frame.translation));
        self.thing(name, place, body)
    }

    fn thing(&mut self, name: &str, place: Affine3A, body: World) -> &mut Thing {
        let index = self.world.things.len();
        self.world.things.push(Thing {
            name: name.to_owned(),
            place,
            site: self.frame,
            keys: String::new(),
            body,
        });
        &mut self.world.things[index]
    }
}
