//! Tells whether a body is in a liquid, of which a level has only the top.

use glam::DVec3;

use crate::bsp::SurfaceFlags;
use crate::level::Geometry;

/// Metres. The search starts this far above the feet, clear of the floor that they are on.
const ANKLE: f64 = 0.05;

#[derive(Clone, Copy)]
pub struct Liquid {
    /// The height of its top.
    pub surface: f64,
    /// Each second.
    pub damage: f64,
}

/// The liquid that `feet` are in, if any. `known` is the last answer.
///
/// A liquid is overhead if nothing solid comes first: a room under a pool is dry. Under a roof that
/// is lower than the surface the last answer stands, which keeps a flooded tunnel full.
pub fn around(geometry: &Geometry, feet: DVec3, known: Option<Liquid>) -> Option<Liquid> {
    let tree = &geometry.tree;
    let flags = SurfaceFlags::LIQUID | SurfaceFlags::SOLID;
    let (DVec3 { y: height, .. }, hit) = tree.ceiling_above(feet + DVec3::Y * ANKLE, flags)?;
    let polygon = tree.polygon(hit.polygon);
    if polygon.flags.has(SurfaceFlags::LIQUID) {
        let damage = geometry.surfaces[polygon.surface as usize].damage;
        Some(Liquid {
            surface: height,
            damage,
        })
    } else {
        known.filter(|liquid| height < liquid.surface)
    }
}
