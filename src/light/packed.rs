//! A finished bake, compressed for a compiled level.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::layer::Layer;
use super::lightmap::{Baked, LightCube, Texel};
use crate::geom::Bounds;

/// Of deflate, from 0 to 10.
const COMPRESSION_LEVEL: u8 = 6;
const CHANNELS: usize = size_of::<Texel>();
/// The bytes of a layer's luxel: its index, and then its texel.
const LUXEL_SIZE: usize = size_of::<u32>() + CHANNELS;

#[derive(Serialize, Deserialize)]
pub struct PackedLight {
    /// Each texel less the one before it, deflated. Light is smooth, so most differences are tiny.
    differences: Vec<u8>,
    cubes: Vec<LightCube>,
    layers: Vec<PackedLayer>,
}

#[derive(Serialize, Deserialize)]
struct PackedLayer {
    bounds: Bounds,
    /// Each luxel less the one before it, deflated.
    differences: Vec<u8>,
    cubes: Vec<(u32, LightCube)>,
}

impl PackedLight {
    pub fn new(baked: &Baked) -> Self {
        Self {
            differences: pack(&baked.texels),
            cubes: baked.cubes.clone(),
            layers: baked.layers.iter().map(PackedLayer::new).collect(),
        }
    }

    /// `None` if it is damaged, or holds more than `most_texels` or `most_layers`.
    pub fn unpacked(self, most_texels: usize, most_layers: usize) -> Option<Baked> {
        if self.layers.len() > most_layers {
            return None;
        }
        let layers = self.layers.into_iter();
        let layers = layers.map(|layer| layer.unpacked(most_texels));
        Some(Baked {
            texels: unpack(&self.differences, most_texels)?,
            cubes: self.cubes,
            layers: layers.collect::<Option<_>>()?,
        })
    }
}

impl PackedLayer {
    fn new(layer: &Layer) -> Self {
        let to_bytes = |&(at, [red, green, blue]): &(u32, Texel)| {
            let [a, b, c, d] = at.to_le_bytes();
            [a, b, c, d, red, green, blue]
        };
        Self {
            bounds: layer.bounds,
            differences: pack(&Vec::from_iter(layer.luxels.iter().map(to_bytes))),
            cubes: layer.cubes.clone(),
        }
    }

    fn unpacked(self, most_luxels: usize) -> Option<Layer> {
        let from_bytes =
            |[a, b, c, d, texel @ ..]: [u8; LUXEL_SIZE]| (u32::from_le_bytes([a, b, c, d]), texel);
        let luxels = unpack(&self.differences, most_luxels)?;
        Some(Layer {
            bounds: self.bounds,
            luxels: luxels.into_iter().map(from_bytes).collect(),
            cubes: self.cubes,
        })
    }
}

fn pack<const SIZE: usize>(items: &[[u8; SIZE]]) -> Vec<u8> {
    let mut bytes = items.as_flattened().to_vec();
    for at in (SIZE..bytes.len()).rev() {
        bytes[at] = bytes[at].wrapping_sub(bytes[at - SIZE]);
    }
    compress_to_vec(&bytes, COMPRESSION_LEVEL)
}

fn unpack<const SIZE: usize>(packed: &[u8], most_items: usize) -> Option<Vec<[u8; SIZE]>> {
    let mut bytes = decompress_to_vec_with_limit(packed, most_items * SIZE).ok()?;
    for at in SIZE..bytes.len() {
        bytes[at] = bytes[at].wrapping_add(bytes[at - SIZE]);
    }
    Some(bytes.as_chunks().0.to_vec())
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn smooth_light_shrinks_and_comes_back_unless_it_is_too_large() {
        let ramps = |at: u32| [at / 3, at / 7, 9000 - at].map(|level| level as u8);
        let baked = Baked {
            texels: (0..5000).map(ramps).collect(),
            cubes: vec![LightCube::shaped(Vec3::ONE)],
            layers: vec![Layer {
                luxels: (200..900).map(|at| (2 * at, ramps(at))).collect(),
                ..Layer::DARK
            }],
        };
        assert!(PackedLight::new(&baked).differences.len() < 500);
        assert!(PackedLight::new(&baked).unpacked(4999, 1).is_none());
        assert!(PackedLight::new(&baked).unpacked(5000, 0).is_none());
        assert!(PackedLight::new(&baked).unpacked(5000, 1) == Some(baked));
    }
}
