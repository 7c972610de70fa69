//! Holds a level's textures and buffers on the GPU, and executes draw lists. It outlives any one
//! level, and so do its shaders.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gl::types::GLenum;

use super::buffers::Buffers;
use super::driver::Driver;
use super::lightmaps::Lightmaps;
use super::program::{EMISSION_UNIT, Program, SURFACE_UNIT, Variant};
use super::sampler::Samplers;
use super::scene_target::SceneTarget;
use super::target::Destination;
use super::texture_cache::TextureCache;
use super::viewport::Viewport;
use crate::assets::{Catalog, Texture};
use crate::draw::{
    Atmosphere, Call, Depth, DrawList, DrawState, GpuVertex, Material, Remixed, Shapes,
    StaticBuffers, Style,
};

/// Metres. At this distance a window's own 24-bit depth has steps of 3 cm, which grow with the
/// square of the distance.
const WINDOW_DEPTH_REACH: f64 = 200.0;

pub struct Renderer {
    driver: Driver,
    style: Style,
    /// Metres to the furthest thing that may have to be drawn.
    reach: f64,
    viewport: Viewport,
    programs: HashMap<Variant, Program>,
    textures: TextureCache,
    samplers: Samplers,
    /// There are none until there is a level.
    lightmaps: Option<Lightmaps>,
    scene_target: Option<SceneTarget>,
    static_buffers: Buffers,
    streamed: Buffers,
}

/// What the calls of one pass share.
struct Pass<'a> {
    catalog: &'a Catalog,
    air: Atmosphere,
    style: Style,
}

impl Renderer {
    pub fn new(driver: &Driver) -> Self {
        let style = Style::default();
        Self {
            driver: driver.clone(),
            style,
            reach: 0.0,
            viewport: Viewport::new(driver),
            programs: HashMap::new(),
            textures: TextureCache::new(driver),
            samplers: Samplers::new(driver, style.anisotropy),
            lightmaps: None,
            scene_target: None,
            static_buffers: Buffers::new(driver),
            streamed: Buffers::new(driver),
        }
    }

    /// `reach` is how far one can see in the level, in metres. Each texture is uploaded when it is
    /// first used, if [`Self::load_texture`] has not done so.
    pub fn set_level(&mut self, buffers: &StaticBuffers, catalog: &Catalog, reach: f64) {
        self.reach = reach;
        self.textures.switch_to(catalog);
        self.upload(buffers);
    }

    /// Replaces the static buffers, as is needed when the level's lighting changes.
    pub fn upload(&mut self, buffers: &StaticBuffers) {
        self.static_buffers
            .set_vertices(&buffers.vertices, gl::STATIC_DRAW);
        self.upload_light(buffers);
    }

    /// Replaces only the lightmap.
    pub fn upload_light(&mut self, buffers: &StaticBuffers) {
        match &mut self.lightmaps {
            Some(lightmaps) => lightmaps.update(&self.driver, buffers),
            None => self.lightmaps = Some(Lightmaps::new(&self.driver, buffers)),
        }
    }

    /// Replaces only what a change in some light's brightness has changed.
    pub fn upload_remixed(&mut self, buffers: &StaticBuffers, remixed: &Remixed) {
        if let Some(lightmaps) = &mut self.lightmaps {
            lightmaps.write(&buffers.mix.image, &remixed.tiles);
        }
        for run in &remixed.vertices {
            self.static_buffers
                .replace_vertices(run.start, &buffers.vertices[run.clone()]);
        }
    }

    pub fn load_texture(&mut self, texture: &Texture) {
        self.textures.load(texture);
    }

    /// Takes as much of `wanted` as the driver offers.
    pub fn set_style(&mut self, wanted: Style) {
        let features = &self.driver.features;
        let style = Style {
            samples: wanted.samples.min(features.most_samples),
            anisotropy: wanted.anisotropy.min(features.most_anisotropy),
            ..wanted
        };
        if style.anisotropy != self.style.anisotropy {
            self.samplers = Samplers::new(&self.driver, style.anisotropy);
        }
        self.style = style;
    }

    /// Whether it pays to mark materials as `close_up`. A graphics card chooses mipmaps for
    /// nothing, and the test holds only for nearest filtering at full resolution.
    pub fn wants_close_ups(&self) -> bool {
        let style = &self.style;
        let is_plain = !style.smooth && style.anisotropy == 1 && style.pixel_size == 1;
        self.driver.features.is_software && is_plain
    }

    pub fn draw(
        &mut self,
        list: &DrawList,
        catalog: &Catalog,
        destination: Destination,
    ) -> Result<(), String> {
        self.textures.set_picture(list.picture.as_ref());
        self.static_buffers.set_indices(&list.indices);
        self.streamed.set_vertices(&list.vertices, gl::STREAM_DRAW);
        let [scene, markers, overlay] = list.passes();
        let unstyled = Pass {
            catalog,
            air: Atmosphere::default(),
            style: Style::default(),
        };
        self.begin_scene(destination)?;
        self.clear();
        self.make(scene, &self.scene_pass(catalog, list.atmosphere))?;
        self.make(markers, &unstyled)?;
        if let Some(target) = &self.scene_target {
            target.copy_into(destination.framebuffer(), self.style.pixel_size);
            self.viewport
                .aim_at(destination.framebuffer(), destination.size());
        }
        self.make(overlay, &unstyled)
    }

