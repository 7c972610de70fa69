//! Through the blue gate and up to the top, to hold out until the cable car comes.

use super::Bay::*;
use super::landscape::stack;
use super::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const BEARING: i32 = 195;
const CENTRE: f32 = 58.0;
const RADIUS: f32 = 12.0;
const SIDES: usize = 18;
/// Enough to hide behind.
const TUB_HEIGHT: f32 = 2.0;
/// Metres from the dock to where the car waits, and to where the level ends.
const CAR_TRAVEL: f32 = 40.0;
const EXIT_DISTANCE: f32 = 16.0;

pub fn build(site: &mut Site) {
    // Its +z points at the great tree.
    let mut top = site.at(polar(BEARING, CENTRE, SUMMIT), BEARING as f32);
    court(&mut top);
    let edge = towards(180.0 / SIDES as f32, RADIUS, 0.0)[2];
    dock(&mut top.moved([0.0, 0.0, edge]));
    last_stand(&mut top);
    lawn(site);
    stairs(&mut bay(site, BEARING - BAY / 2, OUTER, HIGH));
}

fn lawn(site: &mut Site) {
    let front = arc([220, 170], OUTER, SUMMIT);
    facade(
        site,
        &front,
        SUMMIT - HIGH,
        &[Bower, Niche, Bare, Niche, Bower],
    );
    balustrade(site, &front);
    for side in [
        ray(170, [OUTER, 50.0], SUMMIT),
        ray(220, [50.0, OUTER], SUMMIT),
    ] {
        facade(site, &side, SUMMIT - HIGH, &[Niche, Bower]);
        balustrade(site, &side);
    }
    for back in [arc([170, 180], 50.0, SUMMIT), arc([210, 220], 50.0, SUMMIT)] {
        balustrade(site, &back);
    }
    for (from, to) in [(180, 185), (205, 210)] {
        balustrade(
            site,
            &[from, to].map(|bearing| polar(bearing, 49.8, SUMMIT)),
        );
    }
    for bearing in [176, 214] {
        pavilion(
            &mut site.at(polar(bearing, 41.0, SUMMIT), bearing as f32),
            2.8,
            3.6,
        );
    }
    for bearing in [188, 202] {
        cypress(site, polar(bearing, 39.0, SUMMIT), 8.0);
        cypress(site, polar(bearing, 45.0, SUMMIT), 7.0);
    }
    site.pickup("health_large", polar(176, 41.0, SUMMIT));
    site.pickup("cells", polar(214, 41.0, SUMMIT));
    site.pickup("pods", polar(212, 46.0, SUMMIT));
}

/// The site is on the wall, at the gate.
fn stairs(site: &mut Site) {
    const LANDING: f32 = 4.0;
    const RUN: f32 = 11.0;
    let rise = SUMMIT - HIGH;
    site.carve(
        block([-2.0, 0.0, -1.5], [2.0, rise + 1.0, -LANDING - RUN]),
        INDOORS,
    );
    portal(site, 1.5);
    double_doors(
        &mut site.moved([0.0, 0.0, -0.4]),
        "summit",
        panel("door_locked_blue", 2.0, 3.0),
        |door| {
            door.set("key", "blue");
        },
    );
    site.volume("trigger.key hint", [-2.5, 0.0, 0.0], [2.5, 3.0, 3.0])
        .set("message", "The key is in the pavilion across the lake.");
    let mut foot = site.at([0.0, 0.0, -LANDING], NORTH);
    foot.ramp(4.0, rise, RUN, SANDSTONE);
    foot.steps(4.0, rise, RUN, Skin::new(FLAGSTONES, RISER, SANDSTONE));
    for side in BOTH_SIDES {
        balustrade(&mut foot, &[-2.5, RUN].map(|z| [side * 2.1, rise, z]));
        urn(&mut foot, [side * 2.4, rise, RUN]);
        wisteria(
            &mut foot.at([side * 2.2, rise, 1.5], -side * EAST),
            8.0,
            3.2,
        );
    }
    balustrade(&mut foot, &[-2.1, 2.1].map(|x| [x, rise, -2.5]));
    lantern(&mut foot, [0.0, 4.0, -2.5], 10.0);
    site.volume("trigger", [-2.0, 0.0, -2.0], [2.0, 3.0, -5.0])
        .targets("summit guard")
        .set("checkpoint", true);
}

fn court(site: &mut Site) {
    // A side, and not a corner, is towards the dock.
    let mut turned = site.at([0.0; 3], 180.0 / SIDES as f32);
    turned.fill(disc(RADIUS, [-10.0, 0.0], SIDES), PAVED);
    stack(
        &mut turned.moved([0.0, -SUMMIT, 0.0]),
        RADIUS - 0.5,
        SUMMIT - 6.0,
        9,
    );
    let corners = circle(RADIUS, 0.0, SIDES);
    for rim in [&corners[..=6], &corners[11..SIDES]] {
        facade(&mut turned, rim, 6.0, &[Vine, Bare]);
        balustrade(&mut turned, rim);
    }
    roundel(&mut site.moved([0.0, 0.0, 1.0]), 4.5);
    for bearing in [50, 115, 245, 310] {
        let mut tub = site.moved(polar(bearing, 7.5, 0.0));
        tub.detail(Plan::octagon(2.0).between(0.0, TUB_HEIGHT - 0.5), TURFED);
        let rim = Plan::octagon(2.4).between(TUB_HEIGHT - 0.5, TUB_HEIGHT);
        tub.detail(rim, Skin::new(MEADOW, FRIEZE, SANDSTONE));
        maple(&mut tub, [0.0, TUB_HEIGHT, 0.0], 4.5, bearing as f32);
    }
}

