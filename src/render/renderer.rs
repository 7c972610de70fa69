//! Holds one level's textures and buffers on the GPU, and executes draw lists.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gl::types::{GLenum, GLuint};
use glam::UVec2;

use super::buffers::Buffers;
use super::driver::Driver;
use super::lightmaps::Lightmaps;
use super::program::{PALETTE_UNIT, Program, SURFACE_UNIT, Variant};
use super::sampler::Sampler;
use super::target::RenderTarget;
use super::texture::GpuTexture;
use super::viewport::Viewport;
use crate::assets::{Catalog, TextureId};
use crate::draw::{
    Atmosphere, Call, Depth, DrawList, DrawState, Shapes, StaticBuffers, Style, palette_table,
};

pub struct Renderer {
    driver: Driver,
    style: Style,
    viewport: Viewport,
    programs: HashMap<Variant, Program>,
    textures: Vec<GpuTexture>,
    close_up: Sampler,
    lightmaps: Lightmaps,
    /// Made when a style first asks for them.
    palette: Option<GpuTexture>,
    small_picture: Option<RenderTarget>,
    static_buffers: Buffers,
    streamed: Buffers,
}

impl Renderer {
    pub fn new(driver: &Driver, buffers: &StaticBuffers, catalog: &Catalog) -> Self {
        let mut static_buffers = Buffers::new(driver);
        static_buffers.set_vertices(&buffers.vertices, gl::STATIC_DRAW);
        let textures = catalog.textures.all.iter();
        Self {
            driver: driver.clone(),
            style: Style::default(),
            viewport: Viewport::new(driver),
            programs: HashMap::new(),
            textures: textures
                .map(|texture| GpuTexture::surface(driver, &texture.image))
                .collect(),
            close_up: Sampler::without_mipmaps(driver),
            lightmaps: Lightmaps::new(driver, buffers),
            palette: None,
            small_picture: None,
            static_buffers,
            streamed: Buffers::new(driver),
        }
    }

    /// Replaces the static buffers, as is needed when the level's lighting changes.
    pub fn upload(&mut self, buffers: &StaticBuffers) {
        self.static_buffers
            .set_vertices(&buffers.vertices, gl::STATIC_DRAW);
        self.lightmaps = Lightmaps::new(&self.driver, buffers);
    }

    pub fn set_style(&mut self, style: Style, catalog: &Catalog) {
        if style.smooth != self.style.smooth {
            let scenery = (0..)
                .map(TextureId)
                .zip(&self.textures)
                .filter(|&(id, _)| id != catalog.font);
            scenery.for_each(|(_, texture)| texture.set_smooth(style.smooth));
        }
        if style.palette && self.palette.is_none() {
            let table = palette_table(&catalog.textures.get(catalog.palette).image);
            self.palette = Some(GpuTexture::table(&self.driver, &table));
        }
        self.style = style;
    }

    pub fn draw_to_window(&mut self, list: &DrawList, size: UVec2) -> Result<(), String> {
        self.draw(list, 0, size)
    }

    pub fn draw_to_target(&mut self, list: &DrawList, target: &RenderTarget) -> Result<(), String> {
        self.draw(list, target.framebuffer, target.size)
    }

    fn draw(&mut self, list: &DrawList, framebuffer: GLuint, size: UVec2) -> Result<(), String> {
        self.static_buffers.set_indices(&list.indices);
        self.streamed.set_vertices(&list.vertices, gl::STREAM_DRAW);
        let (scene, overlay) = list.calls.split_at(list.scene_calls);
        let small_picture = self.take_small_picture(size)?;
        match &small_picture {
            Some(small) => self.viewport.aim_at(small.framebuffer, small.size),
            None => self.viewport.aim_at(framebuffer, size),
        }
        self.begin();
        self.make(scene, &list.atmosphere, self.style)?;
        if let Some(small) = &small_picture {
            small.enlarge_into(framebuffer, self.style.pixel_size);
            self.viewport.aim_at(framebuffer, size);
        }
        self.small_picture = small_picture;
        self.make(overlay, &Atmosphere::default(), Style::default())
    }

