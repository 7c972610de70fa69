//! Smoothly shaded shapes. Nothing trims them, and their ends are open unless they come to a point.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Point, Site};
use crate::levels::finish::Finish;
use crate::mesh::{Polygon, curves, shapes};

/// Degrees. A sharper edge stays sharp. A tube needs five sides to look round.
const CREASE: f32 = 75.0;
/// The same for turned work, whose mouldings are to stay crisp.
const LATHE_CREASE: f32 = 62.0;

/// A centre and a radius.
pub type Joint = (Point, f32);

/// Smooth random values from -1 to 1, whose bumps are about one unit across.
pub fn bumps(seed: u64) -> impl Fn(Vec3) -> f32 {
    const WAVES: usize = 6;
    let mut random = Pcg32::seed_from_u64(seed);
    let mut angle = || random.random_range(-PI..PI);
    let waves = [(); WAVES].map(|()| Vec4::new(angle(), angle(), angle(), angle()));
    move |point| {
        let heights = waves.map(|wave| Vec2::from_angle(wave.dot(point.extend(1.0))).y);
        (heights.iter().sum::<f32>() * 2.0 / WAVES as f32).clamp(-1.0, 1.0)
    }
}

/// A level ring whose first corner is repeated at its end.
fn closed_ring(radius: f32, height: f32, sides: usize) -> Vec<Vec3> {
    let mut ring = shapes::ring(radius, height, sides);
    ring.push(ring[0]);
    ring
}

impl Site<'_> {
    /// Any surface, from rows of points. Seen from the front, each row runs to the right and the
    /// next is above it.
    pub fn surface(&mut self, rows: &[Vec<Vec3>], finish: Finish) {
        self.curved(curves::grid(rows, finish.mapping.tile()), CREASE, finish);
    }

    /// The same for a rock face, whose edges stay sharp and whose beds stay level.
    pub fn strata(&mut self, rows: &[Vec<Vec3>], finish: Finish) {
        const ROCK_CREASE: f32 = 28.0;
        let tile = finish.mapping.tile();
        let mut polygons = curves::grid(rows, tile);
        for corner in polygons.iter_mut().flat_map(|polygon| &mut polygon.corners) {
            corner.uv.y = corner.position.y / tile;
        }
        self.curved(polygons, ROCK_CREASE, finish);
    }

    /// A profile of (radius, height), turned about y. Listed upwards it faces out, and downwards in.
    pub fn lathe(&mut self, profile: &[(f32, f32)], sides: usize, finish: Finish) {
        let ring = |&(radius, height): &(f32, f32)| closed_ring(radius, height, sides);
        let rows: Vec<_> = profile.iter().map(ring).collect();
        let polygons = curves::grid(&rows, finish.mapping.tile());
        self.curved(polygons, LATHE_CREASE, finish);
    }

    /// A tube that curves through its joints, in `steps` pieces between each two.
    pub fn tube(&mut self, joints: &[Joint], [sides, steps]: [usize; 2], finish: Finish) {
        self.shaped_tube(joints, [sides, steps], finish, |_, _| 1.0);
    }

    /// A tube with ridges that wander along it: a trunk, a bough or a root.
    pub fn trunk(&mut self, joints: &[Joint], detail: [usize; 2], bark: Finish, seed: u64) {
        /// As a share of the radius.
        const RIDGE_HEIGHT: f32 = 0.2;
        const RIDGES_PER_RADIAN: f32 = 1.5;
        let bumps = bumps(seed);
        self.shaped_tube(joints, detail, bark, |outwards, along| {
            1.0 + RIDGE_HEIGHT * bumps(outwards * RIDGES_PER_RADIAN + Vec3::Y * along * 2.0)
        });
    }

    /// `swell` scales the radius, given the way out from an upright tube and the share of its length.
    fn shaped_tube(
        &mut self,
        joints: &[Joint],
        [sides, steps]: [usize; 2],
        finish: Finish,
        swell: impl Fn(Vec3, f32) -> f32,
    ) {
        let knot = |&(centre, radius): &Joint| Vec3::from(centre).extend(radius);
        let samples = curves::spline(&joints.iter().map(knot).collect::<Vec<_>>(), steps);
        let path: Vec<_> = samples.iter().map(|sample| sample.truncate()).collect();
        let turns = curves::turns_along(&path);
        let ring = |index: usize| {
            let (radius, along) = (samples[index].w, index as f32 / path.len() as f32);
            let corner = |out: Vec3| path[index] + turns[index] * out * radius * swell(out, along);
            let unit_ring = closed_ring(1.0, 0.0, sides).into_iter();
            unit_ring.map(corner).collect()
        };
        self.surface(&(0..path.len()).map(ring).collect::<Vec<_>>(), finish);
    }

    /// A lump that reaches about `radii` from its centre: a rock, or a mass of leaves.
    pub fn boulder(&mut self, centre: Point, radii: Point, finish: Finish, seed: u64) {
        const SIDES: usize = 9;
        const BANDS: usize = 5;
        /// As a share of the radius.
        const BUMP_HEIGHT: f32 = 0.25;
        let bumps = bumps(seed);
        let corner = |out: Vec3| {
            Vec3::from(centre) + out * Vec3::from(radii) * (1.0 + BUMP_HEIGHT * bumps(out))
        };
        let ring = |band: usize| {
            let latitude = Vec2::from_angle(band as f32 / BANDS as f32 * PI);
            let radius = if band == BANDS { 0.0 } else { latitude.y };
            let unit_ring = closed_ring(radius, -latitude.x, SIDES).into_iter();
            unit_ring.map(corner).collect()
        };
        self.surface(&(0..=BANDS).map(ring).collect::<Vec<_>>(), finish);
    }

    fn curved(&mut self, polygons: Vec<Polygon>, crease: f32, finish: Finish) {
        let mut polygons = self.placed(polygons);
        curves::smooth(&mut polygons, crease);
        let finished = polygons.into_iter().map(|polygon| (polygon, finish));
        self.world.curved.extend(finished);
    }
}
