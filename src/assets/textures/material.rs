//! Loads all the textures that a material names.

use super::{AlphaSource, FramesId, ImageResolver, TextureId, TexturePair, Textures};
use crate::format::mesh::{AlphaMode, ImportedMaterial};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialTextures {
    pub first: TexturePair,
    /// There are none unless it is animated.
    pub frames: Option<FramesId>,
}

impl From<TextureId> for MaterialTextures {
    fn from(color: TextureId) -> Self {
        let emission = TextureId::WHITE;
        Self {
            first: TexturePair { color, emission },
            frames: None,
        }
    }
}

impl MaterialTextures {
    /// `warn` gets the name of each texture that cannot be loaded, and the reason.
    pub fn load(
        material: &ImportedMaterial,
        resolver: &ImageResolver,
        textures: &mut Textures,
        warn: &mut dyn FnMut(&str, String),
    ) -> Self {
        let alpha = AlphaSource {
            mode: material.alpha_mode,
            image: material.alpha_texture.as_deref(),
        };
        let no_alpha = AlphaSource {
            mode: AlphaMode::Opaque,
            image: None,
        };
        let mut load = |color: Option<&String>, emission: Option<&String>| TexturePair {
            color: textures.load(resolver, color.map(String::as_str), alpha, warn),
            emission: textures.load(resolver, emission.map(String::as_str), no_alpha, warn),
        };
        let emission = material.emission_texture.as_ref();
        let first = load(material.texture.as_ref(), emission);
        let mut frames = vec![first];
        for (number, frame) in material.frames.iter().enumerate() {
            let emission = material.emission_frames.get(number).or(emission);
            frames.push(load(Some(frame), emission));
        }
        Self {
            first,
            frames: (frames.len() > 1).then(|| textures.add_frames(frames)),
        }
    }
}
