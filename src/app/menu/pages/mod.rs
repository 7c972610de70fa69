//! What each page says, and what its rows do.

mod mods;
mod records;
mod saves;

use super::MenuContext;
use super::options::OPTION_PAGES;
use crate::app::command::{Beginning, Request};
use crate::app::storage::Slot;
use crate::format::Difficulty;
use crate::format::settings::{ACTIONS, InputAction, Settings};
use crate::ui::{MenuPage, Row};

pub use records::{LevelResult, RecordStatus};

#[derive(Clone, Debug, PartialEq)]
pub enum PageId {
    Title,
    Pause,
    Levels,
    Mods,
    Difficulty(Beginning),
    Load,
    Save,
    /// For a save in this slot, with what has been typed so far.
    Name(Slot, String),
    Options,
    /// An index into the pages of options.
    OptionPage(usize),
    Controls,
    Death,
    Stats(LevelResult),
    DemoOver,
    Notice {
        heading: &'static str,
        text: String,
    },
    /// This request would lose progress that has not been saved.
    Confirm(Request),
    /// This request would lose work done in the editor.
    Unsaved(Request),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Open(PageId),
    Back,
    /// Indices of a page of options, and of a row in it.
    Adjust(usize, usize),
    Rebind(InputAction),
    ResetBindings,
    /// The player is asked first, if it would lose anything.
    Request(Request),
    Confirmed(Request),
}

const DIFFICULTIES: [(Difficulty, &str, &str); 3] = [
    (Difficulty::Easy, "Easy", "A walk in the garden"),
    (Difficulty::Normal, "Normal", "Mind the machines"),
    (Difficulty::Hard, "Hard", "Everything has thorns"),
];

/// A page, and a choice for each of its rows.
#[derive(Default)]
pub(super) struct PageContents {
    pub menu_page: MenuPage,
    pub choices: Vec<Choice>,
    /// The save that the selected row stands for.
    pub selected_save: Option<Slot>,
}

impl PageId {
    /// Whether there is no game behind it to go back to.
    pub(super) fn is_dead_end(&self) -> bool {
        matches!(
            self,
            Self::Title | Self::Death | Self::Stats(_) | Self::DemoOver
        )
    }

    pub(super) fn first_selected(&self, context: &MenuContext) -> usize {
        let Self::Difficulty(_) = self else { return 0 };
        DIFFICULTIES
            .iter()
            .position(|entry| entry.0 == context.difficulty)
            .unwrap_or(0)
    }

    pub(super) fn contents(
        &self,
        context: &MenuContext,
        settings: &Settings,
        selected: usize,
    ) -> PageContents {
        let mut page = PageContents::default();
        page.menu_page.selected = selected;
        page.menu_page.hint =
            context.hint(["Arrows choose   Enter selects", "A selects   B goes back"]);
        match self {
            Self::Title => page.title(context),
            Self::Pause => page.pause(context),
            Self::Levels => page.levels(context),
            Self::Mods => page.mods(context),
            Self::Difficulty(beginning) => page.difficulties(beginning),
            Self::Load => page.saves_to_load(context),
            Self::Save => page.slots_to_save_in(context),
            Self::Name(slot, name) => page.name(context, *slot, name),
            Self::Options => page.options(),
            Self::OptionPage(index) => page.option_page(context, *index, settings),
            Self::Controls => page.controls(context, settings),
            Self::Death => page.death(context),
            Self::Stats(result) => page.stats(context, result),
            Self::DemoOver => {
                page.head("End of the demo", "");
                page.request("Play this level", Request::Restart);
                page.ways_out();
            }
            Self::Notice { heading, text } => {
                page.head(heading, text);
                page.add("OK", Choice::Back);
            }
            Self::Unsaved(request) => page.unsaved(request),
            Self::Confirm(request) => page.confirm(context, request),
        }
        page.menu_page.selected = selected.min(page.choices.len() - 1);
        page
    }
}

impl PageContents {
    fn head(&mut self, heading: &str, text: &str) {
        self.menu_page.heading = Some(heading.to_owned());
        self.menu_page.text = text.to_owned();
    }

    fn add_row(&mut self, row: Row, choice: Choice) {
        self.menu_page.rows.push(row);
        self.choices.push(choice);
    }

    fn add(&mut self, label: &str, choice: Choice) {
        self.add_row(Row::new(label, ""), choice);
    }

    fn request(&mut self, label: &str, request: Request) {
        self.add(label, Choice::Request(request));
    }

    fn ways_out(&mut self) {
        self.request("Title screen", Request::ShowTitle);
        self.request("Quit", Request::Quit);
    }

