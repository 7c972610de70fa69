//! How surface textures are filtered. A sampler object overrides a texture's own filters.

use std::collections::HashMap;

use gl::types::GLuint;

use super::driver::{Driver, TEXTURE_MAX_ANISOTROPY};
use crate::draw::{Material, Shading, Style};
use crate::format::mesh::Wrap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Filter {
    /// The nearest texel of the full-size image.
    None,
    Nearest,
    Linear,
    /// Blending the texels of a dithered mipmap would undo the dithering.
    LinearUpClose,
}

/// One for each way of filtering and wrapping, made when it is first needed.
pub struct Samplers {
    driver: Driver,
    anisotropy: u32,
    made: HashMap<(Filter, [Wrap; 2]), Sampler>,
}

impl Samplers {
    pub fn new(driver: &Driver, anisotropy: u32) -> Self {
        Self {
            driver: driver.clone(),
            anisotropy,
            made: HashMap::new(),
        }
    }

    pub fn choose(&mut self, material: &Material, style: &Style) -> &Sampler {
        let filter = filter_for(material, style);
        self.made.entry((filter, material.wrap)).or_insert_with(|| {
            let sampler = Sampler::new(&self.driver, filter, material.wrap);
            if filter == Filter::Linear && self.anisotropy > 1 {
                sampler.set_anisotropy(self.anisotropy);
            }
            sampler
        })
    }
}

fn filter_for(material: &Material, style: &Style) -> Filter {
    let linear = if material.cut_out {
        Filter::LinearUpClose
    } else {
        Filter::Linear
    };
    if style.smooth {
        linear
    } else if material.close_up || material.shading == Shading::Sky {
        Filter::None
    } else if style.anisotropy > 1 {
        // Drivers disagree on what anisotropy does to nearest filtering, so the shader keeps the
        // texels sharp.
        linear
    } else {
        Filter::Nearest
    }
}

pub struct Sampler {
    name: GLuint,
    _driver: Driver,
}

impl Sampler {
    fn new(driver: &Driver, filter: Filter, wrap: [Wrap; 2]) -> Self {
        let (shrinking, growing) = match filter {
            Filter::None => (gl::NEAREST, gl::NEAREST),
            Filter::Nearest => (gl::NEAREST_MIPMAP_NEAREST, gl::NEAREST),
            Filter::LinearUpClose => (gl::NEAREST_MIPMAP_NEAREST, gl::LINEAR),
            Filter::Linear => (gl::LINEAR_MIPMAP_LINEAR, gl::LINEAR),
        };
        let [along_u, along_v] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => gl::REPEAT,
            Wrap::Mirror => gl::MIRRORED_REPEAT,
            Wrap::Clamp => gl::CLAMP_TO_EDGE,
        });
        let mut name = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe {
            gl::GenSamplers(1, &mut name);
            gl::SamplerParameteri(name, gl::TEXTURE_MIN_FILTER, shrinking as i32);
            gl::SamplerParameteri(name, gl::TEXTURE_MAG_FILTER, growing as i32);
            gl::SamplerParameteri(name, gl::TEXTURE_WRAP_S, along_u as i32);
            gl::SamplerParameteri(name, gl::TEXTURE_WRAP_T, along_v as i32);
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

    pub fn bind(&self, unit: u32) {
        // SAFETY: no pointers.
        unsafe { gl::BindSampler(unit, self.name) };
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteSamplers(1, &self.name) };
    }
}
