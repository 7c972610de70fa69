//! Chooses the shader's preprocessor switches for a draw call.

use crate::assets::TextureId;
use crate::draw::{Atmosphere, FLASH_COUNT, Material, Shading, Style};
use crate::render::driver::Features;

/// Each switch, with whether it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant([(&'static str, bool); 18]);

impl Variant {
    pub fn of(material: &Material, air: &Atmosphere, style: &Style, features: &Features) -> Self {
        let has_lightmap = matches!(material.shading, Shading::Lightmap { .. });
        let is_plain = matches!(
            material.shading,
            Shading::Lightmap { tinted: false } | Shading::Sky
        );
        let emission = material.emission.map(|emission| emission.texture);
        let has_emission_texture = emission.flatten().is_some_and(|id| id != TextureId::WHITE);
        Self([
            ("LIGHTMAP", has_lightmap),
            ("OBJECT", material.shading == Shading::Object),
            ("SKY", material.shading == Shading::Sky),
            ("TINTED", !is_plain),
            ("EMISSION", emission.flatten().is_some()),
            ("EMISSION_TEXTURE", has_emission_texture),
            ("MODULATED_EMISSION", emission == Some(None)),
            ("CUT_OUT", material.cut_out),
            ("DECAL", material.layer > 0),
            ("RIPPLES", material.ripples),
            ("FLASHES", has_lightmap && air.flashes.is_some()),
            ("FOG", air.fog.is_some()),
            ("GAMMA", style.brightness != Style::default().brightness),
            ("DITHER", style.dither),
            ("PALETTE", style.palette),
            ("MULTISAMPLED", style.samples > 1),
            ("SHARP_TEXELS", style.anisotropy > 1 && !style.smooth),
            ("WRITES_DEPTH", !features.has_clip_control),
        ])
    }

    /// What goes before either stage's source. It restarts the count of lines for the logs.
    pub fn header(&self) -> String {
        let defines = self
            .0
            .iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| format!("#define {name}\n"));
        format!(
            "#version 330 core\n#define FLASH_COUNT {FLASH_COUNT}\n{}#line 1\n",
            defines.collect::<String>()
        )
    }
}
