//! A level's light on the GPU, in each of the two ways that it is read.

use super::Driver;
use super::program::LIGHTMAP_UNIT;
use super::texture::Texture;
use crate::view::{LIGHTMAP_ENLARGEMENT, Stock};

pub struct Lightmaps {
    smooth: Texture,
    /// It is large, so it is made only if some surface asks for it.
    crisp: Option<Texture>,
}

impl Lightmaps {
    pub fn new(driver: &Driver, stock: &Stock) -> Self {
        let smooth = Texture::table(driver, &stock.lightmap_image());
        let enlarge = || smooth.enlarged(LIGHTMAP_ENLARGEMENT);
        let crisp = stock.has_crisp_light().then(enlarge);
        Self { smooth, crisp }
    }

    pub fn bind(&self, is_crisp: bool) {
        let crisp = self.crisp.as_ref().filter(|_| is_crisp);
        crisp.unwrap_or(&self.smooth).bind(LIGHTMAP_UNIT);
    }
}
