//! The textures, models and kinds that a level uses. Each is loaded when it is first asked for.

use std::collections::HashMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::files::{Files, search_paths, split_extension};
use super::geometry::read_mesh;
use super::kinds::Kind;
use super::model::Model;
use super::sounds::Sounds;
use super::surfaces::TexturedMesh;
use super::textures::{TextureId, Textures};
use crate::format::kinds::{EnemyKind, PickupKind, PlayerKind, PropKind, WeaponKind};
use crate::format::{Problem, Text, suggestion};
use crate::geom::Bounds;

/// An index into [`Catalog::models`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelId(pub u32);

#[derive(Default)]
pub struct Catalog {
    pub textures: Textures,
    pub font: TextureId,
    pub palette: TextureId,
    pub logo: TextureId,
    pub sounds: Sounds,
    pub models: Vec<Model>,
    pub props: Vec<Kind<PropKind>>,
    pub enemies: Vec<Kind<EnemyKind>>,
    pub pickups: Vec<Kind<PickupKind>>,
    /// In the order of their slots.
    pub weapons: Vec<Kind<WeaponKind>>,
    pub player: PlayerKind,
}

impl Index<ModelId> for Catalog {
    type Output = Model;

    fn index(&self, id: ModelId) -> &Model {
        &self.models[id.0 as usize]
    }
}

/// The line of a file that asked for something, and gets the blame if it is not there.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub text: &'a Text,
    pub line: usize,
}

impl Asker<'_> {
    pub fn problem(&self, message: impl std::fmt::Display) -> Problem {
        self.text.problem_on(self.line, message)
    }

    /// Underlines `word` where it is next quoted, on this line or soon after.
    pub fn problem_with(&self, word: &str, message: impl std::fmt::Display) -> Problem {
        let from = self.text.line_span(self.line).start;
        match self.text.find_quoted(word, from) {
            Some(at) => self.text.problem_over(at..at + word.len(), message),
            None => self.problem(message),
        }
    }

    /// For a name that is none of the `known` ones of its `sort`.
    pub fn unknown<'a>(
        &self,
        name: &str,
        sort: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Problem {
        /// Every unknown name is compared with each of these.
        const MOST_COMPARED: usize = 2_000;
        let known = known.into_iter().take(MOST_COMPARED);
        let known: Vec<&str> = known.map(String::as_str).collect();
        let hint = suggestion(name, &known);
        self.problem_with(name, format!("`{name}` is not among the {sort}; {hint}"))
    }
}

/// Fills a catalog.
pub struct Librarian<'a> {
    pub files: &'a Files,
    pub catalog: Catalog,
    pub warnings: Vec<Problem>,
    /// By lower-case path.
    known_models: HashMap<String, ModelId>,
}

impl<'a> Librarian<'a> {
    pub fn new(files: &'a Files) -> Self {
        let mut librarian = Self {
            files,
            catalog: Catalog::default(),
            warnings: Vec::new(),
            known_models: HashMap::new(),
        };
        let asker = Asker {
            text: &Text::decode(files.level(), b""),
            line: 1,
        };
        librarian.catalog.font = librarian.texture("assets/ui/", "font.png", asker);
        librarian.catalog.palette = librarian.texture("assets/ui/", "palette.png", asker);
        librarian.catalog.logo = librarian.texture("assets/ui/", "logo.png", asker);
        librarian.catalog.sounds = Sounds::load(files, &mut librarian.warnings);
        librarian
    }

    pub fn expect_sound(&mut self, name: &str, asker: Asker) {
        let lack = self.catalog.sounds.lack_of(name);
        self.warnings
            .extend(lack.map(|message| asker.problem_with(name, message)));
    }

    /// The texture that the file at the path `from` calls `written`.
    pub fn texture(&mut self, from: &str, written: &str, asker: Asker) -> TextureId {
        let warn = |message| self.warnings.push(asker.problem_with(written, message));
        self.catalog.textures.load(self.files, from, written, warn)
    }

    pub fn mesh(&mut self, path: &str) -> Result<TexturedMesh, Problem> {
        let (mesh, text) = read_mesh(self.files, path, &mut self.warnings)?;
        let textures = mesh
            .materials
            .iter()
            .map(|material| match &material.texture {
                Some(written) => self.texture(
                    path,
                    written,
                    Asker {
                        text: &text,
                        line: material.line,
                    },
                ),
                None => TextureId::WHITE,
            });
        Ok(TexturedMesh {
            textures: textures.collect(),
            mesh,
        })
    }

    pub fn model(&mut self, from: &str, written: &str, asker: Asker) -> Result<ModelId, Problem> {
        let paths = search_paths(from, written, "models");
        let missing = || {
            let known = self.files.names_in("assets/models");
            let known: Vec<&str> = known.iter().map(String::as_str).collect();
            let hint = match known.iter().find(|name| split_extension(name).0 == written) {
                Some(whole) => format!("did you mean `{whole}`?"),
                None => suggestion(written, &known),
            };
            let places = paths.join(", ");
            let message = format!("the model `{written}` is missing; looked for {places}; {hint}");
            asker.problem_with(written, message)
        };
        let path = self.files.first_of(&paths).ok_or_else(missing)?;
        if let Some(&id) = self.known_models.get(&path.to_lowercase()) {
            return Ok(id);
        }
        let model = Model::new(self.mesh(&path)?, &self.catalog.textures);
        if model.tree.polygons.is_empty() {
            return Err(asker.problem(format!("no polygon of the model `{written}` has any area")));
        }
        let id = self.add_model(model);
        self.known_models.insert(path.to_lowercase(), id);
        Ok(id)
    }

    pub fn block(&mut self, bounds: &Bounds, texture: TextureId) -> ModelId {
        self.add_model(Model::block(bounds, texture, &self.catalog.textures))
    }

    fn add_model(&mut self, model: Model) -> ModelId {
        self.catalog.models.push(model);
        ModelId(self.catalog.models.len() as u32 - 1)
    }
}
