//! The left column: the palette, the things in the level, or the warnings.

use super::{button, chosen_if};
use crate::editor::Editor;
use crate::editor::input::Verb;
use crate::editor::thing::Thing;
use crate::editor::tools::{Hand, Palette};
use crate::ui::editor::{Column, Look, PanelItem};

/// Characters.
const PALETTE_WIDTH: usize = 18;
const THINGS_WIDTH: usize = 24;
const WARNINGS_WIDTH: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Place,
    Things,
    Warnings,
}

/// What the two columns show, and how far each is scrolled.
pub struct Sidebar {
    pub tab: Option<Tab>,
    pub scrolled: usize,
    pub keys_scrolled: usize,
    pub shows_help: bool,
}

impl Default for Sidebar {
    fn default() -> Self {
        Self {
            tab: Some(Tab::Place),
            scrolled: 0,
            keys_scrolled: 0,
            shows_help: true,
        }
    }
}

impl Sidebar {
    pub fn toggle(&mut self, tab: Tab) {
        self.tab = Some(tab).filter(|_| self.tab != Some(tab));
        self.scrolled = 0;
    }

    /// With its chosen row in view.
    pub fn show_palette(&mut self, palette: &Palette) {
        const MOST_ROWS_ABOVE: usize = 12;
        self.tab = Some(Tab::Place);
        self.scrolled = (palette.group + palette.row + 1).saturating_sub(MOST_ROWS_ABOVE);
    }
}

impl Editor {
    pub(super) fn sidebar_column(&self) -> Option<Column<Verb>> {
        let (width, rows) = match self.sidebar.tab? {
            Tab::Place => (PALETTE_WIDTH, self.palette_rows()),
            Tab::Things => (THINGS_WIDTH, self.thing_rows()),
            Tab::Warnings => (WARNINGS_WIDTH, self.warning_rows()),
        };
        Some(Column {
            width,
            head: Vec::new(),
            rows,
            scrolled: self.sidebar.scrolled,
        })
    }

    fn palette_rows(&self) -> Vec<PanelItem<Verb>> {
        let (palette, mut rows) = (&self.palette, Vec::new());
        for (index, group) in palette.groups.iter().enumerate() {
            let name = group.name.to_uppercase();
            rows.push(PanelItem::new(
                name,
                Look::Heading,
                Some(Verb::OpenGroup(index)),
            ));
            let templates = group.templates.iter().filter(|_| index == palette.group);
            rows.extend(templates.enumerate().map(|(row, template)| {
                let label = format!(" {}", template.label);
                let is_held = row == palette.row && self.hand == Hand::FromPalette;
                chosen_if(is_held, button(label, Verb::Take(row), template.help()))
            }));
        }
        rows
    }

    fn thing_rows(&self) -> Vec<PanelItem<Verb>> {
        let row = |thing: &Thing| {
            let item = button(thing.title(), Verb::GoTo(thing.entry.clone()), "");
            chosen_if(self.draft.is_selected(thing), item)
        };
        self.draft.things.iter().map(row).collect()
    }

    fn warning_rows(&self) -> Vec<PanelItem<Verb>> {
        let remark = |words| vec![PanelItem::new(words, Look::Faded, None)];
        let warnings = match &self.warnings {
            None => return remark("Checking..."),
            Some(warnings) if warnings.is_empty() => return remark("There are none."),
            Some(warnings) => warnings,
        };
        let mut rows = Vec::new();
        for (index, warning) in warnings.iter().enumerate() {
            let thing = warning
                .about
                .as_ref()
                .and_then(|entry| self.draft.thing(entry));
            let verb = Verb::GoToWarning(index);
            let title = thing.map_or("level".into(), Thing::title);
            rows.push(PanelItem::new(title, Look::Alarm, Some(verb.clone())));
            rows.push(button(&warning.message, verb, "Click to go there."));
        }
        rows
    }
}
