//! The entries of a placement file as plain keys, for what handles every table alike.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{TOP_LEVEL, schema};
use crate::format::toml_file::interpret;

/// An entry's keys as they were given, in the file or by the mesh, with no defaults filled in.
#[derive(Clone, Debug)]
pub struct RawEntry {
    /// [`TOP_LEVEL`] for the keys that are in no table.
    pub table: &'static str,
    pub keys: toml::Table,
    /// The bytes of the reading's text at which it and each of its keys begin.
    pub offsets: Vec<usize>,
}

impl RawEntry {
    fn new(table: &'static str, keys: DeTable, heading: Option<usize>) -> Self {
        let offsets = keys.keys().map(|key| key.span().start).chain(heading);
        Self {
            table,
            offsets: offsets.collect(),
            keys: interpret(Spanned::new(0..0, keys)).unwrap_or_default(),
        }
    }

    pub(super) fn all_in(mut file: DeTable) -> Vec<Self> {
        let mut all = Vec::new();
        for table in schema::tables() {
            let Some(value) = file.remove(table) else {
                continue;
            };
            let entries = match value.get_ref() {
                DeValue::Array(entries) => entries.iter().collect(),
                _ => vec![&value],
            };
            all.extend(entries.into_iter().filter_map(|entry| {
                let keys = entry.get_ref().as_table()?.clone();
                Some(Self::new(table, keys, Some(entry.span().start)))
            }));
        }
        all.insert(0, Self::new(TOP_LEVEL, file, None));
        all
    }
}
