//! The great seed, which has split its husk, sprouted, and rooted through its cradle.

use glam::Vec2;

use super::pieces::*;
use super::styles::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;
use crate::mesh::shapes;

const SIDES: usize = 12;

/// (radius, height) from the bottom up.
const PROFILE: [(f32, f32); 8] = [
    (0.0, 5.0),
    (1.7, 5.7),
    (2.8, 7.1),
    (3.4, 9.0),
    (3.4, 11.0),
    (2.8, 13.0),
    (1.6, 15.0),
    (0.0, 16.5),
];

/// One strip of the husk: (distance from the axis, height, half its width) from the bottom up.
const HUSK_STRIP: [(f32, f32, f32); 5] = [
    (0.8, 4.6, 0.4),
    (2.4, 5.6, 1.1),
    (3.6, 7.2, 1.3),
    (4.3, 9.8, 0.9),
    (5.6, 12.2, 0.05),
];

pub fn build(site: &mut Site) {
    site.detail(shapes::lathe(&PROFILE.map(Vec2::from), SIDES), KERNEL);
    for seam in (0..SIDES).step_by(2) {
        vein(&mut site.at([0.0; 3], (seam as f32 + 0.5) * 360.0 / SIDES as f32));
    }
    for bearing in DIAGONAL_BEARINGS {
        let mut quarter = site.at([0.0; 3], bearing);
        husk(&mut quarter);
        let path = [
            [0.0, 5.2, 0.6],
            [0.5, 3.6, 1.3],
            [-0.2, 1.8, 1.9],
            [0.4, -0.5, 3.3],
        ];
        root(&mut quarter, &path, 0.6);
    }
    cradle(site);
    sprout(site);
}

/// A dark rib from end to end, which shows the seed's shape against its own glow.
fn vein(site: &mut Site) {
    for pair in PROFILE.map(|(radius, y)| [0.0, y, radius]).windows(2) {
        site.rod(pair[0], pair[1], 0.25, BARK);
    }
}

fn husk(site: &mut Site) {
    for pair in HUSK_STRIP.windows(2) {
        let ((z, y, half), (next_z, next_y, next_half)) = (pair[0], pair[1]);
        let piece = [
            [-half, y, z],
            [half, y, z],
            [next_half, next_y, next_z],
            [-next_half, next_y, next_z],
        ];
        site.sheet(&piece, HUSK);
    }
}

fn cradle(site: &mut Site) {
    site.pool(Plan::octagon(8.0), STONE_BLOCK, WATER);
    site.detail(drum(8, (1.5, -0.5), (0.625, 3.75)), COPPER);
    let cup = drum(8, (0.625, 3.75), (1.5, 4.75));
    site.detail(cup, Skin::new(SOIL, TRIM_COPPER, COPPER));
}

fn sprout(site: &mut Site) {
    let stem = [
        [0.0, 16.0, 0.0],
        [0.3, 17.6, 0.2],
        [-0.2, 19.2, -0.1],
        [0.0, 20.5, 0.0],
    ];
    root(site, &stem, 0.35);
    // Two halves that fold along the midrib.
    for (height, bearing) in [(17.4, 70.0), (18.6, 260.0), (19.9, 120.0), (20.3, 310.0)] {
        let mut stalk = site.at([0.0, height, 0.0], bearing);
        for side in BOTH_SIDES {
            let half = [
                [0.0, 0.0, 0.0],
                [side * 0.9, 0.7, 1.0],
                [side * 0.9, 1.1, 2.0],
                [0.0, 1.4, 3.5],
            ];
            stalk.sheet(&half, HUSK);
        }
    }
}
