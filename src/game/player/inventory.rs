//! What the player carries.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::assets::Catalog;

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

impl Inventory {
    /// What to tell the player, if they do not have the key that a lock takes.
    pub fn lacking(&self, key: Option<&str>) -> Option<String> {
        let key = key.filter(|&key| !self.keys.contains(key))?;
        Some(format!("You need the {key} key"))
    }

    /// A mod may have lost a weapon since the game was saved.
    pub fn drop_unknown_weapons(&mut self, catalog: &Catalog) {
        self.weapons.retain(|name| catalog.has_weapon(name));
        if !self.weapons.contains(&self.weapon) {
            self.weapon = self.weapons.first().cloned().unwrap_or_default();
        }
    }
}
