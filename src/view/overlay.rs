//! Text and panels over the picture.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, vec2};

use super::draw_list::Setting;
use super::{Depth, DrawList, GpuVertex, Paint, Shading};
use crate::level::TextureId;

/// The font is a grid of cells that starts at the space character.
const FONT_GRID: Vec2 = vec2(16.0, 6.0);
/// Pixels in one cell.
const GLYPH: Vec2 = vec2(6.0, 10.0);
/// The overlay is at least this many of its own pixels wide and high.
const LEAST_SIZE: UVec2 = UVec2::new(400, 240);

/// Draws in chunky pixels, a whole number of the window's each, from the top left corner.
pub struct Overlay<'a> {
    list: &'a mut DrawList,
    font: TextureId,
    pub size: Vec2,
}

impl<'a> Overlay<'a> {
    pub fn new(list: &'a mut DrawList, font: TextureId, window: UVec2) -> Self {
        let zoom = (window / LEAST_SIZE).min_element().max(1);
        Self {
            list,
            font,
            size: window.as_vec2() / zoom as f32,
        }
    }

    pub fn panel(&mut self, top_left: Vec2, size: Vec2, color: Vec4) {
        self.quad(
            TextureId::WHITE,
            [top_left, size],
            [Vec2::ZERO, Vec2::ONE],
            color,
        );
    }

    /// One line, with a shadow that keeps it legible against anything.
    pub fn text(&mut self, top_left: Vec2, text: &str, color: Vec4) {
        self.glyphs(top_left.floor() + 1.0, text, Vec4::W * color.w);
        self.glyphs(top_left.floor(), text, color);
    }

    pub fn centred_text(&mut self, top: f32, text: &str, color: Vec4) {
        let width = text.chars().count() as f32 * GLYPH.x;
        self.text(vec2((self.size.x - width) / 2.0, top), text, color);
    }

    fn glyphs(&mut self, top_left: Vec2, text: &str, color: Vec4) {
        for (column, character) in text.chars().enumerate() {
            let shown = if (' '..='~').contains(&character) {
                character
            } else {
                '?'
            };
            let number = f32::from(shown as u8 - b' ');
            let cell = vec2(number % FONT_GRID.x, (number / FONT_GRID.x).floor());
            let place = top_left + Vec2::X * GLYPH.x * column as f32;
            self.quad(
                self.font,
                [place, GLYPH],
                [cell / FONT_GRID, FONT_GRID.recip()],
                color,
            );
        }
    }

    /// Each rectangle is a top left corner and a size.
    fn quad(
        &mut self,
        texture: TextureId,
        [place, size]: [Vec2; 2],
        [source, extent]: [Vec2; 2],
        color: Vec4,
    ) {
        let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| {
            let (on_screen, in_image) = (
                (place + corner * size) / self.size,
                source + corner * extent,
            );
            GpuVertex {
                position: Vec3::new(on_screen.x * 2.0 - 1.0, 1.0 - on_screen.y * 2.0, 0.0),
                uv: vec2(in_image.x, 1.0 - in_image.y),
                color: GpuVertex::pack(color),
                ..GpuVertex::default()
            }
        });
        let paint = Paint {
            texture,
            shading: Shading::Even,
            cut_out: false,
            blended: true,
        };
        let setting = Setting {
            paint,
            depth: Depth::Ignore,
            to_clip: Mat4::IDENTITY,
            light: Vec3::ONE,
        };
        self.list.add_streamed(setting, &corners);
    }
}
