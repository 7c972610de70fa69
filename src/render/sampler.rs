//! How surface textures are filtered. A sampler object overrides a texture's own filters.

use gl::types::{GLenum, GLuint};

use super::driver::{Driver, TEXTURE_MAX_ANISOTROPY};
use super::program::SURFACE_UNIT;
use crate::draw::{Material, Shading, Style};

/// One for each way of filtering that a style needs.
pub struct Samplers {
    unfiltered: Sampler,
    nearest: Sampler,
    linear: Sampler,
}

impl Samplers {
    pub fn new(driver: &Driver, anisotropy: u32) -> Self {
        let linear = Sampler::new(driver, gl::LINEAR_MIPMAP_LINEAR, gl::LINEAR);
        if anisotropy > 1 {
            linear.set_anisotropy(anisotropy);
        }
        Self {
            unfiltered: Sampler::new(driver, gl::NEAREST, gl::NEAREST),
            nearest: Sampler::new(driver, gl::NEAREST_MIPMAP_NEAREST, gl::NEAREST),
            linear,
        }
    }

    pub fn choose(&self, material: &Material, style: &Style) -> &Sampler {
        if style.smooth {
            &self.linear
        } else if material.close_up || material.shading == Shading::Sky {
            &self.unfiltered
        } else if style.anisotropy > 1 {
            // Drivers disagree on what anisotropy does to nearest filtering, so the shader keeps
            // the texels sharp.
            &self.linear
        } else {
            &self.nearest
        }
    }
}

/// It repeats the texture.
pub struct Sampler {
    name: GLuint,
    _driver: Driver,
}

impl Sampler {
    fn new(driver: &Driver, shrinking: GLenum, growing: GLenum) -> Self {
        let mut name = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe {
            gl::GenSamplers(1, &mut name);
            gl::SamplerParameteri(name, gl::TEXTURE_MIN_FILTER, shrinking as i32);
            gl::SamplerParameteri(name, gl::TEXTURE_MAG_FILTER, growing as i32);
        }
        Self {
            name,
            _driver: driver.clone(),
        }
    }

    fn set_anisotropy(&self, taps: u32) {
        // SAFETY: no pointers.
        unsafe { gl::SamplerParameterf(self.name, TEXTURE_MAX_ANISOTROPY, taps as f32) };
    }

    pub fn bind(&self) {
        // SAFETY: no pointers.
        unsafe { gl::BindSampler(SURFACE_UNIT, self.name) };
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteSamplers(1, &self.name) };
    }
}
