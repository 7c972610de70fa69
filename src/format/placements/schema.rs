//! Questions about the placement file's JSON Schema, for whatever has to know every key.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::Value as Json;

use super::{Placements, TOP_LEVEL};

/// That of one entry of a table, or of the whole file for [`TOP_LEVEL`].
pub fn table_schema(table: &str) -> &'static Json {
    static SCHEMA: LazyLock<Json> = LazyLock::new(|| {
        let settings = SchemaSettings::draft07().with(|all| all.inline_subschemas = true);
        let generator = settings.into_generator();
        generator.into_root_schema_for::<Placements>().to_value()
    });
    let table = match table {
        TOP_LEVEL => &*SCHEMA,
        _ => &SCHEMA["properties"][table],
    };
    table.get("items").unwrap_or(table)
}

/// `None` if the table has no such key.
pub fn schema_of(table: &str, key: &str) -> Option<&'static Json> {
    table_schema(table)["properties"].get(key)
}

/// The top-level keys that hold a table, or a list of them.
pub fn tables() -> impl Iterator<Item = &'static str> {
    let keys = properties(table_schema(TOP_LEVEL)).map(|(key, _)| key.as_str());
    keys.filter(|key| table_schema(key).get("properties").is_some())
}

/// Whether a file can have several of a table.
pub fn is_repeated(table: &str) -> bool {
    schema_of(TOP_LEVEL, table).is_some_and(|schema| schema.get("items").is_some())
}

pub fn properties(table: &'static Json) -> impl Iterator<Item = (&'static String, &'static Json)> {
    let tables = alternatives(table).into_iter();
    tables
        .filter_map(|one| one["properties"].as_object())
        .flatten()
}

/// A schema, and each that it offers as a choice.
fn alternatives(schema: &'static Json) -> Vec<&'static Json> {
    let lists = ["anyOf", "oneOf", "allOf"].map(|list| schema[list].as_array());
    let offered = lists.into_iter().flatten().flatten().flat_map(alternatives);
    [schema].into_iter().chain(offered).collect()
}

/// The form of `schema` that takes a value of `json_type`, if it has one.
pub fn of_type(schema: &'static Json, json_type: &str) -> Option<&'static Json> {
    alternatives(schema)
        .into_iter()
        .find(|one| has_type(one, json_type))
}

/// Whether `schema` itself, and not one of its alternatives, takes a value of `json_type`.
pub fn has_type(schema: &Json, json_type: &str) -> bool {
    match &schema["type"] {
        Json::Array(types) => types.iter().any(|listed| listed == json_type),
        only => only == json_type,
    }
}

/// The words that a key is limited to, each with its description. Empty if it takes any.
pub fn choices(schema: &'static Json) -> Vec<(&'static str, &'static str)> {
    let listed = |one: &'static Json| {
        let words = one["enum"].as_array().into_iter().flatten();
        let words = words.chain([&one["const"]]).filter_map(Json::as_str);
        words.map(move |word| (word, description(one)))
    };
    alternatives(schema).into_iter().flat_map(listed).collect()
}

pub fn description(schema: &'static Json) -> &'static str {
    schema["description"].as_str().unwrap_or_default()
}
