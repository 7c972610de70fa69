//! The pages for loading, saving and naming a save.

use chrono::{DateTime, Local};

use super::{Choice, PageContents, PageId};
use crate::app::command::Request;
use crate::app::menu::{LONGEST_SAVE_NAME, MenuContext};
use crate::app::storage::{Listing, Slot, Summary};
use crate::ui::{Card, Row, capitalised, clock_time};

impl PageContents {
    pub(super) fn saves_to_load(&mut self, context: &MenuContext) {
        self.head("Load game", "");
        for save in &context.saves {
            self.add_save(save, Choice::Request(Request::Load(save.slot)));
        }
        self.add("Back", Choice::Back);
        self.show_selected(
            context,
            [
                "Enter loads   Delete deletes",
                "A loads   X deletes   B goes back",
            ],
        );
    }

    pub(super) fn slots_to_save_in(&mut self, context: &MenuContext) {
        self.head("Save game", "");
        let naming = |slot| Choice::Open(PageId::Name(slot, String::new()));
        if let Some(slot) = context.free_slot {
            self.add("New save", naming(slot));
        }
        let quick = Choice::Request(Request::Save(Slot::Quick, None));
        match context.save_in(Slot::Quick) {
            Some(save) => self.add_save(save, quick),
            None => self.add("Quick save", quick),
        }
        for save in &context.saves {
            if let Slot::Named(_) = save.slot {
                self.add_save(save, naming(save.slot));
            }
        }
        self.add("Back", Choice::Back);
        self.show_selected(
            context,
            [
                "Enter replaces   Delete deletes",
                "A replaces   X deletes   B goes back",
            ],
        );
    }

    /// With nothing typed, a save keeps its old name or takes the level's.
    pub(super) fn name(&mut self, context: &MenuContext, slot: Slot, typed: &str) {
        let old = context.save_in(slot);
        let title = || context.title.chars().take(LONGEST_SAVE_NAME).collect();
        let usual = old.map_or_else(title, Listing::name);
        let heading = if old.is_some() {
            "Replace save"
        } else {
            "New save"
        };
        let how = context.hint([
            "Type a name, or leave it as",
            "Up and down pick a letter, or leave it as",
        ]);
        self.head(heading, &format!("{how}\n“{usual}”"));
        self.menu_page.hint = context.hint([
            "Enter saves   Esc goes back",
            "Right adds   Left erases   A saves   B goes back",
        ]);
        let name = Some(typed.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or(&usual);
        self.request(
            &format!("{typed}_"),
            Request::Save(slot, Some(name.to_owned())),
        );
    }

    fn add_save(&mut self, save: &Listing, choice: Choice) {
        let is_today = |time: &DateTime<Local>| time.date_naive() == Local::now().date_naive();
        let when =
            written(save).map(|time| time.format(if is_today(&time) { "%H:%M" } else { "%e %b" }));
        let row = Row::new(
            save.name(),
            when.map(|when| when.to_string()).unwrap_or_default(),
        );
        if self.choices.len() == self.menu_page.selected {
            self.selected_save = Some(save.slot);
        }
        self.add_row(row, choice);
    }

    fn show_selected(&mut self, context: &MenuContext, hints: [&'static str; 2]) {
        let save = self.selected_save.and_then(|slot| context.save_in(slot));
        self.menu_page.card = Some(save.map_or_else(|| card_of_slots(context), card_of));
        if save.is_some() {
            self.menu_page.hint = context.hint(hints);
        }
    }
}

/// `None` for a date that no calendar has.
fn written(save: &Listing) -> Option<DateTime<Local>> {
    let seconds = save
        .written
        .duration_since(std::time::UNIX_EPOCH)
        .ok()?
        .as_secs();
    Some(DateTime::from_timestamp(seconds.try_into().ok()?, 0)?.into())
}

fn card_of_slots(context: &MenuContext) -> Card {
    let used = Slot::named().filter(|&slot| context.save_in(slot).is_some());
    let share = format!("{} of {}", used.count(), Slot::named().count());
    Card {
        picture: None,
        groups: vec![vec![Row::new("Slots used", share)]],
    }
}

fn card_of(save: &Listing) -> Card {
    let mut lines = match save.summary() {
        Some(Summary { header, seconds }) => vec![
            Row::new(&header.title, ""),
            Row::new(
                capitalised(header.setup.difficulty.into()),
                format!("{} played", clock_time(*seconds)),
            ),
        ],
        None => vec![Row::new("Cannot be read", "")],
    };
    lines.extend(written(save).map(|time| {
        Row::new(
            time.format("%-d %b %Y").to_string(),
            time.format("%H:%M").to_string(),
        )
    }));
    Card {
        picture: Some(save.picture()),
        groups: vec![lines],
    }
}