    /// The low-resolution render target for the scene, if the pixel size is over 1.
    fn take_small_picture(&mut self, size: UVec2) -> Result<Option<RenderTarget>, String> {
        let wanted = size.map(|side| side.div_ceil(self.style.pixel_size).max(1));
        let kept = self
            .small_picture
            .take()
            .filter(|small| small.size == wanted);
        let is_needed = self.style.pixel_size > 1;
        is_needed
            .then(|| kept.map_or_else(|| RenderTarget::new(&self.driver, wanted), Ok))
            .transpose()
    }

    fn begin(&self) {
        self.palette
            .iter()
            .for_each(|palette| palette.bind(PALETTE_UNIT));
        // SAFETY: no pointers.
        unsafe {
            gl::DepthMask(gl::TRUE);
            gl::ClearColor(0.0, 0.0, 0.0, 1.0);
            gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
            gl::Enable(gl::CULL_FACE);
            gl::DepthFunc(gl::LEQUAL);
            // The picture's own alpha stays 1, or a compositor would show the desktop through glass.
            gl::BlendFuncSeparate(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE);
        }
    }

    fn make(&mut self, calls: &[Call], air: &Atmosphere, style: Style) -> Result<(), String> {
        let mut last = None;
        for Call { state, shapes } in calls {
            self.change_program(last, state, air, &style)?;
            self.change_state(last, state);
            match shapes {
                Shapes::Static(run) => self.static_buffers.draw_indexed(run),
                Shapes::Streamed(run) => self.streamed.draw(gl::TRIANGLES, run),
                Shapes::Lines(run) => self.streamed.draw(gl::LINES, run),
            }
            last = Some(state);
        }
        Ok(())
    }

    fn change_program(
        &mut self,
        last: Option<&DrawState>,
        next: &DrawState,
        air: &Atmosphere,
        style: &Style,
    ) -> Result<(), String> {
        let variant = Variant::of(&next.material, air, style);
        let same = last.filter(|last| Variant::of(&last.material, air, style) == variant);
        if same.is_some_and(|last| (last.to_clip, last.light) == (next.to_clip, next.light)) {
            return Ok(());
        }
        let program = match self.programs.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Program::new(&self.driver, variant)?),
        };
        if same.is_none() {
            program.bind();
            program.set_frame(air, style);
        }
        program.set(&self.viewport.fit(&next.to_clip), next.light);
        Ok(())
    }

    /// Sets only what differs from the last call, since a driver checks everything that was set.
    fn change_state(&self, last: Option<&DrawState>, next: &DrawState) {
        if last.is_none_or(|last| last.material.texture != next.material.texture) {
            self.textures[next.material.texture.0 as usize].bind(SURFACE_UNIT);
        }
        if last.is_none_or(|last| last.material.close_up != next.material.close_up) {
            // `close_up` was computed for nearest filtering at full resolution, and holds only for
            // those.
            let is_plain = !self.style.smooth && self.style.pixel_size == 1;
            self.close_up
                .set_bound(SURFACE_UNIT, next.material.close_up && is_plain);
        }
        if last.is_none_or(|last| last.material.crisp_light != next.material.crisp_light) {
            self.lightmaps
                .bind(next.material.crisp_light && !self.style.smooth);
        }
        if last.is_none_or(|last| last.material.blended != next.material.blended) {
            self.switch(gl::BLEND, next.material.blended);
        }
        if last.is_none_or(|last| last.depth != next.depth) {
            self.switch(gl::DEPTH_TEST, next.depth != Depth::Ignore);
            // SAFETY: no pointers.
            unsafe { gl::DepthMask((next.depth == Depth::TestAndWrite).into()) };
        }
    }

    fn switch(&self, capability: GLenum, is_on: bool) {
        // SAFETY: no pointers.
        unsafe {
            if is_on {
                gl::Enable(capability)
            } else {
                gl::Disable(capability)
            }
        }
    }
}
