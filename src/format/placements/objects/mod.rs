//! Entities that come from a mesh's objects: those named `@door` and the like, those that their
//! format makes entities, and those that an entry names with `object`.
//!
//! Each becomes an ordinary entry, written as text after the placement file's own. So one reader
//! checks them all, and nothing later needs to know where an entry came from.

mod bindings;
mod keys;
mod names;
mod place;
mod settings;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::HashMap;

use self::keys::Keys;
use super::EntityType;
use crate::diag::{Diagnostic, MOST_COMPARED, Origin, Text, suggestion};
use crate::format::mesh::{ImportedObject, ImportedScene};
use crate::format::toml_file::parse;
use crate::geom::{Bounds, polygon};

pub use names::ObjectThing;
pub use settings::TOP_LEVEL;
pub(super) use writer::write_entries;

/// What a mesh file says of its level, apart from the polygons. Nothing is scaled yet.
#[derive(Debug, Default)]
pub struct MeshObjects {
    file: String,
    settings: String,
    objects: Vec<MeshObject>,
    /// By lower-case name.
    by_name: HashMap<String, Vec<u32>>,
    errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
struct MeshObject {
    imported: ImportedObject,
    thing: Option<ObjectThing>,
    /// Around its faces, and those of any kids that are not things themselves.
    bounds: Bounds,
    /// Counted from 1, among those that share its name. 0 if it is only a part of its parent.
    number: usize,
}

impl MeshObject {
    /// Exporters keep other things in an object's data, such as the name of its mesh.
    fn keys(&self) -> &str {
        let data = &self.imported.keys;
        if data.contains(['=', ':']) { data } else { "" }
    }
}

/// An object whose polygons are not the level's.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub object: u32,
    /// What its entry's `object` key says.
    pub address: String,
    /// If the polygons are to be the entity's model: the point that becomes the model's origin,
    /// after scaling. Otherwise they are only a marker.
    pub model_origin: Option<glam::DVec3>,
}

impl MeshObjects {
    /// `file` is what to call the mesh in messages.
    pub fn new(scene: &ImportedScene, file: String) -> Self {
        let mut all = Self {
            file,
            settings: scene.settings.clone(),
            ..Self::default()
        };
        for imported in &scene.objects {
            all.add(imported);
        }
        all.measure(scene);
        all.hint_at_empties(scene);
        all
    }

    fn add(&mut self, imported: &ImportedObject) {
        // AC3D allows an object one texture, so exporters put the others in kids of the same name.
        let parent = imported
            .parent
            .map(|parent| &self.objects[parent as usize].imported);
        let is_part = parent.is_some_and(|parent| parent.name == imported.name)
            && imported.entity_type.is_none()
            && imported.keys.is_empty();
        let (thing, number) = match is_part {
            true => (None, 0),
            false => (self.thing_of(imported), self.index_by_name(&imported.name)),
        };
        self.objects.push(MeshObject {
            imported: imported.clone(),
            thing,
            bounds: Bounds::EMPTY,
            number,
        });
    }

    fn thing_of(&mut self, imported: &ImportedObject) -> Option<ObjectThing> {
        names::thing(imported).unwrap_or_else(|fault| {
            let problem = self.problem(imported, &fault.message);
            match fault.is_misspelling {
                true => self.errors.push(problem),
                false => self.warnings.push(problem),
            }
            None
        })
    }

    /// Indexes the next object by its name, and gives its number among those that share it.
    fn index_by_name(&mut self, name: &str) -> usize {
        let namesakes = self.by_name.entry(name.to_lowercase()).or_default();
        namesakes.push(self.objects.len() as u32);
        namesakes.len()
    }

    fn measure(&mut self, scene: &ImportedScene) {
        for face in &scene.mesh.faces {
            let bounds = &mut self.objects[face.object as usize].bounds;
            *bounds = bounds.union(&polygon::bounds(&face.corners));
        }
        // Kids come after their parents.
        for index in (0..self.objects.len()).rev() {
            let kid = &self.objects[index];
            if let (Some(parent), None) = (kid.imported.parent, &kid.thing) {
                let whole = kid.bounds.union(&self.objects[parent as usize].bounds);
                self.objects[parent as usize].bounds = whole;
            }
        }
    }

    /// An empty does nothing unless it is a thing, so one that is named like a thing lacks its `@`.
    fn hint_at_empties(&mut self, scene: &ImportedScene) {
        let mut has_kids = vec![false; self.objects.len()];
        for parent in scene.objects.iter().filter_map(|object| object.parent) {
            has_kids[parent as usize] = true;
        }
        for (object, has_kids) in self.objects.iter().zip(has_kids) {
            let is_idle = object.bounds.is_empty() && object.thing.is_none() && !has_kids;
            let meant = is_idle.then(|| names::meant_as_thing(&object.imported.name));
            let Some((entity_type, name)) = meant.flatten() else {
                continue;
            };
            // AC3D's own lights have no polygons either.
            if entity_type != EntityType::Light || scene.lights.is_empty() {
                let message = format!("this empty does nothing; did you mean to name it `{name}`?");
                self.warnings.push(self.problem(&object.imported, &message));
            }
        }
    }

    /// The objects that `written` names: all of that name, or one of them, as in `crate#2`.
    fn find(&self, written: &str) -> Result<&[u32], String> {
        let named = |name: &str| self.by_name.get(&name.to_lowercase());
        let numbered = || {
            let (name, number) = written.rsplit_once('#')?;
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            named(name)?.get(index..index + 1)
        };
        let found = named(written).map(Vec::as_slice).or_else(numbered);
        found.ok_or_else(|| self.unknown(written))
    }

    fn unknown(&self, written: &str) -> String {
        let firsts = self.objects.iter().filter(|object| object.number == 1);
        let names = firsts.map(|object| object.imported.name.to_lowercase());
        let names = names.filter(|name| !name.is_empty());
        let known: Vec<String> = names.take(MOST_COMPARED).collect();
        let hint = suggestion(written, &known);
        format!("`{written}` is not among the objects of the mesh; {hint}")
    }

    /// What [`Self::find`] takes to mean this object alone.
    fn address(&self, object: &MeshObject) -> String {
        let name = &object.imported.name;
        match self.by_name[&name.to_lowercase()].len() {
            1 => name.clone(),
            _ => format!("{name}#{}", object.number),
        }
    }

    fn keys_of(&self, object: &MeshObject, errors: &mut Vec<Diagnostic>) -> Keys {
        let origin = |line: usize| {
            let in_file = object.imported.keys_line.map(|first| first + line - 1);
            self.origin(&object.imported, in_file.or(object.imported.line))
        };
        let text = Text::decode(&self.file, object.keys().as_bytes());
        match parse(&text) {
            Ok(table) => Keys::of(table.get_ref(), &text, origin),
            Err(faults) => {
                let blame = |fault: Diagnostic| origin(fault.line.unwrap_or(1)).blame(fault);
                errors.extend(faults.0.into_iter().map(blame));
                Keys::default()
            }
        }
    }

    fn origin(&self, object: &ImportedObject, line: Option<usize>) -> Origin {
        Origin {
            file: self.file.clone(),
            line,
            subject: Some(object.name.clone()),
        }
    }

    fn problem(&self, object: &ImportedObject, message: &str) -> Diagnostic {
        self.origin(object, object.line)
            .blame(Diagnostic::in_file(&self.file, message))
    }
}
