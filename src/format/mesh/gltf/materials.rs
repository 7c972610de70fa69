//! Materials and their images, each read when a primitive first uses it.

use std::collections::{HashMap, HashSet};

use glam::{DAffine2, Vec2, Vec3, Vec4};
use gltf::material::{self, Material};
use gltf::texture::{Info, Texture, WrappingMode};

use super::Omissions;
use super::source::{Resource, Source};
use crate::diag::Diagnostic;
use crate::format::mesh::{
    AlphaMode, ImageContents, ImportedImage, ImportedMaterial, Wrap, gamma_encoded, is_in_range,
};
use crate::limits;

/// The opacity of what lets all light through. In its modeller, reflections show that it is there.
const GLASS_OPACITY: f32 = 0.2;

pub struct GltfMaterials<'a> {
    source: &'a Source,
    lines: Vec<usize>,
    pub materials: Vec<ImportedMaterial>,
    pub images: Vec<ImportedImage>,
    /// From an index in the file, which the default material lacks, to one in `materials`.
    indices: HashMap<Option<usize>, u32>,
    /// By an image's index in the file, what materials call it.
    image_names: HashMap<usize, String>,
    /// In lower case.
    embedded_names: HashSet<String>,
}

/// Where a material's textures lie on a primitive.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mapping {
    /// Which of the primitive's sets of texture coordinates.
    pub set: u32,
    pub transform: DAffine2,
}

impl Mapping {
    pub fn of_material(material: &Material) -> Self {
        leading_texture(material).map_or_else(Self::default, |info| Self::of_texture(&info))
    }

    fn of_texture(info: &Info) -> Self {
        let Some(change) = info.texture_transform() else {
            return Self {
                set: info.tex_coord(),
                ..Self::default()
            };
        };
        let [scale, offset] = [change.scale(), change.offset()].map(|v| Vec2::from(v).as_dvec2());
        // The turn is counter-clockwise as the image is seen, and there v runs down.
        let angle = -f64::from(change.rotation());
        Self {
            set: change.tex_coord().unwrap_or(info.tex_coord()),
            transform: DAffine2::from_scale_angle_translation(scale, angle, offset),
        }
    }
}

impl<'a> GltfMaterials<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            lines: source.container.lines_of("materials"),
            materials: Vec::new(),
            images: Vec::new(),
            indices: HashMap::new(),
            image_names: HashMap::new(),
            embedded_names: HashSet::new(),
        }
    }

    pub fn index_of(
        &mut self,
        material: &Material,
        omissions: &mut Omissions,
    ) -> Result<u32, Diagnostic> {
        if let Some(&index) = self.indices.get(&material.index()) {
            return Ok(index);
        }
        note_omissions(material, omissions);
        let (index, imported) = (self.materials.len() as u32, self.read(material)?);
        self.materials.push(imported);
        self.indices.insert(material.index(), index);
        Ok(index)
    }

    fn read(&mut self, material: &Material) -> Result<ImportedMaterial, Diagnostic> {
        let (factor, texture) = base_color(material);
        let (alpha_mode, opacity) = coverage(material, factor.w);
        let strength = material.emissive_strength().unwrap_or(1.0);
        let emission = Vec3::from(material.emissive_factor()) * strength;
        if !is_in_range(emission.as_dvec3()) {
            let cause = format!("its emission is over {}, the limit", limits::MAGNITUDE);
            return Err(self
                .source
                .problem("materials", material.index().unwrap_or(0), cause));
        }
        let sampler = leading_texture(material).map(|info| info.texture().sampler());
        let wraps = sampler.map(|sampler| [sampler.wrap_s(), sampler.wrap_t()].map(wrap));
        let line = material.index().and_then(|index| self.lines.get(index));
        Ok(ImportedMaterial {
            line: line.copied().unwrap_or(1),
            name: material.name().unwrap_or_default().to_owned(),
            color: gamma_encoded(factor.truncate()),
            opacity,
            texture: self.name_of(texture)?,
            wrap: wraps.unwrap_or_default(),
            alpha_mode,
            emission: gamma_encoded(if material.unlit() {
                Vec3::ZERO
            } else {
                emission
            }),
            emission_texture: self.name_of(material.emissive_texture())?,
            is_unlit: material.unlit(),
            ..ImportedMaterial::default()
        })
    }

    /// The path of a texture's image, or its name among `images`.
    fn name_of(&mut self, info: Option<Info>) -> Result<Option<String>, Diagnostic> {
        let Some(index) = info.and_then(|info| image_of(&info.texture())) else {
            return Ok(None);
        };
        if !self.image_names.contains_key(&index) {
            let name = self.read_image(index)?;
            self.image_names.insert(index, name);
        }
        Ok(self.image_names.get(&index).cloned())
    }

    fn read_image(&mut self, index: usize) -> Result<String, Diagnostic> {
        let (source, document) = (self.source, &self.source.document);
        let problem = |cause| source.problem("images", index, cause);
        // The crate's own `Image` panics on one that lacks a key.
        let image = document.as_json().images.get(index);
        let image = image.ok_or_else(|| problem("it does not exist"))?;
        let view = image.buffer_view;
        let bytes = match (
            view.and_then(|view| document.views().nth(view.value())),
            &image.uri,
        ) {
            (Some(view), _) => source.bytes_of(&view)?,
            (None, Some(uri)) => match Resource::at(uri).map_err(problem)? {
                Resource::Embedded(bytes) => bytes,
                Resource::Path(path) => return Ok(path),
            },
            (None, None) => return Err(problem("it has neither a `uri` nor a `bufferView`")),
        };
        let mut name = image.name.clone().unwrap_or(format!("image {index}"));
        while !self.embedded_names.insert(name.to_lowercase()) {
            name = format!("{name} {index}");
        }
        self.images.push(ImportedImage {
            name: name.clone(),
            contents: ImageContents::Encoded(bytes),
        });
        Ok(name)
    }
}

