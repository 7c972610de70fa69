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
    /// A mod may have lost a weapon since the game was saved.
    pub fn drop_unknown_weapons(&mut self, catalog: &Catalog) {
        self.weapons.retain(|name| catalog.has_weapon(name));
        if !self.weapons.contains(&self.weapon) {
            self.weapon = self.weapons.first().cloned().unwrap_or_default();
        }
    }
}
