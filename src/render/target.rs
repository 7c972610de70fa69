//! What a frame is drawn into: the window, or an offscreen framebuffer.

use gl::types::GLuint;
use glam::UVec2;
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage, imageops};

use super::driver::Driver;

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// With its size in pixels.
    Window(UVec2),
    Target(&'a RenderTarget),
}

impl Destination<'_> {
    pub fn size(self) -> UVec2 {
        match self {
            Self::Window(size) => size,
            Self::Target(target) => target.size,
        }
    }

    pub(super) fn framebuffer(self) -> GLuint {
        match self {
            Self::Window(_) => 0,
            Self::Target(target) => target.framebuffer,
        }
    }
}

pub struct RenderTarget {
    pub size: UVec2,
    pub(super) framebuffer: GLuint,
    /// Colour and depth.
    renderbuffers: [GLuint; 2],
    _driver: Driver,
}

impl RenderTarget {
    pub fn new(driver: &Driver, size: UVec2) -> Result<Self, String> {
        Self::multisampled(driver, size, 0)
    }

    /// To OpenGL, 0 samples means a plain picture.
    pub(super) fn multisampled(driver: &Driver, size: UVec2, samples: u32) -> Result<Self, String> {
        let (width, height) = size.as_ivec2().into();
        let mut target = Self {
            size,
            framebuffer: 0,
            renderbuffers: [0; 2],
            _driver: driver.clone(),
        };
        let attachments = [
            (gl::RGBA8, gl::COLOR_ATTACHMENT0),
            (gl::DEPTH_COMPONENT32F, gl::DEPTH_ATTACHMENT),
        ];
        // SAFETY: each pointer is to as many names as are asked for.
        let status = unsafe {
            gl::GenFramebuffers(1, &mut target.framebuffer);
            gl::GenRenderbuffers(2, target.renderbuffers.as_mut_ptr());
            gl::BindFramebuffer(gl::FRAMEBUFFER, target.framebuffer);
            for (name, (format, attachment)) in target.renderbuffers.into_iter().zip(attachments) {
                gl::BindRenderbuffer(gl::RENDERBUFFER, name);
                gl::RenderbufferStorageMultisample(
                    gl::RENDERBUFFER,
                    samples as i32,
                    format,
                    width,
                    height,
                );
                gl::FramebufferRenderbuffer(gl::FRAMEBUFFER, attachment, gl::RENDERBUFFER, name);
            }
            gl::CheckFramebufferStatus(gl::FRAMEBUFFER)
        };
        if status != gl::FRAMEBUFFER_COMPLETE {
            return Err(format!(
                "{} cannot draw a picture of {}x{}",
                driver.name(),
                size.x,
                size.y
            ));
        }
        Ok(target)
    }

    /// Copies it to another framebuffer, with each pixel `factor` times as wide and high.
    pub(super) fn copy_into(&self, framebuffer: GLuint, factor: u32) {
        let (from, to) = (self.size.as_ivec2(), (self.size * factor).as_ivec2());
        // SAFETY: no pointers. OpenGL leaves out whatever falls outside the other framebuffer.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
            gl::BindFramebuffer(gl::DRAW_FRAMEBUFFER, framebuffer);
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
                gl::NEAREST,
            );
        }
    }

    pub fn picture(&self) -> RgbImage {
        let mut image = RgbaImage::new(self.size.x, self.size.y);
        let (width, height) = (self.size.x as i32, self.size.y as i32);
        // SAFETY: the image holds four bytes for each pixel that is read, so no row is padded.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
            gl::ReadPixels(
                0,
                0,
                width,
                height,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                image.as_mut_ptr().cast(),
            );
        }
        imageops::flip_vertical_in_place(&mut image);
        image.convert()
    }
}

impl Drop for RenderTarget {
    fn drop(&mut self) {
        // SAFETY: these names are this value's alone.
        unsafe {
            gl::DeleteFramebuffers(1, &self.framebuffer);
            gl::DeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
    }
}
