//! The upper tier: the pergola in the north, the belvedere with the key, and the walk between them.

use super::Bay::*;
use super::landscape::LAKE_BED;
use super::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const BRIDGE_RADIUS: f32 = 38.5;

pub fn build(site: &mut Site) {
    orchard(site);
    pergola_walk(site);
    upper_ride(site);
    belvedere(site);
    high_walk(site);
    drawbridge(site);
}

/// The terrace under the pergola. Only the lower arms lead to it.
fn orchard(site: &mut Site) {
    facade(
        site,
        &arc([220, 160], SHORE, LOW),
        LOW - LAKE_BED,
        &[Bower, Niche],
    );
    landing(site, [180, 200], SHORE, LOW);
    for bearings in [[220, 200], [180, 160]] {
        balustrade(site, &arc(bearings, SHORE, LOW));
    }
    for end in [
        ray(160, [SHORE, MIDDLE], LOW),
        ray(220, [MIDDLE, SHORE], LOW),
    ] {
        facade(site, &end, LOW - LAKE_BED, &[Niche]);
        balustrade(site, &end);
    }
    for bearing in [166, 176, 205, 215] {
        maple(site, polar(bearing, 22.5, LOW), 4.2, bearing as f32 + NORTH);
    }
    site.pickup("shells", polar(171, 24.5, LOW));
    site.moved(polar(150, 17.0, LOW - 0.5))
        .volume("trigger", [-4.0, 0.0, -3.0], [4.0, 2.0, 4.0])
        .targets("orchard");
    site.enemy("grunt", polar(201, 24.5, LOW), EAST)
        .hidden_until("orchard");
    site.enemy("grunt", polar(211, 24.5, LOW), EAST)
        .hidden_until("orchard")
        .set("difficulty", "normal");

    let mut wall = bay(site, 190, MIDDLE, LOW);
    lantern(&mut wall, [0.0, 3.8, 0.0], 9.0);
    let arch = Arch::round(2.4, 3.0);
    wall.recess(arch, 2.0, INDOORS);
    wall.body("breakable", |bricks| {
        bricks.detail(arch.vault(-0.4, -0.1), tiled("sandstone_cracked"))
    });
    let mut store = wall.moved([0.0, 0.0, -3.5]);
    store.carve(
        Plan::square(4.0).between(0.0, 3.2),
        Skin::new(TILE_FLOOR, SANDSTONE, PLANKS),
    );
    lantern(&mut store, [0.0, 2.2, -2.0], 6.0);
    store.volume("secret", [-1.4, 0.0, -1.4], [1.4, 2.0, 1.4]);
    store.pickup("pods", [-1.0, 0.0, -1.0]);
    store.pickup("health_large", [1.0, 0.0, -1.0]);
}

/// The first pruner covers its whole length, so the way along it is from column to column.
fn pergola_walk(site: &mut Site) {
    facade(
        site,
        &arc([230, 160], MIDDLE, HIGH),
        HIGH - LOW,
        &[Vine, Niche, Bower, Bare, Bower, Niche, Vine],
    );
    landing(site, [180, 210], MIDDLE, HIGH);
    for bearings in [[230, 210], [180, 160]] {
        balustrade(site, &arc(bearings, MIDDLE, HIGH));
    }
    for bearing in [180, 210] {
        urn(site, polar(bearing, MIDDLE + 0.3, HIGH));
    }
    let west = ray(230, [BACK, MIDDLE], HIGH);
    facade(site, &west, HIGH - LOW, &[Bower, Niche]);
    balustrade(site, &west);
    balustrade(site, &arc([220, 230], BACK, HIGH));
    facade(
        site,
        &ray(160, [MIDDLE, 42.0], HIGH),
        HIGH - LAKE_BED,
        &[Vine, Niche],
    );
    balustrade(site, &ray(160, [MIDDLE, BRIDGE_RADIUS - 1.6], HIGH));
    pergola(site, [170, 180], [29.5, 33.5], HIGH);
    pergola(site, [210, 220], [29.5, 33.5], HIGH);
    roundel(&mut site.moved(polar(195, 31.0, HIGH)), 3.0);
    for (bearing, radius) in [(214, 27.5), (204, 30.5), (186, 29.5)] {
        let block = wedge(
            [bearing, bearing + 2],
            [radius, radius + 2.0],
            [HIGH, HIGH + 2.1],
        );
        site.detail(block, HEDGE);
    }
    maple(site, polar(225, 42.0, HIGH), 7.5, WEST);
    cypress(site, polar(167, 43.0, HIGH), 8.0);

    site.enemy("pruner", polar(165, 31.0, HIGH), WEST)
        .hidden_until("first pruner")
        .set("checkpoint", true);
    site.moved(polar(216, 32.0, HIGH))
        .volume("trigger", [-6.0, 0.0, -6.0], [6.0, 1.0, 6.0])
        .targets("first pruner");
    site.pickup("cells", polar(219, 28.0, HIGH));
    site.pickup("health", polar(225, 38.5, HIGH));
    site.pickup("armour", polar(164, 29.0, HIGH));
    site.pickup("health", polar(174, 31.5, HIGH));
    site.pickup("nails", polar(176, 34.5, HIGH));
}

/// Wasps rise from the haze to meet a rider, and the belvedere's guards take their posts.
fn upper_ride(site: &mut Site) {
    site.moved(polar(255, 15.0, HIGH - 0.5))
        .volume("trigger", [-11.0, 0.0, -2.0], [11.0, 2.0, 6.0])
        .targets("riding");
    for (bearing, radius, difficulty) in [
        (310, 40.0, "easy"),
        (325, 42.0, "easy"),
        (345, 40.0, "normal"),
        (300, 44.0, "hard"),
    ] {
        site.enemy("wasp", polar(bearing, radius, HIGH - 2.0), NORTH)
            .hidden_until("riding")
            .set("difficulty", difficulty);
    }
    site.enemy("pruner", polar(33, 37.0, HIGH), WEST)
        .hidden_until("riding")
        .set("difficulty", "normal");
    site.enemy("grunt", polar(62, 38.0, HIGH), WEST)
        .hidden_until("riding");
}

