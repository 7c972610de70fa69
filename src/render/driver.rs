//! The loaded OpenGL functions.

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use gl::types::GLenum;

/// An OpenGL context that stays current on this thread for as long as it lives.
pub trait Context {
    /// The address of an OpenGL function, or null.
    fn function(&self, name: &str) -> *const c_void;
}

/// From `GL_EXT_texture_filter_anisotropic`, which the `gl` crate leaves out.
pub(super) const TEXTURE_MAX_ANISOTROPY: GLenum = 0x84FE;
const MAX_TEXTURE_MAX_ANISOTROPY: GLenum = 0x84FF;

/// Parts of the lower-case names of the drivers that draw with the CPU.
const SOFTWARE_DRIVERS: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "software",
    "basic render",
];

/// How one driver differs from another.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// Some tricks save a software driver work at each pixel, and would only burden a card.
    pub is_software: bool,
    /// Clip space's depth can be made to run from 0 to 1, and has been.
    pub has_clip_control: bool,
    pub most_samples: u32,
    pub most_anisotropy: u32,
}

/// Proof that OpenGL 3.3 may be called.
#[derive(Clone)]
pub struct Driver {
    pub(super) features: Features,
    _context: Rc<dyn Context>,
}

impl Driver {
    /// Refuses a context older than 3.3, saying what it is.
    pub fn load(context: Rc<dyn Context>) -> Result<Self, String> {
        gl::load_with(|name| context.function(name));
        if !gl::GetString::is_loaded() {
            return Err("the graphics driver has no OpenGL".into());
        }
        let mut driver = Self {
            features: Features::default(),
            _context: context,
        };
        let version = driver.string(gl::VERSION);
        let mut numbers = version
            .split(['.', ' '])
            .map(|number| number.parse::<u32>().unwrap_or(0));
        if (numbers.next(), numbers.next()) < (Some(3), Some(3)) {
            return Err(format!(
                "deadleaf needs OpenGL 3.3 core, but {} offers only {version}",
                driver.name()
            ));
        }
        driver.features = driver.find_features();
        if driver.features.has_clip_control {
            // SAFETY: no pointers, and the function is loaded.
            unsafe { gl::ClipControl(gl::LOWER_LEFT, gl::ZERO_TO_ONE) };
        }
        Ok(driver)
    }

    fn find_features(&self) -> Features {
        let extensions = self.extensions();
        let has = |name: &str| extensions.iter().any(|extension| extension == name);
        let has_anisotropy =
            has("GL_EXT_texture_filter_anisotropic") || has("GL_ARB_texture_filter_anisotropic");
        let name = self.name().to_lowercase();
        Features {
            is_software: SOFTWARE_DRIVERS.iter().any(|part| name.contains(part)),
            has_clip_control: has("GL_ARB_clip_control") && gl::ClipControl::is_loaded(),
            most_samples: self.count(gl::MAX_SAMPLES).max(1),
            most_anisotropy: match has_anisotropy {
                true => self.count(MAX_TEXTURE_MAX_ANISOTROPY).max(1),
                false => 1,
            },
        }
    }

    pub fn name(&self) -> String {
        self.string(gl::RENDERER)
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        // SAFETY: no pointers.
        unsafe { gl::Finish() };
    }

    /// `which` has to be a state of one number.
    fn count(&self, which: GLenum) -> u32 {
        let mut count = 0;
        // SAFETY: OpenGL writes one integer.
        unsafe { gl::GetIntegerv(which, &mut count) };
        count.unsigned_abs()
    }

    fn string(&self, which: GLenum) -> String {
        // SAFETY: OpenGL returns null or a terminated string that lives as long as the context.
        unsafe { copy_text(gl::GetString(which)) }
    }

    fn extensions(&self) -> Vec<String> {
        // SAFETY: as for `string`.
        let name = |index| unsafe { copy_text(gl::GetStringi(gl::EXTENSIONS, index)) };
        (0..self.count(gl::NUM_EXTENSIONS)).map(name).collect()
    }
}

/// # Safety
///
/// `text` has to be null or a terminated string.
unsafe fn copy_text(text: *const u8) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for it.
    let text = unsafe { CStr::from_ptr(text.cast()) };
    text.to_string_lossy().into_owned()
}
