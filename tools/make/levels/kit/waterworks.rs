//! Water mains, wheels and the staging round them.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{Plan, Point, Site, block, prism};
use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::{COPPER, GIRDER, PANEL_GREEN, PANEL_IRON, TREAD, TRIM_HAZARD};
use crate::mesh::shapes;

const MAIN_SIDES: usize = 8;
const RIM_PIECES: usize = 16;
const SPOKES: usize = 8;

impl Site<'_> {
    /// A site turned about its z axis.
    pub fn rolled(&mut self, degrees: f32) -> Site<'_> {
        self.within(Affine3A::from_rotation_z(degrees.to_radians()))
    }

    /// An eight-sided cylinder between two points.
    pub fn drum(&mut self, from: Point, to: Point, radius: f32, finish: Finish) {
        let (mut site, length) = self.aimed(from, to);
        let profile = [Vec2::new(radius, 0.0), Vec2::new(radius, length)];
        site.detail(shapes::lathe(&profile, MAIN_SIDES), finish);
    }

    /// A verdigris pipe that is mitred at each joint. Its ends are open, so bury them.
    pub fn water_main(&mut self, joints: &[Point], radius: f32) {
        let joints: Vec<Vec3> = joints.iter().copied().map(Vec3::from).collect();
        let heading = |leg: &[Vec3]| (leg[1] - leg[0]).normalize();
        let headings: Vec<Vec3> = joints.windows(2).map(heading).collect();
        let turn = Quat::from_rotation_arc(Vec3::Y, headings[0]);
        let start = shapes::ring(radius, 0.0, MAIN_SIDES).into_iter();
        let mut rings: Vec<Vec<Vec3>> = vec![start.map(|at| joints[0] + turn * at).collect()];
        for (leg, &along) in headings.iter().enumerate() {
            let mitre = along + *headings.get(leg + 1).unwrap_or(&along);
            let onto_mitre = |&corner: &Vec3| {
                corner + along * (joints[leg + 1] - corner).dot(mitre) / along.dot(mitre)
            };
            rings.push(rings[leg].iter().map(onto_mitre).collect());
        }
        let mut polygons = shapes::loft(&rings);
        polygons.truncate(MAIN_SIDES * headings.len());
        self.loose(polygons, PANEL_GREEN);
    }

    /// A copper collar for a main of this radius, which runs along `axis`.
    pub fn flange(&mut self, centre: Point, axis: Vec3, radius: f32) {
        const HALF_LENGTH: f32 = 0.1875;
        const LIP: f32 = 0.1875;
        let (centre, half) = (Vec3::from(centre), axis * HALF_LENGTH);
        let (from, to) = (centre - half, centre + half);
        self.drum(from.into(), to.into(), radius + LIP, COPPER);
    }

    /// A ring about the z axis, `depth` from its outside to its inside.
    pub fn rim(&mut self, radius: f32, depth: f32, thickness: f32, finish: Finish) {
        let pitch = 360.0 / RIM_PIECES as f32;
        let slant = Vec2::from_angle((pitch / 2.0).to_radians());
        let corner =
            |side: f32, reach: f32| [side * slant.y * reach, slant.x * reach, -thickness / 2.0];
        let piece = [
            corner(-1.0, radius),
            corner(1.0, radius),
            corner(1.0, radius - depth),
            corner(-1.0, radius - depth),
        ];
        for index in 0..RIM_PIECES {
            self.rolled(index as f32 * pitch)
                .detail(prism(&piece, [0.0, 0.0, thickness]), finish);
        }
    }

    /// A wheel about the z axis. Its parts are in proportion to its radius.
    pub fn spoked_wheel(&mut self, radius: f32, rim: Finish) {
        let unit = radius / 8.0;
        self.rim(radius, unit, unit * 0.75, rim);
        let (back, front) = ([0.0, 0.0, -unit / 2.0], [0.0, 0.0, unit / 2.0]);
        self.drum(back, front, unit * 1.5, COPPER);
        let (root, tip) = ([0.0, unit, 0.0], [0.0, radius - unit, 0.0]);
        for index in 0..SPOKES {
            self.rolled(index as f32 * 360.0 / SPOKES as f32)
                .beam(root, tip, unit / 2.0, GIRDER);
        }
    }

    /// A square stage with a striped edge. The origin is the middle of its top.
    pub fn stage(&mut self, width: f32, railed_sides: &[f32]) {
        let half = width / 2.0;
        let skin = Skin::new(TREAD, TRIM_HAZARD, PANEL_IRON);
        self.detail(Plan::square(width).between(-0.5, 0.0), skin);
        for &bearing in railed_sides {
            self.wall(bearing, half)
                .railing([-half, 0.0, 0.0], [half, 0.0, 0.0]);
        }
    }

    /// A floor between two corners on the map, whose edge is a trim.
    pub fn slab(&mut self, [west, north]: [f32; 2], [east, south]: [f32; 2], skin: Skin) {
        self.fill(block([west, -0.5, north], [east, 0.0, south]), skin);
    }
}
