//! The placement file as it is being edited, and the ways back and forth.

use super::entities::{EditorEntity, entities_in};
use crate::diag::{Diagnostic, Diagnostics, Text};
use crate::format::placements::edit::{Document, Entry};
use crate::format::read_toml;

/// What messages call it.
const NAME: &str = "placements";

#[derive(Clone)]
pub struct Version {
    pub text: String,
    pub entities: Vec<EditorEntity>,
    pub selected: Option<Entry>,
}

impl Version {
    fn read(text: &Text, selected: Option<Entry>) -> Result<Self, Diagnostics> {
        Ok(Self {
            entities: entities_in(&read_toml(text)?),
            text: text.contents.to_string(),
            selected,
        })
    }
}

pub struct Draft {
    pub now: Version,
    past: Vec<Version>,
    undone: Vec<Version>,
}

impl Draft {
    pub fn new(text: &Text) -> Result<Self, Diagnostics> {
        Ok(Self {
            now: Version::read(text, None)?,
            past: Vec::new(),
            undone: Vec::new(),
        })
    }

    pub fn selected(&self) -> Option<&EditorEntity> {
        let Version {
            entities, selected, ..
        } = &self.now;
        entities
            .iter()
            .find(|entity| Some(entity.entry) == *selected)
    }

    /// One step of the history. `edit` gives what is to be selected. A result that would not read
    /// back is refused.
    pub fn change(
        &mut self,
        edit: impl FnOnce(&mut Document) -> Option<Entry>,
    ) -> Result<(), Diagnostics> {
        let mut document = Document::parse(&self.now.text)
            .map_err(|error| Diagnostic::in_file(NAME, error.message()))?;
        let selected = edit(&mut document);
        let next = Version::read(&Text::decode(NAME, document.text().as_bytes()), selected)?;
        if next.text != self.now.text {
            self.past.push(std::mem::replace(&mut self.now, next));
            self.undone.clear();
        }
        Ok(())
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        step(&mut self.past, &mut self.now, &mut self.undone)
    }

    pub fn redo(&mut self) -> bool {
        step(&mut self.undone, &mut self.now, &mut self.past)
    }
}

fn step(from: &mut Vec<Version>, now: &mut Version, to: &mut Vec<Version>) -> bool {
    let Some(version) = from.pop() else {
        return false;
    };
    to.push(std::mem::replace(now, version));
    true
}
