//! The lake, the cliffs, and what stands in the haze beyond them.

use glam::{Vec3, Vec4};

use super::*;
use crate::levels::finish::{Finish, Substance};
use crate::levels::finishes::*;
use crate::levels::kit::*;
use crate::mesh::curves::spline;

pub const LAKE: Finish = made_of(Substance::MurkyWater, broad("lake", 6.0));
const PEAKS: Finish = made_of(Substance::Backdrop, picture("peaks"));
/// The lake can be waded, and stepped out of.
pub const LAKE_BED: f32 = -0.5;
pub const WATER_LEVEL: f32 = -0.12;
pub const SPILLWAY: f32 = 20.0;
/// The height at which rock is lost in the haze.
const HAZE: f32 = -60.0;

/// A line up a rock face: its bearing, then the (radius, height) of its foot and of its top.
type Rib = (i32, (f32, f32), (f32, f32));

/// The shares of a rock face's height and of its lean at one of its rows.
type Row = (f32, f32);

const LEDGES: [Row; 6] = [
    (0.0, 0.0),
    (0.2, 0.0),
    (0.44, 0.08),
    (0.54, 0.32),
    (0.93, 0.42),
    (1.0, 1.0),
];
/// Too steep to stand on.
const SHEER: [Row; 3] = [(0.0, 0.0), (0.75, 0.6), (1.0, 1.0)];

/// From behind the summit, round the east side, to the end over the quay.
const CLIFF_RIBS: [Rib; 18] = [
    (150, (68.0, -5.0), (57.0, 28.0)),
    (172, (60.0, -5.0), (55.0, 26.0)),
    (172, (46.0, 13.0), (52.0, 24.0)),
    (162, (45.0, 13.0), (54.0, 34.0)),
    (150, (46.0, 13.0), (55.0, 29.0)),
    (138, (45.0, 13.5), (55.0, 38.0)),
    (122, (44.5, 13.5), (54.0, 35.0)),
    (106, (45.0, 13.0), (55.0, 39.0)),
    (90, (44.5, 13.0), (54.0, 34.0)),
    (74, (45.0, 13.0), (55.0, 36.0)),
    (58, (45.0, 13.0), (54.0, 31.0)),
    (46, (45.0, 11.0), (54.0, 33.0)),
    (30, (43.5, 5.0), (53.0, 29.0)),
    (10, (43.0, 5.5), (53.0, 25.0)),
    (-8, (43.0, 5.5), (53.0, 22.0)),
    (-19, (44.0, 5.0), (53.0, 17.0)),
    (-24, (54.0, -12.0), (54.0, 14.0)),
    (-10, (66.0, -12.0), (56.0, 17.0)),
];
/// Under the open side, from the summit to the quay.
const SCARP_RIBS: [Rib; 14] = [
    (145, (90.0, HAZE), (64.0, 0.0)),
    (170, (80.0, HAZE), (58.0, 0.0)),
    (195, (62.0, HAZE), (48.0, 12.0)),
    (218, (62.0, HAZE), (48.0, 12.0)),
    (232, (55.0, HAZE), (45.0, 4.0)),
    (236, (44.0, HAZE), (26.0, -2.0)),
    (260, (36.0, HAZE), (25.0, -2.0)),
    (285, (35.0, HAZE), (25.0, -2.0)),
    (303, (39.0, HAZE), (26.0, -2.0)),
    (312, (44.0, HAZE), (33.0, -2.0)),
    (328, (46.0, HAZE), (34.0, -2.0)),
    (337, (62.0, HAZE), (46.0, 2.0)),
    (339, (74.0, HAZE), (56.0, -4.0)),
    (355, (84.0, HAZE), (64.0, -6.0)),
];

/// The painted mountains, as (bearing, metres from the lake down to their feet, width).
const RANGES: [(i32, f32, f32); 3] = [(226, 42.0, 250.0), (272, 46.0, 290.0), (318, 36.0, 250.0)];

pub fn build(site: &mut Site) {
    lake(site);
    rock_face(site, &CLIFF_RIBS, &LEDGES, 1);
    site.body("prop", |site| rock_face(site, &SCARP_RIBS, &SHEER, 2));
    // These keep the player off the cliff's ledges, at its two ends.
    for ends in arc([50, -20], 43.5, HIGH + 1.0).windows(2) {
        site.screen(ends[0], ends[1], 10.0, CLIP);
    }
    let corner = polar(169, 50.5, SUMMIT);
    for end in [polar(169, OUTER, SUMMIT), polar(180, 66.0, SUMMIT)] {
        site.screen(corner, end, 8.0, CLIP);
    }
    for (index, &(bearing, _, (radius, top))) in CLIFF_RIBS[3..16].iter().enumerate() {
        cypress(
            site,
            polar(bearing, radius - 1.0, top - 1.5),
            8.0 + (index % 4) as f32,
        );
    }
    for (bearing, drop, width) in RANGES {
        let mut range = site.at(polar(bearing, 320.0, -drop), bearing as f32 + NORTH);
        range.body("prop", |site| {
            site.screen(
                [-width / 2.0, 0.0, 0.0],
                [width / 2.0, 0.0, 0.0],
                width * 0.31,
                PEAKS,
            )
        });
    }
    site.at(polar(197, 135.0, 0.0), 17.0)
        .body("prop", great_tree);

    let (corner, opposite) = ([-130.0, -20.0, -130.0], [130.0, -6.0, 130.0]);
    site.volume("teleporter", corner, opposite)
        .set("to", polar(-35, 28.0, QUAY))
        .set("facing", -35)
        .set("player_only", true)
        .set("visible", false)
        .set("message", "The updraught sets you down on the quay.");
}

