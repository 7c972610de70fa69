//! The whole way from files to a level, in order.

use std::sync::Arc;

use toml::Spanned;

use super::catalog::{Asker, Librarian};
use super::files::{bare_name, split_extension};
use super::standing::{choose_start, dropped, nearest_free_place, overlook};
use super::{Files, Fixture, Geometry, Level, Scene, Spawn, Start};
use crate::bsp::{Filing, Tree};
use crate::format::placements::Placements;
use crate::format::{Problem, Refusal, Text, read_toml};

impl Level {
    pub fn load(files: &Files) -> Result<Self, Refusal> {
        let text = files
            .placements()?
            .map_or_else(|| Text::decode(files.level(), b""), |file| file.text());
        let placements: Placements = read_toml(&text)?;

        let mut librarian = Librarian::new(files);
        let mesh = librarian.mesh(files.level())?;
        let textures = &librarian.catalog.textures;
        let geometry = Geometry::build(mesh, &placements, textures, &files.derived);
        if geometry.tree.polygons.is_empty() {
            return Err(Problem::in_file(files.level(), "no polygon has any area").into());
        }

        let mut placer = Placer {
            text: &text,
            tree: &geometry.tree,
            librarian,
            errors: Vec::new(),
        };
        let fixtures = placer.fixtures(&placements);
        let enemies = placer.enemies(&placements);
        let Librarian {
            catalog, warnings, ..
        } = placer.finish()?;

        let mut level = Self {
            name: split_extension(bare_name(files.level())).0.to_owned(),
            filing: Filing::new(&geometry.tree, fixtures.iter().map(Fixture::travel)),
            geometry: Arc::new(geometry),
            catalog,
            fixtures,
            enemies,
            start: Start::default(),
            warnings,
        };
        let (start, warning) = find_start(&level, &placements, &text);
        level.start = start;
        level.warnings.extend(warning);
        Ok(level)
    }
}

/// Turns entries of the placement file into objects, and carries on past a bad one so that all
/// are reported together.
struct Placer<'a> {
    text: &'a Text,
    tree: &'a Tree,
    librarian: Librarian<'a>,
    errors: Vec<Problem>,
}

impl<'a> Placer<'a> {
    fn place<Entry, Object>(
        &mut self,
        entries: &[Spanned<Entry>],
        mut place: impl FnMut(&Entry, &mut Librarian, Asker) -> Result<Object, Refusal>,
    ) -> Vec<Object> {
        let mut objects = Vec::new();
        for entry in entries {
            let asker = Asker {
                file: &self.text.name,
                line: self.text.line_of(entry.span().start),
            };
            match place(entry.get_ref(), &mut self.librarian, asker) {
                Ok(object) => objects.push(object),
                Err(Refusal(problems)) => self.errors.extend(problems),
            }
        }
        objects
    }

    fn fixtures(&mut self, placements: &Placements) -> Vec<Fixture> {
        let tree = self.tree;
        let mut fixtures = self.place(&placements.prop, |entry, librarian, asker| {
            Fixture::prop(entry, tree, librarian, asker)
        });
        for (entries, is_lift) in [(&placements.door, false), (&placements.lift, true)] {
            fixtures.extend(self.place(entries, |entry, librarian, asker| {
                Ok(Fixture::mover(entry, is_lift, librarian, asker))
            }));
        }
        fixtures
    }

    fn enemies(&mut self, placements: &Placements) -> Vec<Spawn> {
        let tree = self.tree;
        self.place(&placements.enemy, |entry, librarian, asker| {
            let feet = if entry.drop {
                dropped(tree, entry.at)
            } else {
                entry.at
            };
            Ok(Spawn {
                kind: librarian.enemy_kind(&entry.kind, asker)?,
                feet,
                yaw: entry.yaw,
            })
        })
    }

    fn finish(self) -> Result<Librarian<'a>, Refusal> {
        if self.errors.is_empty() {
            Ok(self.librarian)
        } else {
            Err(Refusal(self.errors))
        }
    }
}

fn find_start(level: &Level, placements: &Placements, text: &Text) -> (Start, Option<Problem>) {
    let scene = Scene::at_rest(level);
    let Some(entry) = &placements.player else {
        let no_floor = Problem::in_file(
            &text.name,
            "there is no floor to stand on, so the player starts flying",
        );
        return choose_start(&scene).map_or(
            (overlook(&level.tree().bounds()), Some(no_floor)),
            |start| (start, None),
        );
    };
    let written = entry.get_ref();
    let start = |feet| Start {
        feet,
        yaw: written.yaw,
        flying: false,
    };
    let warning = |message: String| Some(text.problem_at(entry.span().start, message));
    match nearest_free_place(&scene, written.at) {
        Some(feet) if feet == written.at => (start(feet), None),
        Some(feet) => (
            start(feet),
            warning(format!(
                "the start is inside something, so it is moved to {feet:.2}"
            )),
        ),
        None => (
            start(written.at),
            warning("the start is inside something, with no free place near".into()),
        ),
    }
}
