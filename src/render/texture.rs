//! An image on the GPU.

use gl::types::{GLenum, GLuint};
use glam::UVec2;
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

use super::driver::Driver;

pub struct GpuTexture {
    name: GLuint,
    size: UVec2,
    driver: Driver,
}

impl GpuTexture {
    /// A surface's texture, with mipmaps. A sampler chooses its filters.
    pub fn surface(driver: &Driver, mut image: RgbaImage) -> Self {
        // An image starts with its top row, and OpenGL puts the first row at v = 0, the bottom.
        imageops::flip_vertical_in_place(&mut image);
        let texture = Self::new(driver, &image, gl::REPEAT);
        drop(image);
        // SAFETY: no pointers; the texture is still bound.
        unsafe { gl::GenerateMipmap(gl::TEXTURE_2D) };
        texture
    }

    /// A lightmap or another lookup table: linear filtering, with its first row at v = 0.
    pub fn table(driver: &Driver, image: &RgbImage) -> Self {
        let texture = Self::new(driver, &image.convert(), gl::CLAMP_TO_EDGE);
        texture.set_filters(gl::LINEAR, gl::LINEAR);
        texture
    }

    /// A copy that is `factor` times as wide and high. It is scaled with linear filtering, and then
    /// read with nearest filtering.
    pub fn enlarged(&self, factor: u32) -> Self {
        let copy = Self::with_pixels(&self.driver, self.size * factor, None, gl::CLAMP_TO_EDGE);
        copy.set_filters(gl::NEAREST, gl::NEAREST);
        let (from, to) = (self.size.as_ivec2(), copy.size.as_ivec2());
        let ends = [
            (gl::READ_FRAMEBUFFER, self.name),
            (gl::DRAW_FRAMEBUFFER, copy.name),
        ];
        let mut framebuffers = [0; 2];
        // SAFETY: each pointer is to as many names as are asked for.
        unsafe {
            gl::GenFramebuffers(2, framebuffers.as_mut_ptr());
            for (framebuffer, (end, texture)) in framebuffers.into_iter().zip(ends) {
                gl::BindFramebuffer(end, framebuffer);
                gl::FramebufferTexture(end, gl::COLOR_ATTACHMENT0, texture, 0);
            }
            gl::BlitFramebuffer(
                0,
                0,
                from.x,
                from.y,
                0,
                0,
                to.x,
                to.y,
                gl::COLOR_BUFFER_BIT,
                gl::LINEAR,
            );
            gl::DeleteFramebuffers(2, framebuffers.as_ptr());
        }
        copy
    }

    fn new(driver: &Driver, image: &RgbaImage, wrap: GLenum) -> Self {
        Self::with_pixels(driver, image.dimensions().into(), Some(image), wrap)
    }

    /// With no `pixels`, the storage is allocated for rendering into.
    fn with_pixels(driver: &Driver, size: UVec2, pixels: Option<&[u8]>, wrap: GLenum) -> Self {
        assert!(pixels.is_none_or(|bytes| bytes.len() == 4 * size.element_product() as usize));
        let (width, height) = size.as_ivec2().into();
        let pixels = pixels.map_or(std::ptr::null(), |bytes| bytes.as_ptr().cast());
        let mut name = 0;
        // SAFETY: the pointer is null, or to four bytes for each pixel, so no row is padded.
        unsafe {
            gl::GenTextures(1, &mut name);
            gl::ActiveTexture(gl::TEXTURE0);
            gl::BindTexture(gl::TEXTURE_2D, name);
            gl::TexImage2D(
                gl::TEXTURE_2D,
                0,
                gl::RGBA8 as i32,
                width,
                height,
                0,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                pixels,
            );
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, wrap as i32);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, wrap as i32);
        }
        Self {
            name,
            size,
            driver: driver.clone(),
        }
    }

    fn set_filters(&self, shrinking: GLenum, growing: GLenum) {
        self.bind(0);
        // SAFETY: no pointers.
        unsafe {
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, shrinking as i32);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, growing as i32);
        }
    }

    pub fn bind(&self, unit: u32) {
        // SAFETY: no pointers.
        unsafe {
            gl::ActiveTexture(gl::TEXTURE0 + unit);
            gl::BindTexture(gl::TEXTURE_2D, self.name);
        }
    }
}

impl Drop for GpuTexture {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteTextures(1, &self.name) };
    }
}
