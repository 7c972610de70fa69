//! Holds one level on the GPU, and makes a draw list's calls.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gl::types::{GLenum, GLuint};
use glam::{UVec2, Vec3};

use super::buffers::Buffers;
use super::program::{LIGHTMAP_UNIT, Program, SURFACE_UNIT, Variant};
use super::texture::Texture;
use super::{Driver, Target};
use crate::level;
use crate::view::{Call, Depth, DrawList, Setting, Shapes, Stock};

pub struct Renderer {
    driver: Driver,
    programs: HashMap<Variant, Program>,
    textures: Vec<Texture>,
    lightmap: Texture,
    stocked: Buffers,
    streamed: Buffers,
}

impl Renderer {
    pub fn new(driver: &Driver, stock: &Stock, textures: &[level::Texture]) -> Self {
        let mut stocked = Buffers::new(driver);
        stocked.set_vertices(&stock.vertices, gl::STATIC_DRAW);
        Self {
            driver: driver.clone(),
            programs: HashMap::new(),
            textures: textures
                .iter()
                .map(|texture| Texture::surface(driver, &texture.image))
                .collect(),
            lightmap: Texture::lightmap(driver, &stock.lightmap),
            stocked,
            streamed: Buffers::new(driver),
        }
    }

    pub fn draw_to_window(&mut self, list: &DrawList, size: UVec2) -> Result<(), String> {
        self.draw(list, 0, size)
    }

    pub fn draw_to_target(&mut self, list: &DrawList, target: &Target) -> Result<(), String> {
        self.draw(list, target.framebuffer, target.size)
    }

    fn draw(&mut self, list: &DrawList, framebuffer: GLuint, size: UVec2) -> Result<(), String> {
        self.begin(framebuffer, size, list.background);
        self.stocked.set_indices(&list.indices);
        self.streamed.set_vertices(&list.vertices, gl::STREAM_DRAW);
        self.lightmap.bind(LIGHTMAP_UNIT);
        let mut last = None;
        for Call { setting, shapes } in &list.calls {
            self.change_program(last, setting)?;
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

    fn begin(&self, framebuffer: GLuint, size: UVec2, background: Vec3) {
        // SAFETY: no pointers.
        unsafe {
            gl::BindFramebuffer(gl::FRAMEBUFFER, framebuffer);
            gl::Viewport(0, 0, size.x as i32, size.y as i32);
            gl::DepthMask(gl::TRUE);
            gl::ClearColor(background.x, background.y, background.z, 1.0);
            gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
            gl::Enable(gl::CULL_FACE);
            gl::DepthFunc(gl::LEQUAL);
            // The picture's own alpha stays 1, or a compositor would show the desktop through glass.
            gl::BlendFuncSeparate(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE);
        }
    }

    fn change_program(&mut self, last: Option<&Setting>, next: &Setting) -> Result<(), String> {
        let variant = Variant::of(&next.paint);
        let is_other = last.is_none_or(|last| Variant::of(&last.paint) != variant);
        if !is_other
            && last.is_some_and(|last| (last.to_clip, last.light) == (next.to_clip, next.light))
        {
            return Ok(());
        }
        let program = match self.programs.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Program::new(&self.driver, variant)?),
        };
        if is_other {
            program.bind();
        }
        program.set(&next.to_clip, next.light);
        Ok(())
    }

    /// Sets only what differs from the last call, since a driver checks everything that was set.
    fn change_state(&self, last: Option<&Setting>, next: &Setting) {
        if last.is_none_or(|last| last.paint.texture != next.paint.texture) {
            self.textures[next.paint.texture.0 as usize].bind(SURFACE_UNIT);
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
