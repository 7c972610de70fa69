//! Changes a placement file, and leaves the rest of its text as it was written.

use glam::DVec3;
use toml_edit::{
    ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, TomlError, Value, value,
};

use super::entity_type::EntityType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub entity_type: EntityType,
    /// Among those of its sort.
    pub index: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Property<'a> {
    Kind(&'a str),
    Sound(&'a str),
    At(DVec3),
    Yaw(f64),
    Size(DVec3),
    Slide(DVec3),
    Drop(bool),
    Object(&'a str),
    Omit,
}

impl Property<'_> {
    fn written(self) -> (&'static str, Value) {
        let triple = |point: DVec3| point.to_array().into_iter().map(number).collect();
        match self {
            Self::Kind(name) => ("kind", name.into()),
            Self::Sound(name) => ("sound", name.into()),
            Self::At(point) => ("at", triple(point)),
            Self::Yaw(degrees) => ("yaw", number(degrees)),
            Self::Size(size) => ("size", triple(size)),
            Self::Slide(slide) => ("slide", triple(slide)),
            Self::Drop(drops) => ("drop", drops.into()),
            Self::Object(name) => ("object", name.into()),
            Self::Omit => ("omit", true.into()),
        }
    }
}

/// To three places, and with no point if it is whole.
fn number(exact: f64) -> Value {
    let rounded = (exact * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 {
        (rounded as i64).into()
    } else {
        rounded.into()
    }
}

pub struct Document(DocumentMut);

impl Document {
    pub fn parse(text: &str) -> Result<Self, TomlError> {
        text.parse().map(Self)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// An empty entry at the end of the file. There is only ever one start.
    pub fn add(&mut self, entity_type: EntityType) -> Entry {
        self.append(entity_type, Table::new())
    }

    /// What each entry of a type gives as its `object`.
    pub fn objects(&mut self, entity_type: EntityType) -> Vec<Option<String>> {
        let most = if entity_type == EntityType::Player {
            1
        } else {
            usize::MAX
        };
        let object = |index| {
            let fields = self.fields(Entry { entity_type, index })?;
            Some(
                fields
                    .get("object")
                    .and_then(Item::as_str)
                    .map(String::from),
            )
        };
        (0..most).map_while(object).collect()
    }

    pub fn copy(&mut self, entry: Entry) -> Entry {
        let mut copy = Table::new();
        for (key, item) in self.fields(entry).iter().flat_map(|fields| fields.iter()) {
            if let Some(original) = item.as_value() {
                let mut bare = original.clone();
                bare.decor_mut().clear();
                copy.insert(key, value(bare));
            }
        }
        self.append(entry.entity_type, copy)
    }

    pub fn set(&mut self, entry: Entry, field: Property) {
        let (key, mut new) = field.written();
        let Some(fields) = self.fields(entry) else {
            return;
        };
        match fields.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            None => _ = fields.insert(key, value(new)),
        }
    }

    /// The comments above it stay, since they may be about those that follow.
    pub fn remove(&mut self, Entry { entity_type, index }: Entry) {
        let removed = match self.0.get_mut(entity_type.key()) {
            Some(Item::ArrayOfTables(tables)) => {
                let table = tables.get(index).cloned();
                table.inspect(|_| _ = tables.remove(index))
            }
            Some(Item::Value(Value::Array(items))) => {
                if index < items.len() {
                    items.remove(index);
                }
                None
            }
            _ => self
                .0
                .remove(entity_type.key())
                .and_then(|item| item.into_table().ok()),
        };
        if let Some(table) = removed.filter(|table| prefix(table).contains('#')) {
            self.insert_after(table.position(), prefix(&table));
        }
    }

    /// Puts `comments` before the first table after `position`, or else at the end.
    fn insert_after(&mut self, position: Option<isize>, comments: &str) {
        let tables = self.0.iter_mut().flat_map(|(_, item)| match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => Vec::new(),
        });
        let later = tables.filter(|table| table.position() > position);
        let join = |rest: &str| format!("{}\n{rest}", comments.trim_end());
        match later.min_by_key(|table| table.position()) {
            Some(next) => {
                let joined = join(prefix(next));
                next.decor_mut().set_prefix(joined);
            }
            None => {
                let joined = join(self.trailing());
                self.0.set_trailing(joined);
            }
        }
    }

    fn append(&mut self, entity_type: EntityType, mut table: Table) -> Entry {
        let inline = self
            .0
            .get_mut(entity_type.key())
            .and_then(Item::as_array_mut);
        if let Some(items) = inline {
            items.push(table.into_inline_table());
            let index = items.len() - 1;
            return Entry { entity_type, index };
        }
        if entity_type == EntityType::Player && self.0.contains_key(entity_type.key()) {
            return Entry {
                entity_type,
                index: 0,
            };
        }
        // Comments that end the file would otherwise come after the new entry.
        let above = match self.trailing().trim_end() {
            "" => "\n".to_owned(),
            comments => format!("{comments}\n\n"),
        };
        self.0.set_trailing("");
        table.decor_mut().set_prefix(above);
        table.set_position(Some(isize::MAX));

        let empty = Item::ArrayOfTables(ArrayOfTables::new());
        let mut index = 0;
        match self.0.entry(entity_type.key()).or_insert(empty) {
            Item::ArrayOfTables(tables) if entity_type != EntityType::Player => {
                index = tables.len();
                tables.push(table);
            }
            item => *item = Item::Table(table),
        }
        Entry { entity_type, index }
    }

    fn trailing(&self) -> &str {
        self.0.trailing().as_str().unwrap_or_default()
    }

    fn fields(&mut self, Entry { entity_type, index }: Entry) -> Option<&mut dyn TableLike> {
        match self.0.get_mut(entity_type.key())? {
            Item::ArrayOfTables(tables) => Some(tables.get_mut(index)?),
            Item::Value(Value::Array(items)) => Some(items.get_mut(index)?.as_inline_table_mut()?),
            item => item.as_table_like_mut(),
        }
    }
}

fn prefix(table: &Table) -> &str {
    let written = table.decor().prefix().and_then(RawString::as_str);
    written.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const YARD: &str = "# Yard\n\n[[prop]]\nkind = 'crate'\n# Low\nat = [1,0,1] # By the gate\n\n[[light]]\nat = [0, 2, 0]\n# The end\n";
    const CRATE: Entry = Entry {
        entity_type: EntityType::Prop,
        index: 0,
    };

    fn edited(text: &str, edit: impl FnOnce(&mut Document)) -> String {
        let mut document = Document::parse(text).unwrap();
        edit(&mut document);
        document.text()
    }

    #[test]
    fn a_move_changes_only_the_numbers() {
        let at = Property::At(DVec3::new(0.1 + 0.2, -0.0, 2.0));
        let moved = edited(YARD, |document| document.set(CRATE, at));
        assert_eq!(moved, YARD.replace("[1,0,1]", "[0.3, 0, 2]"));
    }

    #[test]
    fn new_entries_go_last() {
        let copied = edited(YARD, |document| assert_eq!(document.copy(CRATE).index, 1));
        let copy = "\n[[prop]]\nkind = 'crate'\nat = [1,0,1]\n";
        assert_eq!(copied, format!("{YARD}{copy}"));
        let started = edited(YARD, |document| _ = document.add(EntityType::Player));
        assert_eq!(started, format!("{YARD}\n[player]\n"));
    }

    #[test]
    fn a_heading_outlives_the_entry_below_it() {
        let removed = edited(YARD, |document| document.remove(CRATE));
        assert_eq!(removed, "# Yard\n\n[[light]]\nat = [0, 2, 0]\n# The end\n");
    }

    #[test]
    fn inline_entries_are_edited_and_names_stay_text() {
        let name = "a\"\n[[door]]";
        let text = edited("prop = [{ kind = 'pot' }]\n", |document| {
            let new = document.add(EntityType::Prop);
            document.set(new, Property::Kind(name));
            document.remove(CRATE);
        });
        let table: toml::Table = text.parse().unwrap();
        assert_eq!(table.len(), 1);
        assert_eq!(table["prop"][0]["kind"].as_str(), Some(name));
    }
}
