//! Makes a material for each texture and finish that some face has, and gathers their images.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::Vec3;
use image::{Rgba, RgbaImage};

use super::library::{Missing, decoded};
use super::names::{self, Liquid, Purpose};
use super::{MapTextures, sky};
use crate::diag::short_list;
use crate::format::image_file::checkerboard;
use crate::format::mesh::{ImageContents, ImportedImage, ImportedMaterial, ImportedScene};
use crate::format::placements::Role;

/// What TrenchBroom writes for a side that was never given a texture.
const NO_TEXTURE: &str = "__tb_empty";
/// The names of images that are made here. No file can be called so.
const NO_GLOW: &str = "<no glow>";
const PANORAMA: &str = "<sky>";
/// Names in one warning. The rest are only counted.
const MOST_LISTED: usize = 12;

/// What a face's brush and entity add to its texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Finish {
    pub role: Role,
    /// This and the next are out of 255.
    pub opacity: u8,
    pub own_light: u8,
}

pub struct MapMaterials<'a> {
    pub textures: MapTextures<'a>,
    indices: HashMap<(u32, Finish), u32>,
    materials: Vec<ImportedMaterial>,
    /// The names of the pictures that the materials use.
    used: BTreeSet<String>,
    /// The texture of the first face of sky.
    sky: Option<String>,
}

impl<'a> MapMaterials<'a> {
    pub fn new(textures: MapTextures<'a>) -> Self {
        Self {
            textures,
            indices: HashMap::new(),
            materials: Vec::new(),
            used: BTreeSet::new(),
            sky: None,
        }
    }

    pub fn index_of(&mut self, texture: u32, finish: Finish) -> u32 {
        if let Some(&index) = self.indices.get(&(texture, finish)) {
            return index;
        }
        let material = self.material(texture, finish);
        let index = self.materials.len() as u32;
        self.materials.push(material);
        self.indices.insert((texture, finish), index);
        index
    }

    fn material(&mut self, texture: u32, finish: Finish) -> ImportedMaterial {
        let texture = &self.textures.all[texture as usize];
        let mut material = ImportedMaterial {
            name: texture.name.clone(),
            role: finish.role,
            is_lamp: false,
            line: texture.line,
            ..ImportedMaterial::default()
        };
        if finish.role == Role::Invisible {
            return material;
        }
        material.opacity = f32::from(finish.opacity) / 255.0;
        match texture.purpose {
            Purpose::Sky => _ = self.sky.get_or_insert(texture.name.clone()),
            Purpose::Liquid(liquid) => {
                material.damage = liquid.damage();
                material.is_unlit = matches!(liquid, Liquid::Lava | Liquid::Portal);
            }
            _ => {}
        }

        let frames = self.animation(&material.name);
        let (colors, glows): (Vec<_>, Vec<_>) =
            frames.iter().map(|name| self.images_of(name)).unzip();
        if glows.iter().any(Option::is_some) {
            let mut glows = glows.into_iter().map(|glow| glow.unwrap_or(NO_GLOW.into()));
            material.emission = Vec3::ONE;
            material.emission_texture = glows.next();
            material.emission_frames = glows.collect();
        } else if finish.own_light > 0 {
            material.emission = Vec3::splat(f32::from(finish.own_light) / 255.0);
            material.is_emission_modulated = true;
        }
        let mut colors = colors.into_iter();
        material.texture = colors.next();
        material.frames = colors.collect();
        material
    }

    /// The names of the frames that exist, beginning with `name` itself.
    fn animation(&mut self, name: &str) -> Vec<String> {
        if let Some((mut frames, place)) = names::frames_of(name) {
            let is_lacking = |frame: &String| self.textures.picture(frame).is_err();
            let count = frames.iter().position(is_lacking);
            frames.truncate(count.unwrap_or(frames.len()));
            if place < frames.len() {
                frames.rotate_left(place);
                return frames;
            }
        }
        vec![name.to_owned()]
    }

    /// The names of a picture's image, and of the image of its glow.
    fn images_of(&mut self, name: &str) -> (String, Option<String>) {
        self.used.insert(names::with_mark(name));
        match self.textures.picture(name) {
            Ok(picture) => (
                picture.image.name.clone(),
                picture.glow.as_ref().map(|glow| glow.name.clone()),
            ),
            Err(_) => (wanted_file(name), None),
        }
    }

    /// The name of the image that is made from the map's sky, if it has one.
    pub fn add_panorama(&mut self, scene: &mut ImportedScene) -> Option<&'static str> {
        let picture = self.textures.picture(self.sky.as_ref()?).as_ref().ok()?;
        let ImageContents::Decoded(image) = &picture.image.contents else {
            return None;
        };
        let panorama = decoded(PANORAMA.into(), sky::panorama(image));
        scene.images.push(panorama);
        Some(PANORAMA)
    }

    /// Gives the scene its materials and their images. Returns a message for each thing that is
    /// missing, and has left several textures missing with it.
    pub fn finish(mut self, scene: &mut ImportedScene) -> Vec<String> {
        let missing_wads = &self.textures.library.missing_wads;
        let (mut without_wad, mut without_palette) = (Vec::new(), Vec::new());
        let mut images = BTreeMap::new();
        let mut add = |image: ImportedImage| images.insert(image.name.clone(), image);
        add(decoded(
            NO_GLOW.into(),
            RgbaImage::from_pixel(1, 1, Rgba([0, 0, 0, u8::MAX])),
        ));
        for name in &self.used {
            match self.textures.pictures.remove(name) {
                Some(Ok(picture)) => {
                    add(picture.image);
                    picture.glow.and_then(&mut add);
                    continue;
                }
                _ if name == NO_TEXTURE => {}
                Some(Err(Missing::Palette(_))) => without_palette.push(name.as_str()),
                // It is reported as any missing texture is.
                _ if missing_wads.is_empty() => continue,
                _ => without_wad.push(name.as_str()),
            }
            // A cut-out's has holes, so that what should be seen through it can be.
            let has_holes = Purpose::of(name) == Purpose::CutOut;
            add(decoded(wanted_file(name), checkerboard(has_holes)));
        }
        scene.images.extend(images.into_values());
        scene.mesh.materials = self.materials;

        let mut messages = Vec::new();
        if !without_wad.is_empty() {
            messages.push(format!(
                "a checkerboard replaces {}, since {} cannot be found; put WAD files or loose \
                 images in `textures/` beside the map, or in the mod's `assets/textures/`",
                short_list(without_wad.iter(), MOST_LISTED),
                short_list(missing_wads.iter(), MOST_LISTED),
            ));
        }
        if !without_palette.is_empty() {
            messages.push(format!(
                "a checkerboard replaces {}, since a WAD2 file needs a palette; put `palette.lmp` \
                 in `textures/` beside the map, or in the mod's `assets/textures/`",
                short_list(without_palette.iter(), MOST_LISTED),
            ));
        }
        messages
    }
}

fn wanted_file(name: &str) -> String {
    format!("{}.png", names::file_stems(name)[0])
}
