//! Writes values tidily, and changes only the part of one that differs.

use toml_edit::Value;

pub fn written(value: &toml::Value) -> Value {
    match value {
        toml::Value::Float(exact) => number(*exact),
        toml::Value::Integer(whole) => (*whole).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::String(text) => text.into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.iter().map(written).collect(),
        toml::Value::Table(keys) => keys
            .iter()
            .map(|(key, value)| (key.as_str(), written(value)))
            .collect(),
    }
}

/// To six places, and with no point if it is whole.
fn number(exact: f64) -> Value {
    const STEPS: f64 = 1e6;
    let rounded = (exact * STEPS).round() / STEPS;
    if rounded.fract() == 0.0 {
        (rounded as i64).into()
    } else {
        rounded.into()
    }
}

/// The spacing and the comments around `old`, and between its items, stay.
pub fn assign(old: &mut Value, mut new: Value) {
    let as_number = |value: &Value| value.as_float().or(value.as_integer().map(|n| n as f64));
    match (&mut *old, &new) {
        (Value::Array(items), Value::Array(wanted)) if items.len() <= wanted.len() => {
            for (index, item) in wanted.iter().enumerate() {
                match items.get_mut(index) {
                    Some(there) => assign(there, item.clone()),
                    None => items.push(item.clone()),
                }
            }
        }
        (Value::String(text), Value::String(wanted)) if text.value() == wanted.value() => {}
        (there, wanted) if as_number(there).is_some() && as_number(there) == as_number(wanted) => {}
        _ => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}
