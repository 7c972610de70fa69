//! Where clip space lies on a framebuffer.
//!
//! OpenGL cuts a triangle that leaves the viewport into several, and a software driver shades the
//! pixels along each new edge twice. So on such a driver the viewport reaches far beyond the
//! picture, as a guard band, and every matrix is shrunk to match. A card has a guard band of its own.

use gl::types::GLuint;
use glam::{IVec2, Mat4, UVec2};

use super::driver::Driver;

/// Pixels. Mesa's software driver drops some much larger triangles that reach into a corner of the
/// picture, because its edge equations overflow.
const LONGEST_SIDE: i32 = 2048;

pub struct Viewport {
    /// How large the guard band may make it.
    largest: IVec2,
    shrink: Mat4,
    _driver: Driver,
}

impl Viewport {
    pub fn new(driver: &Driver) -> Self {
        let mut allowed = [0; 2];
        // SAFETY: OpenGL writes two integers.
        unsafe { gl::GetIntegerv(gl::MAX_VIEWPORT_DIMS, allowed.as_mut_ptr()) };
        let longest_side = match driver.features.is_software {
            true => LONGEST_SIDE,
            false => 0,
        };
        Self {
            largest: IVec2::from(allowed).min(IVec2::splat(longest_side)),
            shrink: Mat4::IDENTITY,
            _driver: driver.clone(),
        }
    }

    pub fn aim_at(&mut self, framebuffer: GLuint, size: UVec2) {
        let size = size.as_ivec2();
        let margin = (self.largest - size).max(IVec2::ZERO) / 2;
        let whole = size + 2 * margin;
        self.shrink = Mat4::from_scale((size.as_vec2() / whole.as_vec2()).extend(1.0));
        // SAFETY: no pointers.
        unsafe {
            gl::BindFramebuffer(gl::FRAMEBUFFER, framebuffer);
            gl::Viewport(-margin.x, -margin.y, whole.x, whole.y);
        }
    }

    /// Scales a projection made for the picture to the larger viewport.
    pub fn fit(&self, to_clip: &Mat4) -> Mat4 {
        self.shrink * *to_clip
    }
}
