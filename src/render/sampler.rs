//! An OpenGL sampler object, which overrides a texture's own filtering while it is bound.

use gl::types::GLuint;

use super::driver::Driver;

pub struct Sampler {
    name: GLuint,
    _driver: Driver,
}

impl Sampler {
    /// Nearest filtering with repeat, always from mip level 0.
    pub fn without_mipmaps(driver: &Driver) -> Self {
        let mut name = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe {
            gl::GenSamplers(1, &mut name);
            gl::SamplerParameteri(name, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
            gl::SamplerParameteri(name, gl::TEXTURE_MAG_FILTER, gl::NEAREST as i32);
        }
        Self {
            name,
            _driver: driver.clone(),
        }
    }

    pub fn set_bound(&self, unit: u32, is_bound: bool) {
        // SAFETY: no pointers.
        unsafe { gl::BindSampler(unit, if is_bound { self.name } else { 0 }) };
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteSamplers(1, &self.name) };
    }
}
