//! The placement editor. It needs no window: it takes verbs, and gives text and a description of
//! what to draw.

mod display;
mod draft;
mod keys;
mod palette;
mod snapping;
mod storage;
#[cfg(test)]
mod tests;
mod things;

use std::path::PathBuf;

use glam::DVec3;

use draft::Draft;
pub use keys::{EDITOR_KEY, Verb, verb};
use palette::Palette;
use snapping::Snapping;
use storage::{Saved, Storage};
use things::Thing;

use crate::bsp::{Path, Traits};
use crate::format::placements::edit::{Entry, Field, Sort};
use crate::format::script::Command;
use crate::format::views::View;
use crate::format::{Problem, Refusal};
use crate::geom::{look_rotation, yaw_rotation};
use crate::level::{Files, Level};

/// Metres a second.
const FLIGHT_SPEED: f64 = 6.0;
const FAST_FLIGHT_SPEED: f64 = 20.0;
/// Metres within which things can be placed and picked.
const REACH: f64 = 60.0;

pub struct Editor {
    /// It keeps its work while it is closed and the level is tried out.
    pub is_open: bool,
    pub view: View,
    /// What the last verb came to.
    pub note: String,
    draft: Draft,
    storage: Storage,
    palette: Palette,
    snapping: Snapping,
    hand: Hand,
    shows_help: bool,
}

/// What follows the aim, for a click to put down.
#[derive(Clone, Copy, PartialEq)]
enum Hand {
    FromPalette,
    Selection,
    CopyOfSelection,
}

impl Editor {
    pub fn new(files: &Files, view: View) -> Result<Self, Refusal> {
        let storage = Storage::open(files)?;
        Ok(Self {
            is_open: true,
            view,
            note: String::new(),
            draft: Draft::new(&storage.text)?,
            storage,
            palette: Palette::new(files),
            snapping: Snapping::default(),
            hand: Hand::FromPalette,
            shows_help: true,
        })
    }

    pub fn unsaved(&self) -> Option<&str> {
        Some(self.draft.now.text.as_str()).filter(|text| *text != self.storage.text.contents)
    }

    /// Takes in what has changed on disk, but never at the cost of unsaved work.
    pub fn follow(&mut self, files: &Files) -> Result<(), Refusal> {
        self.palette.restock(files);
        if self.unsaved().is_some() {
            return Ok(());
        }
        let storage = Storage::open(files)?;
        if storage.text.contents != self.draft.now.text {
            self.draft = Draft::new(&storage.text)?;
            self.hand = Hand::FromPalette;
        }
        self.storage = storage;
        Ok(())
    }

