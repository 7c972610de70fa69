//! A level's lightmap on the GPU: the filtered original, and an enlarged copy for unfiltered reads.

use glam::UVec2;
use image::RgbImage;

use super::driver::Driver;
use super::program::LIGHTMAP_UNIT;
use super::texture::GpuTexture;
use crate::draw::{LIGHTMAP_ENLARGEMENT, LightTile, StaticBuffers};

pub struct Lightmaps {
    /// What the textures hold.
    image: RgbImage,
    smooth: GpuTexture,
    /// It is large, so it is made only for a software driver, and if some surface asks for it.
    crisp: Option<GpuTexture>,
}

impl Lightmaps {
    pub fn new(driver: &Driver, buffers: &StaticBuffers) -> Self {
        let image = buffers.lightmap_image();
        let crisp_size = UVec2::from(image.dimensions()) * LIGHTMAP_ENLARGEMENT;
        let is_crisp = wants_crisp(driver, buffers);
        let lightmaps = Self {
            smooth: GpuTexture::table(driver, &image),
            crisp: is_crisp.then(|| GpuTexture::blank(driver, crisp_size)),
            image,
        };
        LightTile::all_of(&lightmaps.image).for_each(|tile| lightmaps.enlarge(tile));
        lightmaps
    }

    /// Uploads only the tiles that have changed, if the textures are still of the right shape.
    pub fn update(&mut self, driver: &Driver, buffers: &StaticBuffers) {
        let old = std::mem::replace(&mut self.image, buffers.lightmap_image());
        let is_same_size = old.dimensions() == self.image.dimensions();
        if !is_same_size || self.crisp.is_some() != wants_crisp(driver, buffers) {
            *self = Self::new(driver, buffers);
            return;
        }
        for tile in LightTile::all_of(&old).filter(|tile| tile.differs(&old, &self.image)) {
            self.upload(tile);
        }
    }

    /// Takes `tiles` from `image`, which is the same as what the textures hold everywhere else.
    pub fn write(&mut self, image: &RgbImage, tiles: &[LightTile]) {
        // An enlargement reads the tiles beside it, so all are copied first.
        for tile in tiles {
            tile.copy(image, &mut self.image);
        }
        tiles.iter().for_each(|&tile| self.upload(tile));
    }

    fn upload(&self, tile: LightTile) {
        self.smooth.write(tile.origin, &tile.copied(&self.image));
        self.enlarge(tile);
    }

    fn enlarge(&self, tile: LightTile) {
        if let Some(crisp) = &self.crisp {
            crisp.write(
                tile.origin * LIGHTMAP_ENLARGEMENT,
                &tile.enlarged(&self.image),
            );
        }
    }

    pub fn bind(&self, is_crisp: bool) {
        let crisp = self.crisp.as_ref().filter(|_| is_crisp);
        crisp.unwrap_or(&self.smooth).bind(LIGHTMAP_UNIT);
    }
}

fn wants_crisp(driver: &Driver, buffers: &StaticBuffers) -> bool {
    driver.features.is_software && buffers.has_crisp_light()
}
