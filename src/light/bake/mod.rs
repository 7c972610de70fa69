//! The bake: direct light for every chart, and then one bounce of it.
//!
//! A [`Bake`] can be shown, or carried over a reload, at any point on the way. A [`Baker`] takes it
//! further, a batch of charts at a time.

mod baker;
mod changes;
mod layers;
mod luxels;
mod reuse;
mod sampler;
mod shadows;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::baker::Baker;
use super::layout::LightmapLayout;
use super::lightmap::{Lightmap, Texel};
use super::patch::Polygons;
use super::rig::LightRig;
use crate::bsp::Tree;
use crate::geom::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quality {
    /// Good enough to show: hard shadows from the walls alone, or light from before a reload.
    Draft,
    Final,
}

/// All that a bake reads.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub tree: &'a Tree,
    pub rig: &'a LightRig,
}

impl<'a> Scene<'a> {
    pub fn polygons(self) -> Polygons<'a> {
        Polygons {
            level: &self.tree.polygons,
            objects: &self.rig.object_polygons,
        }
    }
}

/// A level's light so far.
#[derive(Clone)]
pub struct Bake {
    pub lightmap: Arc<Lightmap>,
    pub record: BakeRecord,
    /// The best quality that a baker has taken all of it to.
    pub finished: Option<Quality>,
}

/// What it takes to go on with a bake, or to bake a part of it again.
#[derive(Clone, Serialize, Deserialize)]
pub struct BakeRecord {
    /// The direct light alone, laid out as the lightmap is. This is what bounces.
    direct: Vec<Texel>,
    charts: Vec<ChartRecord>,
    cubes: Option<Quality>,
    /// One for each of the lightmap's layers.
    layers: Vec<Option<Quality>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct ChartRecord {
    direct: Option<Quality>,
    indirect: Option<Quality>,
    surroundings: Surroundings,
}

/// What a chart's indirect light depends on.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Surroundings {
    /// Round the rays that met a wall.
    bounds: Bounds,
    /// Some ray met none, so a new wall at any distance may be in its way.
    has_sky: bool,
}

impl Bake {
    /// Shows `stand_in` wherever nothing has been baked.
    pub fn unlit(stand_in: Lightmap) -> Self {
        Self {
            record: BakeRecord::new(&stand_in.layout, None),
            lightmap: Arc::new(stand_in),
            finished: None,
        }
    }

    /// Final light that was stored without its record. After a reload it is all baked again.
    pub fn stored(lightmap: Lightmap) -> Self {
        let mut record = BakeRecord::new(&lightmap.layout, Some(Quality::Draft));
        record.direct.clone_from(&lightmap.baked.texels);
        record.layers = vec![Some(Quality::Draft); lightmap.baked.layers.len()];
        Self {
            record,
            lightmap: Arc::new(lightmap),
            finished: Some(Quality::Final),
        }
    }
}

impl BakeRecord {
    fn new(layout: &LightmapLayout, quality: Option<Quality>) -> Self {
        let chart = ChartRecord {
            direct: quality,
            indirect: quality,
            surroundings: Surroundings::NONE,
        };
        Self {
            direct: vec![[0; 3]; layout.texel_count()],
            charts: vec![chart; layout.charts.len()],
            cubes: quality,
            layers: Vec::new(),
        }
    }

    /// Whether a record read from a file matches `layout`.
    pub fn fits(&self, layout: &LightmapLayout) -> bool {
        self.direct.len() == layout.texel_count() && self.charts.len() == layout.charts.len()
    }
}

impl Surroundings {
    const NONE: Self = Self {
        bounds: Bounds::EMPTY,
        has_sky: false,
    };

    fn union(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(&other.bounds),
            has_sky: self.has_sky || other.has_sky,
        }
    }
}
