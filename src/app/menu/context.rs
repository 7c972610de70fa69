//! What there is to choose from, found when a menu opens.

use std::collections::BTreeMap;

use super::mod_list::ModList;
use crate::app::Resources;
use crate::app::session::Session;
use crate::app::storage::{Listing, Slot, record_name};
use crate::format::Difficulty;
use crate::save::Record;

#[derive(Default)]
pub struct MenuContext {
    /// The name of each, with its records.
    pub levels: Vec<(String, BTreeMap<Difficulty, Record>)>,
    pub mods: ModList,
    /// The newest first.
    pub saves: Vec<Listing>,
    pub free_slot: Option<Slot>,
    /// Where the game under the menu was last saved, or was loaded from.
    pub last_save: Option<Slot>,
    pub can_save: bool,
    /// Of the level under the menu.
    pub title: String,
    pub difficulty: Difficulty,
    /// Hints name the gamepad's buttons.
    pub uses_pad: bool,
}

impl MenuContext {
    pub fn new(resources: &Resources, session: Option<&Session>) -> Self {
        let Resources { home, storage, .. } = resources;
        // A fault in the file is reported when there is a record to write.
        let mut records = storage.records().unwrap_or_default().levels;
        let with_records = |name: String| {
            let source = home.neighbour(&name).ok();
            let own = source.and_then(|source| records.remove(&record_name(&source)));
            (name, own.unwrap_or_default())
        };
        Self {
            levels: home.level_names().into_iter().map(with_records).collect(),
            mods: ModList::new(resources),
            saves: storage.saves(),
            free_slot: storage.free_slot(),
            last_save: session.and_then(|session| session.last_save),
            can_save: session.is_some_and(Session::can_save),
            title: resources.loaded.level.title.clone(),
            difficulty: resources.difficulty,
            uses_pad: resources.uses_pad,
        }
    }

    pub fn save_in(&self, slot: Slot) -> Option<&Listing> {
        self.saves.iter().find(|save| save.slot == slot)
    }

    /// The first of `hints` is for a keyboard, and the second for a gamepad.
    pub fn hint(&self, hints: [&'static str; 2]) -> &'static str {
        hints[usize::from(self.uses_pad)]
    }
}
