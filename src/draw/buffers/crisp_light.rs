//! Finds the surfaces whose lightmap can be read with nearest filtering.
//!
//! Bilinear filtering of the lightmap takes a sixth of a software driver's frame. So the lightmap
//! is filtered once, into a larger copy, and a pixel takes the nearest texel of that. A detailed
//! texture hides the resulting steps, but they would show on a plain wall.

use super::PolygonSummary;
use crate::assets::TextureId;
use crate::level::Geometry;
use crate::light::{Lightmap, LightmapLayout};

/// The copy is this many times as wide and high.
pub const LIGHTMAP_ENLARGEMENT: u32 = 4;
/// Metres. A step in the light is no wider than this, and nor are the texels that hide it.
const WIDEST_STEP: f64 = 0.125;

/// One answer for each surface.
pub fn find(
    geometry: &Geometry,
    lightmap: Option<&Lightmap>,
    polygons: &[PolygonSummary],
) -> Vec<bool> {
    // A surface has one material, so the majority of its polygons decides.
    let mut votes = vec![0; geometry.surfaces.len()];
    for polygon in polygons {
        let surface = polygon.surface as usize;
        let is_textured = geometry.surfaces[surface].texture != TextureId::WHITE;
        let hides_steps = is_textured && f64::from(polygon.density) * WIDEST_STEP >= 1.0;
        votes[surface] += if hides_steps { 1 } else { -1 };
    }
    // The placeholder light is constant across a polygon, and so has no steps.
    let is_possible = lightmap.is_none_or(|lightmap| has_fine_luxels(&lightmap.layout));
    let is_crisp = |&votes: &i32| is_possible && votes > 0;
    votes.iter().map(is_crisp).collect()
}

fn has_fine_luxels(layout: &LightmapLayout) -> bool {
    layout.spacing <= WIDEST_STEP * f64::from(LIGHTMAP_ENLARGEMENT)
        && layout.size.max_element() * LIGHTMAP_ENLARGEMENT <= LightmapLayout::LARGEST_SIDE
}
