//! `extras`, which are Blender's custom properties, as the keys of an entity.

use gltf::json::Extras;
use serde_json::{Map, Value};

/// A table or a null is left out: no entity has one, and add-ons leave many behind.
pub fn keys_of(extras: &Extras) -> toml::Table {
    let parse = |json: &str| serde_json::from_str::<Map<String, Value>>(json).ok();
    let properties = extras.as_ref().and_then(|json| parse(json.get()));
    let entry = |(key, value): (String, Value)| {
        let spelt_out = value.as_str().and_then(spelt_out);
        Some((key, spelt_out.or_else(|| as_toml(value))?))
    };
    properties.into_iter().flatten().filter_map(entry).collect()
}

/// Blender's panel cannot make a list of names or of points, nor a boolean before version 3.5, so
/// these may be typed into a string.
fn spelt_out(text: &str) -> Option<toml::Value> {
    let value: toml::Value = text.trim().parse().ok()?;
    (value.is_bool() || value.is_array()).then_some(value)
}

fn as_toml(value: Value) -> Option<toml::Value> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::Bool(flag) => Some(flag.into()),
        Value::String(text) => Some(text.into()),
        Value::Number(number) => {
            let whole = number.as_i64().map(toml::Value::Integer);
            whole.or(number.as_f64().map(toml::Value::Float))
        }
        Value::Array(items) => {
            let items: Option<_> = items.into_iter().map(as_toml).collect();
            items.map(toml::Value::Array)
        }
    }
}
