//! A level's lightmap on the GPU: the filtered original, and an enlarged copy for unfiltered reads.

use super::driver::Driver;
use super::program::LIGHTMAP_UNIT;
use super::texture::GpuTexture;
use crate::draw::{LIGHTMAP_ENLARGEMENT, StaticBuffers};

pub struct Lightmaps {
    smooth: GpuTexture,
    /// It is large, so it is made only for a software driver, and if some surface asks for it.
    crisp: Option<GpuTexture>,
}

impl Lightmaps {
    pub fn new(driver: &Driver, buffers: &StaticBuffers) -> Self {
        let smooth = GpuTexture::table(driver, &buffers.lightmap_image());
        let enlarge = || smooth.enlarged(LIGHTMAP_ENLARGEMENT);
        let crisp = (driver.features.is_software && buffers.has_crisp_light()).then(enlarge);
        Self { smooth, crisp }
    }

    pub fn bind(&self, is_crisp: bool) {
        let crisp = self.crisp.as_ref().filter(|_| is_crisp);
        crisp.unwrap_or(&self.smooth).bind(LIGHTMAP_UNIT);
    }
}
