//! Pairs objects with entries: first each thing, and then each entry that names an `object`.

use std::collections::HashMap;

use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::MeshObjects;
use super::keys::Keys;
use super::names::table_named;
use crate::diag::{Diagnostic, Origin, Text};
use crate::format::placements::EntityType;
use crate::format::placements::schema::schema_of;

use crate::limits;

/// An entity that takes its place from an object.
pub struct Binding {
    pub entity_type: EntityType,
    pub object: u32,
    /// Those that were written, in the mesh or in the placement file.
    pub keys: Keys,
    /// Where to report a fault that is in no one key.
    pub origin: Origin,
}

pub struct Binder<'a> {
    mesh: &'a MeshObjects,
    pub bindings: Vec<Binding>,
    /// Indices into `bindings`.
    known: HashMap<(EntityType, u32), usize>,
    /// How many times an entry has been applied to an object.
    applied: usize,
    pub errors: Vec<Diagnostic>,
}

impl<'a> Binder<'a> {
    pub fn with_things(mesh: &'a MeshObjects) -> Self {
        let mut binder = Self {
            mesh,
            bindings: Vec::new(),
            known: HashMap::new(),
            applied: 0,
            errors: mesh.errors.clone(),
        };
        for (index, object) in (0..).zip(&mesh.objects) {
            let Some(thing) = &object.thing else { continue };
            let mut keys = mesh.keys_of(object, &mut binder.errors);
            if !object.imported.name.starts_with('@') && thing.entity_type == EntityType::Light {
                // A lamp is one unasked, so it may well have properties that are meant for other programs.
                keys.0
                    .retain(|key| schema_of(thing.entity_type.key(), &key.name).is_some());
            }
            keys.coerce(thing.entity_type.key());
            let origin = mesh.origin(&object.imported, object.imported.line);
            binder.apply(thing.entity_type, index, &keys, &origin);
        }
        binder
    }

    /// Takes the entries that are about objects out of `file`, which was parsed from `text`.
    pub fn take_entries(&mut self, file: &mut DeTable, text: &Text) {
        let player = EntityType::Player.key();
        if let Some(entry) = file.get(player)
            && self.take(EntityType::Player, entry, text)
        {
            file.remove(player);
        }
        for (name, value) in file.iter_mut() {
            let entity_type = table_named(name.get_ref()).filter(|one| one.key() == name.get_ref());
            if let (Some(entity_type), DeValue::Array(entries)) = (entity_type, value.get_mut()) {
                let all = std::mem::replace(entries, DeArray::new()).into_iter();
                *entries = all
                    .filter(|entry| !self.take(entity_type, entry, text))
                    .collect();
            }
        }
    }

    /// Says whether the entry is about an object.
    fn take(&mut self, entity_type: EntityType, entry: &Spanned<DeValue>, text: &Text) -> bool {
        let Some(table) = entry.get_ref().as_table() else {
            return false;
        };
        let objects = match table.get("object") {
            Some(written) => {
                let Some(name) = written.get_ref().as_str() else {
                    return false;
                };
                self.find(entity_type, name).unwrap_or_else(|message| {
                    self.errors.push(text.problem_over(written.span(), message));
                    Vec::new()
                })
            }
            None if entity_type == EntityType::Player && self.starts().next().is_some() => {
                self.starts().collect()
            }
            None => return false,
        };
        let origin = |line: usize| Origin {
            file: text.name.clone(),
            line: Some(line),
            subject: None,
        };
        let keys = Keys::of(table, text, origin);
        let heading = origin(text.line_of(entry.span().start));
        for object in objects {
            self.apply(entity_type, object, &keys, &heading);
        }
        true
    }

    fn starts(&self) -> impl Iterator<Item = u32> {
        let bindings = self.bindings.iter();
        let starts = bindings.filter(|binding| binding.entity_type == EntityType::Player);
        starts.map(|binding| binding.object)
    }

    fn find(&self, entity_type: EntityType, name: &str) -> Result<Vec<u32>, String> {
        if self.applied > limits::OBJECTS || self.errors.len() >= limits::ERRORS {
            return Ok(Vec::new());
        }
        let objects = self.mesh.find(name)?;
        match &self.mesh.objects[objects[0] as usize].thing {
            Some(thing) if thing.entity_type != entity_type => Err(format!(
                "`{name}` is already a thing, whose keys belong under `{}`",
                thing.entity_type.key()
            )),
            _ => Ok(objects.to_vec()),
        }
    }

    fn apply(&mut self, entity_type: EntityType, object: u32, keys: &Keys, origin: &Origin) {
        self.applied += 1;
        if self.applied == limits::OBJECTS + 1 {
            let message = format!("there are over {} things, the limit", limits::OBJECTS);
            self.errors
                .push(Diagnostic::in_file(&self.mesh.file, message));
        }
        if self.applied > limits::OBJECTS {
            return;
        }
        let index = *self.known.entry((entity_type, object)).or_insert_with(|| {
            self.bindings.push(Binding {
                entity_type,
                object,
                keys: Keys::default(),
                origin: origin.clone(),
            });
            self.bindings.len() - 1
        });
        self.bindings[index].keys.overlay(keys);
    }
}
