//! Changes a placement file, and leaves the rest of its text as it was written.

#[cfg(test)]
mod tests;
mod values;

use toml_edit::{ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, TomlError, value};

use self::values::{assign, written};
use super::TOP_LEVEL;
use super::schema::is_repeated;

/// Names an entry, whether or not the file has any text for it yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub table: &'static str,
    /// The object of the mesh that it is about, in a table that can be repeated.
    pub object: Option<String>,
    /// Among the table's entries that name no object.
    pub index: usize,
}

impl Entry {
    /// The first of a table, which may be its only one.
    pub fn first(table: &'static str) -> Self {
        Self {
            table,
            object: None,
            index: 0,
        }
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

    /// An empty entry at the end of the file, or the one there is if the table cannot be repeated.
    pub fn add(&mut self, table: &'static str) -> Entry {
        let mut entry = Entry::first(table);
        if is_repeated(table) {
            let objects = self.objects(table);
            entry.index = objects.iter().filter(|object| object.is_none()).count();
        }
        self.find_or_add(&entry);
        entry
    }

    pub fn copy(&mut self, entry: &Entry) -> Entry {
        let fields = self.find(entry).and_then(|at| self.fields(entry.table, at));
        let keys = fields.iter().flat_map(|fields| fields.iter());
        let keys = keys.filter_map(|(key, item)| Some((key.to_owned(), item.as_value()?.clone())));
        let keys: Vec<_> = keys.collect();
        let copy = self.add(entry.table);
        if let Some(fields) = self.find_or_add(&copy) {
            for (key, mut bare) in keys {
                bare.decor_mut().clear();
                fields.insert(&key, value(bare));
            }
        }
        copy
    }

    /// A thing in the mesh is given an entry, to hold what is changed.
    pub fn set(&mut self, entry: &Entry, key: &str, new: &toml::Value) {
        let is_first_line = entry.table == TOP_LEVEL && self.0.get_values().is_empty();
        let heading = is_first_line.then(|| self.take_heading());
        let Some(fields) = self.find_or_add(entry) else {
            return;
        };
        match fields.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => assign(old, written(new)),
            None => _ = fields.insert(key, value(written(new))),
        }
        if let Some((heading, mut key)) = heading.zip(fields.key_mut(key)) {
            key.leaf_decor_mut().set_prefix(heading);
        }
    }

    /// The comments above the key stay, as they do above an entry.
    pub fn unset(&mut self, entry: &Entry, key: &str) {
        let Some(index) = self.find(entry) else {
            return;
        };
        let Some(fields) = self.fields(entry.table, index) else {
            return;
        };
        let comments = above(fields, key);
        let later = fields.iter().skip_while(|(name, _)| *name != key).skip(1);
        let mut later = later.filter(|(_, item)| item.is_value());
        let next = later.next().map(|(name, _)| name.to_owned());
        drop(later);
        fields.remove(key);
        if !comments.contains('#') {
            return;
        }
        if let Some(next) = next {
            let joined = comments + &above(fields, &next);
            if let Some(mut next) = fields.key_mut(&next) {
                next.leaf_decor_mut().set_prefix(joined);
            }
            return;
        }
        let position = match self.0.get(entry.table) {
            Some(Item::ArrayOfTables(tables)) => tables.get(index).and_then(Table::position),
            item => item.and_then(Item::as_table).and_then(Table::position),
        };
        self.insert_after(position, &comments);
    }

    /// The comments above it stay, since they may be about those that follow.
    pub fn remove(&mut self, entry: &Entry) {
        let Some(index) = self.find(entry) else {
            return;
        };
        let removed = match self.0.get_mut(entry.table) {
            Some(Item::ArrayOfTables(tables)) => {
                let table = tables.get(index).cloned();
                table.inspect(|_| _ = tables.remove(index))
            }
            Some(Item::Value(toml_edit::Value::Array(items))) => {
                items.remove(index);
                None
            }
            _ => self
                .0
                .remove(entry.table)
                .and_then(|item| item.into_table().ok()),
        };
        if let Some(table) = removed.filter(|table| prefix(table).contains('#')) {
            self.insert_after(table.position(), prefix(&table));
        }
    }

