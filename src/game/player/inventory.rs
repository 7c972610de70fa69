//! What the player carries.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Things go by their names, so that it means the same in every level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub health: i32,
    #[serde(default)]
    pub armour: i32,
    /// The one in hand.
    pub weapon: String,
    pub weapons: BTreeSet<String>,
    #[serde(default)]
    pub ammo: BTreeMap<String, i32>,
    #[serde(default)]
    pub keys: BTreeSet<String>,
}
