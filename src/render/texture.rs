//! An image on the GPU.

use gl::types::{GLenum, GLuint};
use glam::UVec2;
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

use super::driver::Driver;
use crate::assets::Alpha;
use crate::draw::mipmaps;

pub struct GpuTexture {
    name: GLuint,
    _driver: Driver,
}

impl GpuTexture {
    /// A surface's texture, with mipmaps. A sampler chooses its filters.
    pub fn surface(driver: &Driver, mut image: RgbaImage, alpha: Alpha) -> Self {
        // An image starts with its top row, and OpenGL puts the first row at v = 0, the bottom.
        imageops::flip_vertical_in_place(&mut image);
        let levels = mipmaps(image, alpha);
        let texture = Self::empty(driver, gl::REPEAT);
        // Told this first, Mesa allocates all the levels at once, and never has to copy the largest.
        // SAFETY: no pointers; the texture is still bound.
        unsafe {
            gl::TexParameteri(
                gl::TEXTURE_2D,
                gl::TEXTURE_MAX_LEVEL,
                levels.len() as i32 - 1,
            )
        };
        for (level, image) in (0..).zip(levels) {
            texture.set_level(level, image.dimensions().into(), Some(&image));
        }
        texture
    }

    /// A lightmap or another lookup table: linear filtering, with its first row at v = 0.
    pub fn table(driver: &Driver, image: &RgbImage) -> Self {
        let image: RgbaImage = image.convert();
        let texture = Self::empty(driver, gl::CLAMP_TO_EDGE);
        texture.set_level(0, image.dimensions().into(), Some(&image));
        texture.set_filters(gl::LINEAR, gl::LINEAR);
        texture
    }

    /// Storage for [`Self::write`] to fill, which is read with nearest filtering.
    pub fn blank(driver: &Driver, size: UVec2) -> Self {
        let texture = Self::empty(driver, gl::CLAMP_TO_EDGE);
        texture.set_level(0, size, None);
        texture.set_filters(gl::NEAREST, gl::NEAREST);
        texture
    }

    /// Replaces the rectangle that begins at `origin`.
    pub fn write(&self, origin: UVec2, image: &RgbaImage) {
        let (origin, size) = (
            origin.as_ivec2(),
            UVec2::from(image.dimensions()).as_ivec2(),
        );
        self.bind(0);
        // SAFETY: the pointer is to four bytes for each pixel of `size`, so no row is padded.
        unsafe {
            gl::TexSubImage2D(
                gl::TEXTURE_2D,
                0,
                origin.x,
                origin.y,
                size.x,
                size.y,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                image.as_ptr().cast(),
            );
        }
    }

    /// It is left bound, and has no storage yet.
    fn empty(driver: &Driver, wrap: GLenum) -> Self {
        let mut name = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe {
            gl::GenTextures(1, &mut name);
            gl::ActiveTexture(gl::TEXTURE0);
            gl::BindTexture(gl::TEXTURE_2D, name);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_S, wrap as i32);
            gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_WRAP_T, wrap as i32);
        }
        Self {
            name,
            _driver: driver.clone(),
        }
    }

    /// With no `pixels`, the storage is only allocated.
    fn set_level(&self, level: i32, size: UVec2, pixels: Option<&[u8]>) {
        assert!(pixels.is_none_or(|bytes| bytes.len() == 4 * size.element_product() as usize));
        let (width, height) = size.as_ivec2().into();
        let pixels = pixels.map_or(std::ptr::null(), |bytes| bytes.as_ptr().cast());
        self.bind(0);
        // SAFETY: the pointer is null, or to four bytes for each pixel, so no row is padded.
        unsafe {
            gl::TexImage2D(
                gl::TEXTURE_2D,
                level,
                gl::RGBA8 as i32,
                width,
                height,
                0,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                pixels,
            );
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
