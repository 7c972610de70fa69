//! The whole way from files to a level, in order.

use std::sync::Arc;

use super::catalog::{Asker, Librarian};
use super::files::{bare_name, split_extension};
use super::placer::Placer;
use super::standing::{choose_start, nearest_free_place, overlook};
use super::surfaces::idle_rules;
use super::{Files, Fixture, Geometry, Level, Lighting, Scene, Start};
use crate::bsp::Filing;
use crate::format::placements::Placements;
use crate::format::{Problem, Refusal, Text};

/// The slow work on an earlier reading of a level, which the next may be spared.
pub struct Precedent {
    geometry: Arc<Geometry>,
    lighting: Option<Arc<Lighting>>,
}

impl Level {
    pub fn load(files: &Files) -> Result<Self, Refusal> {
        Self::load_after(files, None)
    }

    pub fn precedent(&self) -> Precedent {
        Precedent {
            geometry: Arc::clone(&self.geometry),
            lighting: self.lighting.clone(),
        }
    }

    pub fn load_after(files: &Files, precedent: Option<&Precedent>) -> Result<Self, Refusal> {
        let text = files.placement_text()?;
        let (placements, errors) = Placements::salvage(&text);

        let mut librarian = Librarian::new(files);
        if let Some(name) = &placements.ambience {
            let line = text.line_of(text.contents.find("ambience").unwrap_or(0));
            librarian.expect_sound(name, Asker { text: &text, line });
        }
        let mesh = librarian.mesh(files.level());
        let mesh = mesh.map_err(|error| Refusal::from(error).after(&errors))?;
        let idle = idle_rules(&placements.surface, &mesh.mesh, &text);
        librarian.warnings.extend(idle);
        let textures = &librarian.catalog.textures;
        let earlier = precedent.map(|precedent| &precedent.geometry);
        let geometry = Geometry::build(mesh, &placements, textures, &files.derived, earlier);
        if geometry.tree.polygons.is_empty() {
            return Err(Problem::in_file(files.level(), "no polygon has any area").into());
        }

        let asker = Asker {
            text: &text,
            line: 1,
        };
        let sky = match &placements.sky.texture {
            Some(written) => librarian.texture(files.level(), written, asker),
            None => librarian.texture("assets/textures/", "sky.png", asker),
        };
        librarian
            .equip_player()
            .map_err(|refusal| refusal.after(&errors))?;
        let mut placer = Placer::new(&placements, &text, &geometry.tree, librarian);
        let (fixtures, enemies) = (placer.fixtures(), placer.enemies());
        let (supplies, volumes) = (placer.supplies(), placer.volumes());
        let Librarian {
            catalog, warnings, ..
        } = placer.finish(errors)?;

        let earlier = precedent.and_then(|precedent| precedent.lighting.as_deref());
        let lighting = Lighting::new(&geometry, &placements, &fixtures, &catalog)
            .map(|lighting| lighting.following(earlier));
        lighting
            .iter()
            .for_each(|lighting| lighting.restore(&files.derived));

        let name = split_extension(bare_name(files.level())).0;
        let mut level = Self {
            name: name.to_owned(),
            title: placements.title.clone().unwrap_or(name.to_owned()),
            ambience: placements.ambience.clone(),
            filing: Filing::new(&geometry.tree, fixtures.iter().map(Fixture::travel)),
            geometry,
            lighting: lighting.map(Arc::new),
            sky,
            fog: placements.fog,
            catalog,
            fixtures,
            enemies,
            supplies,
            volumes,
            start: Start::default(),
            warnings,
        };
        let (start, warning) = find_start(&level, &placements, &text);
        level.start = start;
        level.warnings.extend(warning);
        Ok(level)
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
