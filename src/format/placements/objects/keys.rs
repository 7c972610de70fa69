//! The keys of one entry as text, each with the place where it was written.

use std::collections::HashSet;

use serde_json::Value as Json;
use toml::Value;
use toml::de::DeTable;

use crate::diag::{Origin, Text};
use crate::format::placements::schema::{has_type, schema_of};

#[derive(Clone, Debug)]
pub struct Key {
    /// In TOML, as is the value.
    pub name: String,
    pub value: String,
    pub origin: Origin,
}

impl Key {
    pub fn new(name: &str, value: &Value, origin: &Origin) -> Self {
        Self {
            name: toml_edit::Key::new(name).to_string(),
            value: value.to_string(),
            origin: origin.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keys(pub Vec<Key>);

impl Keys {
    /// `table` was parsed from `text`. `origin` is given the line of each key.
    pub fn of(table: &DeTable, text: &Text, origin: impl Fn(usize) -> Origin) -> Self {
        let keys = table.iter().map(|(name, value)| Key {
            name: toml_edit::Key::new(name.get_ref().as_ref()).to_string(),
            // No key takes a table, and one that has its own heading is not in its span.
            value: match value.get_ref().is_table() {
                true => "{}".into(),
                false => text.contents[value.span()].to_owned(),
            },
            origin: origin(text.line_of(name.span().start)),
        });
        Self(keys.collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|key| key.name == name)
    }

    pub fn get<'a, T: serde::Deserialize<'a>>(&self, name: &str) -> Option<T> {
        let key = self.0.iter().find(|key| key.name == name)?;
        key.value.parse::<Value>().ok()?.try_into().ok()
    }

    /// Takes in `later`, whose keys replace any of the same names.
    pub fn overlay(&mut self, later: &Self) {
        let replaced: HashSet<&str> = later.0.iter().map(|key| key.name.as_str()).collect();
        self.0.retain(|key| !replaced.contains(key.name.as_str()));
        self.0.extend_from_slice(&later.0);
    }

    /// Modellers have few types: Blender's custom properties are numbers, lists of numbers and
    /// strings. So a value is taken for what its key needs, wherever that is plain.
    pub fn coerce(&mut self, table: &str) {
        for key in &mut self.0 {
            let schema = schema_of(table, &key.name);
            let value = key.value.parse().ok();
            if let Some(meant) = schema.zip(value).and_then(|(a, b)| coerced(b, a)) {
                key.value = meant.to_string();
            }
        }
    }
}

fn coerced(value: Value, schema: &Json) -> Option<Value> {
    let takes = |json_type: &str| has_type(schema, json_type);
    let number = value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64));
    match (&value, number) {
        (_, Some(flag)) if takes("boolean") && [0.0, 1.0].contains(&flag) => {
            Some((flag == 1.0).into())
        }
        (_, Some(whole)) if takes("integer") && whole.fract() == 0.0 => Some((whole as i64).into()),
        (Value::Integer(digits), _) if takes("string") => Some(digits.to_string().into()),
        (Value::String(text), _) if takes("boolean") => text.to_lowercase().parse().ok(),
        (Value::String(text), _) if schema["items"]["type"] == "string" => {
            let names: Vec<&str> = text.split(',').map(str::trim).collect();
            let list = text.parse().ok().filter(Value::is_array);
            list.or(Some(names.into()))
        }
        (Value::String(text), _) if !takes("string") => text.parse().ok(),
        _ => None,
    }
}