fn belvedere(site: &mut Site) {
    facade(
        site,
        &arc([70, 30], MIDDLE, HIGH),
        HIGH - GARDEN,
        &[Niche, Bower, Bower, Niche],
    );
    landing(site, [30, 70], MIDDLE, HIGH);
    for (side, height) in [
        (ray(30, [MIDDLE, 45.0], HIGH), HIGH - LOW),
        (ray(70, [OUTER, MIDDLE], HIGH), HIGH - GARDEN),
    ] {
        facade(site, &side, height, &[Bower, Niche]);
        balustrade(site, &side);
    }
    for bearing in [32, 68] {
        lamp_post(site, polar(bearing, MIDDLE + 1.0, HIGH));
        cypress(site, polar(bearing + (50 - bearing) / 6, 42.5, HIGH), 9.0);
    }
    flower_bed(site, [34, 42], 31.0, HIGH);
    flower_bed(site, [58, 66], 31.0, HIGH);
    let mut temple = site.at(polar(50, 37.0, HIGH), 50.0);
    roundel(&mut temple, 3.6);
    pavilion(&mut temple, 4.0, 4.6);
    temple.plinth();
    temple.light([0.0, 2.5, 0.0], COLD_LIGHT, 7.0);
    temple
        .pickup("key_blue", [0.0, 0.5, 0.0])
        .targets("key taken")
        .set("removes", ["key hint"]);

    site.enemy("warden", polar(54, 32.0, HIGH), 230.0)
        .set("deaf", true);

    site.pickup("health", polar(40, 42.0, HIGH));
    site.pickup("health", polar(58, 42.0, HIGH));
    site.pickup("shells", polar(66, 35.0, HIGH));
    site.pickup("cells", polar(33, 34.0, HIGH));
}

fn high_walk(site: &mut Site) {
    facade(
        site,
        &arc([140, 110], OUTER, HIGH),
        HIGH - LOW,
        &[Bower, Bare, Bare],
    );
    facade(
        site,
        &arc([110, 70], OUTER, HIGH),
        HIGH - GARDEN,
        &[Vine, Niche, Bower, Vine],
    );
    balustrade(site, &arc([140, 70], OUTER, HIGH));
    pergola(site, [80, 120], [36.8, 40.8], HIGH);
    lavender(site, &arc([140, 70], 41.6, HIGH));
    for bearing in [75, 95, 115, 133] {
        cypress(site, polar(bearing, 43.2, HIGH), 8.5);
    }
    for (kind, bearing, radius, difficulty) in [
        ("mower", 92, 39.0, "easy"),
        ("mower", 100, 38.0, "normal"),
        ("grunt", 104, 42.5, "easy"),
        ("sprayer", 112, 39.0, "easy"),
        ("grunt", 122, 42.5, "normal"),
        ("warden", 126, 39.0, "hard"),
        ("pruner", 137, 39.5, "easy"),
    ] {
        site.enemy(kind, polar(bearing, radius, HIGH), SOUTH)
            .hidden_until("key taken")
            .set("difficulty", difficulty);
    }

    site.pickup("health", polar(108, 42.5, HIGH));
    site.pickup("pods", polar(127, 42.5, HIGH));
    site.pickup("health", polar(131, 37.0, HIGH));
}

/// Two leaves over the gorge, which are lowered from the east side.
fn drawbridge(site: &mut Site) {
    const RAISED: f32 = 75.0;
    let [east, north] = [140, 160].map(|bearing| polar(bearing, BRIDGE_RADIUS, HIGH));
    for (from, to) in [(east, north), (north, east)] {
        let (mut middle, length) = span(site, from, to);
        let mut hinge = middle.moved([-length / 2.0, 0.06, 0.0]);
        hinge
            .body("door.drawbridge", |leaf| {
                bascule(&mut leaf.rolled(RAISED), length / 2.0)
            })
            .set("turn", -RAISED)
            .vector("axis", [0.0, 0.0, 1.0])
            .set("speed", 3)
            .set("opens", "trigger")
            .set("stays", true)
            .set("hint", "The bridge is lowered from the east side.");
    }
    let mut post = site.at(polar(138, 41.0, HIGH), 48.0);
    post.detail(Plan::square(0.9).between(0.0, 2.2), PAVED);
    post.moved([0.0, 2.5, 0.0]).wall_lamp(LAMP);
    post.marker("switch", [0.0, 1.3, 0.45], SOUTH)
        .targets("drawbridge");
    for (kind, bearing, difficulty) in [
        ("sprayer", 176, "easy"),
        ("grunt", 184, "easy"),
        ("grunt", 190, "hard"),
    ] {
        site.enemy(kind, polar(bearing, 32.0, HIGH), EAST)
            .hidden_until("drawbridge")
            .set("difficulty", difficulty);
    }
}

/// One leaf, along x.
fn bascule(site: &mut Site, length: f32) {
    const HALF_WIDTH: f32 = 1.5;
    let deck = block([0.0, -0.4, -HALF_WIDTH], [length, 0.0, HALF_WIDTH]);
    site.detail(deck, PLANKS);
    for side in BOTH_SIDES {
        let z = side * HALF_WIDTH;
        // As a trim, the picture leans with the leaf.
        site.screen([0.0, 0.0, z], [length, 0.0, z], 1.0, trim("railing"));
    }
}
