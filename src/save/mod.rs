//! A saved game: JSON, in which every number reads back exactly.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diag::{Diagnostic, Text};
use crate::game::Setup;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save<World> {
    /// The level, as the command line would name it.
    pub level: PathBuf,
    pub mod_root: Option<PathBuf>,
    pub placements: Option<PathBuf>,
    pub title: String,
    /// Of the files that the level was made from.
    pub level_hash: u64,
    /// How the level was begun.
    pub setup: Setup,
    /// The polygons that are on the map.
    pub seen: BTreeSet<u32>,
    pub world: World,
}

#[derive(Serialize, Deserialize)]
struct Versioned<Contents> {
    version: u32,
    #[serde(flatten)]
    contents: Contents,
}

pub fn write(save: &Save<impl Serialize>) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Versioned {
        version: VERSION,
        contents: save,
    })
}

pub fn read<World: DeserializeOwned>(text: &Text) -> Result<Save<World>, Diagnostic> {
    let damaged = |error: serde_json::Error| {
        Diagnostic::at(
            &text.name,
            error.line().max(1),
            format!("the save is damaged: {error}"),
        )
    };
    let Versioned::<()> { version, .. } = serde_json::from_str(&text.contents).map_err(damaged)?;
    if version != VERSION {
        let message =
            format!("the save is of version {version}, and this deadleaf reads version {VERSION}");
        return Err(Diagnostic::in_file(&text.name, message));
    }
    serde_json::from_str(&text.contents).map_err(damaged)
}
