//! The placement file as it is being edited, and the ways back and forth.

use std::sync::Arc;

use super::entities::{EditorEntity, entities_in};
use crate::diag::{Diagnostic, Diagnostics, Text};
use crate::format::placements::edit::{Document, Entry};
use crate::format::placements::{MeshObjects, Reading};

/// What messages call it.
const NAME: &str = "placements";

#[derive(Clone)]
pub struct Version {
    pub text: String,
    pub entities: Vec<EditorEntity>,
    pub selected: Option<Entry>,
}

impl Version {
    fn read(text: &Text, mesh: &MeshObjects, selected: Option<Entry>) -> Result<Self, Diagnostics> {
        let reading = Reading::new(text, mesh);
        if !reading.errors.is_empty() {
            return Err(Diagnostics(reading.errors));
        }
        Ok(Self {
            entities: entities_in(&reading.placements, &mut parse(&text.contents)?),
            text: text.contents.to_string(),
            selected,
        })
    }
}

fn parse(text: &str) -> Result<Document, Diagnostic> {
    Document::parse(text).map_err(|error| Diagnostic::in_file(NAME, error.message()))
}

pub struct Draft {
    pub now: Version,
    mesh: Arc<MeshObjects>,
    past: Vec<Version>,
    undone: Vec<Version>,
}

impl Draft {
    pub fn new(text: &Text, mesh: &Arc<MeshObjects>) -> Result<Self, Diagnostics> {
        Ok(Self {
            now: Version::read(text, mesh, None)?,
            mesh: Arc::clone(mesh),
            past: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// Takes in a new reading of the mesh, whose things may have changed.
    pub fn follow(&mut self, mesh: &Arc<MeshObjects>) {
        self.mesh = Arc::clone(mesh);
        self.read_again();
    }

    /// If the text no longer fits the mesh, the reloader says so, and the old entities stay.
    fn read_again(&mut self) {
        let text = Text::decode(NAME, self.now.text.as_bytes());
        if let Ok(version) = Version::read(&text, &self.mesh, self.now.selected) {
            self.now = version;
        }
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
        let mut document = parse(&self.now.text)?;
        let selected = edit(&mut document);
        let text = Text::decode(NAME, document.text().as_bytes());
        let next = Version::read(&text, &self.mesh, selected)?;
        if next.text != self.now.text {
            self.past.push(std::mem::replace(&mut self.now, next));
            self.undone.clear();
        }
        Ok(())
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let has_moved = step(&mut self.past, &mut self.now, &mut self.undone);
        self.read_again();
        has_moved
    }

    pub fn redo(&mut self) -> bool {
        let has_moved = step(&mut self.undone, &mut self.now, &mut self.past);
        self.read_again();
        has_moved
    }
}

fn step(from: &mut Vec<Version>, now: &mut Version, to: &mut Vec<Version>) -> bool {
    let Some(version) = from.pop() else {
        return false;
    };
    to.push(std::mem::replace(now, version));
    true
}
