//! Pieces for building underground: round shapes, caverns, roots and the fittings of a vault.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::*;
use crate::levels::kit::*;
use crate::mesh::shapes;

/// The thickness of a gallery's floor, which is the height of a trim texture.
pub const SLAB: f32 = 0.5;

/// A cylinder or a cone between two (distance from the axis to a side, height) pairs.
pub fn drum(sides: usize, bottom: (f32, f32), top: (f32, f32)) -> Shape {
    let apothem_per_radius = Vec2::from_angle(PI / sides as f32).x;
    let profile = [bottom, top].map(|(apothem, y)| Vec2::new(apothem / apothem_per_radius, y));
    shapes::lathe(&profile, sides)
}

/// An uneven hollow with a flat floor. `size` is half its width, its height and half its depth.
pub fn cavern(site: &mut Site, size: Point, floor: Finish, seed: u64) {
    const SIDES: usize = 11;
    /// The (height, girth) of each ring, as fractions of the size.
    const RINGS: [(f32, f32); 4] = [(0.0, 0.9), (0.3, 1.0), (0.72, 0.88), (1.0, 0.45)];
    let mut random = Pcg32::seed_from_u64(seed);
    // Corners on an ellipse keep the hollow convex, however they are spaced.
    let corner = |index: usize| {
        let turn = (index as f32 + random.random_range(-0.3..0.3)) / SIDES as f32;
        Vec2::from_angle(turn * TAU)
    };
    let outline: Vec<Vec2> = (0..SIDES).map(corner).collect();
    let rings = RINGS.map(|(height, girth)| {
        let place = |way: &Vec2| Vec3::new(way.y * girth, height, way.x * girth) * Vec3::from(size);
        outline.iter().map(place).collect()
    });
    site.carve(shapes::loft(&rings), Skin::new(floor, ROCK, ROCK));
}

/// A hole to the sky, through a cavern's roof at the origin.
pub fn fissure(site: &mut Site, apothem: f32) {
    let hole = drum(5, (apothem, -2.0), (apothem * 0.8, 1.5));
    site.carve(hole, Skin::new(ROCK, ROCK, SKY));
}

/// A pointed rock, which hangs if `height` is negative.
pub fn spike(site: &mut Site, base: Point, apothem: f32, height: f32) {
    let (foot, tip) = ((apothem, 0.0), (apothem * 0.15, height));
    let cone = if height > 0.0 {
        drum(5, foot, tip)
    } else {
        drum(5, tip, foot)
    };
    site.moved(base).detail(cone, ROCK);
}

/// A leaning buttress of rock, to be half sunk in a cavern's wall. Moss grows on its top.
pub fn shoulder(site: &mut Site, base: Point, apothem: f32, height: f32) {
    let rock = drum(5, (apothem, 0.0), (apothem * 0.7, height));
    // Any turn will do, so long as neighbours differ.
    let turn = height * 50.0;
    site.at(base, turn)
        .detail(rock, Skin::new(GRASS, ROCK, ROCK));
}

/// A root that tapers along a path, from `radius` to a third of it.
pub fn root(site: &mut Site, path: &[Point], radius: f32) {
    const SIDES: usize = 5;
    let thinning = radius * 2.0 / 3.0 / (path.len() - 1) as f32;
    let joint = |(index, &point): (usize, &Point)| (point, radius - thinning * index as f32);
    let joints: Vec<_> = path.iter().enumerate().map(joint).collect();
    site.limb(&joints, SIDES);
}

/// A forked root that has burst through the top of a wall and crept down to the origin.
pub fn creeper(site: &mut Site, height: f32) {
    let fork = [0.4, height * 0.6, 0.3];
    let top = [[-0.6, height + 0.5, -1.25], [-0.4, height * 0.85, 0.5]];
    let main = [
        top[0],
        top[1],
        fork,
        [-0.3, height * 0.25, 0.25],
        [0.2, -0.2, -0.1],
    ];
    root(site, &main, 0.6);
    let branch = [
        fork,
        [1.4, height * 0.4, 0.15],
        [1.2, height * 0.2, 0.2],
        [1.9, -0.2, -0.05],
    ];
    root(site, &branch, 0.28);
}

/// A lantern on the wall at `at`.
pub fn sconce(site: &mut Site, at: Point, facing: f32, glow: Finish) {
    const HALF_DEPTH: f32 = 0.1875;
    let mut wall = site.at(at, facing);
    wall.moved([0.0, 0.0, HALF_DEPTH]).wall_lamp(glow);
}

/// A gallery's floor between two (x, z) corners, with its top at `height`.
pub fn deck(site: &mut Site, [x, z]: [f32; 2], [far_x, far_z]: [f32; 2], height: f32) {
    let slab = block([x, height - SLAB, z], [far_x, height, far_z]);
    site.fill(slab, super::styles::DECK);
}

/// A recess in the wall for a lift 3 m square, with a pit for its plate and a lamp at the top.
pub fn lift_well(site: &mut Site, travel: f32) {
    const HEADROOM: f32 = 3.5;
    let top = travel + HEADROOM;
    site.carve(
        block([-1.5, 0.0, 0.0], [1.5, top, -3.0]),
        Skin::new(TREAD, PIPE, PANEL_IRON),
    );
    site.carve(block([-1.5, -0.25, 0.0], [1.5, 0.0, -3.0]), PANEL_IRON);
    // The skirting stands out from the wall, so it needs a cut of its own.
    site.carve(block([-1.5, 0.0, 0.0], [1.5, 1.0, 0.125]), TREAD);
    for side in BOTH_SIDES {
        let jamb = block([side * 1.4375, 0.0, 0.03125], [side * 1.875, top, 0.1875]);
        site.detail(jamb, TRIM_HAZARD);
    }
    site.moved([0.0, top, -1.5]).pendant(0.25, LAMP);
}

/// A stand for a key, low enough to step onto.
pub fn key_stand(site: &mut Site) {
    let stand = Plan::octagon(1.75).between(0.0, 0.375);
    site.detail(stand, Skin::new(LIFT, TRIM_COPPER, COPPER));
}
