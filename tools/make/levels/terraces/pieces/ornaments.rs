//! Columns, urns, lamps and pavilions.

use super::*;
use crate::levels::kit::*;
use crate::mesh::shapes::ring;

pub fn column(site: &mut Site, height: f32) {
    let radius = 0.2 + height * 0.035;
    let neck = height - radius * 1.2;
    let profile = [
        (radius * 1.1, 0.0),
        (radius * 0.85, neck),
        (radius * 1.5, height),
    ];
    site.lathe(&profile, 6, FLUTED);
    site.facet(
        &ring(radius * 1.5, height, 6)
            .iter()
            .map(|&corner| corner.into())
            .collect::<Vec<_>>(),
        SANDSTONE,
    );
}

/// A pedestal with a fern in a bowl, to end a balustrade.
pub fn urn(site: &mut Site, at: Point) {
    let mut site = site.moved(at);
    site.detail(Plan::square(0.7).between(0.0, 1.1), PAVED);
    site.lathe(&[(0.2, 1.1), (0.55, 1.55), (0.0, 1.6)], 6, MOSAIC);
    site.fern([0.0, 1.55, 0.0], 1.1);
}

/// A lantern on a post, to mark a landing.
pub fn lamp_post(site: &mut Site, at: Point) {
    let mut site = site.moved(at);
    site.detail(Plan::square(0.5).flared(0.0, 2.4, -0.12), FLUTED);
    site.moved([0.0, 2.7, 0.0]).wall_lamp(LAMP);
    site.light([0.0, 3.4, 0.0], LAMPLIGHT, 7.0);
}

/// A lantern on a wall, and its light.
pub fn lantern(site: &mut Site, at: Point, range: f32) {
    let mut site = site.moved(at);
    site.wall_lamp(LAMP);
    site.light([0.0, 0.0, 0.8], LAMPLIGHT, range);
}

/// A tiled dome whose rim is level with the origin.
pub fn dome(site: &mut Site, radius: f32) {
    /// In radii.
    const SHELL: [(f32, f32); 5] = [
        (0.94, 0.0),
        (0.95, 0.4),
        (0.62, 0.85),
        (0.14, 1.12),
        (0.0, 1.55),
    ];
    let scaled = SHELL.map(|(out, up)| (out * radius, 0.55 + up * radius));
    let sides = if radius > 3.0 { 12 } else { 8 };
    site.lathe(&scaled, sides, MOSAIC);
    site.detail(
        disc(radius * 1.08, [0.0, 0.55], sides),
        Skin::new(SANDSTONE, FRIEZE, MOSAIC),
    );
}

/// A dome on six columns.
pub fn pavilion(site: &mut Site, radius: f32, height: f32) {
    for bearing in (30..360).step_by(60) {
        column(&mut site.moved(polar(bearing, radius - 0.35, 0.0)), height);
    }
    dome(&mut site.moved([0.0, height, 0.0]), radius);
}

/// A tiled ring in a paved floor.
pub fn roundel(site: &mut Site, radius: f32) {
    site.fill(disc(radius, [-0.25, 0.0], 16), MOSAIC);
    site.fill(disc(radius * 0.7, [-0.25, 0.0], 16), TILE_FLOOR);
}
