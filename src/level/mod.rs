//! From files to a [`Level`]: everything that stays the same while it is played.
//!
//! This is the only place where a level's files are opened. It knows nothing of the game's state
//! or of how things are drawn.

mod collision;
pub mod compiled;
mod entities;
mod episode;
mod geometry;
mod ground;
mod lighting;
mod lint;
mod load;
mod mods;
mod own_models;
mod player_start;
mod source;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::DVec3;

use self::entities::Entities;
use self::lighting::Lighting;
use crate::assets::{Catalog, TextureId};
use crate::bsp::{ObjectIndex, Tree};
use crate::diag::Diagnostic;
use crate::format::placements::{Fog, MeshObjects, Movement};
use crate::geom::Bounds;
use crate::light::Lightmap;

pub use collision::{CollisionWorld, Contact, ObjectProgress};
pub use entities::{
    Class, Entity, EntityId, Identity, Light, Motion, Mover, MusicChange, PhaseLinks, PlacedSound,
    Relay, Returns, Sensor, Shape, Switch, Teleporter, WhenBlocked,
};
pub use episode::EPISODE;
pub use geometry::Geometry;
pub use ground::{
    DROP_HEADROOM, PLAYER_BODY, SWITCH_RECESS, dropped, has_room, is_floor, is_walkable,
    yaw_towards,
};
pub use lint::Linter;
pub use load::PreviousLoad;
pub use mods::{Mod, is_own_level};
pub use player_start::{nearest_free_place, places_to_stand};
pub use source::LevelSource;

pub struct Level {
    /// The name of its file, without the extension.
    pub name: String,
    /// What the screen calls it.
    pub title: String,
    /// The closing text, if the game ends here.
    pub ending: Option<String>,
    /// The name of a sound that plays all the time.
    pub ambience: Option<String>,
    /// The name of the music that it begins with.
    pub music: Option<String>,
    pub geometry: Arc<Geometry>,
    /// `None` if there is nothing to bake.
    pub lighting: Option<Arc<Lighting>>,
    pub sky: TextureId,
    pub fog: Option<Fog>,
    pub movement: Movement,
    pub catalog: Catalog,
    pub entities: Entities,
    /// With these, the placement file can be read again without the mesh.
    pub mesh_objects: Arc<MeshObjects>,
    /// The entities that have a shape, by the nodes that hold them.
    object_index: ObjectIndex,
    pub start: PlayerStart,
    pub warnings: Vec<Diagnostic>,
}

/// Where the player begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerStart {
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

    /// Calls `visit` with each object, leaving out those under a node whose box `wanted` rejects.
    pub fn visit_objects(
        &self,
        wanted: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(EntityId, &Entity),
    ) {
        self.object_index.visit(self.tree(), wanted, |index| {
            let id = EntityId::from_index(index);
            visit(id, &self.entities[id]);
        });
    }

    /// Those that `old`, an earlier reading of the level, did not have.
    pub fn warnings_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a Diagnostic> {
        self.warnings
            .iter()
            .filter(|warning| !old.warnings.contains(warning))
    }

    pub fn tree(&self) -> &Tree {
        &self.geometry.tree
    }
}