    /// Draws a triangle of no area. Linking is not enough, because a driver makes its machine code
    /// only when a program is first used with a given state.
    pub fn warm_up(
        &mut self,
        (state, air): (DrawState, Atmosphere),
        catalog: &Catalog,
        destination: Destination,
    ) -> Result<(), String> {
        let corners = [GpuVertex::default(); 3];
        self.streamed.set_vertices(&corners, gl::STREAM_DRAW);
        self.begin_scene(destination)?;
        let shapes = Shapes::Streamed(0..corners.len());
        self.make(&[Call { state, shapes }], &self.scene_pass(catalog, air))
    }

    fn scene_pass<'a>(&self, catalog: &'a Catalog, air: Atmosphere) -> Pass<'a> {
        Pass {
            catalog,
            air,
            style: self.style,
        }
    }

    fn begin_scene(&mut self, destination: Destination) -> Result<(), String> {
        self.fit_scene_target(destination)?;
        let (framebuffer, size) = match &self.scene_target {
            Some(target) => (target.framebuffer(), target.size),
            None => (destination.framebuffer(), destination.size()),
        };
        self.viewport.aim_at(framebuffer, size);
        if self.style.palette {
            self.textures.bind_palette();
        }
        // SAFETY: no pointers.
        unsafe {
            gl::Enable(gl::CULL_FACE);
            // Depth is reversed, so that 0 is furthest.
            gl::DepthFunc(gl::GEQUAL);
            // The picture's own alpha stays 1, or a compositor would show the desktop through glass.
            gl::BlendFuncSeparate(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::ZERO, gl::ONE);
        }
        Ok(())
    }

    /// Makes, keeps or drops the scene's own target, as the style and the destination need.
    fn fit_scene_target(&mut self, destination: Destination) -> Result<(), String> {
        let Style {
            pixel_size,
            samples,
            ..
        } = self.style;
        // A window has no float depth. Copying the picture to it slows only a software driver.
        let needs_float_depth = matches!(destination, Destination::Window(_))
            && (self.reach > WINDOW_DEPTH_REACH || !self.driver.features.is_software);
        let is_needed = pixel_size > 1 || samples > 1 || needs_float_depth;
        let size = destination
            .size()
            .map(|side| side.div_ceil(pixel_size).max(1));
        self.scene_target
            .take_if(|target| !is_needed || (target.size, target.samples) != (size, samples));
        if is_needed && self.scene_target.is_none() {
            self.scene_target = Some(SceneTarget::new(&self.driver, size, samples)?);
        }
        Ok(())
    }

    fn clear(&self) {
        // SAFETY: no pointers.
        unsafe {
            gl::DepthMask(gl::TRUE);
            gl::ClearColor(0.0, 0.0, 0.0, 1.0);
            gl::ClearDepth(0.0);
            gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        }
    }

    fn make(&mut self, calls: &[Call], pass: &Pass) -> Result<(), String> {
        let mut last = None;
        for Call { state, shapes } in calls {
            self.change_program(last, state, pass)?;
            self.change_textures(last, state, pass);
            self.change_blending_and_depth(last, state);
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
        Pass { air, style, .. }: &Pass,
    ) -> Result<(), String> {
        let features = &self.driver.features;
        let variant_of = |state: &DrawState| Variant::of(&state.material, air, style, features);
        let variant = variant_of(next);
        let same = last.filter(|last| variant_of(last) == variant);
        let uniforms = |state: &DrawState| {
            let Material {
                emission, layer, ..
            } = state.material;
            (state.to_clip, state.light, emission, layer)
        };
        if same.is_some_and(|last| uniforms(last) == uniforms(next)) {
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
        program.set(
            &self.viewport.fit(&next.to_clip),
            next.light,
            &next.material,
        );
        Ok(())
    }

    /// Sets only what differs from the last call, since a driver checks everything that was set.
    fn change_textures(&mut self, last: Option<&DrawState>, next: &DrawState, pass: &Pass) {
        let (last, next) = (last.map(|last| &last.material), &next.material);
        let textures = &pass.catalog.textures;
        let emission = next.emission.and_then(|emission| emission.texture);
        if let Some(id) = emission {
            self.textures.load(textures.get(id)).bind(EMISSION_UNIT);
            self.samplers.choose(next, &pass.style).bind(EMISSION_UNIT);
        }
        // Uploading the emission's texture takes the surface's unit.
        if emission.is_some() || last.is_none_or(|last| last.texture != next.texture) {
            self.textures.bind_surface(next.texture, textures);
        }
        let sampling = |material: &Material| {
            (
                material.close_up,
                material.cut_out,
                material.shading,
                material.wrap,
            )
        };
        if last.is_none_or(|last| sampling(last) != sampling(next)) {
            self.samplers.choose(next, &pass.style).bind(SURFACE_UNIT);
        }
        if last.is_none_or(|last| last.crisp_light != next.crisp_light)
            && let Some(lightmaps) = &self.lightmaps
        {
            lightmaps.bind(next.crisp_light && !pass.style.smooth);
        }
    }

    fn change_blending_and_depth(&self, last: Option<&DrawState>, next: &DrawState) {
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