fn lake(site: &mut Site) {
    site.fill(disc(SHORE, [FOOTING, LAKE_BED], 36), CLIP);
    site.facet(&circle(SHORE, WATER_LEVEL, 36)[1..], LAKE);
    terrace(site, [140, 160], [SHORE, 42.0], LAKE_BED, CLIP.into());
    for bearing in [140, 150] {
        let corners = [
            (bearing, SHORE),
            (bearing, 42.0),
            (bearing + BAY, 42.0),
            (bearing + BAY, SHORE),
        ];
        site.facet(
            &corners.map(|(bearing, radius)| polar(bearing, radius, WATER_LEVEL)),
            LAKE,
        );
    }
}

/// A pillar of rock whose rim has this radius. It is a prop, and so takes none of the lightmap.
pub fn stack(site: &mut Site, radius: f32, top: f32, seed: u64) {
    let rib = |bearing| (bearing, (radius * 2.2, HAZE), (radius, top));
    let ribs = [0, 72, 144, 216, 288, 360].map(rib);
    site.body("prop", |site| rock_face(site, &ribs, &SHEER, seed));
}

/// Seen from the front, the ribs go from left to right.
fn rock_face(site: &mut Site, ribs: &[Rib], rows: &[Row], seed: u64) {
    const COLUMNS_PER_RIB: usize = 2;

    /// Metres.
    const BUMP: Vec3 = Vec3::new(2.0, 2.2, 2.0);
    const BUMP_WIDTH: f32 = 3.5;
    let curve = |end: fn(&Rib) -> (f32, f32)| {
        let knot = |rib: &Rib| Vec3::from(polar(rib.0, end(rib).0, end(rib).1)).extend(0.0);
        spline(&ribs.iter().map(knot).collect::<Vec<_>>(), COLUMNS_PER_RIB)
    };
    let (feet, tops) = (curve(|rib| rib.1), curve(|rib| rib.2));
    let noises = [0, 1, 2].map(|axis| bumps(seed * 3 + axis));
    let row = |&(up, back): &Row| {
        let point = |(foot, top): (&Vec4, &Vec4)| {
            let point = foot
                .lerp(*top, back)
                .truncate()
                .with_y(foot.y + (top.y - foot.y) * up);
            let sample = point / BUMP_WIDTH * Vec3::new(1.0, 0.3, 1.0);
            let is_edge = back == 0.0 || back == 1.0;
            point
                + Vec3::from(noises.each_ref().map(|noise| noise(sample)))
                    * BUMP
                    * f32::from(!is_edge)
        };
        feet.iter().zip(&tops).map(point).collect()
    };
    site.strata(&rows.iter().map(row).collect::<Vec<_>>(), CLIFF);
}

/// The next level, seen from afar.
fn great_tree(site: &mut Site) {
    const OLD_BARK: Finish = broad("bark_far", 14.0);
    const LEAVES: Finish = leaves("foliage_far");
    let trunk = [
        ([0.0, 2.0 * HAZE, 0.0], 46.0),
        ([0.0, -30.0, 0.0], 20.0),
        ([0.0, 5.0, 0.0], 14.0),
        ([1.0, 45.0, 0.0], 11.5),
        ([-2.0, 70.0, 0.0], 10.0),
        ([2.0, 100.0, 0.0], 2.0),
    ];
    site.trunk(&trunk, [12, 1], OLD_BARK, 5);
    site.foliage([0.0, 108.0, 0.0], 48.0, LEAVES);
    for (bearing, fork, reach, rise) in [
        (80, 44.0, 48.0, 24.0),
        (-85, 50.0, 50.0, 24.0),
        (25, 58.0, 32.0, 26.0),
        (-40, 64.0, 32.0, 30.0),
        (120, 66.0, 32.0, 30.0),
        (-140, 60.0, 36.0, 26.0),
    ] {
        let mut site = site.at([0.0, fork, 0.0], bearing as f32);
        let (elbow, tip) = ([2.0, rise * 0.45, reach * 0.6], [0.0, rise, reach]);
        site.tube(
            &[([0.0; 3], 6.5), (elbow, 3.5), (tip, 0.8)],
            [5, 1],
            OLD_BARK,
        );
        site.foliage([0.0, rise + 2.0, reach * 0.9], 46.0, LEAVES);
    }
}
