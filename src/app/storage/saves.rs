//! Saved games on disk. Each is a JSON file, with its picture beside it as a PNG.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use image::RgbaImage;

use super::pictures::read_thumbnail;
use super::{Slot, Storage};
use crate::diag::Diagnostic;
use crate::game::TICK;
use crate::save::{SaveBody, SaveHeader, SavedGame};
use crate::vfs::File;

const PICTURE: &str = "png";

/// A save that is on disk. Nothing of it is read until a menu shows it.
pub struct Listing {
    pub slot: Slot,
    pub written: SystemTime,
    path: PathBuf,
    summary: OnceCell<Option<Summary>>,
    picture: OnceCell<Option<Arc<RgbaImage>>>,
}

pub struct Summary {
    pub header: SaveHeader,
    /// Since the level began.
    pub seconds: f64,
}

impl Listing {
    /// `None` if the save cannot be read.
    pub fn summary(&self) -> Option<&Summary> {
        let read = || {
            let saved = read_save(&self.path).ok()?;
            Some(Summary {
                seconds: saved.ticks() as f64 * TICK,
                header: saved.header,
            })
        };
        self.summary.get_or_init(read).as_ref()
    }

    pub fn name(&self) -> String {
        let own = self
            .summary()
            .and_then(|summary| summary.header.name.clone());
        own.unwrap_or_else(|| self.slot.label())
    }

    /// One that is older than the save is of another game, since `replay --save` writes none.
    pub fn picture(&self) -> Option<Arc<RgbaImage>> {
        let read = || {
            let path = self.path.with_extension(PICTURE);
            modified(&path).filter(|&time| time >= self.written)?;
            read_thumbnail(&path).map(Arc::new)
        };
        self.picture.get_or_init(read).clone()
    }
}

impl Storage {
    fn save_path(&self, slot: Slot) -> Result<PathBuf, Diagnostic> {
        self.path(&format!("saves/{}.json", slot.stem()))
    }

    /// Gives the path that its picture is to have.
    pub fn write_save(
        &self,
        slot: Slot,
        header: &SaveHeader,
        body: &SaveBody,
    ) -> Result<PathBuf, Diagnostic> {
        // Starting one level over and over does not push the others out.
        let is_repeat = matches!(slot, Slot::Auto(_))
            && self.read_save(slot).is_ok_and(|old| old.header == *header);
        if !is_repeat {
            self.make_room(slot)?;
        }
        let path = self.save_path(slot)?;
        header.write(body, &path)?;
        // There may be none.
        let _ = fs::remove_file(path.with_extension(PICTURE));
        Ok(path.with_extension(PICTURE))
    }

    /// Moves each save of a rotation back by one, as far as the first empty slot.
    fn make_room(&self, slot: Slot) -> Result<(), Diagnostic> {
        let Some(older) = slot.older().filter(|_| self.has_save(slot)) else {
            return Ok(());
        };
        self.make_room(older)?;
        let (from, to) = (self.save_path(slot)?, self.save_path(older)?);
        fs::rename(&from, &to).map_err(|error| Diagnostic::in_file(from.display(), error))?;
        // Any picture that is left in the older slot is older than the save, and is not shown.
        let _ = fs::rename(from.with_extension(PICTURE), to.with_extension(PICTURE));
        Ok(())
    }

    pub fn read_save(&self, slot: Slot) -> Result<SavedGame, Diagnostic> {
        if !self.has_save(slot) {
            return Err(Diagnostic::in_file(slot.label(), "there is no saved game"));
        }
        read_save(&self.save_path(slot)?)
    }

    pub fn delete_save(&self, slot: Slot) -> Result<(), Diagnostic> {
        let path = self.save_path(slot)?;
        fs::remove_file(&path).map_err(|error| Diagnostic::in_file(path.display(), error))?;
        let _ = fs::remove_file(path.with_extension(PICTURE));
        Ok(())
    }

    pub fn has_save(&self, slot: Slot) -> bool {
        self.save_path(slot).is_ok_and(|path| path.exists())
    }

    /// `None` if all of the player's own are taken.
    pub fn free_slot(&self) -> Option<Slot> {
        Slot::named().find(|&slot| !self.has_save(slot))
    }

    /// The newest first.
    pub fn saves(&self) -> Vec<Listing> {
        let listing = |slot| {
            let path = self.save_path(slot).ok()?;
            Some(Listing {
                slot,
                written: modified(&path)?,
                path,
                summary: OnceCell::new(),
                picture: OnceCell::new(),
            })
        };
        let mut listings = Vec::from_iter(Slot::all().filter_map(listing));
        listings.sort_by_key(|listing| Reverse(listing.written));
        listings
    }
}

fn read_save(path: &Path) -> Result<SavedGame, Diagnostic> {
    SavedGame::read(&File::from_disk(path)?.text())
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
