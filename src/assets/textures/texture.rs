//! One texture: what is known of it for good, and its pixels until the renderer takes them.

use std::sync::{Arc, Mutex};

use glam::{U64Vec3, UVec2, Vec3};
use image::{GrayImage, RgbaImage};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::alpha::{Alpha, apply_mode, mask_of};
use crate::format::mesh::AlphaMode;

pub struct Texture {
    pub size: UVec2,
    pub alpha: Alpha,
    /// Each channel is from 0 to 1.
    pub mean_color: Vec3,
    /// For a cut-out, the share of each cell of a coarse grid that is drawn. The top row comes first.
    pub mask: Option<Arc<GrayImage>>,
    /// Equal textures have equal hashes, in any level.
    pub hash: u64,
    /// The top row comes first.
    image: Mutex<Option<Arc<RgbaImage>>>,
}

impl Texture {
    pub(super) fn new(mut image: RgbaImage, mode: AlphaMode) -> Self {
        let alpha = apply_mode(&mut image, mode);
        let seed = u64::from(image.width()) << 2 | alpha as u64;
        Self {
            size: image.dimensions().into(),
            alpha,
            mask: (alpha == Alpha::CutOut).then(|| Arc::new(mask_of(&image))),
            mean_color: mean_color_of(&image),
            hash: xxh3_64_with_seed(&image, seed),
            image: Mutex::new(Some(Arc::new(image))),
        }
    }

    /// `None` once it has been taken.
    pub fn image(&self) -> Option<Arc<RgbaImage>> {
        self.image.lock().ok()?.clone()
    }

    /// Gives the pixels up, so that the graphics driver's copy is the only one.
    pub fn take_image(&self) -> Option<Arc<RgbaImage>> {
        self.image.lock().ok()?.take()
    }
}

fn mean_color_of(image: &RgbaImage) -> Vec3 {
    let sum: U64Vec3 = image
        .pixels()
        .map(|pixel| U64Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()))
        .sum();
    (sum.as_dvec3() / 255.0 / image.pixels().len().max(1) as f64).as_vec3()
}
