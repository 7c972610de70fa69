//! From files to a [`Level`]: everything that stays the same while it is played.
//!
//! This is the only place where a level's files are opened. It knows nothing of the game's state
//! or of how things are drawn.

mod advice;
mod cache;
mod catalog;
pub mod compiled;
mod derived;
mod episode;
mod files;
mod fixtures;
mod geometry;
mod kinds;
mod lighting;
mod load;
mod locate;
mod model;
mod placer;
mod rules;
pub mod saving;
mod scene;
mod sections;
mod shelf;
mod sounds;
mod stamps;
mod standing;
#[cfg(test)]
mod storage_tests;
mod surfaces;
#[cfg(test)]
mod tests;
mod textures;

use std::sync::Arc;

use glam::DVec3;

pub use advice::Review;
pub use cache::Cache;
pub use catalog::{Catalog, ModelId};
pub use episode::EPISODE;
pub use files::{File, Files, split_extension};
pub use fixtures::{Fixture, FixtureKind, Mover};
pub use geometry::{Geometry, read_mesh};
pub use kinds::{Kind, KindId};
pub use lighting::Lighting;
pub use load::Precedent;
pub use locate::LevelSource;
pub use model::Model;
pub use rules::{Action, Spawn, Supply, Target, Volume, VolumeKind};
pub use scene::{Contact, Scene};
pub use shelf::built_in_files;
pub use stamps::Stamps;
pub use standing::{
    PLAYER_BODY, dropped, is_walkable, nearest_free_place, places_to_stand, yaw_towards,
};
pub use surfaces::Surface;
pub use textures::{Alpha, TextureId};

use crate::bsp::{Filing, Tree};
use crate::format::Problem;
use crate::format::placements::Fog;
use crate::light::Lightmap;

pub struct Level {
    /// The name of its file, without the extension.
    pub name: String,
    /// What the screen calls it.
    pub title: String,
    /// The name of a sound that plays all the time.
    pub ambience: Option<String>,
    pub geometry: Arc<Geometry>,
    /// `None` if there is nothing to bake.
    pub lighting: Option<Arc<Lighting>>,
    pub sky: TextureId,
    pub fog: Option<Fog>,
    pub catalog: Catalog,
    /// Props, doors, lifts and switches.
    pub fixtures: Vec<Fixture>,
    /// The fixtures, by the nodes that hold them.
    pub filing: Filing,
    pub enemies: Vec<Spawn>,
    pub supplies: Vec<Supply>,
    pub volumes: Vec<Volume>,
    pub start: Start,
    pub warnings: Vec<Problem>,
}

/// Where the player begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    pub feet: DVec3,
    pub yaw: f64,
    /// The level has no floor.
    pub flying: bool,
}

impl Level {
    /// The best that has been baked so far.
    pub fn lightmap(&self) -> Option<Arc<Lightmap>> {
        self.lighting.as_ref()?.lightmap()
    }

    pub fn tree(&self) -> &Tree {
        &self.geometry.tree
    }
}
