//! The whole way from files to a level, in order.

use std::sync::Arc;

use super::collision::CollisionWorld;
use super::entities::spawn_entities;
use super::geometry::{Geometry, SourceFacts, orient};
use super::lighting::Lighting;
use super::own_models::take_models;
use super::player_start::{choose_start, nearest_free_place, overlook};
use super::{Level, PlayerStart};
use crate::assets::{AssetLoader, TextureId, idle_rules};
use crate::bsp::{ObjectIndex, Progress};
use crate::diag::{Diagnostic, Diagnostics, SourceLocation, Text};
use crate::format::mesh::ImportedScene;
use crate::format::placements::{MeshObjects, Movement, Placements, Reading};
use crate::vfs::{Vfs, bare_name, split_extension};

/// The slow work on an earlier reading of a level, which the next may be spared.
pub struct PreviousLoad {
    geometry: Arc<Geometry>,
    lighting: Option<Arc<Lighting>>,
}

impl Level {
    #[cfg(any(test, fuzzing))]
    pub fn load(files: &Vfs) -> Result<Self, Diagnostics> {
        Self::load_after(files, None, &Progress::default())
    }

    pub fn previous(&self) -> PreviousLoad {
        PreviousLoad {
            geometry: Arc::clone(&self.geometry),
            lighting: self.lighting.clone(),
        }
    }

    pub fn load_after(
        files: &Vfs,
        previous: Option<&PreviousLoad>,
        progress: &Progress,
    ) -> Result<Self, Diagnostics> {
        /// The mesh, the placements, the tree, the entities and the light.
        const STAGES: usize = 5;
        progress.begin(STAGES);
        let file = files.placement_text()?;
        let mut loader = AssetLoader::new(files);
        let mut mesh = loader.mesh(files.level()).map_err(|error| {
            Diagnostics::from(error).after(&Reading::errors_without_mesh(&file))
        })?;
        progress.step();

        let mesh_objects = Arc::new(MeshObjects::new(&mesh.scene, files.level_name()));
        let Reading {
            placements,
            text,
            claims,
            errors,
            warnings,
        } = Reading::new(&file, &mesh_objects);
        loader.warnings.extend(warnings);
        expect_sounds(&placements, &text, &mut loader);
        progress.step();

        drop_animations(&mut mesh.scene, &mut loader);
        let idle = idle_rules(&placements.surface, &mesh.scene, &text);
        loader.warnings.extend(idle);
        let facts = SourceFacts::of(&mesh.scene);
        orient(&mut mesh.scene, &placements);
        let own_models = take_models(&mut mesh, &claims, &mut loader);
        let textures = &loader.catalog.textures;
        let earlier = previous.map(|previous| &previous.geometry);
        let geometry = Geometry::build(mesh, facts, &placements, textures, &files.derived, earlier);
        if geometry.tree.polygons.is_empty() {
            return Err(Diagnostic::in_file(files.level(), "no polygon has any area").into());
        }
        progress.step();

        let sky = load_sky(&placements, &text, &mut loader);
        loader
            .equip_player()
            .map_err(|problems| problems.after(&errors))?;
        let entities = spawn_entities(
            &placements,
            &text,
            &geometry.tree,
            &own_models,
            &mut loader,
            errors,
        )?;
        progress.step();
        let AssetLoader {
            catalog, warnings, ..
        } = loader;
        let travels = entities
            .objects()
            .map(|(_, entity, _)| entity.reach(&catalog));

        let earlier = previous.and_then(|previous| previous.lighting.as_deref());
        let lighting = Lighting::new(&geometry, &placements, &entities, &catalog)
            .map(|lighting| lighting.following(earlier));
        lighting
            .iter()
            .for_each(|lighting| lighting.restore(&files.derived));

        let name = split_extension(bare_name(files.level())).0;
        let mut level = Self {
            name: name.to_owned(),
            title: placements.title.clone().unwrap_or(name.to_owned()),
            ending: placements.ending.clone(),
            ambience: placements.ambience.clone(),
            music: placements.music.clone(),
            object_index: ObjectIndex::new(&geometry.tree, travels),
            geometry,
            lighting: lighting.map(Arc::new),
            sky,
            fog: placements.fog,
            movement: Movement::USUAL
                .with(&catalog.player.movement)
                .with(&placements.movement),
            catalog,
            entities,
            mesh_objects,
            start: PlayerStart::default(),
            warnings,
        };
        let (start, warning) = find_start(&level, &placements, &text);
        level.start = start;
        level.warnings.extend(warning);
        Ok(level)
    }
}

/// The ambience and the music.
fn expect_sounds(placements: &Placements, text: &Text, loader: &mut AssetLoader) {
    let location = |key: &str| SourceLocation {
        text,
        line: text.line_of(text.find_key(key, 0).unwrap_or(0)),
    };
    if let Some(name) = &placements.ambience {
        loader.expect_sound(name, location("ambience"));
    }
    if let Some(name) = &placements.music {
        loader.expect_music(name, location("music"));
    }
}

fn drop_animations(scene: &mut ImportedScene, loader: &mut AssetLoader) {
    if scene.rig.take().is_some() {
        let message = "a level's own animations are not played: use a mover, or a prop whose kind \
                       names them";
        let warning = Diagnostic::in_file(loader.files.level_name(), message);
        loader.warnings.push(warning);
    }
}

fn load_sky(placements: &Placements, text: &Text, loader: &mut AssetLoader) -> TextureId {
    let (from, name) = match &placements.sky.texture {
        Some(written) => (loader.files.level(), written.as_str()),
        None => ("assets/textures/", "sky.png"),
    };
    loader.texture(from, name, SourceLocation { text, line: 1 })
}

fn find_start(
    level: &Level,
    placements: &Placements,
    text: &Text,
) -> (PlayerStart, Option<Diagnostic>) {
    let collision = CollisionWorld::at_rest(level);
    let Some(entry) = &placements.player else {
        let no_floor = Diagnostic::in_file(
            &text.name,
            "there is no floor to stand on, so the player starts flying",
        );
        return choose_start(&collision).map_or(
            (overlook(&level.tree().bounds()), Some(no_floor)),
            |start| (start, None),
        );
    };
    let written = entry.get_ref();
    let start = |feet| PlayerStart {
        feet,
        yaw: written.yaw,
        flying: false,
    };
    let warning = |message: String| Some(text.problem_at(entry.span().start, message));
    match nearest_free_place(&collision, written.at) {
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
