//! Tells whether a body is in a liquid, of which a level has only the top.

use glam::DVec3;

use crate::bsp::{SurfaceFlags, Sweep, Tree};

/// Metres. The search starts this far above the feet, clear of the floor that they are on.
const ANKLE: f64 = 0.05;

/// The height of the surface above `feet`, if they are in a liquid. `known` is the last answer.
///
/// A liquid is overhead if nothing solid comes first: a room under a pool is dry. Under a roof that
/// is lower than the surface the last answer stands, which keeps a flooded tunnel full.
pub fn surface_above(tree: &Tree, feet: DVec3, known: Option<f64>) -> Option<f64> {
    let up = Sweep::ray(
        feet + DVec3::Y * ANKLE,
        feet.with_y(tree.bounds().max.y.max(feet.y) + 1.0),
    );
    let hit = tree.trace(&up, SurfaceFlags::LIQUID | SurfaceFlags::SOLID)?;
    let height = up.at(hit.fraction).y;
    if tree.polygon(hit.polygon).flags.has(SurfaceFlags::LIQUID) {
        Some(height)
    } else {
        known.filter(|&surface| height < surface)
    }
}
