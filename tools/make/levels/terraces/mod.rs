//! The fourth level: hanging gardens round a lake, and the boom that waters them.
//!
//! ```text
//!                  summit, 21 m -- cable car            north is -z
//!                    | blue gate
//!        pad --> pergola, 14 m ---- drawbridge --.
//!         |          :  upper arms               |
//!   court, 7 m ... tower ... sluice, 7 m     high walk, 14 m
//!         | gate   lower arms   |                |
//!         '------- quay ---- garden, 3.5 m   belvedere (the key)
//! ```
//!
//! The sluice starts the boom. Its lower arms lead to the court, and its upper ones from the
//! pergola to the belvedere. Every fall ends in the lake or on the quay.

mod boom;
mod court;
mod garden;
mod heights;
mod landscape;
mod pieces;
mod quay;
mod sluice;
mod summit;

use super::csg::{Fill, World};
use super::kit::Site;
use pieces::*;

/// The heights of the floors, in metres.
const QUAY: f32 = 0.0;
const GARDEN: f32 = 3.5;
const LOW: f32 = 7.0;
const HIGH: f32 = 14.0;
const SUMMIT: f32 = 21.0;

/// Metres from the tower to the walls of the three tiers, and to where they end inside the cliff.
const SHORE: f32 = 20.0;
const MIDDLE: f32 = 26.0;
const OUTER: f32 = 36.0;
const BACK: f32 = 47.0;

pub fn build() -> World {
    let mut world = World {
        background: Fill::Air,
        ..World::default()
    };
    let site = &mut Site::new(&mut world);
    settings(site);
    // Everything is raised before anything is carved.
    masses(site);
    landscape::build(site);
    boom::build(site);
    quay::build(site);
    garden::build(site);
    sluice::build(site);
    court::build(site);
    heights::build(site);
    summit::build(site);
    world
}

/// There is no fog, which would slow every pixel: the haze is painted on what is far away.
fn settings(site: &mut Site) {
    site.setting("level")
        .set("title", "The Terraces")
        .set("ambience", "wind")
        .set("music", "terraces")
        .set("ambient", [0.3, 0.26, 0.29]);
    site.setting("sun")
        .set("yaw", 120)
        .set("pitch", 21)
        .set("color", [1.15, 0.78, 0.36]);
    site.setting("sky")
        .set("texture", "sky_gold.png")
        .set("color", [0.36, 0.4, 0.58]);

    site.setting("movement").set("keeps_momentum", true);
}

fn masses(site: &mut Site) {
    // The rooms under the cliff are carved out of these two.
    terrace(site, [-20, 30], [BACK, 58.0], LOW - 0.5, UNSEEN.into());
    terrace(site, [110, 160], [BACK, 58.0], HIGH - 0.5, UNSEEN.into());
    for (bearings, radii, top, skin) in [
        ([-50, 30], [SHORE, quay::BACK_WALL], QUAY, PAVED),
        ([-20, 30], [quay::BACK_WALL, BACK], LOW, TURFED),
        ([30, 50], [SHORE, MIDDLE], QUAY, PAVED),
        ([50, 70], [SHORE, MIDDLE], GARDEN, PAVED),
        ([70, 110], [SHORE, MIDDLE], GARDEN, PAVED),
        ([70, 110], [MIDDLE, OUTER], GARDEN, TURFED),
        ([110, 140], [SHORE, OUTER], LOW, PAVED),
        ([30, 70], [MIDDLE, 41.0], HIGH, PAVED),
        ([70, 140], [OUTER, 41.0], HIGH, PAVED),
        ([30, 140], [41.0, BACK], HIGH, TURFED),
        ([140, 160], [42.0, BACK], landscape::SPILLWAY, PAVED),
        ([160, 220], [SHORE, MIDDLE], LOW, TURFED),
        ([160, 230], [MIDDLE, OUTER], HIGH, PAVED),
        ([160, 170], [OUTER, BACK], HIGH, PAVED),
        ([220, 230], [OUTER, BACK], HIGH, TURFED),
        ([170, 220], [OUTER, 50.0], SUMMIT, TURFED),
        ([220, 240], [SHORE, MIDDLE], QUAY, TURFED),
        ([240, 280], [SHORE, MIDDLE], LOW, PAVED),
        ([280, 310], [SHORE, MIDDLE], QUAY, PAVED),
    ] {
        terrace(site, bearings, radii, top, skin);
    }
}
