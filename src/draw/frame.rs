//! The inputs that every drawing pass of one frame shares.

use glam::{DMat4, Vec3};

use super::draw_list::{Depth, DrawState, Material, Shading};
use super::options::{DrawOptions, DrawOrder};
use super::scene::VisibleScene;
use crate::assets::TextureId;
use crate::bsp::SurfaceFlags;
use crate::level::Level;
use crate::light::Lightmap;
use crate::vis::Camera;

pub struct Frame<'a> {
    pub level: &'a Level,
    pub scene: &'a VisibleScene,
    pub lightmap: Option<&'a Lightmap>,
    /// The camera that draws. Culling may have used a different one.
    pub camera: &'a Camera,
    pub to_clip: DMat4,
    pub options: DrawOptions,
}

impl Frame<'_> {
    /// Whether a polygon has to be drawn back to front, because the depth test cannot order it.
    pub fn needs_order(&self, flags: SurfaceFlags) -> bool {
        self.options.order == DrawOrder::Painter || flags.has(SurfaceFlags::SEE_THROUGH)
    }

    /// The draw state for world-space vertices in `material`.
    pub fn state(&self, mut material: Material) -> DrawState {
        let is_blacked_out = self.options.flat && material.shading == Shading::Sky;
        if self.options.flat {
            material = Material {
                blended: material.blended,
                layer: material.layer,
                ..Material::plain(TextureId::WHITE, Shading::Even)
            };
        }
        let depth = match self.options.order {
            DrawOrder::Painter => Depth::Ignore,
            DrawOrder::Depth => material.depth(),
        };
        DrawState {
            material,
            depth,
            to_clip: self.to_clip.as_mat4(),
            light: if is_blacked_out {
                Vec3::ZERO
            } else {
                Vec3::ONE
            },
        }
    }
}
