//! Keeps the lightmap and the objects' copies in step with the lights that switch or flicker.

use std::collections::BTreeSet;
use std::ops::Range;

use super::light_styles::brightnesses;
use super::{LightTile, StaticBuffers};
use crate::draw::scene::SceneView;
use crate::geom::Bounds;
use crate::level::{EntityId, Level};

/// What a change of brightness has changed, and so has to be uploaded again.
#[derive(Default)]
pub struct Remixed {
    pub tiles: Vec<LightTile>,
    /// Runs of the static vertices.
    pub vertices: Vec<Range<usize>>,
}

impl StaticBuffers {
    /// Notes how bright each layer should be, which [`Self::light_at`] follows at once.
    pub fn read_lamps(&mut self, level: &Level, scene: &SceneView) {
        if self.mix.has_layers() {
            self.brightnesses = brightnesses(level, scene);
        }
    }

    /// Brings each layer whose box `may_show` to that brightness. The others wait until they show.
    pub fn remix(&mut self, level: &Level, may_show: impl Fn(&Bounds) -> bool) -> Remixed {
        let Some(lightmap) = self.lightmap.as_deref() else {
            return Remixed::default();
        };
        let (mut changed, mut objects) = (Vec::new(), BTreeSet::new());
        let layers = lightmap.baked.layers.iter().enumerate();
        for ((index, layer), &brightness) in layers.zip(&self.brightnesses) {
            if brightness != self.mix.brightnesses[index] && may_show(&layer.bounds) {
                self.mix.set(lightmap, index, brightness);
                objects.extend(layer.cubes.iter().map(|&(object, _)| object as usize));
                changed.push(layer);
            }
        }
        if changed.is_empty() {
            return Remixed::default();
        }
        let luxels = changed.iter().flat_map(|layer| &layer.luxels);
        let tiles = LightTile::touching(&self.mix.image, luxels.map(|&(at, _)| at));
        let ids = objects.into_iter().map(EntityId::from_index);
        let vertices = ids.filter_map(|id| self.relight_copy(level, id)).collect();
        Remixed { tiles, vertices }
    }

    /// Gives the vertices that it has made again. `None` if the object has no copy.
    fn relight_copy(&mut self, level: &Level, id: EntityId) -> Option<Range<usize>> {
        let copy = self.copies.get(&id)?;
        let original = &self.models[copy.model.0 as usize].vertices;
        let start = original.start + copy.shift as usize;
        let vertices = self.copy_of(level, id, copy.model);
        let run = start..start + vertices.len();
        self.vertices[run.clone()].copy_from_slice(&vertices);
        Some(run)
    }
}
