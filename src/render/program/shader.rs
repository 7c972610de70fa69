//! One compiled stage of a program, and the driver's logs.

use gl::types::{GLchar, GLenum, GLint, GLsizei, GLuint};

use crate::render::driver::Driver;

/// Bytes. The first errors in a log are the ones that matter.
const LONGEST_LOG: usize = 4096;

/// `gl::GetShaderInfoLog` or `gl::GetProgramInfoLog`.
type GetLog = unsafe fn(GLuint, GLsizei, *mut GLsizei, *mut GLchar);

pub struct Shader {
    pub name: GLuint,
    _driver: Driver,
}

impl Shader {
    /// The error is the compiler's log.
    pub fn compile(driver: &Driver, stage: GLenum, source: &str) -> Result<Self, String> {
        let mut is_compiled = 0;
        // SAFETY: the pointer and the length are those of one string, which OpenGL copies, and it
        // writes one integer.
        let name = unsafe {
            let name = gl::CreateShader(stage);
            gl::ShaderSource(name, 1, &source.as_ptr().cast(), &(source.len() as GLint));
            gl::CompileShader(name);
            gl::GetShaderiv(name, gl::COMPILE_STATUS, &mut is_compiled);
            name
        };
        let shader = Self {
            name,
            _driver: driver.clone(),
        };
        match is_compiled {
            0 => Err(log_of(name, gl::GetShaderInfoLog)),
            _ => Ok(shader),
        }
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone. A program that uses it keeps it alive.
        unsafe { gl::DeleteShader(self.name) };
    }
}

pub fn log_of(name: GLuint, get_log: GetLog) -> String {
    let (mut length, mut log) = (0, [0u8; LONGEST_LOG]);
    // SAFETY: OpenGL writes one integer, and at most the log's length.
    unsafe {
        get_log(
            name,
            LONGEST_LOG as GLsizei,
            &mut length,
            log.as_mut_ptr().cast(),
        );
    }
    let text = String::from_utf8_lossy(&log[..length as usize]);
    text.trim().replace('\n', "; ")
}
