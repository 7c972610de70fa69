//! How a mesh file says that its faces look.

use glam::Vec3;

use crate::format::placements::Role;

/// Colours are gamma-encoded, as a texture's are, so a reader converts any that are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedMaterial {
    pub name: String,
    pub color: Vec3,
    pub opacity: f32,
    /// The path as its author wrote it, or the name of one of the scene's images.
    pub texture: Option<String>,
    /// The further textures of an animation, which follow `texture` in a loop.
    pub frames: Vec<String>,
    /// What lies past the texture's edges, along u and along v.
    pub wrap: [Wrap; 2],
    pub alpha_mode: AlphaMode,
    /// Another image, whose alpha or else brightness replaces the texture's alpha.
    pub alpha_texture: Option<String>,
    /// It is added to the lit colour.
    pub emission: Vec3,
    /// The emission is added to the light instead, before the texture multiplies both, as in
    /// fixed-function OpenGL.
    pub is_emission_modulated: bool,
    /// Multiplies `emission`.
    pub emission_texture: Option<String>,
    /// Each replaces `emission_texture` while the same one of `frames` shows.
    pub emission_frames: Vec<String>,
    /// Its emission lights its surroundings, as well as showing.
    pub is_lamp: bool,
    /// It is drawn in its own colour, whatever the light.
    pub is_unlit: bool,
    /// Unless a surface rule gives it another.
    pub role: Role,
    /// Each second, to a player who is in it, if it is a liquid.
    pub damage: f64,
    /// The line of the mesh's file to blame if the texture is missing.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

impl Wrap {
    /// Where a texture coordinate falls in the image, from 0 to 1.
    pub fn fold(self, coordinate: f32) -> f32 {
        match self {
            Self::Repeat => coordinate.rem_euclid(1.0),
            Self::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
            Self::Clamp => coordinate.clamp(0.0, 1.0),
        }
    }
}

/// What the texture's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// The format does not say, so it is judged from the texels.
    #[default]
    Unstated,
    Opaque,
    /// A texel with less alpha than this is a hole.
    Mask(f32),
    Blend,
}

impl Default for ImportedMaterial {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Vec3::ONE,
            opacity: 1.0,
            texture: None,
            frames: Vec::new(),
            wrap: Default::default(),
            alpha_mode: AlphaMode::Unstated,
            alpha_texture: None,
            emission: Vec3::ZERO,
            is_emission_modulated: false,
            emission_texture: None,
            emission_frames: Vec::new(),
            is_lamp: true,
            is_unlit: false,
            role: Role::Solid,
            damage: 0.0,
            line: 1,
        }
    }
}

/// Encodes linear light as sRGB does.
pub fn gamma_encoded(linear: Vec3) -> Vec3 {
    /// Below this, the curve is a straight line.
    const TOE: f32 = 0.003_130_8;
    linear.map(|level| match level <= TOE {
        true => 12.92 * level.max(0.0),
        // Written so that 1 stays exactly 1.
        false => 1.0 + 1.055 * (libm::powf(level, 1.0 / 2.4) - 1.0),
    })
}