    fn load(&mut self, context: &MenuContext) {
        if !context.saves.is_empty() {
            self.add("Load game", Choice::Open(PageId::Load));
        }
    }

    fn title(&mut self, context: &MenuContext) {
        if let Some(newest) = context.saves.first() {
            self.request("Continue", Request::Load(newest.slot));
        }
        let title = context.mods.title_in_use.clone().unwrap_or_default();
        let new_game = Choice::Open(PageId::Difficulty(Beginning::Game));
        self.add_row(Row::new("New game", title), new_game);
        self.add("Choose a level", Choice::Open(PageId::Levels));
        self.load(context);
        self.add("Options", Choice::Open(PageId::Options));
        self.add("Mods", Choice::Open(PageId::Mods));
        self.request("Credits", Request::ShowCredits);
        self.request("Quit", Request::Quit);
    }

    fn pause(&mut self, context: &MenuContext) {
        self.head("Paused", "");
        self.add("Resume", Choice::Back);
        if context.can_save {
            self.add("Save game", Choice::Open(PageId::Save));
        }
        self.load(context);
        self.add("Options", Choice::Open(PageId::Options));
        self.request("Restart level", Request::Restart);
        self.ways_out();
    }

    fn difficulties(&mut self, beginning: &Beginning) {
        self.head("Difficulty", "");
        for (difficulty, label, note) in DIFFICULTIES {
            let request = Request::NewGame(beginning.clone(), difficulty);
            self.add_row(Row::new(label, note), Choice::Request(request));
        }
        self.add("Back", Choice::Back);
    }

    fn options(&mut self) {
        self.head("Options", "");
        self.add("Controls", Choice::Open(PageId::Controls));
        for (index, (heading, _)) in OPTION_PAGES.iter().enumerate() {
            self.add(heading, Choice::Open(PageId::OptionPage(index)));
        }
        self.add("Back", Choice::Back);
    }

    fn option_page(&mut self, context: &MenuContext, page: usize, settings: &Settings) {
        let (heading, options) = OPTION_PAGES[page];
        self.head(heading, "");
        self.menu_page.hint = context.hint([
            "Left and right change   Esc goes back",
            "Left and right change   B goes back",
        ]);
        let mut settings = settings.clone();
        for (index, (label, unit, find)) in options.iter().enumerate() {
            self.add_row(
                find(&mut settings).row(label, unit),
                Choice::Adjust(page, index),
            );
        }
        self.add("Back", Choice::Back);
    }

    fn controls(&mut self, context: &MenuContext, settings: &Settings) {
        self.head("Controls", "");
        self.menu_page.hint =
            context.hint(["Enter rebinds   Esc goes back", "A rebinds   B goes back"]);
        for (action, label, _) in ACTIONS {
            let buttons = settings.bindings.buttons(action).join(", ");
            self.add_row(Row::new(label, buttons), Choice::Rebind(action));
        }
        self.add("Reset all", Choice::ResetBindings);
        self.add("Back", Choice::Back);
    }

    /// Going back comes first, so that Enter pressed twice loses nothing.
    fn confirm(&mut self, context: &MenuContext, request: &Request) {
        let label = match request {
            Request::Restart => "Restart level",
            Request::Load(_) => "Load game",
            Request::ShowTitle => "Title screen",
            Request::Quit => "Quit",
            Request::DeleteSave(_) => "Delete",
            _ => "New game",
        };
        let doomed = match request {
            &Request::DeleteSave(slot) => context.save_in(slot),
            _ => None,
        };
        let text = doomed.map(|save| format!("“{}” will be lost.", save.name()));
        self.head(
            "Are you sure?",
            text.as_deref().unwrap_or("Unsaved progress will be lost."),
        );
        self.add("Back", Choice::Back);
        self.add(label, Choice::Confirmed(request.clone()));
    }

    fn unsaved(&mut self, request: &Request) {
        self.head("Unsaved work", "Your placements have not been saved.");
        self.request("Save them", Request::SaveEdits(Box::new(request.clone())));
        self.request(
            "Discard them",
            Request::DiscardEdits(Box::new(request.clone())),
        );
        self.add("Back", Choice::Back);
    }

    fn death(&mut self, context: &MenuContext) {
        self.head("Compost", "You died.");
        match context.last_save {
            // That is the level's start.
            None | Some(Slot::Auto(_)) => {}
            Some(slot @ Slot::Checkpoint(_)) => {
                self.request("Last checkpoint", Request::Load(slot))
            }
            Some(slot) => self.request("Last save", Request::Load(slot)),
        }
        self.request("Restart level", Request::Restart);
        self.load(context);
        self.ways_out();
    }
}
