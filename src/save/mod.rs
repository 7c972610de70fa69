//! Saved games and records: JSON, in which every number reads back exactly.

mod records;
#[cfg(test)]
mod tests;
mod version_1;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::version_1::SaveV1;
use crate::bsp::Polygon;
use crate::diag::{Diagnostic, Text};
use crate::game::{Setup, Snapshot, World};
use crate::level::{Level, LevelSource};
use crate::vfs::{hash, write_atomically};

pub use records::{Record, Records};

const VERSION: u32 = 2;

/// What every version of a save says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaveHeader {
    version: u32,
    /// The level, as the command line would name it.
    level: PathBuf,
    mod_root: Option<PathBuf>,
    placements: Option<PathBuf>,
    pub title: String,
    /// How the level was begun.
    pub setup: Setup,
    /// What the player called it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cheated: Option<Cheated>,
}

/// Where the player first had help that rules out a record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheated {
    InThisLevel,
    /// The inventory came from there, so a restart does not undo it.
    InAnEarlierLevel,
}

/// All of a game that a save keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SaveBody {
    /// The polygons that are on the map, by [`polygon_key`].
    seen: BTreeSet<u32>,
    snapshot: Snapshot,
}

pub struct SavedGame {
    pub header: SaveHeader,
    contents: SaveContents,
}

enum SaveContents {
    /// It can only be migrated once its level is loaded.
    Version1(Box<SaveV1>),
    Current(Box<SaveBody>),
}

impl SaveHeader {
    pub fn new(source: &LevelSource, level: &Level, setup: &Setup) -> Self {
        Self {
            version: VERSION,
            level: source.level.clone(),
            mod_root: source.mod_root.clone(),
            placements: source.placements.clone(),
            title: level.title.clone(),
            setup: setup.clone(),
            name: None,
            cheated: None,
        }
    }

    /// The bytes of a save in the current version.
    pub fn encode(&self, body: &SaveBody) -> serde_json::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            header: &'a SaveHeader,
            #[serde(flatten)]
            body: &'a SaveBody,
        }
        serde_json::to_vec(&Whole { header: self, body })
    }

    pub fn write(&self, body: &SaveBody, path: &Path) -> Result<(), Diagnostic> {
        let bytes = self.encode(body);
        write_atomically(
            path,
            &bytes.map_err(|error| Diagnostic::in_file(path.display(), error))?,
        )
    }

    pub fn source(&self) -> LevelSource {
        LevelSource {
            level: self.level.clone(),
            mod_root: self.mod_root.clone(),
            placements: self.placements.clone(),
        }
    }
}

impl SaveBody {
    /// `seen` are indices of the level's polygons.
    pub fn capture(world: &World, seen: &BTreeSet<u32>, level: &Level) -> Self {
        let polygons = seen
            .iter()
            .filter_map(|&index| level.tree().polygons.get(index as usize));
        Self {
            seen: polygons.map(polygon_key).collect(),
            snapshot: Snapshot::capture(world, level),
        }
    }

    /// The world, and the indices of the polygons that are on the map.
    pub fn restore(&self, level: &Level) -> (World, BTreeSet<u32>) {
        let polygons = (0..).zip(&level.tree().polygons);
        let seen = polygons.filter(|(_, polygon)| self.seen.contains(&polygon_key(polygon)));
        (
            self.snapshot.restore(level),
            seen.map(|(index, _)| index).collect(),
        )
    }
}

impl SavedGame {
    pub fn read(text: &Text) -> Result<Self, Diagnostic> {
        let contents = match version_of(text, "save", VERSION)? {
            1 => SaveContents::Version1(parse(text, "save")?),
            _ => SaveContents::Current(parse(text, "save")?),
        };
        Ok(Self {
            header: parse(text, "save")?,
            contents,
        })
    }

    pub fn restore(&self, level: &Level) -> (World, BTreeSet<u32>) {
        match &self.contents {
            SaveContents::Version1(old) => old.migrate(level).restore(level),
            SaveContents::Current(body) => body.restore(level),
        }
    }

    /// Since the level began.
    pub fn ticks(&self) -> u64 {
        match &self.contents {
            SaveContents::Version1(old) => old.ticks(),
            SaveContents::Current(body) => body.snapshot.world.ticks,
        }
    }
}

pub fn write_save(
    path: &Path,
    source: &LevelSource,
    level: &Level,
    setup: &Setup,
    body: &SaveBody,
) -> Result<(), Diagnostic> {
    SaveHeader::new(source, level, setup).write(body, path)
}

#[cfg(any(test, fuzzing))]
pub fn encode_save(
    source: &LevelSource,
    level: &Level,
    setup: &Setup,
    body: &SaveBody,
) -> serde_json::Result<Vec<u8>> {
    SaveHeader::new(source, level, setup).encode(body)
}

/// From 1 to `newest`. `what` is what a message calls the file.
fn version_of(text: &Text, what: &str, newest: u32) -> Result<u32, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = parse(text, what)?;
    if !(1..=newest).contains(&version) {
        let message = format!(
            "the {what} is of version {version}, and this deadleaf reads up to version {newest}"
        );
        return Err(Diagnostic::in_file(&text.name, message));
    }
    Ok(version)
}

fn parse<T: DeserializeOwned>(text: &Text, what: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(&text.contents).map_err(|error| {
        let message = format!("the {what} is damaged: {error}");
        Diagnostic::at(&text.name, error.line().max(1), message)
    })
}

/// Knows a polygon by its box, to the millimetre, which an edit elsewhere in the mesh leaves alone.
fn polygon_key(polygon: &Polygon) -> u32 {
    let corners = [polygon.bounds.min, polygon.bounds.max];
    hash(
        0,
        &corners.map(|corner| (corner * 1000.0).round().as_i64vec3()),
    ) as u32
}
