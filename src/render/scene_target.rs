//! Where the scene is drawn when it cannot go straight to its destination.

use gl::types::GLuint;
use glam::UVec2;

use super::driver::Driver;
use super::target::RenderTarget;

pub struct SceneTarget {
    pub size: UVec2,
    pub samples: u32,
    multisampled: Option<RenderTarget>,
    /// Samples can be resolved only into a picture of the same size and format.
    resolved: RenderTarget,
}

impl SceneTarget {
    pub fn new(driver: &Driver, size: UVec2, samples: u32) -> Result<Self, String> {
        let multisampled = (samples > 1).then(|| RenderTarget::multisampled(driver, size, samples));
        Ok(Self {
            size,
            samples,
            multisampled: multisampled.transpose()?,
            resolved: RenderTarget::new(driver, size)?,
        })
    }

    /// The one to draw into.
    pub fn framebuffer(&self) -> GLuint {
        let target = self.multisampled.as_ref().unwrap_or(&self.resolved);
        target.framebuffer
    }

    /// Copies the picture to another framebuffer, with each pixel `factor` times as wide and high.
    pub fn copy_into(&self, framebuffer: GLuint, factor: u32) {
        if let Some(multisampled) = &self.multisampled {
            multisampled.copy_into(self.resolved.framebuffer, 1);
        }
        self.resolved.copy_into(framebuffer, factor);
    }
}
