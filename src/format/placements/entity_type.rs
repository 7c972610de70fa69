//! The tables of a placement file that put something in the level.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntityType {
    Prop,
    Door,
    Lift,
    Switch,
    Enemy,
    Pickup,
    Trigger,
    Hazard,
    Secret,
    Exit,
    Light,
    Player,
}

impl EntityType {
    /// The table's name in the file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Prop => "prop",
            Self::Door => "door",
            Self::Lift => "lift",
            Self::Switch => "switch",
            Self::Enemy => "enemy",
            Self::Pickup => "pickup",
            Self::Trigger => "trigger",
            Self::Hazard => "hazard",
            Self::Secret => "secret",
            Self::Exit => "exit",
            Self::Light => "light",
            Self::Player => "player",
        }
    }
}
