//! Where saved games are kept.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::app::level::LoadedLevel;
use crate::app::menu::clock_time;
use crate::diag::Diagnostic;
use crate::game::{Setup, TICK};
use crate::save::{SaveBody, SaveHeader, SavedGame, write_save};
use crate::vfs::File;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Quick,
    /// Written as each level begins.
    Auto,
    /// Written when the window is closed on a game that has not been saved.
    Closed,
}

impl Slot {
    pub fn label(self) -> &'static str {
        match self {
            Self::Quick => "Quick save",
            Self::Auto => "Autosave",
            Self::Closed => "Last game",
        }
    }
}

pub struct Listing {
    pub slot: Slot,
    pub summary: String,
}

pub struct Saves {
    /// `None` if the user has no folder for data.
    pub folder: Option<PathBuf>,
}

impl Saves {
    pub fn usual() -> Self {
        Self {
            folder: dirs::data_dir().map(|data| data.join("deadleaf/saves")),
        }
    }

    fn path(&self, slot: Slot) -> Result<PathBuf, Diagnostic> {
        let name = match slot {
            Slot::Quick => "quick.json",
            Slot::Auto => "auto.json",
            Slot::Closed => "last.json",
        };
        let path = self.folder.as_ref().map(|folder| folder.join(name));
        path.ok_or_else(|| Diagnostic::in_file(name, "there is no folder for saved games"))
    }

    pub fn write(
        &self,
        slot: Slot,
        loaded: &LoadedLevel,
        setup: &Setup,
        body: &SaveBody,
    ) -> Result<(), Diagnostic> {
        write_save(
            &self.path(slot)?,
            &loaded.source,
            &loaded.level,
            setup,
            body,
        )
    }

    pub fn read(&self, slot: Slot) -> Result<SavedGame, Diagnostic> {
        if !self.has(slot) {
            return Err(Diagnostic::in_file(slot.label(), "there is no saved game"));
        }
        SavedGame::read(&File::from_disk(&self.path(slot)?)?.text())
    }

    /// Whether the autosave, which a new game replaces, is of a level that was reached from another.
    pub fn is_mid_episode(&self) -> bool {
        self.read(Slot::Auto)
            .is_ok_and(|saved| saved.header.setup.inventory.is_some())
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.path(slot).is_ok_and(|path| path.exists())
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Listing> {
        let mut slots = vec![Slot::Quick, Slot::Auto, Slot::Closed];
        slots.retain(|&slot| self.has(slot));
        slots.sort_by_cached_key(|&slot| {
            Reverse(
                self.path(slot)
                    .ok()
                    .and_then(|path| path.metadata().ok()?.modified().ok()),
            )
        });
        let listing = |slot| Listing {
            slot,
            summary: self.summary(slot),
        };
        slots.into_iter().map(listing).collect()
    }

    fn summary(&self, slot: Slot) -> String {
        let Ok(saved) = self.read(slot) else {
            return "Cannot be read".into();
        };
        let SaveHeader { title, setup, .. } = &saved.header;
        let time = clock_time(saved.ticks() as f64 * TICK);
        format!("{title}, {:?}, {time}", setup.difficulty)
    }
}
