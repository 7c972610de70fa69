//! What an object's name says that it is.

use strum::VariantArray;

use super::settings::TOP_LEVEL;
use crate::diag::{closest, suggestion};
use crate::format::mesh::ImportedObject;
use crate::format::placements::EntityType;

const SETTING_TABLES: [&str; 5] = [TOP_LEVEL, "sun", "sky", "fog", "movement"];

/// An object that is an entity with no word from the placement file.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectThing {
    pub entity_type: EntityType,
    /// Its kind or its sound, or else its name.
    pub word: Option<String>,
}

pub struct NameFault {
    pub message: String,
    /// A name that is nothing like a table's may have an `@` for some reason of its own.
    pub is_misspelling: bool,
}

pub fn thing(object: &ImportedObject) -> Result<Option<ObjectThing>, NameFault> {
    let Some(name) = without_copy_number(object.name.trim()).strip_prefix('@') else {
        let unnamed = |entity_type| ObjectThing {
            entity_type,
            word: None,
        };
        return Ok(object.entity_type.map(unnamed));
    };
    if setting_table(&object.name).is_some() {
        return Ok(None);
    }
    let (table, word) = name.split_once('.').unwrap_or((name, ""));
    let entity_type = table_named(table).ok_or_else(|| unknown_table(table))?;
    let word = (!word.is_empty()).then(|| word.to_owned());
    Ok(Some(ObjectThing { entity_type, word }))
}

/// The table that an object such as `@sun` gives keys to.
pub fn setting_table(name: &str) -> Option<&'static str> {
    let name = without_copy_number(name.trim()).strip_prefix('@')?;
    SETTING_TABLES
        .into_iter()
        .find(|table| table.eq_ignore_ascii_case(name))
}

/// The type and the right name for a name such as `enemy_grunt`.
pub fn meant_as_thing(name: &str) -> Option<(EntityType, String)> {
    let name = without_copy_number(name).to_lowercase();
    let (table, word) = name.split_once(['_', '.', '-', ' ']).unwrap_or((&name, ""));
    match (table_named(table)?, word) {
        (EntityType::Player, _) => Some((EntityType::Player, "@player".into())),
        // Real files are full of objects called `door` and `light`.
        (_, "") => None,
        (entity_type, _) => Some((entity_type, format!("@{table}.{word}"))),
    }
}

pub fn table_named(name: &str) -> Option<EntityType> {
    let mut types = EntityType::VARIANTS.iter().copied();
    types.find(|entity_type| entity_type.key().eq_ignore_ascii_case(name))
}

fn unknown_table(table: &str) -> NameFault {
    let tables = EntityType::VARIANTS.iter().map(|one| one.key());
    let tables: Vec<&str> = tables.chain(SETTING_TABLES).collect();
    let hint = match meant_as_thing(table) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => suggestion(table, &tables),
    };
    NameFault {
        message: format!("`{table}` is not a sort of thing; {hint}"),
        is_misspelling: meant_as_thing(table).is_some() || closest(table, &tables).is_some(),
    }
}

/// Blender numbers copies `.001`, `.002` and so on.
fn without_copy_number(name: &str) -> &str {
    const LEAST_DIGITS: usize = 3;
    let is_number =
        |end: &str| end.len() >= LEAST_DIGITS && end.bytes().all(|byte| byte.is_ascii_digit());
    match name.rsplit_once('.') {
        Some((stem, end)) if is_number(end) => stem,
        _ => name,
    }
}
