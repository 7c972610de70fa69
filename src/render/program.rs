//! The one shader, compiled in as many variants as a frame turns out to need.

use std::ffi::CStr;

use gl::types::{GLenum, GLint, GLuint};
use glam::{Mat4, Vec3};

use super::driver::Driver;
use crate::draw::{Atmosphere, FLASH_COUNT, Material, Shading, Style};

pub const SURFACE_UNIT: u32 = 0;
pub const LIGHTMAP_UNIT: u32 = 1;
pub const PALETTE_UNIT: u32 = 2;

/// The shader's preprocessor switches, each with whether it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant([(&'static str, bool); 11]);

impl Variant {
    pub fn of(material: &Material, air: &Atmosphere, style: &Style) -> Self {
        let has_lightmap = matches!(material.shading, Shading::Lightmap { .. });
        let is_plain = matches!(
            material.shading,
            Shading::Lightmap { tinted: false } | Shading::Sky
        );
        Self([
            ("LIGHTMAP", has_lightmap),
            ("OBJECT", material.shading == Shading::Object),
            ("SKY", material.shading == Shading::Sky),
            ("TINTED", !is_plain),
            ("CUT_OUT", material.cut_out),
            ("RIPPLES", material.ripples),
            ("FLASHES", has_lightmap && air.flashes.is_some()),
            ("FOG", air.fog.is_some()),
            ("GAMMA", style.brightness != Style::default().brightness),
            ("DITHER", style.dither),
            ("PALETTE", style.palette),
        ])
    }

    fn header(&self) -> String {
        let defines = self
            .0
            .iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| format!("#define {name}\n"));
        format!(
            "#version 330 core\n#define FLASH_COUNT {FLASH_COUNT}\n{}",
            defines.collect::<String>()
        )
    }
}

pub struct Program {
    name: GLuint,
    to_clip: GLint,
    light: GLint,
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
            _driver: driver.clone(),
        };
        program.attach(
            gl::VERTEX_SHADER,
            &(variant.header() + include_str!("surface.vert")),
        );
        program.attach(
            gl::FRAGMENT_SHADER,
            &(variant.header() + include_str!("surface.frag")),
        );
        program
            .link()
            .map_err(|log| format!("{} refused a shader: {log}", driver.name()))?;
        program.to_clip = program.location(c"u_to_clip");
        program.light = program.location(c"u_light");
        program.bind();
        for (sampler, unit) in [
            (c"u_texture", SURFACE_UNIT),
            (c"u_lightmap", LIGHTMAP_UNIT),
            (c"u_palette", PALETTE_UNIT),
        ] {
            // SAFETY: no pointers. OpenGL ignores a uniform that this variant lacks.
            unsafe { gl::Uniform1i(program.location(sampler), unit as i32) };
        }
        Ok(program)
    }

    /// Compile errors are not checked here, because linking reports them.
    fn attach(&self, stage: GLenum, source: &str) {
        // SAFETY: the pointer and the length are those of one string, which OpenGL copies.
        unsafe {
            let shader = gl::CreateShader(stage);
            gl::ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as GLint));
            gl::CompileShader(shader);
            gl::AttachShader(self.name, shader);
            gl::DeleteShader(shader);
        }
    }

    fn link(&self) -> Result<(), String> {
        let (mut is_linked, mut length, mut log) = (0, 0, [0u8; 2048]);
        // SAFETY: OpenGL writes one integer to each of two places, and at most the log's length.
        unsafe {
            gl::LinkProgram(self.name);
            gl::GetProgramiv(self.name, gl::LINK_STATUS, &mut is_linked);
            gl::GetProgramInfoLog(
                self.name,
                log.len() as i32,
                &mut length,
                log.as_mut_ptr().cast(),
            );
        }
        if is_linked == 0 {
            Err(String::from_utf8_lossy(&log[..length as usize]).into_owned())
        } else {
            Ok(())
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
    pub fn set(&self, to_clip: &Mat4, light: Vec3) {
        // SAFETY: a `Mat4` is the sixteen floats, column by column, that OpenGL reads.
        unsafe {
            gl::UniformMatrix4fv(self.to_clip, 1, gl::FALSE, to_clip.as_ref().as_ptr());
            gl::Uniform3f(self.light, light.x, light.y, light.z);
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteProgram(self.name) };
    }
}
