//! Trees, hedges and flowers.

use super::*;
use crate::levels::kit::*;

const WISTERIA: Finish = made_of(Substance::Leaves, panel("wisteria", 2.75, 12.0));
const LAVENDER: Finish = made_of(Substance::Leaves, panel("lavender", 2.0, 1.0));

/// Hangs from the origin, clear of a cornice.
pub fn wisteria(site: &mut Site, width: f32, length: f32) {
    const GAP: f32 = 0.36;
    site.screen(
        [-width / 2.0, -length, GAP],
        [width / 2.0, -length, GAP],
        length,
        WISTERIA,
    );
}

pub fn lavender(site: &mut Site, row: &[Point]) {
    for ends in row.windows(2) {
        site.screen(ends[0], ends[1], 0.9, LAVENDER);
    }
}

pub fn cypress(site: &mut Site, at: Point, height: f32) {
    /// In heights.
    const PROFILE: [(f32, f32); 4] = [(0.06, -0.05), (0.125, 0.2), (0.095, 0.6), (0.0, 1.0)];
    let profile = PROFILE.map(|(out, up)| (out * height, up * height));
    site.moved(at)
        .body("prop", |site| site.lathe(&profile, 6, HEDGE));
}

/// A leaning maple, whose crown is about as wide as it is tall.
pub fn maple(site: &mut Site, at: Point, height: f32, lean: f32) {
    let mut site = site.at(at, lean);
    let scaled = |point: Point| point.map(|part| part * height);
    let trunk = [
        ([0.0, -0.05, 0.0], 0.07),
        ([0.03, 0.3, 0.02], 0.04),
        ([0.0, 0.75, 0.14], 0.015),
    ];
    site.tube(
        &trunk.map(|(at, radius)| (scaled(at), radius * height)),
        [5, 1],
        BARK,
    );
    for clump in [[0.12, 0.85, 0.18], [-0.16, 0.72, 0.02]] {
        site.foliage(scaled(clump), height * 0.68, FOLIAGE);
    }
}

/// Clipped, and tall enough to crouch behind.
pub fn hedge(site: &mut Site, bearings: [i32; 2], radius: f32, y: f32) {
    site.detail(wedge(bearings, [radius, radius + 1.0], [y, y + 1.3]), HEDGE);
}

/// A low bed with a row of lavender.
pub fn flower_bed(site: &mut Site, bearings: [i32; 2], radius: f32, y: f32) {
    const HEIGHT: f32 = 0.4;
    let kerb = wedge(bearings, [radius, radius + 1.2], [y, y + HEIGHT]);
    site.detail(kerb, Skin::new(MEADOW, RISER, UNSEEN));
    lavender(
        site,
        &bearings.map(|end| polar(end, radius + 0.6, y + HEIGHT)),
    );
}

/// Two rows of columns under beams, one pair at each joint.
pub fn pergola(site: &mut Site, bearings: [i32; 2], radii: [f32; 2], y: f32) {
    const HEIGHT: f32 = 3.8;
    let [inner, outer] = radii.map(|radius| arc(bearings, radius, y + HEIGHT));
    for (&near, &far) in inner.iter().zip(&outer) {
        let (mut beam, length) = span(site, near, far);
        beam.detail(Plan::new(length + 1.6, 0.3, 0.0).between(0.3, 0.6), PLANKS);

        for side in BOTH_SIDES {
            column(&mut beam.moved([side * length / 2.0, -HEIGHT, 0.0]), HEIGHT);
        }
    }
    for ends in inner.windows(2).chain(outer.windows(2)) {
        let (mut rail, length) = span(site, ends[0], ends[1]);
        rail.detail(Plan::new(length, 0.3, 0.0).between(0.0, 0.3), PLANKS);
        wisteria(&mut rail.moved([0.0, -0.02, -0.36]), length - 1.2, 1.5);
    }
}
