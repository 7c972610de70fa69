//! The light of one lamp that switches or flickers, kept apart from the rest of the lightmap.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::layout::{Chart, LightmapLayout};
use super::lightmap::{LightCube, Texel, from_texel};
use crate::geom::Bounds;

/// What a lamp adds at full brightness. It holds only what the lamp reaches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// Round everywhere that its light can show.
    pub bounds: Bounds,
    /// Each has its index in the lightmap, and they are in that order.
    pub luxels: Vec<(u32, Texel)>,
    /// Each has its index in the rig's objects, and they are in that order.
    pub cubes: Vec<(u32, LightCube)>,
}

impl Layer {
    pub const DARK: Self = Self {
        bounds: Bounds::EMPTY,
        luxels: Vec::new(),
        cubes: Vec::new(),
    };

    /// What it adds to an object, if anything.
    pub fn cube(&self, object: usize) -> Option<LightCube> {
        find(&self.cubes, object)
    }

    /// What it adds at a point of a chart's patch.
    pub(super) fn light_at(&self, layout: &LightmapLayout, chart: &Chart, point: DVec3) -> Vec3 {
        let texel = |place| find(&self.luxels, layout.index(chart, place)).unwrap_or_default();
        chart.grid.blend(point, |place| from_texel(texel(place)))
    }

    /// Whether a layer read from a file matches `layout` and the number of objects.
    pub(super) fn fits(&self, layout: &LightmapLayout, objects: usize) -> bool {
        is_in_order(&self.luxels, layout.texel_count()) && is_in_order(&self.cubes, objects)
    }
}

fn find<T: Copy>(entries: &[(u32, T)], index: usize) -> Option<T> {
    let place = entries.binary_search_by_key(&index, |&(at, _)| at as usize);
    Some(entries[place.ok()?].1)
}

/// Whether the indices rise, and stay below `count`.
fn is_in_order<T>(entries: &[(u32, T)], count: usize) -> bool {
    entries.is_sorted_by(|a, b| a.0 < b.0)
        && entries.last().is_none_or(|&(at, _)| (at as usize) < count)
}
