//! The commands for options and bindings. They go by the keys of `settings.toml`, so a new option
//! needs nothing here.

use toml::{Table, Value};

use super::commands::{CommandResult, reply, usage};
use super::unknown;
use crate::app::{App, Resources};
use crate::format::settings::{ACTIONS, InputAction, Settings};
use crate::platform::button_names;

/// Every setting but the bindings.
fn table_of(settings: &Settings) -> Table {
    let mut table = Table::try_from(settings).unwrap_or_default();
    table.remove("bindings");
    table
}

pub fn set(app: &mut App, arguments: &str) -> CommandResult {
    let Resources { settings, log, .. } = &mut app.resources;
    let (mut table, arguments) = (table_of(settings), arguments.to_lowercase());
    let mut words = arguments
        .split([' ', '=', '"'])
        .filter(|word| !word.is_empty());
    let Some(key) = words.next() else {
        table
            .iter()
            .for_each(|(key, value)| log.reply(format!("{key} = {value}")));
        return Ok(None);
    };
    if !table.contains_key(key) {
        return Err(unknown("option", key, table.keys()));
    }
    match (words.next(), words.next()) {
        (_, Some(_)) => return Err(usage("set")),
        (Some(word), None) => table[key] = value_of(word, &table[key]),
        (None, None) => {}
    }
    let changed = table.clone().try_into();
    *settings = Settings {
        bindings: settings.bindings.clone(),
        ..changed.map_err(|error: toml::de::Error| format!("{key}: {}", error.message()))?
    };
    reply(app, format!("{key} = {}", table[key]))
}

/// A switch also takes the words that the menu shows, and 1 and 0.
fn value_of(word: &str, old: &Value) -> Value {
    match word {
        "true" | "on" | "1" if old.is_bool() => true.into(),
        "false" | "off" | "0" if old.is_bool() => false.into(),
        _ => word.parse().unwrap_or_else(|_| word.into()),
    }
}

pub fn bind(app: &mut App, arguments: &str) -> CommandResult {
    let Resources { settings, log, .. } = &mut app.resources;
    let bindings = &mut settings.bindings;
    let mut shown = ACTIONS.map(|(action, ..)| action).to_vec();
    match (button_called(arguments), arguments.rsplit_once(' ')) {
        _ if arguments.is_empty() => {}
        (Ok(button), _) => match bindings.action(&button) {
            Some(action) => shown = vec![action],
            None => return reply(app, format!("{button} does nothing")),
        },
        (Err(message), None) => return Err(message),
        (Err(_), Some((button, name))) => {
            let button = button_called(button.trim())?;
            let known = shown.iter().map(InputAction::to_string);
            let action = name.parse().map_err(|_| unknown("action", name, known))?;
            if !bindings.bind(action, &button) {
                return Err(format!("{button} cannot be bound"));
            }
            shown = vec![action];
        }
    }
    for action in shown {
        log.reply(format!("{action}: {}", bindings.buttons(action).join(", ")));
    }
    Ok(None)
}

pub fn unbind(app: &mut App, name: &str) -> CommandResult {
    if name.is_empty() {
        return Err(usage("unbind"));
    }
    let button = button_called(name)?;
    app.resources.settings.bindings.unbind(&button);
    reply(app, format!("{button} does nothing"))
}

fn button_called(name: &str) -> Result<String, String> {
    let names = button_names();
    let found = names.iter().find(|own| own.eq_ignore_ascii_case(name));
    let lower = names.iter().map(|name| name.to_lowercase());
    found.cloned().ok_or_else(|| unknown("button", name, lower))
}

pub fn options(resources: &Resources, _: &str) -> Vec<String> {
    table_of(&resources.settings)
        .keys()
        .map(|key| format!("{key} "))
        .collect()
}

pub fn buttons(_: &Resources, _: &str) -> Vec<String> {
    button_names()
}

/// Each button, or once it has been typed, that button with each action.
pub fn bindings(_: &Resources, typed: &str) -> Vec<String> {
    let starts = button_names()
        .into_iter()
        .map(|name| name.to_lowercase() + " ");
    let choices = starts.flat_map(|start| match typed.starts_with(&start) {
        true => ACTIONS
            .map(|(action, ..)| format!("{start}{action}"))
            .to_vec(),
        false => vec![start],
    });
    choices.collect()
}
