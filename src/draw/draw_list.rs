//! The draw list: one frame's draw calls and their vertices, as plain data for the renderer.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use image::RgbaImage;

use crate::assets::{FramesId, TextureId, Textures};
use crate::format::mesh::Wrap;
use crate::geom::{Vertex, polygon};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct GpuVertex {
    pub position: Vec3,
    pub uv: Vec2,
    /// Where in the lightmap its light is.
    pub light_uv: Vec2,
    /// Red, green, blue and opacity.
    pub color: [u8; 4],
}

impl GpuVertex {
    pub fn new(corner: &Vertex, opacity: f32) -> Self {
        Self {
            position: corner.position.as_vec3(),
            uv: corner.uv,
            light_uv: Vec2::ZERO,
            color: Self::pack(corner.color.extend(opacity)),
        }
    }

    pub fn pack(color: Vec4) -> [u8; 4] {
        (color * 255.0 + 0.5).to_array().map(|level| level as u8)
    }
}

/// Where a surface's light comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shading {
    /// Where the vertices are all white, leaving their colour out saves time at every pixel.
    Lightmap { tinted: bool },
    /// The call's light times the vertex colour, which is stored halved so that it can brighten.
    Object,
    /// The texture is a panorama, far away.
    Sky,
    /// The call's light alone.
    Even,
}

/// The light that a surface shows of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emission {
    pub color: [u8; 3],
    /// What multiplies the colour. With none, it is added to the light and the surface's texture does.
    pub texture: Option<TextureId>,
}

/// The texture and shader options. Polygons can share a draw call only if these are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    pub texture: TextureId,
    /// They replace the textures as time passes.
    pub frames: Option<FramesId>,
    pub wrap: [Wrap; 2],
    pub shading: Shading,
    pub emission: Option<Emission>,
    /// The texture is alpha-tested.
    pub cut_out: bool,
    pub blended: bool,
    /// Above 0 it is a decal, and wins the depth test against lower layers in its plane.
    pub layer: u8,
    /// The texture moves like water.
    pub ripples: bool,
    /// No texel is so small on the screen that a mipmap would be used.
    pub close_up: bool,
    /// The lightmap is read with nearest filtering, whose steps the texture hides.
    pub crisp_light: bool,
}

impl Material {
    /// How it uses the depth buffer in a scene that has one.
    pub fn depth(&self) -> Depth {
        match self.blended {
            true => Depth::Test,
            false => Depth::TestAndWrite,
        }
    }

    /// Opaque, with no extras.
    pub fn plain(texture: TextureId, shading: Shading) -> Self {
        Self {
            texture,
            frames: None,
            wrap: Default::default(),
            shading,
            emission: None,
            cut_out: false,
            blended: false,
            layer: 0,
            ripples: false,
            close_up: false,
            crisp_light: false,
        }
    }

    /// Unlit and blended, for what is laid over the scene.
    pub fn film(texture: TextureId) -> Self {
        Self {
            blended: true,
            ..Self::plain(texture, Shading::Even)
        }
    }

    /// Changes the textures to those of the frame that shows at `seconds`, if it is animated.
    pub fn animate(&mut self, textures: &Textures, seconds: f64) {
        let Some(frames) = self.frames else {
            return;
        };
        let frame = textures.frame_at(frames, seconds);
        self.texture = frame.color;
        if let Some(emission) = &mut self.emission {
            emission.texture = emission.texture.and(Some(frame.emission));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    TestAndWrite,
    Test,
    Ignore,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shapes {
    /// Triangles in the static vertex buffer: a range of [`DrawList::indices`].
    Static(Range<usize>),
    /// Triangles made for this frame: a run of [`DrawList::vertices`].
    Streamed(Range<usize>),
    /// Pairs of [`DrawList::vertices`].
    Lines(Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawState {
    pub material: Material,
    pub depth: Depth,
    pub to_clip: Mat4,
    /// Multiplies the vertices' colour.
    pub light: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub state: DrawState,
    pub shapes: Shapes,
}

/// How many flashes can light the walls at once.
pub const FLASH_COUNT: usize = 3;

/// The shader's per-frame uniforms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Atmosphere {
    pub eye: Vec3,
    pub seconds: f32,
    /// The colour, and one over the distance.
    pub fog: Option<Vec4>,
    /// For each flash: its offset from the eye and one over its radius, and then its colour.
    pub flashes: Option<[[Vec4; 2]; FLASH_COUNT]>,
}

/// One frame's draw calls, in order.
#[derive(Debug, Default)]
pub struct DrawList {
    pub atmosphere: Atmosphere,
    pub calls: Vec<Call>,
    /// How many of the calls draw the scene. The rest draw over it, untouched by fog or style.
    pub scene_calls: usize,
    pub indices: Vec<u32>,
    pub vertices: Vec<GpuVertex>,
    /// An image that is not one of the level's textures, such as a save's.
    pub picture: Option<Arc<RgbaImage>>,
}

impl DrawList {
    /// What a material calls [`Self::picture`].
    pub const PICTURE: TextureId = TextureId(u32::MAX);

    pub fn clear(&mut self) {
        self.picture = None;
        self.calls.clear();
        self.scene_calls = 0;
        self.indices.clear();
        self.vertices.clear();
    }

    /// The calls for the scene, for the markers that need its depth buffer, and for the overlay.
    pub fn passes(&self) -> [&[Call]; 3] {
        let (scene, rest) = self.calls.split_at(self.scene_calls);
        let needs_depth = |call: &Call| call.state.depth != Depth::Ignore;
        let last_marker = rest.iter().rposition(needs_depth);
        let (markers, overlay) = rest.split_at(last_marker.map_or(0, |last| last + 1));
        [scene, markers, overlay]
    }

    pub fn add_static(&mut self, state: DrawState, indices: &[u32]) {
        let start = self.indices.len();
        self.indices.extend_from_slice(indices);
        self.calls.push(Call {
            state,
            shapes: Shapes::Static(start..self.indices.len()),
        });
    }

    pub fn add_lines(&mut self, state: DrawState, ends: &[GpuVertex]) {
        let start = self.vertices.len();
        self.vertices.extend_from_slice(ends);
        self.calls.push(Call {
            state,
            shapes: Shapes::Lines(start..self.vertices.len()),
        });
    }

    /// Adds a convex polygon.
    pub fn add_streamed(&mut self, state: DrawState, corners: &[GpuVertex]) {
        self.add_triangles(state, triangles_of(corners));
    }

    /// Adds three corners for each triangle, extending the last call if its state is the same.
    pub fn add_triangles(&mut self, state: DrawState, corners: impl Iterator<Item = GpuVertex>) {
        let start = self.vertices.len();
        self.vertices.extend(corners);
        let end = self.vertices.len();
        match self.calls[self.scene_calls..].last_mut() {
            Some(Call {
                state: last,
                shapes: Shapes::Streamed(run),
            }) if *last == state => run.end = end,
            _ => self.calls.push(Call {
                state,
                shapes: Shapes::Streamed(start..end),
            }),
        }
    }
}

/// The corners of the triangles that make up a convex polygon.
pub fn triangles_of(corners: &[GpuVertex]) -> impl Iterator<Item = GpuVertex> {
    polygon::fan(corners.len())
        .flatten()
        .map(|index| corners[index])
}
