//! Editing any key of the selection. What the keys are, and what each takes, comes from the schema.

mod field;
mod spelling;

use std::collections::BTreeSet;

use serde_json::Value as Json;
use toml::Value;

use super::Editor;
use super::thing::Thing;
use super::tools::{LINK_KEYS, rename, toggle_word};
use crate::diag::{Diagnostics, suggestion};
use crate::format::placements::schema::{
    choices, of_type, properties, schema_of, table_schema, tables,
};
use crate::format::placements::{EntityType, TOP_LEVEL};

pub use field::Field;
pub use spelling::{spelling, spelt};

/// These lead the panel, and a new entry.
const FIRST_KEYS: [&str; 8] = [
    "title", "kind", "name", "at", "size", "yaw", "targets", "hidden",
];

/// The keys of a table that hold a value: the usual ones, its own, and then those that all share.
pub fn keys_of(table: &'static str) -> Vec<&'static str> {
    let keys = properties(table_schema(table)).map(|(key, _)| key.as_str());
    let is_table = |key: &str| table == TOP_LEVEL && tables().any(|table| table == key);
    let mut keys: Vec<_> = keys.filter(|key| !is_table(key)).collect();
    let unalike = [EntityType::Relay, EntityType::Exit];
    keys.sort_by_cached_key(|key| {
        let place = FIRST_KEYS.iter().position(|first| first == key);
        let is_common = unalike.map(|one| schema_of(one.key(), key).is_some()) == [true; 2];
        (place.unwrap_or(FIRST_KEYS.len()), is_common)
    });
    keys
}

/// The value that all of `things` have for `key`, as it is typed. `None` if they differ.
pub fn shared_value(things: &[Thing], key: &str) -> Option<String> {
    let text = |thing: &Thing| thing.value(key).as_ref().map(spelt).unwrap_or_default();
    let first = text(things.first()?);
    let is_shared = things.iter().all(|thing| text(thing) == first);
    is_shared.then_some(first)
}

/// The schema of each item, if `schema` is of a list of words.
fn word_in_list(schema: &'static Json) -> Option<&'static Json> {
    let item = &of_type(schema, "array")?["items"];
    of_type(item, "string").map(|_| item)
}

impl Editor {
    pub(super) fn schema_of_key(&self, key: &str) -> Option<&'static Json> {
        schema_of(self.draft.selection().next()?.entry.table, key)
    }

    /// A flag is turned over at once. Any other key opens a field.
    pub(super) fn edit_key(&mut self, key: &'static str) -> Result<(), Diagnostics> {
        let things = self.selection();
        let (Some(first), Some(schema)) = (things.first(), self.schema_of_key(key)) else {
            return Ok(());
        };
        if of_type(schema, "boolean").is_some() {
            let is_on = first.flag(key).unwrap_or(false);
            return self.set_key(key, Some((!is_on).into()));
        }
        let text = shared_value(&things, key).unwrap_or_default();
        self.field = Some(Field::new(key, text));
        Ok(())
    }

    /// A value that is refused leaves the field open.
    pub(super) fn submit_field(&mut self) -> Result<(), Diagnostics> {
        if let Some(field) = self.field.as_ref().filter(|field| !field.is_untouched())
            && let Some(schema) = self.schema_of_key(field.key)
        {
            let key = field.key;
            self.set_key(key, spelling::read(schema, &field.line.text()))?;
            self.note.extend(self.unknown_name(key));
        }
        self.field = None;
        Ok(())
    }

    /// What to say if the selection's `key` names a kind or a thing that there is not. The value is
    /// kept, since what it names may be made next.
    fn unknown_name(&self, key: &str) -> Option<String> {
        let sort = match key {
            "kind" => "kind",
            _ if LINK_KEYS.contains(&key) => "thing",
            _ => return None,
        };
        let thing = self.draft.selection().next()?;
        let names = self.names_for(thing, key);
        let known = BTreeSet::from_iter(names.iter().map(|name| name.to_lowercase()));
        let words = thing.words(key);
        let word = words
            .iter()
            .find(|word| !known.contains(&word.to_lowercase()))?;
        let hint = suggestion(word, &Vec::from_iter(known.iter().map(String::as_str)));
        Some(format!("No {sort} is called `{word}`; {hint}"))
    }

    /// Answers the open field with one of its suggestions. A list gains the word, or loses it.
    pub(super) fn choose_word(&mut self, word: &str) -> Result<(), Diagnostics> {
        let Some(Field { key, .. }) = self.field.take() else {
            return Ok(());
        };
        match self.schema_of_key(key).and_then(word_in_list) {
            Some(_) => {
                let things = self.selection();
                self.draft
                    .change(|document| toggle_word(document, &things, key, word))
            }
            None => self.set_key(key, Some(word.into())),
        }
    }

    /// With no value, the key goes back to its default, or to what the mesh gives it.
    pub(super) fn set_key(&mut self, key: &str, value: Option<Value>) -> Result<(), Diagnostics> {
        let (things, all) = (self.selection(), self.draft.things.clone());
        self.draft.change(|document| {
            for thing in &things {
                match &value {
                    Some(value) => document.set(&thing.entry, key, value),
                    None => document.unset(&thing.entry, key),
                }
            }
            if key == "name" {
                let name = value.as_ref().and_then(Value::as_str);
                rename(document, &all, &things, name);
            }
        })
    }

    /// The words that the open field might take, each with its description.
    pub(super) fn suggestions(&self, field: &Field) -> Vec<(String, &'static str)> {
        let Some(thing) = self.draft.selection().next() else {
            return Vec::new();
        };
        let schema = schema_of(thing.entry.table, field.key);
        let listed = schema.map(|schema| choices(word_in_list(schema).unwrap_or(schema)));
        let listed = listed.into_iter().flatten();
        let mut words: Vec<_> = listed.map(|(word, help)| (word.to_owned(), help)).collect();
        let mut names = self.names_for(thing, field.key);
        names.sort();
        names.dedup();
        words.extend(names.into_iter().map(|name| (name, "")));
        if !field.is_untouched() {
            let typed = field.line.text().to_lowercase();
            words.retain(|(word, _)| word.to_lowercase().contains(typed.trim()));
        }
        words
    }

    /// The names of whatever a key refers to.
    fn names_for(&self, thing: &Thing, key: &str) -> Vec<String> {
        let given = |key| {
            let things = self.draft.things.iter();
            Vec::from_iter(things.filter_map(|thing| Some(thing.text(key)?.to_owned())))
        };
        match key {
            "kind" => self.palette.files_for(thing.entry.table),
            "key" => {
                let pickups = self.level().catalog.pickups.iter();
                pickups.filter_map(|kind| kind.rules.key.clone()).collect()
            }
            "link" => given("link"),
            _ if LINK_KEYS.contains(&key) => given("name"),
            _ => self.palette.files_for(key),
        }
    }
}
