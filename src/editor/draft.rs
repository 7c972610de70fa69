//! The placement file as it is being edited, and the ways back and forth.

use std::sync::Arc;

use super::thing::{Thing, things_in};
use crate::diag::{Diagnostic, Diagnostics, Text};
use crate::format::placements::Reading;
use crate::format::placements::edit::{Document, Entry};
use crate::level::Level;

/// What messages call it.
const NAME: &str = "placements";

#[derive(Clone)]
pub struct Version {
    pub text: String,
    /// In the order in which they were picked.
    pub selected: Vec<Entry>,
}

pub struct Draft {
    pub now: Version,
    pub things: Vec<Thing>,
    /// As it was last loaded, which may be a few changes ago.
    pub level: Arc<Level>,
    pub has_changed: bool,
    past: Vec<Version>,
    undone: Vec<Version>,
    /// While a drag lasts, each change is made to this, in place of the change before.
    before_drag: Option<Version>,
}

fn read(text: &Text, level: &Level) -> Result<Vec<Thing>, Diagnostics> {
    let (reading, entries) = Reading::with_raw_entries(text, &level.mesh_objects);
    match reading.errors.is_empty() {
        true => Ok(things_in(entries, &reading.claims, level)),
        false => Err(Diagnostics(reading.errors)),
    }
}

impl Draft {
    pub fn new(text: &Text, level: &Arc<Level>) -> Result<Self, Diagnostics> {
        Ok(Self {
            now: Version {
                text: text.contents.to_string(),
                selected: Vec::new(),
            },
            things: read(text, level)?,
            level: Arc::clone(level),
            has_changed: false,
            past: Vec::new(),
            undone: Vec::new(),
            before_drag: None,
        })
    }

    /// Takes in a new reading of the level, whose mesh and kinds may have changed.
    pub fn follow(&mut self, level: &Arc<Level>) {
        if !Arc::ptr_eq(level, &self.level) {
            self.level = Arc::clone(level);
            self.read_again();
        }
    }

    /// If the text no longer fits the mesh, the reloader says so, and the old things stay.
    fn read_again(&mut self) {
        let text = Text::decode(NAME, self.now.text.as_bytes());
        if let Ok(things) = read(&text, &self.level) {
            self.things = things;
        }
    }

    pub fn thing(&self, entry: &Entry) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.entry == *entry)
    }

    pub fn selection(&self) -> impl Iterator<Item = &Thing> {
        let entries = self.now.selected.iter();
        entries.filter_map(|entry| self.thing(entry))
    }

    pub fn has_selection(&self) -> bool {
        self.selection().next().is_some()
    }

    pub fn is_selected(&self, thing: &Thing) -> bool {
        self.now.selected.contains(&thing.entry)
    }

    /// One step of the history, which keeps the selection.
    pub fn change(&mut self, edit: impl FnOnce(&mut Document)) -> Result<(), Diagnostics> {
        let selected = self.now.selected.clone();
        self.change_and_select(|document| {
            edit(document);
            selected
        })
    }

    /// `edit` gives what is to be selected. A result that would not read back is refused.
    pub fn change_and_select(
        &mut self,
        edit: impl FnOnce(&mut Document) -> Vec<Entry>,
    ) -> Result<(), Diagnostics> {
        let base = self.before_drag.as_ref().unwrap_or(&self.now);
        let mut document = Document::parse(&base.text)
            .map_err(|error| Diagnostic::in_file(NAME, error.message()))?;
        let (selected, text) = (edit(&mut document), document.text());
        if text != self.now.text {
            self.things = read(&Text::decode(NAME, text.as_bytes()), &self.level)?;
        }
        let old = std::mem::replace(&mut self.now, Version { text, selected });
        if self.before_drag.is_none() {
            self.remember(old);
        }
        Ok(())
    }

    fn remember(&mut self, old: Version) {
        if old.text != self.now.text {
            self.past.push(old);
            self.undone.clear();
            self.has_changed = true;
        }
    }

    pub fn begin_drag(&mut self) {
        self.before_drag = Some(self.now.clone());
    }

    pub fn end_drag(&mut self) {
        if let Some(old) = self.before_drag.take() {
            self.remember(old);
        }
    }

    pub fn cancel_drag(&mut self) {
        if let Some(old) = self.before_drag.take() {
            self.now = old;
            self.read_again();
        }
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(older) = self.past.pop() else {
            return false;
        };
        let left = self.go_to(older);
        self.undone.push(left);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(newer) = self.undone.pop() else {
            return false;
        };
        let left = self.go_to(newer);
        self.past.push(left);
        true
    }

    fn go_to(&mut self, version: Version) -> Version {
        let left = std::mem::replace(&mut self.now, version);
        self.read_again();
        self.has_changed = true;
        left
    }
}
