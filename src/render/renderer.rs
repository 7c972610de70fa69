//! Holds one level on the GPU, and makes a draw list's calls.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gl::types::{GLenum, GLuint};
use glam::UVec2;

use super::buffers::Buffers;
use super::lightmaps::Lightmaps;
use super::program::{PALETTE_UNIT, Program, SURFACE_UNIT, Variant};
use super::sampler::Sampler;
use super::texture::Texture;
use super::viewport::Viewport;
use super::{Driver, Target};
use crate::level::{Catalog, TextureId};
use crate::view::{
    Atmosphere, Call, Depth, DrawList, Setting, Shapes, Stock, Style, palette_table,
};

pub struct Renderer {
    driver: Driver,
    style: Style,
    viewport: Viewport,
    programs: HashMap<Variant, Program>,
    textures: Vec<Texture>,
    close_up: Sampler,
    lightmaps: Lightmaps,
    /// Made when a style first asks for them.
    palette: Option<Texture>,
    small_picture: Option<Target>,
    stocked: Buffers,
    streamed: Buffers,
}

impl Renderer {
    pub fn new(driver: &Driver, stock: &Stock, catalog: &Catalog) -> Self {
        let mut stocked = Buffers::new(driver);
        stocked.set_vertices(&stock.vertices, gl::STATIC_DRAW);
        let textures = catalog.textures.all.iter();
        Self {
            driver: driver.clone(),
            style: Style::default(),
            viewport: Viewport::new(driver),
            programs: HashMap::new(),
            textures: textures
                .map(|texture| Texture::surface(driver, &texture.image))
                .collect(),
            close_up: Sampler::without_mipmaps(driver),
            lightmaps: Lightmaps::new(driver, stock),
            palette: None,
            small_picture: None,
            stocked,
            streamed: Buffers::new(driver),
        }
    }

    /// Takes the stock of the same level in another light.
    pub fn restock(&mut self, stock: &Stock) {
        self.stocked.set_vertices(&stock.vertices, gl::STATIC_DRAW);
        self.lightmaps = Lightmaps::new(&self.driver, stock);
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
            self.palette = Some(Texture::table(&self.driver, &table));
        }
        self.style = style;
    }

    pub fn draw_to_window(&mut self, list: &DrawList, size: UVec2) -> Result<(), String> {
        self.draw(list, 0, size)
    }

    pub fn draw_to_target(&mut self, list: &DrawList, target: &Target) -> Result<(), String> {
        self.draw(list, target.framebuffer, target.size)
    }

    fn draw(&mut self, list: &DrawList, framebuffer: GLuint, size: UVec2) -> Result<(), String> {
        self.stocked.set_indices(&list.indices);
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

    /// What to draw the scene in, if its pixels are to be enlarged.
    fn take_small_picture(&mut self, size: UVec2) -> Result<Option<Target>, String> {
        let wanted = size.map(|side| side.div_ceil(self.style.pixel_size).max(1));
        let kept = self
            .small_picture
            .take()
            .filter(|small| small.size == wanted);
        let is_needed = self.style.pixel_size > 1;
        is_needed
            .then(|| kept.map_or_else(|| Target::new(&self.driver, wanted), Ok))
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
        for Call { setting, shapes } in calls {
            self.change_program(last, setting, air, &style)?;
            self.change_state(last, setting);
            match shapes {
                Shapes::Stocked(run) => self.stocked.draw_indexed(run),
                Shapes::Streamed(run) => self.streamed.draw(gl::TRIANGLES, run),
                Shapes::Lines(run) => self.streamed.draw(gl::LINES, run),
            }
            last = Some(setting);
        }
        Ok(())
    }

    fn change_program(
        &mut self,
        last: Option<&Setting>,
        next: &Setting,
        air: &Atmosphere,
        style: &Style,
    ) -> Result<(), String> {
        let variant = Variant::of(&next.paint, air, style);
        let same = last.filter(|last| Variant::of(&last.paint, air, style) == variant);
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
    fn change_state(&self, last: Option<&Setting>, next: &Setting) {
        if last.is_none_or(|last| last.paint.texture != next.paint.texture) {
            self.textures[next.paint.texture.0 as usize].bind(SURFACE_UNIT);
        }
        if last.is_none_or(|last| last.paint.close_up != next.paint.close_up) {
            // The view judged closeness for crisp texels on the window's own pixels.
            let is_plain = !self.style.smooth && self.style.pixel_size == 1;
            self.close_up
                .set_bound(SURFACE_UNIT, next.paint.close_up && is_plain);
        }
        if last.is_none_or(|last| last.paint.crisp_light != next.paint.crisp_light) {
            self.lightmaps
                .bind(next.paint.crisp_light && !self.style.smooth);
        }
        if last.is_none_or(|last| last.paint.blended != next.paint.blended) {
            self.switch(gl::BLEND, next.paint.blended);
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
