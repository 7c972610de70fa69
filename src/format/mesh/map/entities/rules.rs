//! `assets/maps/quake_things.toml`, which says what each of Quake's classes means here.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::diag::Diagnostic;
use crate::format::mesh::OpenSibling;
use crate::format::read_toml;

pub const FILE_NAME: &str = "quake_things.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct QuakeRules {
    /// Kinds of pickup.
    pub start_with: Vec<String>,
    pub silver_key: String,
    pub gold_key: String,
    pub placed_by_corner: Vec<String>,
    pub styles: BTreeMap<String, String>,
    /// It is checked with the rest of the level's settings.
    pub movement: toml::Table,
    pub classes: Meanings,
    pub stand_ins: Meanings,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// It may still mark a place for something else.
    Nothing,
    Start,
    /// The start, if the map has no other.
    SpareStart,
    Lamp,
    Wall,
    Door,
    SecretDoor,
    Plat,
    Train,
    Button,
    /// Of a train's path, or an enemy's patrol.
    Corner,
    Once,
    Multiple,
    Relay,
    Counter,
    Secret,
    Teleporter,
    Push,
    Hurt,
    Exit,
    Enemy(String),
    Pickup(String),
    Prop(String),
}

/// By `NAME`, `NAME+FLAG` or `PREFIX*`.
#[derive(Default, Deserialize)]
pub struct Meanings(BTreeMap<String, Meaning>);

impl QuakeRules {
    pub fn open(open: OpenSibling) -> Result<Self, Diagnostic> {
        let Some(file) = open(FILE_NAME, "maps") else {
            return Err(Diagnostic::in_file(FILE_NAME, "it cannot be read"));
        };
        read_toml(&file.text()).map_err(|mut errors| errors.0.swap_remove(0))
    }
}

impl Meanings {
    /// The most exact match.
    pub fn of(&self, class: &str, flags: u32) -> Option<&Meaning> {
        let bits = (0..u32::BITS).map(|place| 1 << place);
        let mut flagged = bits.filter(|bit| flags & bit != 0);
        let by_prefix = || {
            let all = self.0.iter();
            let prefixes = all.filter_map(|(key, meaning)| Some((key.strip_suffix('*')?, meaning)));
            let matches = prefixes.filter(|(prefix, _)| class.starts_with(prefix));
            matches.max_by_key(|(prefix, _)| prefix.len())
        };
        flagged
            .find_map(|bit| self.0.get(&format!("{class}+{bit}")))
            .or_else(|| self.0.get(class))
            .or_else(|| by_prefix().map(|(_, meaning)| meaning))
    }
}
