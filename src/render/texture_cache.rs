//! The catalog's textures on the GPU. An image that the next level has too is not uploaded again.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use image::RgbaImage;

use super::driver::Driver;
use super::program::{PALETTE_UNIT, SURFACE_UNIT};
use super::texture::GpuTexture;
use crate::assets::{Alpha, Catalog, Texture, TextureId, Textures};
use crate::draw::{DrawList, palette_table};

pub struct TextureCache {
    driver: Driver,
    by_hash: HashMap<u64, GpuTexture>,
    palette: Arc<RgbaImage>,
    /// Made when it is first bound.
    palette_table: Option<GpuTexture>,
    /// The draw list's own picture.
    picture: Option<(Arc<RgbaImage>, GpuTexture)>,
}

impl TextureCache {
    pub fn new(driver: &Driver) -> Self {
        Self {
            driver: driver.clone(),
            by_hash: HashMap::new(),
            palette: Arc::default(),
            palette_table: None,
            picture: None,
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

    /// Uploads a draw list's picture, unless the last list had the same.
    pub fn set_picture(&mut self, picture: Option<&Arc<RgbaImage>>) {
        let known = self.picture.take();
        self.picture = picture.map(|image| {
            let same = known.filter(|(known, _)| Arc::ptr_eq(known, image));
            same.unwrap_or_else(|| {
                let texture = GpuTexture::surface(&self.driver, (**image).clone(), Alpha::Opaque);
                (Arc::clone(image), texture)
            })
        });
    }

    pub fn bind_surface(&mut self, id: TextureId, textures: &Textures) {
        match &self.picture {
            Some((_, picture)) if id == DrawList::PICTURE => picture.bind(SURFACE_UNIT),
            _ => self.load(textures.get(id)).bind(SURFACE_UNIT),
        }
    }

    pub fn bind_palette(&mut self) {
        let make = || GpuTexture::table(&self.driver, &palette_table(&self.palette));
        self.palette_table
            .get_or_insert_with(make)
            .bind(PALETTE_UNIT);
    }
}
