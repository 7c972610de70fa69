//! The east side: up from the quay, through the water garden, to the sluice's door and the gorge.

use super::Bay::*;
use super::landscape::{LAKE, LAKE_BED, SPILLWAY, WATER_LEVEL};
use super::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

pub fn build(site: &mut Site) {
    walls(site);
    flight(site, [32, 50], [SHORE, MIDDLE + 0.1], [QUAY, GARDEN]);
    flight(site, [94, 110], [SHORE, MIDDLE + 0.25], [GARDEN, LOW]);
    water_garden(site);
    gorge(site);

    site.moved(polar(38, 23.0, QUAY))
        .volume("trigger", [-4.0, 0.0, -4.0], [4.0, 4.0, 4.0])
        .targets("mowers");
    site.enemy("mower", polar(74, 28.0, GARDEN), SOUTH)
        .hidden_until("mowers");
    site.enemy("mower", polar(75, 32.0, GARDEN), SOUTH)
        .hidden_until("mowers")
        .set("difficulty", "normal");
    site.moved(polar(68, 23.0, GARDEN))
        .volume("trigger", [-3.5, 0.0, -2.0], [3.5, 4.0, 2.0])
        .targets("first sprayer");
    site.enemy("sprayer", polar(102, 30.5, GARDEN), SOUTH)
        .hidden_until("first sprayer");
    site.pickup("shells", polar(62, 24.0, GARDEN));
    site.pickup("health", polar(73, 32.5, GARDEN));
    site.pickup("nails", polar(107, 31.0, GARDEN));
    site.pickup("health", polar(107, 28.0, GARDEN))
        .set("difficulties", ["easy"]);
}

fn walls(site: &mut Site) {
    facade(
        site,
        &arc([110, 50], SHORE, GARDEN),
        GARDEN - LAKE_BED,
        &[Vine, Bare],
    );
    balustrade(site, &arc([90, 50], SHORE, GARDEN));
    facade(site, &arc([140, 110], SHORE, LOW), LOW - LAKE_BED, &[Niche]);
    landing(site, [110, 140], SHORE, LOW);
    let step = ray(110, [MIDDLE + 0.25, OUTER], LOW);
    facade(site, &step, LOW - GARDEN, &[Bare, Vine]);
    balustrade(site, &step);
    let brink = ray(140, [OUTER, SHORE], LOW);
    facade(site, &brink, LOW - LAKE_BED, &[Bower, Niche]);
    balustrade(site, &brink);
    for bearing in [70, 92] {
        urn(site, polar(bearing, SHORE + 0.3, GARDEN));
    }
    for bearing in [111, 138] {
        lamp_post(site, polar(bearing, SHORE + 0.6, LOW));
    }
    flower_bed(site, [112, 118], 29.0, LOW);
    flower_bed(site, [132, 138], 29.0, LOW);
    cypress(site, polar(136, 33.5, LOW), 6.5);
}

/// Open ground with a fountain to circle, where the first sprayer is met.
fn water_garden(site: &mut Site) {
    let mut fountain = site.moved(polar(86, 29.5, GARDEN));
    fountain.detail(disc(2.4, [0.0, 0.45], 12), Skin::new(LAKE, FRIEZE, UNSEEN));
    fountain.lathe(
        &[
            (0.6, 0.4),
            (0.25, 1.0),
            (0.3, 1.5),
            (1.2, 1.9),
            (1.3, 2.1),
            (0.0, 2.1),
        ],
        10,
        FLUTED,
    );
    fountain.fern([0.0, 2.1, 0.0], 1.8);
    flower_bed(site, [72, 80], 33.8, GARDEN);
    flower_bed(site, [81, 89], 33.8, GARDEN);
    flower_bed(site, [100, 108], 33.8, GARDEN);
    hedge(site, [74, 80], 24.5, GARDEN);
    maple(site, polar(93, 33.5, GARDEN), 7.0, WEST);
    lamp_post(site, polar(93, MIDDLE, GARDEN));
}

/// The waterfall, and the grotto behind it.
fn gorge(site: &mut Site) {
    cornice(site, &arc([160, 140], 42.0, SPILLWAY));
    let mut wall = site.at(polar(150, 41.9, 0.0), 150.0 + NORTH);
    // It is exactly upright, since whoever is under a liquid's face is swimming.
    let brink =
        [[-2.8, 0.6], [-1.5, 1.7], [1.5, 1.7], [2.8, 0.6]].map(|[x, z]| [x, WATER_LEVEL, z]);
    for ends in brink.windows(2) {
        wall.screen(ends[0], ends[1], SPILLWAY - 1.0, WATERFALL);
    }
    let spout = Plan::new(6.4, 4.0, 1.2).between(SPILLWAY - 1.4, SPILLWAY - 0.6);
    wall.detail(spout, Skin::new(MOSAIC, FRIEZE, SANDSTONE));
    for (seed, side) in (0..).zip(BOTH_SIDES) {
        wall.boulder([side * 7.0, -0.5, 0.0], [3.6, 4.0, 3.6], CLIFF, seed);
        wall.fern([side * 5.6, 2.3, 1.4], 2.4);
        wisteria(&mut wall.moved([side * 4.9, SPILLWAY, 0.5]), 4.4, 7.0);
    }
    let mut grotto = wall.moved([0.0, -0.05, -5.0]);
    grotto.carve(Arch::round(2.5, 3.0).vault(0.0, 5.6), INDOORS);
    grotto.carve(
        Plan::octagon(5.5).between(0.0, 3.5),
        Skin::new(TILE_FLOOR, MOSAIC, SANDSTONE),
    );
    grotto.light([0.0, 2.4, 0.0], COLD_LIGHT, 8.0);
    grotto.volume("secret", [-1.5, 0.0, -1.5], [1.5, 2.0, 1.5]);
    grotto.pickup("armour", [0.0, 0.0, -1.2]);
    grotto.pickup("pods", [1.2, 0.0, -0.5]);
    wall.light([0.0, 2.5, 5.0], COLD_LIGHT, 11.0);
    wall.marker("sound.water", [0.0, 6.0, 3.0], SOUTH)
        .set("range", 32);
    wall.pickup("health", [0.0, LAKE_BED, 4.0]);
}
