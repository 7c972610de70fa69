//! The textures, models and kinds that a level uses. Each is loaded when it is first asked for.

use std::collections::HashMap;
use std::ops::Index;

use glam::DVec3;
use serde::de::DeserializeOwned;

use super::files::{Files, search_paths};
use super::geometry::read_mesh;
use super::model::Model;
use super::surfaces::TexturedMesh;
use super::textures::{TextureId, Textures};
use crate::format::kinds::{EnemyKind, PropKind, Solidity};
use crate::format::{Problem, Refusal, read_toml};
use crate::geom::Bounds;

/// An index into [`Catalog::models`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelId(pub u32);

/// An index into one of the catalog's lists of kinds.
pub type KindId = usize;

#[derive(Default)]
pub struct Catalog {
    pub textures: Textures,
    pub font: TextureId,
    pub models: Vec<Model>,
    pub props: Vec<Kind<PropKind>>,
    pub enemies: Vec<Kind<EnemyKind>>,
}

pub struct Kind<T> {
    /// In lower case.
    pub name: String,
    pub model: ModelId,
    /// What stops a body, if anything does.
    pub solid: Option<ModelId>,
    pub rules: T,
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
    pub file: &'a str,
    pub line: usize,
}

impl Asker<'_> {
    pub fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::at(self.file, self.line, message)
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
        librarian.catalog.font = librarian.texture(
            "assets/ui/",
            "font.png",
            Asker {
                file: files.level(),
                line: 1,
            },
        );
        librarian
    }

    /// The texture that the file at the path `from` calls `written`.
    pub fn texture(&mut self, from: &str, written: &str, asker: Asker) -> TextureId {
        let warn = |message| self.warnings.push(asker.problem(message));
        self.catalog.textures.load(self.files, from, written, warn)
    }

    pub fn mesh(&mut self, path: &str) -> Result<TexturedMesh, Problem> {
        let (mesh, file) = read_mesh(self.files, path, &mut self.warnings)?;
        let textures = mesh
            .materials
            .iter()
            .map(|material| match &material.texture {
                Some(written) => self.texture(
                    path,
                    written,
                    Asker {
                        file: &file,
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
            asker.problem(format!(
                "the model `{written}` is missing; looked for {}",
                paths.join(", ")
            ))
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

    pub fn prop_kind(&mut self, name: &str, asker: Asker) -> Result<KindId, Refusal> {
        if let Some(id) = position(&self.catalog.props, name) {
            return Ok(id);
        }
        let mut kind = self.read_kind("props", name, asker, |rules: &PropKind| &rules.model)?;
        kind.solid = match (kind.rules.solid, kind.rules.size) {
            (Solidity::None, _) => None,
            (Solidity::Mesh, _) => Some(kind.model),
            (Solidity::Box, size) => {
                let given =
                    size.map(|size| Bounds::standing(DVec3::ZERO, size.map(|side| side.0).into()));
                let bounds = given.unwrap_or(self.catalog[kind.model].bounds());
                Some(self.block(&bounds, TextureId::WHITE))
            }
        };
        self.catalog.props.push(kind);
        Ok(self.catalog.props.len() - 1)
    }

    pub fn enemy_kind(&mut self, name: &str, asker: Asker) -> Result<KindId, Refusal> {
        if let Some(id) = position(&self.catalog.enemies, name) {
            return Ok(id);
        }
        let kind = self.read_kind("enemies", name, asker, |rules: &EnemyKind| &rules.model)?;
        self.catalog.enemies.push(kind);
        Ok(self.catalog.enemies.len() - 1)
    }

    /// Reads `assets/FOLDER/NAME.toml` and the model that it names.
    fn read_kind<T: DeserializeOwned>(
        &mut self,
        folder: &str,
        name: &str,
        asker: Asker,
        model_of: impl Fn(&T) -> &String,
    ) -> Result<Kind<T>, Refusal> {
        let name = name.to_lowercase();
        let known = self.files.stems_in(&format!("assets/{folder}"), &["toml"]);
        if !known.contains(&name) {
            return Err(asker
                .problem(format!(
                    "`{name}` is not among the {folder}: {}",
                    known.join(", ")
                ))
                .into());
        }
        let path = format!("assets/{folder}/{name}.toml");
        let text = self.files.read(&path)?.text();
        let rules: T = read_toml(&text)?;
        let written = model_of(&rules);
        let line = text.line_of(text.contents.find(written.as_str()).unwrap_or(0));
        let model = self.model(
            &path,
            written,
            Asker {
                file: &text.name,
                line,
            },
        )?;
        Ok(Kind {
            name,
            model,
            solid: None,
            rules,
        })
    }
}

fn position<T>(kinds: &[Kind<T>], name: &str) -> Option<KindId> {
    let name = name.to_lowercase();
    kinds.iter().position(|kind| kind.name == name)
}
