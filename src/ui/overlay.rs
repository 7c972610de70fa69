//! 2D drawing over the scene: text, images and flat shapes.

use std::sync::Arc;

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, vec2};
use image::RgbaImage;
use smallvec::SmallVec;

use crate::assets::{Catalog, TextureId};
use crate::draw::{Depth, DrawList, DrawState, GpuVertex, Material};
use crate::format::font::{Sheet, cell_of};

/// Pixels in one of the font's cells.
pub const GLYPH: Vec2 = vec2(6.0, 10.0);
/// The overlay is at least this many of its own pixels wide and high.
const LEAST_SIZE: UVec2 = UVec2::new(400, 240);
/// The smaller minimum for windows in which `LEAST_SIZE` would leave text one pixel thick.
const CRAMPED_SIZE: UVec2 = UVec2::new(320, 180);
/// The least in which the HUD fits, however it is scaled.
const HUD_SIZE: UVec2 = UVec2::new(200, 112);
const RECTANGLE: [Vec2; 4] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];

/// The interface's colours, taken from the logo.
pub mod colors {
    use glam::{Vec4, vec4};

    pub const BONE: Vec4 = vec4(0.93, 0.89, 0.76, 1.0);
    pub const FADED: Vec4 = vec4(0.62, 0.62, 0.52, 1.0);
    pub const AMBER: Vec4 = vec4(1.0, 0.72, 0.25, 1.0);
    pub const RUST: Vec4 = vec4(0.86, 0.3, 0.12, 1.0);
    pub const MOSS: Vec4 = vec4(0.42, 0.58, 0.3, 1.0);
    pub const SKY: Vec4 = vec4(0.45, 0.7, 0.95, 1.0);
    pub const NIGHT: Vec4 = vec4(0.02, 0.035, 0.03, 1.0);
}

/// How a line of text is written.
#[derive(Clone, Copy)]
pub struct TextStyle {
    color: Vec4,
    scale: f32,
    /// Alignment: 0 is left, 0.5 is centred and 1 is right.
    anchor: f32,
}

impl TextStyle {
    pub fn new(color: Vec4) -> Self {
        Self {
            color,
            scale: 1.0,
            anchor: 0.0,
        }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub fn centred(self) -> Self {
        Self {
            anchor: 0.5,
            ..self
        }
    }

    pub fn flush_right(self) -> Self {
        Self {
            anchor: 1.0,
            ..self
        }
    }
}

/// Draws in chunky pixels, a whole number of the window's each, from the top left corner.
pub struct Overlay<'a> {
    list: &'a mut DrawList,
    catalog: &'a Catalog,
    /// The window's size, in its own pixels.
    window: UVec2,
    pub size: Vec2,
    /// The y below which the screen is free. Anything drawn above it will be covered.
    pub free_top: f32,
}

impl<'a> Overlay<'a> {
    /// Its size in a window of so many pixels.
    pub fn size_in(window: UVec2) -> Vec2 {
        let fitting = |least: UVec2| (window / least).min_element();
        let zoom = fitting(LEAST_SIZE).max(fitting(CRAMPED_SIZE).clamp(1, 2));
        window.as_vec2() / zoom as f32
    }

    pub fn new(list: &'a mut DrawList, catalog: &'a Catalog, window: UVec2) -> Self {
        Self {
            list,
            catalog,
            window,
            size: Self::size_in(window),
            free_top: 0.0,
        }
    }

