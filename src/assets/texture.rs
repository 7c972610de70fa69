//! One texture: what is known of it for good, and its pixels until the renderer takes them.

use std::sync::{Arc, Mutex};

use glam::{U64Vec3, UVec2, Vec3};
use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A texel with less alpha than this is a hole.
const LEAST_VISIBLE: u8 = 16;
/// A texel with this much alpha hides what is behind it.
const LEAST_OPAQUE: u8 = 240;

/// What a texture's alpha channel is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    Opaque,
    /// Alpha-tested holes, as in leaves or a grate.
    CutOut,
    /// Alpha-blended, as in tinted glass.
    Blended,
}

pub struct Texture {
    pub size: UVec2,
    pub alpha: Alpha,
    /// Each channel is from 0 to 1.
    pub mean_color: Vec3,
    /// Equal images have equal hashes, in any level.
    pub hash: u64,
    /// The top row comes first.
    image: Mutex<Option<Arc<RgbaImage>>>,
}

impl Texture {
    pub(super) fn new(image: RgbaImage) -> Self {
        Self {
            size: image.dimensions().into(),
            alpha: alpha_of(&image),
            mean_color: mean_color_of(&image),
            hash: xxh3_64_with_seed(&image, image.width().into()),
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

fn alpha_of(image: &RgbaImage) -> Alpha {
    let count_below = |level: u8| image.pixels().filter(|pixel| pixel[3] < level).count();
    let not_opaque = count_below(LEAST_OPAQUE);
    if not_opaque == 0 {
        return Alpha::Opaque;
    }
    // A cut-out's soft edges are translucent too, but it has fewer such texels than clear ones.
    let holes = count_below(LEAST_VISIBLE);
    if not_opaque - holes > holes {
        Alpha::Blended
    } else {
        Alpha::CutOut
    }
}

fn mean_color_of(image: &RgbaImage) -> Vec3 {
    let sum: U64Vec3 = image
        .pixels()
        .map(|pixel| U64Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()))
        .sum();
    (sum.as_dvec3() / 255.0 / image.pixels().len().max(1) as f64).as_vec3()
}
