//! What the editor shows, as plain data for the interface to draw.

mod inspector;
mod scene;
mod sidebar;

use super::Editor;
use super::input::Verb;
use super::thing::Thing;
use super::tools::Hand;
use crate::format::placements::TOP_LEVEL;
use crate::format::placements::edit::Entry;
use crate::ui::Overlay;
use crate::ui::editor::{Dock, Look, PanelItem, PanelLayout, Panels, draw_marks};

pub use sidebar::{Sidebar, Tab};

fn button(label: impl Into<String>, verb: Verb, help: &str) -> PanelItem<Verb> {
    PanelItem::new(label, Look::Plain, Some(verb)).with_help(help)
}

fn chosen_if(is_chosen: bool, item: PanelItem<Verb>) -> PanelItem<Verb> {
    let look = if is_chosen { Look::Chosen } else { item.look };
    PanelItem { look, ..item }
}

impl Editor {
    pub fn layout(&self) -> PanelLayout<Verb> {
        let left = self.sidebar_column().map(|column| (Dock::Left, column));
        let right = self.inspector_column().map(|column| (Dock::Right, column));
        let panels = Panels {
            toolbar: self.toolbar(),
            columns: left.into_iter().chain(right).collect(),
        };
        PanelLayout::new(panels, self.screen.size, self.screen.top)
    }

    pub fn draw_panels(&self, overlay: &mut Overlay) {
        let layout = self.layout();
        let pointer = self.pointer().filter(|_| !self.is_looking());
        let is_on_panel = pointer.is_some_and(|point| layout.covers(point));
        draw_marks(&self.marks(), overlay);
        let pointed = pointer.and_then(|point| layout.item_at(point));
        let help = pointed
            .map(|item| item.help.clone())
            .filter(|help| !help.is_empty());
        let aim = if is_on_panel {
            String::new()
        } else {
            self.aim_in_words()
        };
        let hint = help.unwrap_or_else(|| self.hint());
        layout.draw(overlay, pointer, [&self.note, &hint, &aim]);
    }

    /// Says whether the pointer is over a column, which is then scrolled.
    pub(super) fn scroll_column(&mut self, rows: isize) -> bool {
        let pointed = self
            .pointer()
            .and_then(|point| self.layout().column_at(point));
        let Some((dock, most)) = pointed else {
            return false;
        };
        let scrolled = match (dock, &mut self.field) {
            (Dock::Left, _) => &mut self.sidebar.scrolled,
            (Dock::Right, Some(field)) => &mut field.scrolled,
            (Dock::Right, None) => &mut self.sidebar.keys_scrolled,
        };
        *scrolled = (*scrolled).min(most).saturating_add_signed(rows).min(most);
        true
    }

    fn toolbar(&self) -> Vec<PanelItem<Verb>> {
        let tab = |label: &str, tab, help| {
            chosen_if(
                self.sidebar.tab == Some(tab),
                button(label, Verb::Show(tab), help),
            )
        };
        let count = self.warnings.as_ref().map(Vec::len);
        let label = count.map_or("Warnings ?".into(), |count| format!("Warnings {count}"));
        let mut warnings = tab(&label, Tab::Warnings, "What `check` finds in the level");
        if warnings.look == Look::Plain && count.is_some_and(|count| count > 0) {
            warnings.look = Look::Alarm;
        }
        let level = Entry::first(TOP_LEVEL);
        let is_level = self.draft.now.selected.contains(&level);
        let level = button(
            "Level",
            Verb::GoTo(level),
            "The title, music, sky, fog and the like",
        );
        let mut save = button("Save", Verb::Save, "Ctrl S");
        if self.unsaved().is_some() {
            (save.label, save.look) = ("Save*".into(), Look::Alarm);
        }
        let grid = self
            .snapping
            .grid()
            .map_or("off".into(), |grid| grid.to_string());
        let floor = button(
            "Floor",
            Verb::ToggleFloor,
            "F: whether things go down onto the floor",
        );
        vec![
            tab("Place", Tab::Place, "What there is to put in the level"),
            tab("Things", Tab::Things, "All that is in the level"),
            warnings,
            chosen_if(is_level, level),
            PanelItem::new("|", Look::Faded, None),
            button(
                format!("Grid {grid}"),
                Verb::NextGrid,
                "B: the metres that things snap to",
            ),
            chosen_if(self.snapping.to_floor, floor),
            PanelItem::new("|", Look::Faded, None),
            button("Undo", Verb::Undo, "Ctrl Z"),
            button("Redo", Verb::Redo, "Ctrl Y"),
            save,
            button("Play", Verb::Play, "F6: go on with the game from here"),
            button("Keys", Verb::ToggleHelp, "H"),
        ]
    }

    /// What a click would do.
    fn hint(&self) -> String {
        let has_selection = self.draft.has_selection();
        let label = &self.palette.chosen().label;
        match self.hand {
            _ if self.is_typing() => "Enter sets it, and Esc leaves it as it was.".into(),
            Hand::FromPalette if self.mouse.points => {
                format!("Click to place the {label}, or with Shift to place several.")
            }
            Hand::FromPalette => {
                format!("Click to place the {label}. Right click for the pointer.")
            }
            Hand::Selection => "Click to put it down.".into(),
            Hand::CopyOfSelection => {
                "Click to put the copy down, or with Shift for several.".into()
            }
            Hand::Link if has_selection => "Click the target, or with Shift several.".into(),
            Hand::Link => "Click the thing that is to set another off.".into(),
            Hand::Empty if has_selection && !self.draft.selection().any(Thing::is_placed) => {
                "Click a key to change it.".into()
            }
            Hand::Empty if has_selection => {
                "Drag it or a handle. T, then a click, gives it a target.".into()
            }
            Hand::Empty => "Click a thing, or drag round several. Right drag looks.".into(),
        }
    }

    fn aim_in_words(&self) -> String {
        if let Some(thing) = self.aimed_at().filter(|_| self.in_hand().is_empty()) {
            return thing.title();
        }
        let at = self.aimed_place();
        format!("{:.2} {:.2} {:.2}", at.x, at.y, at.z)
    }
}
