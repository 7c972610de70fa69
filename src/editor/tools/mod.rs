//! What each verb does, and what a click in the level does.

mod drag;
mod flight;
mod handles;
mod links;
mod palette;
mod placing;
mod snapping;

use glam::DVec3;

use super::Editor;
use super::draft::Draft;
use super::input::{Modifiers, Response, Verb};
use super::thing::{Thing, triple};
use crate::diag::Diagnostics;
use crate::format::placements::edit::{Document, Entry};
use crate::format::placements::schema::is_repeated;
use crate::format::placements::{EntityType, TOP_LEVEL};
use crate::geom::yaw_rotation;

pub use drag::Drag;
pub use handles::{PointSpace, routes_of};
pub use links::{LINK_KEYS, rename, toggle_word};
pub use palette::Palette;
pub use snapping::{Seat, Snapping, Spot};

/// What the next click in the level is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    /// It selects, or begins a drag.
    Empty,
    FromPalette,
    Selection,
    CopyOfSelection,
    /// It picks a target for the selection, or first the thing that is to have one.
    Link,
}

impl Hand {
    pub fn is_carrying(self) -> bool {
        matches!(self, Self::Selection | Self::CopyOfSelection | Self::Link)
    }
}

/// Moves a thing that rests at its pose. `hovers` keeps it from falling back to the floor.
fn shift(document: &mut Document, thing: &Thing, by: DVec3, hovers: bool) {
    if !thing.is_placed() || (by == DVec3::ZERO && !hovers) {
        return;
    }
    thing.set(document, "at", triple(thing.pose.at + by));
    // An object's own hinge follows it without being told.
    if let Some(hinge) = thing.point("hinge").filter(|_| !thing.is_in_mesh()) {
        thing.set(document, "hinge", triple(hinge + by));
    }
    if hovers {
        thing.set(document, "drop", false);
    }
}

impl Editor {
    pub(super) fn perform(&mut self, verb: Verb) -> Result<Response, Diagnostics> {
        self.note.clear();
        if !matches!(verb, Verb::ChooseWord(_)) {
            self.submit_field()?;
        }
        match verb {
            Verb::Save => return Ok(Response::Save),
            Verb::Play => return Ok(Response::Play),
            Verb::Undo => self.step_history(Draft::undo, "Nothing to undo"),
            Verb::Redo => self.step_history(Draft::redo, "Nothing to redo"),
            Verb::EditKey(key) => self.edit_key(key)?,
            Verb::ChooseWord(word) => self.choose_word(&word)?,
            Verb::GoTo(entry) => self.go_to(entry),
            Verb::GoToWarning(index) => self.go_to_warning(index),
            Verb::Add(table) => self.add_table(table)?,
            Verb::Target if self.hand == Hand::Link => self.hand = Hand::Empty,
            Verb::Target => self.hand = Hand::Link,
            Verb::Scroll(rows) => self.browse(|palette| palette.scroll(rows)),
            Verb::NextGroup => self.browse(|palette| palette.open(palette.group + 1)),
            Verb::OpenGroup(group) => self.browse(|palette| palette.open(group)),
            Verb::Take(row) => (self.palette.row, self.hand) = (row, Hand::FromPalette),
            Verb::Show(tab) => self.sidebar.toggle(tab),
            Verb::NextGrid => self.snapping.next_grid(),
            Verb::ToggleFloor => self.snapping.to_floor ^= true,
            Verb::TogglePointer => self.mouse.points ^= true,
            Verb::ToggleHelp => {
                self.sidebar.shows_help = !self.shows_help();
                self.draft.now.selected.clear();
            }
            _ if !self.draft.has_selection() => {
                self.note = "Select something first, with a right click".into();
            }
            Verb::Grab => self.pick_up(Hand::Selection),
            Verb::Duplicate => self.pick_up(Hand::CopyOfSelection),
            Verb::Delete => self.delete()?,
            Verb::Turn(degrees) => self.turn(degrees)?,
            Verb::Nudge(way) => self.nudge(way)?,
        }
        Ok(Response::Taken)
    }