    /// Gives the file's path if it is not the one that the level was using. `spare` is for a level
    /// with no file of its own.
    pub fn save(&mut self, spare: &std::path::Path) -> Result<Option<PathBuf>, Problem> {
        let (reason, path) = match self.storage.save(&self.draft.now.text, spare)? {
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

    pub fn fly(&mut self, command: &Command, seconds: f64) {
        self.view.yaw = command.yaw.unwrap_or(self.view.yaw);
        self.view.pitch = command.pitch.unwrap_or(self.view.pitch);
        let wish = DVec3::new(command.movement.x, 0.0, -command.movement.y);
        let way = look_rotation(self.view.yaw, self.view.pitch) * wish
            + DVec3::Y * f64::from(command.jump);
        let speed = if command.run {
            FAST_FLIGHT_SPEED
        } else {
            FLIGHT_SPEED
        };
        self.view.eye += way.clamp_length_max(1.0) * speed * seconds;
    }

    /// Saving is left to the caller, who knows where spare files go.
    pub fn obey(&mut self, verb: Verb, level: &Level) -> Result<(), Refusal> {
        self.note.clear();
        match verb {
            Verb::Place => return self.put_down(level),
            Verb::Select if self.hand != Hand::FromPalette => self.hand = Hand::FromPalette,
            Verb::Select => self.draft.now.selected = self.aimed_at(level),
            Verb::Scroll(rows) => self.palette.scroll(rows),
            Verb::NextGroup => self.palette.next_group(),
            Verb::NextGrid => self.snapping.next_grid(),
            Verb::ToggleFloor => self.snapping.to_floor ^= true,
            Verb::ToggleHelp => self.shows_help ^= true,
            Verb::Undo => self.travel(Draft::undo, "Nothing to undo"),
            Verb::Redo => self.travel(Draft::redo, "Nothing to redo"),
            _ => match self.draft.selected().cloned() {
                Some(thing) => return self.alter(&thing, verb, level),
                None => self.note = "Select something first, with a right click".into(),
            },
        }
        Ok(())
    }

    fn travel(&mut self, step: fn(&mut Draft) -> bool, excuse: &str) {
        self.hand = Hand::FromPalette;
        if !step(&mut self.draft) {
            self.note = excuse.into();
        }
    }

    /// The verbs that act on the selection.
    fn alter(&mut self, thing: &Thing, verb: Verb, level: &Level) -> Result<(), Refusal> {
        let entry = thing.entry;
        match verb {
            Verb::Grab => self.hand = Hand::Selection,
            Verb::Duplicate if entry.sort == Sort::Start => {
                self.note = "There is only one start".into()
            }
            Verb::Duplicate => self.hand = Hand::CopyOfSelection,
            Verb::Delete => {
                self.hand = Hand::FromPalette;
                self.draft.change(|document| {
                    document.remove(entry);
                    None
                })?;
            }
            Verb::Turn(degrees) if thing.can_turn() => {
                self.set(entry, [Field::Yaw((thing.yaw + degrees).rem_euclid(360.0))])?;
            }
            Verb::Turn(_) => self.note = format!("The {} does not turn", entry.sort.key()),
            Verb::Nudge(way) => {
                let step = yaw_rotation(self.square_yaw()) * way * self.snapping.step();
                let at = Field::At(thing.pose(level).at + step);
                let hovers = (way.y != 0.0 && thing.drops(level)).then_some(Field::Drop(false));
                self.set(entry, [at].into_iter().chain(hovers))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn set<'a>(
        &mut self,
        entry: Entry,
        fields: impl IntoIterator<Item = Field<'a>>,
    ) -> Result<(), Refusal> {
        self.draft.change(|document| {
            fields
                .into_iter()
                .for_each(|field| document.set(entry, field));
            Some(entry)
        })
    }

    fn put_down(&mut self, level: &Level) -> Result<(), Refusal> {
        let thing = self.in_hand(level);
        let hand = std::mem::replace(&mut self.hand, Hand::FromPalette);
        let mut fields = vec![Field::At(thing.at)];
        if hand == Hand::FromPalette {
            fields = thing.fields();
            let is_turned = thing.yaw != 0.0 || thing.entry.sort == Sort::Start;
            fields.extend(is_turned.then_some(Field::Yaw(thing.yaw)));
        }
        let hovers = !self.snapping.to_floor && thing.drops(level);
        fields.extend(hovers.then_some(Field::Drop(false)));
        self.draft.change(|document| {
            let entry = match hand {
                Hand::FromPalette => document.add(thing.entry.sort),
                Hand::Selection => thing.entry,
                Hand::CopyOfSelection => document.copy(thing.entry),
            };
            fields
                .into_iter()
                .for_each(|field| document.set(entry, field));
            Some(entry)
        })
    }

    /// What a click would put down, and where.
    fn in_hand(&self, level: &Level) -> Thing {
        let carried = self
            .draft
            .selected()
            .filter(|_| self.hand != Hand::FromPalette);
        let thing = carried.unwrap_or(self.palette.chosen());
        let yaw = match thing.entry.sort {
            _ if carried.is_some() || !thing.can_turn() => thing.yaw,
            Sort::Enemy => (self.square_yaw() + 180.0) % 360.0,
            _ => self.square_yaw(),
        };
        let at = self
            .snapping
            .spot(&self.ray(), thing.entry.sort, level.tree());
        thing.clone().posed(at, yaw)
    }

    /// The nearest thing in the line of sight.
    fn aimed_at(&self, level: &Level) -> Option<Entry> {
        let ray = self.ray();
        let wall = level.tree().trace(&ray, Traits::OPAQUE);
        let things = self.draft.now.things.iter();
        let struck = things.filter_map(|thing| Some((thing.struck_at(&ray, level)?, thing.entry)));
        let (share, entry) = struck.min_by(|a, b| a.0.total_cmp(&b.0))?;
        wall.is_none_or(|wall| share <= wall.fraction)
            .then_some(entry)
    }

    fn ray(&self) -> Path {
        let View { eye, yaw, pitch } = self.view;
        Path::ray(eye, eye + look_rotation(yaw, pitch) * DVec3::NEG_Z * REACH)
    }

    /// The way of looking, to the nearest axis.
    fn square_yaw(&self) -> f64 {
        ((self.view.yaw / 90.0).round() * 90.0).rem_euclid(360.0)
    }
}
