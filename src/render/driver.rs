//! The loaded OpenGL functions.

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use gl::types::GLenum;

/// An OpenGL context that stays current on this thread for as long as it lives.
pub trait Context {
    /// The address of an OpenGL function, or null.
    fn function(&self, name: &str) -> *const c_void;
}

/// Proof that OpenGL 3.3 may be called.
#[derive(Clone)]
pub struct Driver {
    _context: Rc<dyn Context>,
}

impl Driver {
    /// Refuses a context older than 3.3, saying what it is.
    pub fn load(context: Rc<dyn Context>) -> Result<Self, String> {
        gl::load_with(|name| context.function(name));
        if !gl::GetString::is_loaded() {
            return Err("the graphics driver has no OpenGL".into());
        }
        let driver = Self { _context: context };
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
        Ok(driver)
    }

    pub fn name(&self) -> String {
        self.string(gl::RENDERER)
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        // SAFETY: no pointers.
        unsafe { gl::Finish() };
    }

    fn string(&self, which: GLenum) -> String {
        // SAFETY: OpenGL returns null or a terminated string that lives as long as the context.
        unsafe {
            let text = gl::GetString(which);
            if text.is_null() {
                String::new()
            } else {
                CStr::from_ptr(text.cast()).to_string_lossy().into_owned()
            }
        }
    }
}