    pub(super) fn click_in_level(&mut self, held: Modifiers) -> Result<(), Diagnostics> {
        self.note.clear();
        let key = self.field.as_ref().map(|field| field.key);
        if let Some(key) = key.filter(|key| LINK_KEYS.contains(key)) {
            self.field = None;
            return self.link_to_aimed(key);
        }
        self.submit_field()?;
        match self.hand {
            Hand::Empty => self.begin_drag(held),
            Hand::Link if !self.draft.has_selection() => {
                self.select_aimed(held);
            }
            Hand::Link => {
                if !held.adds() {
                    self.hand = Hand::Empty;
                }
                self.link_to_aimed("targets")?;
            }
            _ => self.put_down(held)?,
        }
        Ok(())
    }

    pub(super) fn select(&mut self, entry: Option<Entry>, held: Modifiers) {
        let selected = &mut self.draft.now.selected;
        if !held.adds() {
            selected.clear();
        }
        match selected.iter().position(|one| Some(one) == entry.as_ref()) {
            Some(index) => _ = selected.remove(index),
            None => selected.extend(entry),
        }
        self.sidebar.keys_scrolled = 0;
    }

    pub(super) fn select_aimed(&mut self, held: Modifiers) {
        self.select(self.aimed_at().map(|thing| thing.entry.clone()), held);
    }

    fn browse(&mut self, step: impl FnOnce(&mut Palette)) {
        step(&mut self.palette);
        self.hand = Hand::FromPalette;
        self.sidebar.show_palette(&self.palette);
    }

    fn step_history(&mut self, step: fn(&mut Draft) -> bool, excuse: &str) {
        if self.hand.is_carrying() {
            self.hand = Hand::Empty;
        }
        if !step(&mut self.draft) {
            self.note = excuse.into();
        }
    }

    fn pick_up(&mut self, hand: Hand) {
        let objection = |thing: &Thing| match hand {
            _ if !thing.is_placed() => Some("This has no place to be carried from"),
            Hand::Selection => None,
            _ if !is_repeated(thing.entry.table) => Some("There is only one start"),
            _ if thing.is_in_mesh() => Some("This is in the mesh: copy it in the modeller"),
            _ => None,
        };
        let objection = self.draft.selection().find_map(objection);
        match objection {
            Some(words) => self.note = words.into(),
            None => self.hand = hand,
        }
    }

    fn delete(&mut self) -> Result<(), Diagnostics> {
        let (mut things, all) = (self.selection(), self.draft.things.clone());
        let is_fixed = |thing: &Thing| thing.is(EntityType::Player) && thing.is_in_mesh();
        things.retain(|thing| thing.entry.table != TOP_LEVEL && !is_fixed(thing));
        // Removing an entry renumbers those after it.
        things.sort_by(|a, b| b.entry.cmp(&a.entry));
        let before = self.draft.now.text.clone();
        self.draft.change_and_select(|document| {
            rename(document, &all, &things, None);
            for thing in &things {
                match thing.is_in_mesh() {
                    true => thing.set(document, "omit", true),
                    false => document.remove(&thing.entry),
                }
            }
            Vec::new()
        })?;
        if self.draft.now.text == before {
            self.note = "The placement file does not make this, so it stays".into();
        }
        if self.hand.is_carrying() {
            self.hand = Hand::Empty;
        }
        Ok(())
    }

    fn turn(&mut self, degrees: f64) -> Result<(), Diagnostics> {
        let mut things = self.selection();
        things.retain(|thing| thing.takes("yaw"));
        if things.is_empty() {
            self.note = "This does not turn".into();
        }
        self.draft.change(|document| {
            for thing in &things {
                let yaw = thing.number("yaw").unwrap_or(0.0) + degrees;
                thing.set(document, "yaw", yaw.rem_euclid(360.0));
            }
        })
    }

    fn nudge(&mut self, way: DVec3) -> Result<(), Diagnostics> {
        let step = yaw_rotation(self.square_yaw()) * way * self.snapping.step();
        let (things, level) = (self.selection(), self.draft.level.clone());
        self.draft.change(|document| {
            for thing in &things {
                shift(document, thing, step, way.y != 0.0 && thing.drops(&level));
            }
        })
    }
}
