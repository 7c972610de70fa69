//! What stays the same through one frame.

use glam::{DMat4, Vec3};

use super::draw_list::Setting;
use super::sighting::Sighting;
use super::{Camera, Depth, Options, Order, Paint, Shading};
use crate::bsp::{Polygon, Traits};
use crate::level::{Level, TextureId};
use crate::light::Lightmap;

pub struct Frame<'a> {
    pub level: &'a Level,
    pub sighting: &'a Sighting,
    pub lightmap: Option<&'a Lightmap>,
    /// The one that draws. Another may have done the culling.
    pub camera: &'a Camera,
    pub to_clip: DMat4,
    pub options: Options,
}

impl Frame<'_> {
    /// Whether it has to be drawn back to front, because the depth test will not sort it out.
    pub fn needs_order(&self, polygon: &Polygon) -> bool {
        self.options.order == Order::Painter || polygon.traits.has(Traits::SEE_THROUGH)
    }

    /// For vertices that are in the world's space.
    pub fn setting(&self, mut paint: Paint) -> Setting {
        let is_blacked_out = self.options.flat && paint.shading == Shading::Sky;
        if self.options.flat {
            paint = Paint {
                texture: TextureId::WHITE,
                shading: Shading::Even,
                cut_out: false,
                ..paint
            };
        }
        let depth = match self.options.order {
            Order::Painter => Depth::Ignore,
            Order::Depth if paint.blended => Depth::Test,
            Order::Depth => Depth::TestAndWrite,
        };
        Setting {
            paint,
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