    /// What each entry of a repeated table gives as its `object`, in lower case.
    fn objects(&mut self, table: &str) -> Vec<Option<String>> {
        let object = |index| {
            let written = self.fields(table, index)?.get("object");
            Some(written.and_then(Item::as_str).map(str::to_lowercase))
        };
        (0..).map_while(object).collect()
    }

    /// Its place among all the entries of its table.
    fn find(&mut self, entry: &Entry) -> Option<usize> {
        if !is_repeated(entry.table) {
            return self.fields(entry.table, 0).map(|_| 0);
        }
        let objects = self.objects(entry.table);
        let wanted = entry.object.as_deref().map(str::to_lowercase);
        let mut found = (0..objects.len()).filter(|&index| objects[index] == wanted);
        match wanted {
            // Of several about one object, the last has the last word.
            Some(_) => found.next_back(),
            None => found.nth(entry.index),
        }
    }

    fn find_or_add(&mut self, entry: &Entry) -> Option<&mut dyn TableLike> {
        let index = self.find(entry).unwrap_or_else(|| self.append(entry));
        self.fields(entry.table, index)
    }

    fn append(&mut self, entry: &Entry) -> usize {
        let mut table = Table::new();
        table.extend(entry.object.as_ref().map(|object| ("object", object)));
        if let Some(items) = self.0.get_mut(entry.table).and_then(Item::as_array_mut) {
            items.push(table.into_inline_table());
            return items.len() - 1;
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
        match self.0.entry(entry.table).or_insert(empty) {
            Item::ArrayOfTables(tables) if is_repeated(entry.table) => {
                tables.push(table);
                tables.len() - 1
            }
            item => {
                *item = Item::Table(table);
                0
            }
        }
    }

    /// Puts `comments` before the first table after `position`, or else at the end.
    fn insert_after(&mut self, position: Option<isize>, comments: &str) {
        let join = |rest: &str| format!("{}\n{rest}", comments.trim_end());
        match self.table_after(position) {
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

    /// Takes the comments that open a file with no top-level key, which have to stay above one.
    fn take_heading(&mut self) -> String {
        let Some(first) = self.table_after(None) else {
            return String::new();
        };
        let comments = prefix(first).to_owned();
        let (heading, own) = comments.split_at(comments.rfind("\n\n").map_or(0, |at| at + 2));
        let own = own.trim_start_matches('\n');
        first.decor_mut().set_prefix(format!("\n{own}"));
        heading.to_owned()
    }

    fn table_after(&mut self, position: Option<isize>) -> Option<&mut Table> {
        let tables = self.0.iter_mut().flat_map(|(_, item)| match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => Vec::new(),
        });
        let later = tables.filter(|table| table.position() > position);
        later.min_by_key(|table| table.position())
    }

    fn trailing(&self) -> &str {
        self.0.trailing().as_str().unwrap_or_default()
    }

    fn fields(&mut self, table: &str, index: usize) -> Option<&mut dyn TableLike> {
        if table == TOP_LEVEL {
            return Some(self.0.as_table_mut());
        }
        match self.0.as_table_mut().get_mut(table)? {
            Item::ArrayOfTables(tables) => Some(tables.get_mut(index)?),
            Item::Value(toml_edit::Value::Array(items)) => {
                Some(items.get_mut(index)?.as_inline_table_mut()?)
            }
            item => item.as_table_like_mut(),
        }
    }
}

fn prefix(table: &Table) -> &str {
    let written = table.decor().prefix().and_then(RawString::as_str);
    written.unwrap_or_default()
}

/// The comments and blank lines above a key.
fn above(fields: &dyn TableLike, key: &str) -> String {
    let written = fields.key(key).and_then(|key| key.leaf_decor().prefix());
    let written = written.and_then(RawString::as_str);
    written.unwrap_or_default().to_owned()
}