/// Linear red, green, blue and alpha, and the texture that they multiply.
fn base_color<'a>(material: &Material<'a>) -> (Vec4, Option<Info<'a>>) {
    let usual = material.pbr_metallic_roughness();
    let (factor, texture) = match material.pbr_specular_glossiness() {
        Some(older) => (older.diffuse_factor(), older.diffuse_texture()),
        None => (usual.base_color_factor(), usual.base_color_texture()),
    };
    (Vec4::from(factor).clamp(Vec4::ZERO, Vec4::ONE), texture)
}

/// A corner has one pair of texture coordinates, so this one decides them for the whole material.
fn leading_texture<'a>(material: &Material<'a>) -> Option<Info<'a>> {
    base_color(material).1.or(material.emissive_texture())
}

/// What the texture's alpha means, and the opacity of the whole.
fn coverage(material: &Material, alpha: f32) -> (AlphaMode, f32) {
    /// No texel has this much alpha.
    const UNREACHABLE: f32 = 2.0;
    let transmission = material.transmission();
    let transmission = transmission.map_or(0.0, |glass| glass.transmission_factor());
    let opacity = 1.0 - transmission.clamp(0.0, 1.0) * (1.0 - GLASS_OPACITY);
    match material.alpha_mode() {
        material::AlphaMode::Opaque => (AlphaMode::Opaque, opacity),
        material::AlphaMode::Blend => (AlphaMode::Blend, opacity * alpha),
        material::AlphaMode::Mask => {
            let cutoff = material.alpha_cutoff().unwrap_or(0.5) / alpha.max(f32::EPSILON);
            (AlphaMode::Mask(cutoff.clamp(0.0, UNREACHABLE)), opacity)
        }
    }
}

fn image_of(texture: &Texture) -> Option<usize> {
    let webp = texture.extension_value("EXT_texture_webp");
    let webp = webp.and_then(|extension| extension["source"].as_u64());
    let plain = texture.source().map(|image| image.index());
    plain.or(webp.map(|index| index as usize))
}

fn wrap(mode: WrappingMode) -> Wrap {
    match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    }
}

fn note_omissions(material: &Material, omissions: &mut Omissions) {
    let roughness = material.pbr_metallic_roughness();
    let transmission = material.transmission();
    if material.normal_texture().is_some()
        || material.occlusion_texture().is_some()
        || roughness.metallic_roughness_texture().is_some()
        || transmission.is_some_and(|glass| glass.transmission_texture().is_some())
    {
        omissions.insert(
            "normal, occlusion, roughness and transmission maps are ignored: only colour and emission textures are drawn",
        );
    }
    let emission = material.emissive_texture();
    if emission.is_some_and(|info| Mapping::of_texture(&info) != Mapping::of_material(material)) {
        omissions.insert(
            "an emission texture's own mapping is ignored: it lies as the colour texture does",
        );
    }
}
