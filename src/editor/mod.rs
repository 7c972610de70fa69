//! The placement editor. It needs no window: it takes verbs, and gives text and a description of
//! what to draw.

mod display;
mod draft;
mod entities;
mod keys;
mod palette;
mod snapping;
mod storage;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use draft::Draft;
use entities::EditorEntity;
use glam::DVec3;
use palette::Palette;
use snapping::Snapping;
use storage::{Saved, Storage};

use crate::bsp::{SurfaceFlags, Sweep};
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::placements::EntityType;
use crate::format::placements::edit::{Entry, Property};
use crate::format::views::View;
use crate::game::Command;
use crate::geom::{look_rotation, yaw_rotation};
use crate::level::Level;
use crate::vfs::Vfs;

pub use keys::{EDITOR_KEY, Verb, verb};

/// Metres a second.
const FLIGHT_SPEED: f64 = 6.0;
const FAST_FLIGHT_SPEED: f64 = 20.0;
/// Metres within which things can be placed and picked.
const REACH: f64 = 60.0;

pub struct Editor {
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
    pub fn new(files: &Vfs, level: &Level, view: View) -> Result<Self, Diagnostics> {
        let storage = Storage::open(files)?;
        Ok(Self {
            view,
            note: String::new(),
            draft: Draft::new(&storage.text, &level.mesh_objects)?,
            storage,
            palette: Palette::new(files),
            snapping: Snapping::default(),
            hand: Hand::FromPalette,
            shows_help: true,
        })
    }

    pub fn unsaved(&self) -> Option<&str> {
        Some(self.draft.now.text.as_str()).filter(|text| self.storage.text.contents != *text)
    }

    /// Takes in what has changed on disk, but never at the cost of unsaved work.
    pub fn follow(&mut self, files: &Vfs, level: &Level) -> Result<(), Diagnostics> {
        self.draft.follow(&level.mesh_objects);
        self.palette.refresh(files);
        if self.unsaved().is_some() {
            return Ok(());
        }
        let storage = Storage::open(files)?;
        if storage.text.contents != self.draft.now.text.as_str() {
            self.draft = Draft::new(&storage.text, &level.mesh_objects)?;
            self.hand = Hand::FromPalette;
        }
        self.storage = storage;
        Ok(())
    }

    /// Gives the file's path if it is not the one that the level was using. `spare` is for a level
    /// with no file of its own.
    pub fn save(&mut self, spare: &std::path::Path) -> Result<Option<PathBuf>, Diagnostic> {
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
    pub fn obey(&mut self, verb: Verb, level: &Level) -> Result<(), Diagnostics> {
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
                Some(entity) => return self.alter(&entity, verb, level),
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
    fn alter(
        &mut self,
        entity: &EditorEntity,
        verb: Verb,
        level: &Level,
    ) -> Result<(), Diagnostics> {
        let entry = entity.entry;
        match verb {
            Verb::Grab => self.hand = Hand::Selection,
            Verb::Duplicate if entry.entity_type == EntityType::Player => {
                self.note = "There is only one start".into()
            }
            Verb::Duplicate if entity.object.is_some() => {
                self.note = "This is in the mesh: copy it in the modeller".into()
            }
            Verb::Delete if entity.object.is_some() && entry.entity_type == EntityType::Player => {
                self.note = "The start is in the mesh: delete it in the modeller".into()
            }
            Verb::Duplicate => self.hand = Hand::CopyOfSelection,
            Verb::Delete => {
                self.hand = Hand::FromPalette;
                self.draft.change(|document| {
                    match entity.object {
                        Some(_) => {
                            let entry = entity.entry_in(document);
                            document.set(entry, Property::Omit);
                        }
                        None => document.remove(entry),
                    }
                    None
                })?;
            }
            Verb::Turn(degrees) if entity.can_turn() => {
                self.set(
                    entity,
                    [Property::Yaw((entity.yaw + degrees).rem_euclid(360.0))],
                )?;
            }
            Verb::Turn(_) => self.note = format!("The {} does not turn", entry.entity_type.key()),
            Verb::Nudge(way) => {
                let step = yaw_rotation(self.square_yaw()) * way * self.snapping.step();
                let at = Property::At(entity.pose(level).at + step);
                let hovers = (way.y != 0.0 && entity.drops(level)).then_some(Property::Drop(false));
                self.set(entity, [at].into_iter().chain(hovers))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn set<'a>(
        &mut self,
        entity: &EditorEntity,
        fields: impl IntoIterator<Item = Property<'a>>,
    ) -> Result<(), Diagnostics> {
        self.draft.change(|document| {
            let entry = entity.entry_in(document);
            fields
                .into_iter()
                .for_each(|field| document.set(entry, field));
            Some(entry)
        })
    }

    fn put_down(&mut self, level: &Level) -> Result<(), Diagnostics> {
        let entity = self.in_hand(level);
        let hand = std::mem::replace(&mut self.hand, Hand::FromPalette);
        let mut fields = vec![Property::At(entity.at)];
        if hand == Hand::FromPalette {
            fields = entity.fields();
            let is_turned = entity.yaw != 0.0 || entity.entry.entity_type == EntityType::Player;
            fields.extend(is_turned.then_some(Property::Yaw(entity.yaw)));
        }
        let hovers = !self.snapping.to_floor && entity.drops(level);
        fields.extend(hovers.then_some(Property::Drop(false)));
        self.draft.change(|document| {
            let entry = match hand {
                Hand::FromPalette => document.add(entity.entry.entity_type),
                Hand::Selection => entity.entry_in(document),
                Hand::CopyOfSelection => document.copy(entity.entry),
            };
            fields
                .into_iter()
                .for_each(|field| document.set(entry, field));
            Some(entry)
        })
    }

    /// What a click would put down, and where.
    fn in_hand(&self, level: &Level) -> EditorEntity {
        let carried = self
            .draft
            .selected()
            .filter(|_| self.hand != Hand::FromPalette);
        let entity = carried.unwrap_or(self.palette.chosen());
        let yaw = match entity.entry.entity_type {
            _ if carried.is_some() || !entity.can_turn() => entity.yaw,
            EntityType::Enemy => (self.square_yaw() + 180.0) % 360.0,
            _ => self.square_yaw(),
        };
        let at = self
            .snapping
            .spot(&self.ray(), entity.entry.entity_type, level.tree());
        entity.clone().posed(at, yaw)
    }

    /// The nearest thing in the line of sight.
    fn aimed_at(&self, level: &Level) -> Option<Entry> {
        let ray = self.ray();
        let wall = level.tree().trace(&ray, SurfaceFlags::OPAQUE);
        let entities = self.draft.now.entities.iter();
        let struck =
            entities.filter_map(|entity| Some((entity.struck_at(&ray, level)?, entity.entry)));
        let (share, entry) = struck.min_by(|a, b| a.0.total_cmp(&b.0))?;
        wall.is_none_or(|wall| share <= wall.fraction)
            .then_some(entry)
    }

    fn ray(&self) -> Sweep {
        let View { eye, yaw, pitch } = self.view;
        Sweep::ray(eye, eye + look_rotation(yaw, pitch) * DVec3::NEG_Z * REACH)
    }

    /// The way of looking, to the nearest axis.
    fn square_yaw(&self) -> f64 {
        ((self.view.yaw / 90.0).round() * 90.0).rem_euclid(360.0)
    }
}
