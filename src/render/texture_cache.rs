//! The catalog's textures on the GPU. An image that the next level has too is not uploaded again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use image::RgbaImage;

use super::driver::Driver;
use super::program::PALETTE_UNIT;
use super::texture::GpuTexture;
use crate::assets::{Catalog, Texture};
use crate::draw::palette_table;

pub struct TextureCache {
    driver: Driver,
    by_hash: HashMap<u64, GpuTexture>,
    palette: Arc<RgbaImage>,
    /// Made when it is first bound.
    palette_table: Option<GpuTexture>,
}

impl TextureCache {
    pub fn new(driver: &Driver) -> Self {
        Self {
            driver: driver.clone(),
            by_hash: HashMap::new(),
            palette: Arc::default(),
            palette_table: None,
        }
    }

    /// Deletes what `catalog` has no use for.
    pub fn switch_to(&mut self, catalog: &Catalog) {
        let textures = catalog.textures.all.iter();
        let wanted: HashSet<u64> = textures.map(|texture| texture.hash).collect();
        self.by_hash.retain(|hash, _| wanted.contains(hash));
        if let Some(palette) = catalog.textures.get(catalog.palette).image() {
            (self.palette, self.palette_table) = (palette, None);
        }
    }

    /// Takes the pixels from `texture`, and uploads them unless they are here already.
    pub fn load(&mut self, texture: &Texture) -> &GpuTexture {
        let image = texture.take_image();
        self.by_hash.entry(texture.hash).or_insert_with(|| {
            let image = image.map(Arc::unwrap_or_clone).unwrap_or_default();
            GpuTexture::surface(&self.driver, image, texture.alpha)
        })
    }

    pub fn bind_palette(&mut self) {
        let make = || GpuTexture::table(&self.driver, &palette_table(&self.palette));
        self.palette_table
            .get_or_insert_with(make)
            .bind(PALETTE_UNIT);
    }
}
