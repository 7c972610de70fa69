//! The right column: the keys of the selection, the field for one of them, or the editor's own keys.

use super::{button, chosen_if};
use crate::editor::Editor;
use crate::editor::form::{Field, keys_of, shared_value, spelling};
use crate::editor::input::{HELP, Verb};
use crate::editor::thing::Thing;
use crate::editor::tools::{Hand, LINK_KEYS};
use crate::format::placements::TOP_LEVEL;
use crate::format::placements::schema::{description, is_repeated, schema_of, tables};
use crate::platform::LineEdit;
use crate::ui::editor::{Column, Look, PanelItem};

/// Characters.
const WIDTH: usize = 28;
/// Characters of a long field that show on each side of its cursor.
const MOST_AROUND_CURSOR: usize = 120;

impl Editor {
    pub(in crate::editor) fn shows_help(&self) -> bool {
        self.sidebar.shows_help && !self.draft.has_selection()
    }

    pub(super) fn inspector_column(&self) -> Option<Column<Verb>> {
        let things = self.selection();
        let mut column = Column {
            width: WIDTH,
            head: Vec::new(),
            rows: Vec::new(),
            scrolled: self.sidebar.keys_scrolled,
        };
        let title = match &things[..] {
            [] => {
                let row = |(key, verb)| PanelItem::new(key, Look::Faded, None).with_value(verb);
                column.rows = HELP.map(row).into();
                return self.shows_help().then_some(column);
            }
            [one] => one.title(),
            several => format!("{} things", several.len()),
        };
        column
            .head
            .push(vec![PanelItem::new(title, Look::Alarm, None)]);
        match &self.field {
            Some(field) => self.add_field(&mut column, field, &things),
            None => {
                column.head.extend(self.actions(&things));
                column.rows = self.key_rows(&things);
            }
        }
        Some(column)
    }

    fn actions(&self, things: &[Thing]) -> Option<Vec<PanelItem<Verb>>> {
        let mut buttons = Vec::new();
        if things.iter().all(|thing| thing.takes("targets")) {
            let help = "T: then click what this is to set off, or a target to drop it";
            buttons.push(chosen_if(
                self.hand == Hand::Link,
                button("Target", Verb::Target, help),
            ));
        }
        if things.iter().all(Thing::is_placed) {
            buttons.push(button("Move", Verb::Grab, "G: then click where it goes"));
            buttons.push(button(
                "Copy",
                Verb::Duplicate,
                "Ctrl D: then click where it goes",
            ));
        }
        if things.iter().all(|thing| thing.entry.table != TOP_LEVEL) {
            buttons.push(button("Delete", Verb::Delete, "Delete"));
        }
        let tinted = |item: PanelItem<Verb>| match item.look {
            Look::Plain => PanelItem {
                look: Look::Heading,
                ..item
            },
            _ => item,
        };
        (!buttons.is_empty()).then(|| buttons.into_iter().map(tinted).collect())
    }

    /// The keys that all of `things` take. Those that none of them gives are faded.
    fn key_rows(&self, things: &[Thing]) -> Vec<PanelItem<Verb>> {
        let table = things[0].entry.table;
        let row = |key: &'static str| {
            let is_given = things.iter().any(|thing| thing.keys.contains_key(key));
            let look = if is_given { Look::Plain } else { Look::Faded };
            let value = shared_value(things, key).unwrap_or("(mixed)".into());
            let about = schema_of(table, key)
                .map_or("", description)
                .replace('\n', " ");
            let reset = if is_given {
                " Right click resets it."
            } else {
                ""
            };
            PanelItem::new(key, look, Some(Verb::EditKey(key)))
                .with_value(if value.is_empty() { "-".into() } else { value })
                .with_help(format!("{about}{reset}").trim())
        };
        let keys = keys_of(table).into_iter();
        let shared = keys.filter(|key| things.iter().all(|thing| thing.takes(key)));
        let mut rows: Vec<_> = shared.map(row).collect();
        if table == TOP_LEVEL {
            let placeless = tables().filter(|table| schema_of(table, "at").is_none());
            rows.extend(placeless.flat_map(|table| self.table_rows(table)));
        }
        rows
    }

    /// A row that opens each entry of `table`, and one that adds another if there can be one.
    fn table_rows(&self, table: &'static str) -> Vec<PanelItem<Verb>> {
        let row = |label: String, verb, value| {
            PanelItem::new(label, Look::Heading, Some(verb)).with_value(value)
        };
        let things = self
            .draft
            .things
            .iter()
            .filter(|thing| thing.entry.table == table);
        let open = |thing: &Thing| row(thing.title(), Verb::GoTo(thing.entry.clone()), ">");
        let mut rows: Vec<_> = things.map(open).collect();
        if rows.is_empty() || is_repeated(table) {
            rows.push(row(table.into(), Verb::Add(table), "add"));
        }
        rows
    }

    fn add_field(&self, column: &mut Column<Verb>, field: &Field, things: &[Thing]) {
        let LineEdit { before, after } = &field.line;
        let skipped = before.chars().count().saturating_sub(MOST_AROUND_CURSOR);
        let before = before.chars().skip(skipped);
        let after = after.chars().take(MOST_AROUND_CURSOR);
        let typed: String = before.chain(['|']).chain(after).collect();
        let look = if field.is_untouched() {
            Look::Chosen
        } else {
            Look::Typed
        };
        let line = |text: &str, look| vec![PanelItem::new(text, look, None)];
        column
            .head
            .extend([line(field.key, Look::Heading), line(&typed, look)]);
        if let Some(schema) = self.schema_of_key(field.key) {
            let about = description(schema).replace('\n', " ");
            let link = match LINK_KEYS.contains(&field.key) {
                true => " Or click a thing.",
                false => "",
            };
            let words = format!("{}.{link} {about}", spelling(schema));
            column.head.push(line(words.trim(), Look::Faded));
        }
        let row = |(word, help): (String, &str)| {
            let is_given = things[0].words(field.key).contains(&word.as_str());
            let item = button(
                &word,
                Verb::ChooseWord(word.clone()),
                &help.replace('\n', " "),
            );
            chosen_if(is_given, item)
        };
        column.rows = self.suggestions(field).into_iter().map(row).collect();
        column.scrolled = field.scrolled;
    }
}
