//! How a value is typed in the panel: as in the file, less its quotes and brackets.

use serde_json::Value as Json;
use toml::Value;

use crate::format::placements::schema::{choices, of_type};

pub fn spelt(value: &Value) -> String {
    let joined = |items: &[Value], between| Vec::from_iter(items.iter().map(spelt)).join(between);
    match value {
        Value::String(text) => text.replace('\n', "\\n"),
        Value::Boolean(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Float(number) => (*number as f32 + 0.0).to_string(),
        Value::Array(items) if items.iter().any(Value::is_table) => value.to_string(),
        Value::Array(items) if items.iter().any(Value::is_array) => joined(items, "; "),
        Value::Array(items) if items.iter().any(Value::is_str) => joined(items, ", "),
        Value::Array(items) => joined(items, " "),
        other => other.to_string(),
    }
}

/// `None` for no text. Text that does not fit `schema` stays text, for the file's reader to refuse
/// in its usual words.
pub fn read(schema: &'static Json, text: &str) -> Option<Value> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let is_text = of_type(schema, "string").is_some();
    let list = of_type(schema, "array").and_then(|list| read_list(&list["items"], text));
    let literal = || text.parse().ok().or_else(|| number(text));
    let fitting = list.or_else(|| literal().filter(|value| !is_text || value.is_str()));
    Some(fitting.unwrap_or_else(|| text.replace("\\n", "\n").into()))
}

fn read_list(item: &'static Json, text: &str) -> Option<Value> {
    if let Ok(literal @ Value::Array(_)) = text.parse() {
        return Some(literal);
    }
    let parts = |between: &'static [char]| {
        let parts = text.split(between).map(str::trim);
        parts.filter(|part| !part.is_empty())
    };
    let items: Option<Vec<Value>> = match item {
        _ if of_type(item, "array").is_some() => parts(&[';']).map(|one| read(item, one)).collect(),
        _ if of_type(item, "string").is_some() => {
            parts(&[',']).map(|one| read(item, one)).collect()
        }
        _ => parts(&[' ', ',']).map(number).collect(),
    };
    items.map(Value::Array)
}

fn number(text: &str) -> Option<Value> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Value::Float)
}

/// What to type, for the line under the field.
pub fn spelling(schema: &'static Json) -> &'static str {
    let takes = |schema, json_type| of_type(schema, json_type).is_some();
    match of_type(schema, "array").map(|list| &list["items"]) {
        Some(item) if takes(item, "array") => "Points, as in 0 2 0; 4 2 0",
        Some(item) if takes(item, "string") => "Words, with commas between",
        Some(_) if takes(schema, "string") => "Three numbers, or a name",
        Some(_) => "Three numbers, as in 1 0.5 2",
        None if !choices(schema).is_empty() => "One of these",
        None if takes(schema, "string") => "Text",
        None if takes(schema, "integer") => "A whole number",
        None => "A number",
    }
}
