//! The placement editor. It needs no window: it takes input events, and gives text and a
//! description of what to draw.
//!
//! The text is the only model. Each change is an edit of it, after which it is read back as
//! [`Thing`]s, so the editor shows what the game would load and refuses what the game could not read.

mod display;
mod draft;
mod form;
mod input;
mod placement_file;
#[cfg(test)]
pub mod tests;
mod thing;
mod tools;
mod warnings;

use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec3;

use self::display::Sidebar;
use self::draft::Draft;
use self::form::Field;
use self::input::Mouse;
use self::placement_file::{PlacementFile, Saved};
use self::thing::Thing;
use self::tools::{Drag, Hand, Palette, Snapping};
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::views::View;
use crate::game::Command;
use crate::geom::look_rotation;
use crate::level::Level;
use crate::vfs::Vfs;

pub use input::{EDITOR_KEY, Modifiers, Response, Screen};
pub use warnings::{Checker, Warning};

/// Metres a second.
const FLIGHT_SPEED: f64 = 6.0;
const FAST_FLIGHT_SPEED: f64 = 20.0;

pub struct Editor {
    pub view: View,
    pub screen: Screen,
    /// What the last verb came to.
    pub note: String,
    /// `None` until the level has been checked.
    pub warnings: Option<Vec<Warning>>,
    draft: Draft,
    file: PlacementFile,
    palette: Palette,
    snapping: Snapping,
    sidebar: Sidebar,
    mouse: Mouse,
    hand: Hand,
    drag: Option<Drag>,
    /// The key whose value is being typed.
    field: Option<Field>,
}

impl Editor {
    pub fn new(files: &Vfs, level: &Arc<Level>, view: View) -> Result<Self, Diagnostics> {
        let file = PlacementFile::open(files)?;
        Ok(Self {
            view,
            screen: Screen::default(),
            note: String::new(),
            warnings: None,
            draft: Draft::new(&file.text, level)?,
            file,
            palette: Palette::new(files),
            snapping: Snapping::default(),
            sidebar: Sidebar::default(),
            mouse: Mouse::default(),
            hand: Hand::FromPalette,
            drag: None,
            field: None,
        })
    }

    pub fn unsaved(&self) -> Option<&str> {
        Some(self.draft.now.text.as_str()).filter(|text| self.file.text.contents != *text)
    }

    /// Whether the text has changed since this was last asked. A drag counts when it ends.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.draft.has_changed)
    }

    /// Takes in a new reading of the level.
    pub fn follow_level(&mut self, level: &Arc<Level>) {
        self.draft.follow(level);
    }

    /// Takes in what has changed on disk, but never at the cost of unsaved work.
    pub fn follow(&mut self, files: &Vfs, level: &Arc<Level>) -> Result<(), Diagnostics> {
        self.follow_level(level);
        self.palette.refresh(files);
        if self.unsaved().is_some() {
            return Ok(());
        }
        let file = PlacementFile::open(files)?;
        if file.text.contents != self.draft.now.text.as_str() {
            self.cancel();
            self.draft = Draft::new(&file.text, level)?;
        }
        self.file = file;
        Ok(())
    }

    /// Gives the file's path if it is not the one that the level was using. `spare` is for a level
    /// with no file of its own.
    pub fn save(&mut self, spare: &std::path::Path) -> Result<Option<PathBuf>, Diagnostic> {
        let (reason, path) = match self.file.save(&self.draft.now.text, spare)? {
            Saved::InPlace(path) => {
                self.note = format!("Saved {}", path.display());
                return Ok(None);
            }
            Saved::Elsewhere(path) => ("The level itself cannot be changed", path),
            Saved::Beside(path) => ("The file was changed outside, and is left alone", path),
        };
        self.note = format!(
            "{reason}. Saved {}: play it with --placements",
            path.display()
        );
        Ok(Some(path))
    }

    /// Flies for a frame, and takes whatever is being dragged along.
    pub fn fly(&mut self, command: &Command, seconds: f64) {
        self.view.yaw = command.yaw.unwrap_or(self.view.yaw);
        self.view.pitch = command.pitch.unwrap_or(self.view.pitch);
        let wish = DVec3::new(command.movement.x, 0.0, -command.movement.y);
        let rise = f64::from(command.jump) - f64::from(command.crouch);
        let way = look_rotation(self.view.yaw, self.view.pitch) * wish + DVec3::Y * rise;
        let speed = if command.run {
            FAST_FLIGHT_SPEED
        } else {
            FLIGHT_SPEED
        };
        self.view.eye += way.clamp_length_max(1.0) * speed * seconds;
        let dragged = self.continue_drag();
        self.tell(dragged);
    }

    fn tell(&mut self, outcome: Result<(), Diagnostics>) {
        if let Some(error) = outcome.err().and_then(|errors| errors.0.into_iter().next()) {
            self.note = format!("Not changed: {}", error.message);
        }
    }

    /// Copies, to hold while the draft is changed.
    fn selection(&self) -> Vec<Thing> {
        self.draft.selection().cloned().collect()
    }

    fn level(&self) -> &Level {
        &self.draft.level
    }
}
