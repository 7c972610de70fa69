//! Adds a lightmap's layers to it on the CPU, as Quake does, so that a pixel still reads one texture.

use image::RgbImage;

use crate::light::Lightmap;

/// A lightmap with each of its layers at some brightness. It is empty if there are no layers.
#[derive(Default)]
pub struct LightMix {
    pub image: RgbImage,
    /// One for each layer.
    pub brightnesses: Vec<f32>,
    /// For each texel, the sum of the layers. These are whole numbers, so taking a layer out leaves
    /// nothing behind, and a change to one layer need not read the others.
    sums: Vec<[u16; 3]>,
}

impl LightMix {
    /// Any layers past the end of `brightnesses` are off.
    pub fn new(lightmap: Option<&Lightmap>, brightnesses: &[f32]) -> Self {
        let Some(lightmap) = lightmap.filter(|lightmap| !lightmap.baked.layers.is_empty()) else {
            return Self::default();
        };
        let count = lightmap.baked.layers.len();
        let mut mix = Self {
            image: lightmap.image(),
            brightnesses: vec![0.0; count],
            sums: vec![[0; 3]; lightmap.layout.texel_count()],
        };
        for (layer, &brightness) in (0..count).zip(brightnesses) {
            mix.set(lightmap, layer, brightness);
        }
        mix
    }

    pub fn has_layers(&self) -> bool {
        !self.brightnesses.is_empty()
    }

    pub fn set(&mut self, lightmap: &Lightmap, layer: usize, brightness: f32) {
        let old = std::mem::replace(&mut self.brightnesses[layer], brightness);
        let dimmed = |level: u8, share: f32| (f32::from(level) * share + 0.5) as u16;
        let texels = self.image.as_chunks_mut().0;
        for &(at, texel) in &lightmap.baked.layers[layer].luxels {
            let at = at as usize;
            for (sum, level) in self.sums[at].iter_mut().zip(texel) {
                // It overflows only under a hundred lamps at their brightest, and recovers.
                let others = sum.wrapping_sub(dimmed(level, old));
                *sum = others.wrapping_add(dimmed(level, brightness));
            }
            texels[at] = lightmap.texel_plus(at, self.sums[at]);
        }
    }
}
