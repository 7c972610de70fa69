//! Plants, earth and rubble.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Plan, Point, Site};
use crate::levels::finish::Finish;
use crate::levels::finishes::{BARK, FERN, IVY};
use crate::mesh::shapes;

impl Site<'_> {
    /// A curtain of ivy that hangs from the origin. It stands far enough from the wall to
    /// clear frames and cornices.
    pub fn ivy(&mut self, width: f32, length: f32) {
        const GAP_AT_TOP: f32 = 0.4;
        const GAP_AT_BOTTOM: f32 = 0.3;
        let half = width / 2.0;
        let outline = [
            [-half, -length, GAP_AT_BOTTOM],
            [half, -length, GAP_AT_BOTTOM],
            [half, 0.0, GAP_AT_TOP],
            [-half, 0.0, GAP_AT_TOP],
        ];
        self.sheet(&outline, IVY);
    }

    /// A rosette of fronds.
    pub fn fern(&mut self, root: Point, size: f32) {
        let (half, tip) = (size * 0.4, size * 0.7);
        let frond = [
            [-half, 0.0, 0.0],
            [half, 0.0, 0.0],
            [half, tip, tip],
            [-half, tip, tip],
        ];
        for facing in [10.0, 95.0, 200.0, 280.0] {
            self.at(root, facing).sheet(&frond, FERN);
        }
    }

    /// A clump of leaves: three pictures that lean together, to look full from every side.
    pub fn foliage(&mut self, centre: Point, size: f32, leaves: Finish) {
        let (half, rise, lean) = (size / 2.0, size * 0.42, size * 0.27);
        let outline = [
            [-half, -rise, -lean],
            [half, -rise, -lean],
            [half, rise, lean],
            [-half, rise, lean],
        ];
        for facing in [0.0, 120.0, 240.0] {
            self.at(centre, facing).sheet(&outline, leaves);
        }
    }

    /// A trunk, branch or root through a series of (centre, radius) joints.
    pub fn limb(&mut self, joints: &[(Point, f32)], sides: usize) {
        let (first, last) = (
            Vec3::from(joints[0].0),
            Vec3::from(joints[joints.len() - 1].0),
        );
        // Every ring is turned the same way, which keeps the faces between them flat.
        let turn = Quat::from_rotation_arc(Vec3::Y, (last - first).normalize());
        let ring = |&(centre, radius): &(Point, f32)| {
            let corners = shapes::ring(radius, 0.0, sides).into_iter();
            corners
                .map(|corner| Vec3::from(centre) + turn * corner)
                .collect()
        };
        let rings: Vec<_> = joints.iter().map(ring).collect();
        self.loose(shapes::loft(&rings), BARK);
    }

    /// A bank of earth, gentle enough to walk up.
    pub fn mound(&mut self, plan: Plan, height: f32, earth: Finish) {
        const RUN_PER_RISE: f32 = 1.75;
        self.detail(plan.flared(0.0, height, -height * RUN_PER_RISE), earth);
    }

    /// Tumbled blocks, half buried, within `spread` of the origin. A seed always gives one heap.
    pub fn rubble(&mut self, count: usize, spread: f32, stone: Finish, seed: u64) {
        const MOST_TILT_RADIANS: f32 = 0.5;
        let mut random = Pcg32::seed_from_u64(seed);
        let mut within = |limit: f32| random.random_range(-limit..limit);
        for _ in 0..count {
            let centre = Vec3::new(within(spread), 0.0, within(spread));
            let (pitch, roll) = (within(MOST_TILT_RADIANS), within(MOST_TILT_RADIANS));
            let turn = Quat::from_euler(EulerRot::YXZ, within(1.5), pitch, roll);
            let plan = Plan::new(1.125 + within(0.375), 0.75 + within(0.125), 0.0);
            let mut site = self.within(Affine3A::from_rotation_translation(turn, centre));
            site.detail(plan.between(-0.5, 0.375), stone);
        }
    }
}
