//! Our own classes, `dl_TABLE` and `dl_TABLE_KIND`: each is an entry of the placement file.

mod fgd;
mod keys;

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use glam::DMat3;
use strum::VariantArray;
use toml::{Table, Value};

use self::keys::{Form, OwnKey};
use super::entity::MapEntity;
use super::space::NORTH;
use super::style::STYLE_KEYS;
use crate::diag::{Diagnostic, suggestion};
use crate::format::lines::quoted;
use crate::format::mesh::{ImportedObject, ImportedScene};
use crate::format::placements::EntityType;
use crate::limits;

pub use fgd::{KindClass, write_fgd};

const PREFIX: &str = "dl_";
/// A prop that names its model. `dl_prop` is the one that is made of brushes, and an editor needs
/// a name for each.
const MODEL_CLASS: &str = "model";
/// What the class and the shape of an entity decide.
const IMPLIED_KEYS: [&str; 4] = ["at", "size", "kind", "object"];

/// Makes entities of the objects of our own classes. A map that has any of them may also have the
/// placement file's top-level keys in its `worldspawn`, which are returned.
pub fn translate(
    entities: &[MapEntity],
    scene: &mut ImportedScene,
    file: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Table {
    let mut warn = |entity: &MapEntity, message: String| {
        if warnings.len() < limits::ERRORS {
            warnings.push(Diagnostic::at(file, entity.line, message));
        }
    };
    let mut known_keys = BTreeMap::new();
    for entity in entities {
        let Some(class) = entity.classname().strip_prefix(PREFIX) else {
            continue;
        };
        let (table, kind) = class.split_once('_').unzip();
        let entity_type = match type_called(table.unwrap_or(class)) {
            Ok(entity_type) => entity_type,
            Err(hint) => {
                warn(
                    entity,
                    format!("there is no class {}; {hint}", quoted(entity.classname())),
                );
                continue;
            }
        };
        let known = known_keys
            .entry(entity_type)
            .or_insert_with(|| keys_of(entity_type));
        let mut keys = read_keys(entity, known, &mut |message| warn(entity, message));
        keys.extend(kind.map(|kind| ("kind".to_owned(), kind.into())));
        make_entity(
            &mut scene.objects[entity.object as usize],
            entity_type,
            keys,
        );
    }
    if known_keys.is_empty() {
        return Table::new();
    }
    let world = &entities[0];
    read_keys(world, &keys::world_keys(), &mut |message| {
        warn(world, message)
    })
}

pub fn is_ours(entity: &MapEntity) -> bool {
    entity.classname().starts_with(PREFIX)
}

/// Fails with a suggestion.
fn type_called(table: &str) -> Result<EntityType, String> {
    let tables = EntityType::VARIANTS.iter().map(|&one| (one.key(), one));
    let tables: BTreeMap<_, _> = tables.chain([(MODEL_CLASS, EntityType::Prop)]).collect();
    tables.get(table).copied().ok_or_else(|| {
        let classes: Vec<String> = tables
            .keys()
            .map(|name| format!("{PREFIX}{name}"))
            .collect();
        suggestion(&format!("{PREFIX}{table}"), &classes)
    })
}

fn keys_of(entity_type: EntityType) -> Vec<OwnKey> {
    let mut keys = keys::keys_of(entity_type.key());
    keys.retain(|key| !IMPLIED_KEYS.contains(&key.name));
    keys
}

fn make_entity(object: &mut ImportedObject, entity_type: EntityType, mut keys: Table) {
    // An editor shows an entity with no angle as facing along x.
    let yaw = keys.remove("yaw").and_then(|yaw| yaw.as_float());
    object.axes = match entity_type {
        EntityType::Light => DMat3::from_rotation_x(-FRAC_PI_2),
        _ => DMat3::from_rotation_y(yaw.unwrap_or(-NORTH).to_radians()),
    };
    object.entity_type = Some(entity_type);
    object.keys = keys.to_string();
}

fn read_keys(entity: &MapEntity, known: &[OwnKey], warn: &mut dyn FnMut(String)) -> Table {
    let mut all = Table::new();
    for (name, text) in entity
        .pairs
        .iter()
        .filter(|(_, text)| !text.trim().is_empty())
    {
        // TrenchBroom numbers further links: `target2`, `target3`.
        let unnumbered = name.trim_end_matches(|character: char| character.is_ascii_digit());
        let is_meant = |key: &&OwnKey| {
            key.map_name == *name || (key.form == Form::Words && key.map_name == unnumbered)
        };
        let Some(key) = known.iter().find(is_meant) else {
            if !is_ignored(name, entity) {
                let names: Vec<&str> = known.iter().map(|key| key.map_name.as_str()).collect();
                warn(format!(
                    "`{}` has no key {}; {}",
                    entity.classname(),
                    quoted(name),
                    suggestion(name, &names)
                ));
            }
            continue;
        };
        match key.form.read(text.trim()) {
            Some(value) => insert(&mut all, key, value),
            None => warn(format!(
                "`{name}` is left out: expected {}, found {}",
                key.form.spelling(),
                quoted(text)
            )),
        }
    }
    all
}

/// Keys that editors add, or that another part of the reader takes. The `worldspawn` has many.
fn is_ignored(key: &str, entity: &MapEntity) -> bool {
    entity.classname() == "worldspawn"
        || key.starts_with('_')
        || matches!(key, "classname" | "origin" | "angle" | "spawnflags")
        || STYLE_KEYS.iter().any(|(name, _)| *name == key)
}

/// A list that is given again grows.
fn insert(all: &mut Table, key: &OwnKey, value: Value) {
    let table = match key.within {
        Some(name) => all
            .entry(name)
            .or_insert(Table::new().into())
            .as_table_mut(),
        None => Some(all),
    };
    let Some(table) = table else {
        return;
    };
    match (table.get_mut(key.name), value) {
        (Some(Value::Array(list)), Value::Array(more)) if key.form == Form::Words => {
            list.extend(more)
        }
        (_, value) => _ = table.insert(key.name.to_owned(), value),
    }
}
