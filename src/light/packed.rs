//! A finished bake, compressed for a compiled level.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::lightmap::{Baked, LightCube, Texel};

/// Of deflate, from 0 to 10.
const COMPRESSION_LEVEL: u8 = 6;
const CHANNELS: usize = size_of::<Texel>();

#[derive(Serialize, Deserialize)]
pub struct PackedLight {
    /// Each texel less the one before it, deflated. Light is smooth, so most differences are tiny.
    differences: Vec<u8>,
    cubes: Vec<LightCube>,
}

impl PackedLight {
    pub fn new(baked: &Baked) -> Self {
        let mut bytes = baked.texels.as_flattened().to_vec();
        for at in (CHANNELS..bytes.len()).rev() {
            bytes[at] = bytes[at].wrapping_sub(bytes[at - CHANNELS]);
        }
        Self {
            differences: compress_to_vec(&bytes, COMPRESSION_LEVEL),
            cubes: baked.cubes.clone(),
        }
    }

    /// `None` if it is damaged, or holds more than `most_texels`.
    pub fn unpacked(self, most_texels: usize) -> Option<Baked> {
        let most_bytes = most_texels * CHANNELS;
        let mut bytes = decompress_to_vec_with_limit(&self.differences, most_bytes).ok()?;
        for at in CHANNELS..bytes.len() {
            bytes[at] = bytes[at].wrapping_add(bytes[at - CHANNELS]);
        }
        Some(Baked {
            texels: bytes.as_chunks().0.to_vec(),
            cubes: self.cubes,
        })
    }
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
        };
        assert!(PackedLight::new(&baked).differences.len() < 500);
        assert!(PackedLight::new(&baked).unpacked(4999).is_none());
        assert!(PackedLight::new(&baked).unpacked(5000) == Some(baked));
    }
}
