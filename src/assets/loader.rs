//! Finds assets by name and loads each into the catalog once.

use std::collections::HashMap;

use super::audio::{Music, Sounds, load_captions};
use super::catalog::{Catalog, ModelId};
use super::import::import_scene;
use super::model::Model;
use super::surfaces::TexturedMesh;
use super::textures::{AlphaSource, ImageResolver, MaterialTextures, TextureId};
use crate::diag::{Diagnostic, SourceLocation, Text, suggestion};
use crate::format::mesh::ImportedImage;
use crate::geom::Bounds;
use crate::vfs::{Vfs, search_paths, split_extension};

/// Loads assets into a catalog, and collects the warnings.
pub struct AssetLoader<'a> {
    pub files: &'a Vfs,
    pub catalog: Catalog,
    pub warnings: Vec<Diagnostic>,
    /// By lower-case path.
    known_models: HashMap<String, ModelId>,
    /// By the path of their mesh: the images that its settings name, such as a map's sky.
    spare_images: HashMap<String, Vec<ImportedImage>>,
}

impl<'a> AssetLoader<'a> {
    pub fn new(files: &'a Vfs) -> Self {
        let mut loader = Self {
            files,
            catalog: Catalog::default(),
            warnings: Vec::new(),
            known_models: HashMap::new(),
            spare_images: HashMap::new(),
        };
        let location = SourceLocation {
            text: &Text::empty(files.level()),
            line: 1,
        };
        loader.catalog.font = loader.texture("assets/ui/", "font.png", location);
        loader.catalog.palette = loader.texture("assets/ui/", "palette.png", location);
        loader.catalog.logo = loader.texture("assets/ui/", "logo.png", location);
        loader.catalog.latin_font = loader.texture("assets/ui/", "font_latin.png", location);
        loader.catalog.captions = load_captions(files, &mut loader.warnings);
        loader.catalog.sounds = Sounds::load(files, &mut loader.warnings);
        loader.catalog.music = Music::of_screens(files, &mut loader.warnings);
        loader
    }

    pub fn expect_music(&mut self, name: &str, location: SourceLocation) {
        let lack = self
            .catalog
            .music
            .expect(self.files, name, &mut self.warnings);
        self.warnings
            .extend(lack.map(|message| location.problem_with(name, message)));
    }

    pub fn expect_sound(&mut self, name: &str, location: SourceLocation) {
        let lack = self.catalog.sounds.expect(name);
        self.warnings
            .extend(lack.map(|message| location.problem_with(name, message)));
    }

    /// The texture that the file at the path `from` calls `written`.
    pub fn texture(&mut self, from: &str, written: &str, location: SourceLocation) -> TextureId {
        let images = self.spare_images.get(from).map_or(&[][..], Vec::as_slice);
        let resolver = ImageResolver::new(self.files, from, images);
        let mut warn =
            |name: &str, message| self.warnings.push(location.problem_with(name, message));
        let textures = &mut self.catalog.textures;
        textures.load(&resolver, Some(written), AlphaSource::default(), &mut warn)
    }

    pub fn mesh(&mut self, path: &str) -> Result<TexturedMesh, Diagnostic> {
        let (mut scene, text) = import_scene(self.files, path, &mut self.warnings)?;
        let mut images = std::mem::take(&mut scene.images);
        let resolver = ImageResolver::new(self.files, path, &images);
        let textures = scene.mesh.materials.iter().map(|material| {
            let location = SourceLocation {
                text: &text,
                line: material.line,
            };
            let mut warn =
                |name: &str, message| self.warnings.push(location.problem_with(name, message));
            MaterialTextures::load(material, &resolver, &mut self.catalog.textures, &mut warn)
        });
        let textures = textures.collect();
        images.retain(|image| scene.settings.contains(&image.name));
        self.spare_images.insert(path.to_owned(), images);
        Ok(TexturedMesh { scene, textures })
    }

    pub fn model(
        &mut self,
        from: &str,
        written: &str,
        location: SourceLocation,
    ) -> Result<ModelId, Diagnostic> {
        let paths = search_paths(from, written, "models");
        let missing = || location.problem_with(written, missing_model(self.files, written, &paths));
        let path = self.files.first_of(&paths).ok_or_else(missing)?;
        if let Some(&id) = self.known_models.get(&path.to_lowercase()) {
            return Ok(id);
        }
        let model = Model::new(self.mesh(&path)?, &self.catalog.textures);
        if model.tree.polygons.is_empty() {
            return Err(
                location.problem(format!("no polygon of the model `{written}` has any area"))
            );
        }
        let id = self.add_model(model);
        self.known_models.insert(path.to_lowercase(), id);
        Ok(id)
    }

    pub fn blocks(&mut self, boxes: &[Bounds], texture: TextureId) -> ModelId {
        self.add_model(Model::blocks(boxes, texture, &self.catalog.textures))
    }

    pub fn add_model(&mut self, model: Model) -> ModelId {
        self.catalog.models.push(model);
        ModelId(self.catalog.models.len() as u32 - 1)
    }
}

fn missing_model(files: &Vfs, written: &str, paths: &[String]) -> String {
    let known = Vec::from_iter(files.names_in("assets/models"));
    let hint = match known.iter().find(|name| split_extension(name).0 == written) {
        Some(whole) => format!("did you mean `{whole}`?"),
        None => suggestion(written, &known),
    };
    let places = paths.join(", ");
    format!("the model `{written}` is missing; looked for {places}; {hint}")
}