    /// The same screen, in pixels as near to `factor` times as large as whole ones can be.
    pub fn magnified(&mut self, factor: f64) -> Overlay<'_> {
        let zoom = self.window.y as f32 / self.size.y;
        let largest = (self.window / HUD_SIZE).min_element() as f32;
        let wanted = (zoom * factor as f32).round().min(largest).max(1.0);
        Overlay {
            list: self.list,
            size: self.window.as_vec2() / wanted,
            free_top: self.free_top * zoom / wanted,
            ..*self
        }
    }

    pub fn panel(&mut self, top_left: Vec2, size: Vec2, color: Vec4) {
        self.shape(RECTANGLE.map(|corner| top_left + corner * size), color);
    }

    /// Fills the whole screen with `color`.
    pub fn tint(&mut self, color: Vec4) {
        self.panel(Vec2::ZERO, self.size, color);
    }

    /// A convex polygon.
    pub fn shape(&mut self, corners: impl IntoIterator<Item = Vec2>, color: Vec4) {
        self.shaded(corners.into_iter().map(|corner| (corner, color)));
    }

    /// A convex polygon with a colour at each corner.
    pub fn shaded(&mut self, corners: impl IntoIterator<Item = (Vec2, Vec4)>) {
        let vertex = |(place, color)| self.vertex(place, Vec2::ZERO, color);
        let mut corners: SmallVec<[GpuVertex; 8]> = corners.into_iter().map(vertex).collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let winding: f32 = edges
            .map(|(from, to)| from.position.cross(to.position).z)
            .sum();
        if winding < 0.0 {
            corners.reverse();
        }
        self.add(TextureId::WHITE, &corners);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Vec4) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.shape([from - side, from + side, to + side, to - side], color);
    }

    /// A small arrowhead, which points along the unit vector `way`.
    pub fn arrow(&mut self, middle: Vec2, way: Vec2, color: Vec4) {
        // It is concave, so each barb is a shape of its own.
        for side in [-3.5, 3.5] {
            let barb = [vec2(5.0, 0.0), vec2(-4.0, side), vec2(-2.0, 0.0)];
            self.shape(barb.map(|point| middle + way.rotate(point)), color);
        }
    }

    pub fn picture(&mut self, texture: TextureId, top_left: Vec2, size: Vec2, color: Vec4) {
        self.quad(texture, [top_left, size], [Vec2::ZERO, Vec2::ONE], color);
    }

    /// An image that is not among the level's textures. A frame can have one.
    pub fn image(&mut self, image: &Arc<RgbaImage>, top_left: Vec2, size: Vec2) {
        self.list.picture = Some(Arc::clone(image));
        self.picture(DrawList::PICTURE, top_left, size, Vec4::ONE);
    }

    /// One line, with a shadow that keeps it legible against anything.
    pub fn text(&mut self, top_left: Vec2, text: &str, color: Vec4) {
        self.write(top_left, text, TextStyle::new(color));
    }

    pub fn write(&mut self, top: Vec2, text: &str, style: TextStyle) {
        let top_left = (top - Vec2::X * width_of(text) * style.scale * style.anchor).floor();
        self.glyphs(
            top_left + (style.scale / 2.0).ceil(),
            text,
            style.scale,
            Vec4::W * style.color.w,
        );
        self.glyphs(top_left, text, style.scale, style.color);
    }

    fn glyphs(&mut self, top_left: Vec2, text: &str, scale: f32, color: Vec4) {
        let size = GLYPH * scale;
        let cells = text
            .chars()
            .filter_map(|character| cell_of(character).or(cell_of('?')));
        for (column, (sheet, cell)) in cells.enumerate() {
            let texture = match sheet {
                Sheet::Ascii => self.catalog.font,
                Sheet::Latin => self.catalog.latin_font,
            };
            let (place, grid) = (
                top_left + Vec2::X * size.x * column as f32,
                sheet.grid().as_vec2(),
            );
            self.quad(
                texture,
                [place, size],
                [cell.as_vec2() / grid, grid.recip()],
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
        let corners = RECTANGLE
            .map(|corner| self.vertex(place + corner * size, source + corner * extent, color));
        self.add(texture, &corners);
    }

    fn vertex(&self, place: Vec2, in_image: Vec2, color: Vec4) -> GpuVertex {
        let on_screen = place / self.size;
        GpuVertex {
            position: Vec3::new(on_screen.x * 2.0 - 1.0, 1.0 - on_screen.y * 2.0, 0.0),
            uv: vec2(in_image.x, 1.0 - in_image.y),
            color: GpuVertex::pack(color),
            ..GpuVertex::default()
        }
    }

    fn add(&mut self, texture: TextureId, corners: &[GpuVertex]) {
        let state = DrawState {
            material: Material::film(texture),
            depth: Depth::Ignore,
            to_clip: Mat4::IDENTITY,
            light: Vec3::ONE,
        };
        self.list.add_streamed(state, corners);
    }
}

pub fn width_of(text: &str) -> f32 {
    text.chars().count() as f32 * GLYPH.x
}

/// Breaks `text` into lines no wider than `width`, between words where it can.
pub fn wrap(text: &str, width: f32) -> Vec<String> {
    let columns = ((width / GLYPH.x) as usize).max(1);
    textwrap::wrap(text, columns)
        .into_iter()
        .map(String::from)
        .collect()
}

/// `text`, cut short with an ellipsis if it is wider than `width`.
pub fn elide(text: &str, width: f32) -> String {
    let columns = (width / GLYPH.x) as usize;
    match text.chars().nth(columns) {
        None => text.to_owned(),
        Some(_) => text
            .chars()
            .take(columns.saturating_sub(1))
            .chain(['…'])
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magnified_pixels_are_whole_and_leave_room_for_the_hud() {
        let height = |window: [u32; 2], factor| {
            let (mut list, catalog) = (DrawList::default(), Catalog::default());
            Overlay::new(&mut list, &catalog, window.into())
                .magnified(factor)
                .size
                .y
        };
        let heights = [0.5, 1.0, 1.5, 2.0].map(|factor| height([1920, 1080], factor));
        assert_eq!(heights, [540.0, 270.0, 180.0, 135.0]);
        assert_eq!(
            [height([640, 360], 2.0), height([90, 50], 0.5)],
            [120.0, 50.0]
        );
    }
}
