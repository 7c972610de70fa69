//! The round court on the dam, where the first warden guards the lance.

use super::Bay::*;
use super::landscape::{LAKE_BED, stack};
use super::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

const RADIUS: f32 = 11.0;
const SIDES: usize = 16;

pub fn build(site: &mut Site) {
    // Its +z points away from the tower.
    court(&mut site.at(polar(260, 33.0, LOW), 260.0));
    dam(site);

    for radius in [29.5, 35.5] {
        lamp_post(site, polar(245, radius, LOW));
    }
    let mut pad = site.moved(polar(249, 33.0, LOW));
    pad.fill(disc(1.6, [-0.25, 0.0], 8), PANEL_IRON);
    pad.volume("push", [-0.8, 0.0, -0.8], [0.8, 0.5, 0.8])
        .hidden_until("warden down")
        .set("velocity", [4.6, 21.0, -8.2]);
    pad.light([0.0, 2.2, 0.0], COLD_LIGHT, 5.0)
        .hidden_until("warden down");
}

fn court(site: &mut Site) {
    site.fill(disc(RADIUS, [FOOTING - LOW, 0.0], SIDES), PAVED);
    stack(&mut site.moved([0.0, -LOW, 0.0]), RADIUS - 0.5, 0.0, 7);
    roundel(site, 4.5);
    // It is open for a quarter of the way round, towards the landing.
    let corners = circle(RADIUS, 0.0, SIDES);
    let rim = [&corners[10..SIDES], &corners[..=6]].concat();
    facade(site, &rim, LOW, &[Vine, Bare]);
    balustrade(site, &rim);
    let colonnade = circle(RADIUS - 0.9, 0.0, SIDES);
    let colonnade = [&colonnade[13..SIDES], &colonnade[..=3]].concat();
    for &foot in &colonnade {
        column(&mut site.moved(foot), 5.0);
    }
    for (index, ends) in colonnade.windows(2).enumerate() {
        let (mut lintel, length) = span(site, ends[1], ends[0]);
        let skin = Skin::new(SANDSTONE, FRIEZE, SANDSTONE);
        lintel.detail(Plan::new(length + 0.15, 0.8, 0.0).between(5.0, 5.6), skin);
        if index % 3 != 2 {
            wisteria(&mut lintel.moved([0.0, 5.1, 0.1]), length, 2.4);
        }
    }
    for corner in [rim[0], rim[rim.len() - 1]] {
        urn(site, corner);
    }

    site.moved([0.0, 0.0, 7.5]).plinth();
    site.pickup("lance", [0.0, 0.5, 7.5]);
    site.pickup("cells", [2.5, 0.0, 8.0]);
    site.pickup("health", [-7.5, 0.0, 4.0]);
    site.pickup("health", [8.0, 0.0, -3.0]);
    site.pickup("shells", [7.5, 0.0, 4.0]);
    site.volume("trigger", [-8.0, 0.0, -9.0], [8.0, 3.0, 8.0])
        .targets("first warden");
    site.enemy("warden", [0.0, 0.0, 4.0], NORTH)
        .named("first warden")
        .set("deaf", true)
        .targets("warden down");
    site.marker("relay.warden down", [0.0; 3], SOUTH)
        .set("message", "The jump pad is working.");
}

/// The landing, and the stairs from the quay, whose gate opens from above.
fn dam(site: &mut Site) {
    facade(
        site,
        &arc([280, 240], SHORE, LOW),
        LOW - LAKE_BED,
        &[Niche, Bower, Bower, Niche],
    );
    landing(site, [240, 280], SHORE, LOW);
    let end = ray(240, [SHORE, MIDDLE], LOW);
    facade(site, &end, LOW, &[Vine]);
    balustrade(site, &end);
    for bearings in [[240, 243], [277, 280]] {
        balustrade(site, &bearings.map(|bearing| polar(bearing, MIDDLE, LOW)));
    }
    for bearing in [243, 276] {
        lamp_post(site, polar(bearing, SHORE + 1.0, LOW));
    }
    balustrade(site, &arc([230, 240], MIDDLE, QUAY));
    balustrade(
        site,
        &[306, 310].map(|bearing| polar(bearing, MIDDLE, QUAY)),
    );
    maple(site, polar(231, 24.0, QUAY), 6.0, EAST);
    site.pickup("nails", polar(236, 23.0, QUAY));
    flight(site, [306, 280], [SHORE, MIDDLE], [QUAY, LOW]);

    let mut gate = site.at(polar(279, 23.0, LOW), 279.0 + EAST);
    for side in BOTH_SIDES {
        gate.detail(
            block([side * 2.0, 0.0, -0.4], [side * 3.0, 3.0, 0.4]),
            SANDSTONE,
        );
    }
    gate.detail(block([-3.0, 3.0, -0.5], [3.0, 3.6, 0.5]), FRIEZE);
    double_doors(&mut gate, "warden down", GRATE, |door| {
        door.set("opens", "trigger")
            .set("hint", "This gate opens from the court.");
    });
}