/// The site is on the court's edge.
fn dock(site: &mut Site) {
    const CABLE: f32 = 5.6;
    for side in BOTH_SIDES {
        let mut pier = site.moved([side * 2.6, 0.0, -0.6]);
        pier.detail(Plan::square(1.2).between(0.0, CABLE), SANDSTONE);
        dome(&mut pier.moved([0.0, CABLE + 0.6, 0.0]), 0.9);
    }
    site.detail(
        block([-3.3, CABLE, -1.3], [3.3, CABLE + 0.6, 0.1]),
        Skin::new(SANDSTONE, FRIEZE, SANDSTONE),
    );
    site.rod([0.0, CABLE, 0.0], [0.0, CABLE, 56.0], 0.16, PANEL_IRON);
    let mut front = site.at([0.0, 0.0, -1.2], NORTH);
    front.moved([0.0, CABLE - 0.5, 0.0]).sign(SIGN_EXIT);
    lantern(&mut front, [2.6, 2.6, 0.0], 7.0);
    lantern(&mut front, [-2.6, 2.6, 0.0], 7.0);
    front
        .marker("switch", [2.6, 1.3, 0.0], SOUTH)
        .targets("call")
        .set("message", "The car is on its way.");
    // A switch that worked the car itself would send it away again.
    front.marker("relay.call", [0.0; 3], SOUTH).targets("car");
    double_doors(&mut site.moved([0.0, 0.0, -0.3]), "dock", GRATE, |door| {
        door.set("opens", "trigger")
            .set("hint", "Call the car first.");
    });

    site.moved([0.0, 0.0, 2.05])
        .body("lift.car", |car| cable_car(car, CABLE))
        .vector("slide", [0.0, 0.0, CAR_TRAVEL])
        .set("speed", 2.5)
        .set("starts_open", true)
        .set("opens", "trigger")
        .set("wait", 0.5)
        .set("shut_targets", ["dock"]);
    site.at([0.0, 0.0, CAR_TRAVEL + 4.0], NORTH)
        .body("prop", far_station);
    site.moved([0.0, 0.0, EXIT_DISTANCE])
        .volume("exit", [-3.0, 0.0, -1.5], [3.0, 3.0, 1.5])
        .set("next", "heartwood");
}

/// A porch on the great tree. The level ends before the car is near it.
fn far_station(site: &mut Site) {
    site.detail(
        block([-6.0, -0.8, -14.0], [6.0, 0.0, 0.0]),
        Skin::new(PLANKS, TRIM_COPPER, PLANKS),
    );
    site.detail(Arch::round(8.0, 9.0).vault(-14.0, -5.0), PANEL_GREEN);
    site.detail(Arch::round(4.0, 6.0).vault(-5.0, -4.8), LAMP);
    for side in BOTH_SIDES {
        site.rod(
            [side * 5.0, -0.5, -0.5],
            [side * 4.0, -10.0, -10.0],
            0.9,
            PANEL_GREEN,
        );
    }
}

fn cable_car(site: &mut Site, cable: f32) {
    const HALF: f32 = 2.0;
    const EAVES: f32 = 3.0;
    site.detail(
        Plan::square(2.0 * HALF).between(-0.4, 0.0),
        Skin::new(PLANKS, TRIM_COPPER, PANEL_GREEN),
    );
    for bearing in [SOUTH, EAST, WEST] {
        site.wall(bearing, HALF)
            .railing([-HALF, 0.0, 0.0], [HALF, 0.0, 0.0]);
    }
    for [x, _, z] in Plan::square(2.0 * HALF - 0.1).outline(0.0) {
        site.beam([x, 0.0, z], [x, EAVES, z], 0.14, COPPER);
    }
    site.detail(
        Plan::square(2.0 * HALF).flared(EAVES, EAVES + 1.0, -1.6),
        PANEL_GREEN,
    );
    site.beam(
        [0.0, EAVES + 1.0, 0.0],
        [0.0, cable + 0.2, 0.0],
        0.25,
        COPPER,
    );
    site.moved([0.0, EAVES, 0.0]).pendant(0.1, LAMP);
}

fn last_stand(site: &mut Site) {
    for (signal, kind, at, difficulty) in [
        ("summit guard", "sprayer", [-5.0, 0.0, 8.5], "easy"),
        ("summit guard", "grunt", [9.0, 0.0, 1.0], "easy"),
        ("summit guard", "grunt", [-9.0, 0.0, 1.0], "normal"),
        ("summit guard", "sprayer", [4.0, 0.0, 8.5], "hard"),
        ("car", "warden", [0.0, 0.0, -13.0], "easy"),
        ("car", "pruner", [-10.0, 0.0, -13.0], "easy"),
        ("car", "mower", [8.0, 0.0, -14.0], "easy"),
        ("car", "mower", [-8.0, 0.0, -16.0], "normal"),
        ("car", "warden", [10.0, 0.0, -12.0], "normal"),
        ("car", "wasp", [14.0, 3.0, 6.0], "easy"),
        ("car", "wasp", [-14.0, 3.0, 6.0], "normal"),
        ("car", "pruner", [12.0, 0.0, -14.0], "hard"),
    ] {
        site.enemy(kind, at, SOUTH)
            .hidden_until(signal)
            .set("difficulty", difficulty);
    }
    for side in BOTH_SIDES {
        site.pickup("health", [side * 10.0, 0.0, 2.5]);
    }
    site.pickup("shells", [4.5, 0.0, 9.5]);
    site.pickup("nails", [-4.5, 0.0, 10.0]);
}
