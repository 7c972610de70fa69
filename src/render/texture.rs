//! An image on the GPU.

use gl::types::{GLenum, GLuint};
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

use super::Driver;

pub struct Texture {
    name: GLuint,
    _driver: Driver,
}

impl Texture {
    /// Crisp texels that repeat, with mipmaps.
    pub fn surface(driver: &Driver, image: &RgbaImage) -> Self {
        // An image starts with its top row, and OpenGL puts the first row at v = 0, the bottom.
        let texture = Self::new(driver, &imageops::flip_vertical(image), gl::REPEAT);
        // SAFETY: no pointers; the texture is still bound.
        unsafe { gl::GenerateMipmap(gl::TEXTURE_2D) };
        texture.set_smooth(false);
        texture
    }

    /// For a surface's texture.
    pub fn set_smooth(&self, is_smooth: bool) {
        match is_smooth {
            true => self.set_filters(gl::LINEAR_MIPMAP_LINEAR, gl::LINEAR),
            false => self.set_filters(gl::NEAREST_MIPMAP_NEAREST, gl::NEAREST),
        }
    }

    /// A lightmap or another table to look things up in: smooth, with its first row at v = 0.
    pub fn table(driver: &Driver, image: &RgbImage) -> Self {
        let texture = Self::new(driver, &image.convert(), gl::CLAMP_TO_EDGE);
        texture.set_filters(gl::LINEAR, gl::LINEAR);
        texture
    }

    fn new(driver: &Driver, image: &RgbaImage, wrap: GLenum) -> Self {
        let (width, height) = (image.width() as i32, image.height() as i32);
        let mut name = 0;
        // SAFETY: the image holds four bytes for each of its pixels, so no row is padded.
        unsafe {
            gl::GenTextures(1, &mut name);
            gl::ActiveTexture(gl::TEXTURE0);
            gl::BindTexture(gl::TEXTURE_2D, name);
            let pixels = image.as_ptr().cast();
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
            _driver: driver.clone(),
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

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the name is this value's alone.
        unsafe { gl::DeleteTextures(1, &self.name) };
    }
}
