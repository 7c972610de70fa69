//! The way up from the vault, and the quay that it opens on.

use super::Bay::*;
use super::*;
use crate::levels::finish::Skin;
use crate::levels::finishes::*;
use crate::levels::kit::*;

pub const BACK_WALL: f32 = 34.0;

pub fn build(site: &mut Site) {
    facade(
        site,
        &arc([30, -20], BACK_WALL, LOW),
        LOW,
        &[Vine, Niche, Bower, Bare, Bower],
    );
    facade(site, &ray(-20, [BACK_WALL, 44.0], LOW), LOW, &[Vine]);
    for edge in [
        ray(-50, [MIDDLE, BACK_WALL], QUAY),
        arc([-50, -20], BACK_WALL, QUAY),
    ] {
        cornice(site, &edge);
        balustrade(site, &edge);
    }
    stair_head(&mut bay(site, -10, BACK_WALL, QUAY));
    for bearing in [-15, 5, 15] {
        lantern(
            &mut site.at(
                polar(bearing, BACK_WALL + 0.45, 3.0),
                bearing as f32 + NORTH,
            ),
            [0.0; 3],
            11.0,
        );
    }
    planting(site);
    ledge(site);

    site.moved(polar(-5, 28.0, QUAY)).plinth();
    site.pickup("scatter", polar(-5, 28.0, QUAY + 0.5));
    site.pickup("shells", polar(-42, 31.0, QUAY));
    site.pickup("health", polar(-27, 32.0, QUAY));
    site.pickup("nails", polar(26, 30.0, QUAY));
    site.enemy("grunt", polar(24, 23.0, QUAY), 114.0);
    site.enemy("grunt", polar(-42, 25.0, QUAY), WEST);
    site.enemy("grunt", polar(22, 31.0, QUAY), 112.0)
        .set("difficulty", "normal");
    site.enemy("mower", polar(-45, 30.0, QUAY), WEST)
        .set("difficulty", "hard");
}

/// The last of the vault's cold. The site is on the quay's wall.
fn stair_head(site: &mut Site) {
    const DEPTH: f32 = 2.0;
    const VAULT: Skin = Skin::new(TREAD, tiled("panel_frost"), CONCRETE);
    let arch = Arch::round(4.5, 4.25);
    site.carve(arch.vault(-4.0, -1.0), INDOORS);
    let mut foot = site.moved([0.0, -DEPTH, -8.0]);
    foot.carve(
        prism(&arch.outline(0.0), [0.0, DEPTH, 4.0]),
        Skin::new(STONE_BLOCK, STONE_BLOCK, CONCRETE),
    );
    foot.stairs(4.5, DEPTH, 4.0, STONE_BLOCK);
    foot.carve(arch.vault(-6.0, 0.0), VAULT);
    foot.arch_band(Arch::round(4.0, 4.0), 0.3, [-0.5, 0.0], TRIM_HAZARD);
    foot.moved([0.0, 0.0, -6.0]).board(2.0, 3.0, DOOR);
    foot.moved([0.0, 3.2, -6.0]).sign(SIGN_VAULT);
    foot.moved([0.0, 4.25, -3.0]).pendant(0.4, LAMP_COLD);
    foot.light([0.0, 2.9, -3.0], COLD_LIGHT, 8.0);
    foot.marker("player", [0.0, 0.0, -4.0], SOUTH);
    foot.prop("crate", [-1.6, 0.0, -1.4], 10.0);
    foot.pickup("nails", [1.4, 0.0, -1.4]);
    site.light([0.0, 2.6, -3.0], LAMPLIGHT, 6.0);
    portal(site, 1.0);
    double_doors(&mut site.at([0.0, 0.0, -0.9], NORTH), "vault", DOOR, |_| {});
}

fn planting(site: &mut Site) {
    roundel(&mut site.moved(polar(-5, 28.0, QUAY)), 3.0);
    for bearings in [[4, 12], [13, 21], [-22, -14], [-38, -30]] {
        flower_bed(site, bearings, 26.5, QUAY);
    }
    for bearing in [-50, -30, -17, 7, 20] {
        urn(site, polar(bearing, SHORE + 0.5, QUAY));
    }
    for bearing in [-50, -40, -30] {
        urn(site, polar(bearing, BACK_WALL - 0.2, QUAY));
    }
    maple(site, polar(-36, 31.5, QUAY), 7.0, 120.0);
    cypress(site, polar(10, 32.5, QUAY), 6.0);
    cypress(site, polar(20, 32.5, QUAY), 6.0);

    lamp_post(site, polar(27, 26.5, QUAY));
}

/// The turf over the quay, up a ladder behind a vine.
fn ledge(site: &mut Site) {
    let mut wall = bay(site, 20, BACK_WALL, QUAY);
    wall.carve(block([-0.7, 0.0, 0.5], [0.7, LOW + 0.5, -1.3]), INDOORS);
    wall.light([0.0, 3.0, -0.4], LAMPLIGHT, 3.5);
    wisteria(&mut wall.moved([0.0, 3.2, -0.2]), 2.6, 3.2);
    ladder(&mut wall.moved([0.0, 0.0, -1.3]), LOW);
    balustrade(site, &arc([20, -20], BACK_WALL, LOW));
    balustrade(site, &ray(-20, [BACK_WALL, 44.0], LOW));
    lavender(site, &arc([20, -20], 35.0, LOW));
    maple(site, polar(8, 39.0, LOW), 8.0, NORTH);
    cypress(site, polar(-16, 40.0, LOW), 8.0);
    let mut nook = site.moved(polar(-6, 38.5, LOW));
    nook.volume("secret", [-2.5, 0.0, -2.5], [2.5, 2.0, 2.5]);
    lamp_post(&mut nook, [2.0, 0.0, 1.5]);
    nook.prop("bench", [0.0, 0.0, 1.5], NORTH);
    nook.pickup("armour", [-0.8, 0.0, 0.0]);
    nook.pickup("shells", [0.8, 0.0, 0.0]);
}
