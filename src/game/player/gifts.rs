//! Things that are handed to the player from outside the level, to try it out.

use std::collections::BTreeSet;

use super::Player;
use super::pickups::enriched;
use crate::assets::Catalog;

/// How much is given of a sort of ammunition that has no limit.
const PLENTY: i32 = 999;

impl Player {
    /// The names that `give` takes: every weapon, its ammunition, and the level's kinds of pickup.
    pub fn gifts(catalog: &Catalog) -> BTreeSet<&String> {
        let pickups = catalog.pickups.iter().map(|kind| &kind.name);
        let weapons = catalog.weapons.iter().map(|kind| &kind.name);
        pickups.chain(weapons).chain(ammo_sorts(catalog)).collect()
    }

    /// Says whether `name` is one of the `gifts`. A weapon comes loaded, and is drawn.
    pub fn give(&mut self, catalog: &Catalog, name: &str) -> bool {
        if let Some(weapon) = catalog.weapons.iter().find(|kind| kind.name == name) {
            self.inventory.weapons.insert(name.to_owned());
            self.inventory.weapon = name.to_owned();
            if let Some(sort) = &weapon.rules.ammo {
                self.fill_ammo(catalog, sort);
            }
        } else if let Some(pickup) = catalog.pickups.iter().find(|kind| kind.name == name) {
            self.inventory = enriched(&self.inventory, &pickup.rules, &catalog.player);
        } else if ammo_sorts(catalog).any(|sort| sort == name) {
            self.fill_ammo(catalog, name);
        } else {
            return false;
        }
        true
    }

    /// Every weapon and each of the level's keys, with full health, armour and ammunition.
    pub fn give_everything(&mut self, catalog: &Catalog) {
        for sort in ammo_sorts(catalog) {
            self.fill_ammo(catalog, sort);
        }
        let inventory = &mut self.inventory;
        let weapons = catalog.weapons.iter().map(|kind| kind.name.clone());
        inventory.weapons.extend(weapons);
        let keys = catalog.pickups.iter().flat_map(|kind| &kind.rules.key);
        inventory.keys.extend(keys.map(|key| key.to_lowercase()));
        inventory.health = inventory.health.max(catalog.player.health);
        inventory.armour = inventory.armour.max(catalog.player.most_armour);
    }

    fn fill_ammo(&mut self, catalog: &Catalog, sort: &str) {
        let most = catalog.player.most_ammo.get(sort).copied();
        let have = self.inventory.ammo.entry(sort.to_owned()).or_default();
        *have = most.unwrap_or(PLENTY).max(*have);
    }
}

fn ammo_sorts(catalog: &Catalog) -> impl Iterator<Item = &String> {
    catalog.weapons.iter().flat_map(|kind| &kind.rules.ammo)
}
