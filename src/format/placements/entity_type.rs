//! The tables of a placement file that put something in the level.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The types that have a shape come first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum EntityType {
    Prop,
    Door,
    Lift,
    Switch,
    Platform,
    Button,
    Breakable,
    Ladder,
    Teleporter,
    Push,
    Enemy,
    Pickup,
    Trigger,
    Hazard,
    Secret,
    Exit,
    Relay,
    Light,
    Sound,
    Player,
}

impl EntityType {
    /// The table's name in the file.
    pub fn key(self) -> &'static str {
        self.into()
    }
}
