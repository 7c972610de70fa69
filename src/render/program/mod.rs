//! The one shader, compiled in as many variants as a level needs.

mod shader;
mod variant;

use std::ffi::CStr;

use gl::types::{GLenum, GLint, GLuint};
use glam::{Mat4, Vec3};

use self::shader::{Shader, log_of};
use super::driver::Driver;
use crate::draw::{Atmosphere, FLASH_COUNT, Material, Style};

pub use variant::Variant;

pub const SURFACE_UNIT: u32 = 0;
pub const LIGHTMAP_UNIT: u32 = 1;
pub const PALETTE_UNIT: u32 = 2;
pub const EMISSION_UNIT: u32 = 3;

/// Each stage's type, the name of its file, and its source.
const STAGES: [(GLenum, &str, &str); 2] = [
    (
        gl::VERTEX_SHADER,
        "surface.vert",
        include_str!("surface.vert"),
    ),
    (
        gl::FRAGMENT_SHADER,
        "surface.frag",
        include_str!("surface.frag"),
    ),
];

pub struct Program {
    name: GLuint,
    to_clip: GLint,
    light: GLint,
    emission: GLint,
    layer: GLint,
    _driver: Driver,
}

impl Program {
    pub fn new(driver: &Driver, variant: Variant) -> Result<Self, String> {
        // SAFETY: no pointers.
        let name = unsafe { gl::CreateProgram() };
        let mut program = Self {
            name,
            to_clip: -1,
            light: -1,
            emission: -1,
            layer: -1,
            _driver: driver.clone(),
        };
        for (stage, file, source) in STAGES {
            let shader = Shader::compile(driver, stage, &(variant.header() + source))
                .map_err(|log| format!("{} cannot compile {file}: {log}", driver.name()))?;
            // SAFETY: no pointers.
            unsafe { gl::AttachShader(name, shader.name) };
        }
        program
            .link()
            .map_err(|log| format!("{} cannot link the shaders: {log}", driver.name()))?;
        program.to_clip = program.location(c"u_to_clip");
        program.light = program.location(c"u_light");
        program.emission = program.location(c"u_emission");
        program.layer = program.location(c"u_layer");
        program.bind();
        for (sampler, unit) in [
            (c"u_texture", SURFACE_UNIT),
            (c"u_lightmap", LIGHTMAP_UNIT),
            (c"u_palette", PALETTE_UNIT),
            (c"u_emission_texture", EMISSION_UNIT),
        ] {
            // SAFETY: no pointers. OpenGL ignores a uniform that this variant lacks.
            unsafe { gl::Uniform1i(program.location(sampler), unit as i32) };
        }
        Ok(program)
    }

    /// The error is the linker's log.
    fn link(&self) -> Result<(), String> {
        let mut is_linked = 0;
        // SAFETY: OpenGL writes one integer.
        unsafe {
            gl::LinkProgram(self.name);
            gl::GetProgramiv(self.name, gl::LINK_STATUS, &mut is_linked);
        }
        match is_linked {
            0 => Err(log_of(self.name, gl::GetProgramInfoLog)),
            _ => Ok(()),
        }
    }

    fn location(&self, uniform: &CStr) -> GLint {
        // SAFETY: the name is terminated.
        unsafe { gl::GetUniformLocation(self.name, uniform.as_ptr()) }
    }

    pub fn bind(&self) {
        // SAFETY: no pointers.
        unsafe { gl::UseProgram(self.name) };
    }

    /// Sets the per-frame uniforms. The program has to be bound.
    pub fn set_frame(&self, air: &Atmosphere, style: &Style) {
        let (eye, fog, flashes) = (
            air.eye,
            air.fog.unwrap_or_default(),
            air.flashes.unwrap_or_default(),
        );
        // SAFETY: the flashes are as many vectors of four floats as OpenGL is told to read.
        unsafe {
            gl::Uniform3f(self.location(c"u_eye"), eye.x, eye.y, eye.z);
            gl::Uniform1f(self.location(c"u_seconds"), air.seconds);
            gl::Uniform1f(self.location(c"u_gamma"), 100.0 / style.brightness as f32);
            gl::Uniform4f(self.location(c"u_fog"), fog.x, fog.y, fog.z, fog.w);
            gl::Uniform4fv(
                self.location(c"u_flashes"),
                2 * FLASH_COUNT as i32,
                flashes.as_ptr().cast(),
            );
        }
    }

    /// Sets the per-call uniforms. The program has to be bound.
    pub fn set(&self, to_clip: &Mat4, light: Vec3, material: &Material) {
        // SAFETY: a `Mat4` is the sixteen floats, column by column, that OpenGL reads.
        unsafe {
            gl::UniformMatrix4fv(self.to_clip, 1, gl::FALSE, to_clip.as_ref().as_ptr());
            gl::Uniform3f(self.light, light.x, light.y, light.z);
            if material.layer > 0 {
                gl::Uniform1f(self.layer, material.layer.into());
            }
            if let Some(emission) = material.emission {
                let [red, green, blue] = emission.color.map(|level| f32::from(level) / 255.0);
                gl::Uniform3f(self.emission, red, green, blue);
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteProgram(self.name) };
    }
}
