//! What each page says, and what its rows do.

use super::options::OPTIONS;
use crate::app::command::Request;
use crate::app::storage::Listing;
use crate::format::Difficulty;
use crate::format::settings::{ACTIONS, InputAction, Settings};
use crate::game::LevelStats;
use crate::level::EPISODE;
use crate::ui::{MenuPage, Row};

#[derive(Clone, Debug, PartialEq)]
pub enum PageId {
    Title,
    Pause,
    Levels,
    /// For the level of this name.
    Difficulty(String),
    Saves,
    Options,
    Controls,
    Death,
    Stats {
        title: String,
        stats: LevelStats,
        next: Option<String>,
    },
    Ending,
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
    /// An index into the table of options.
    Adjust(usize),
    Rebind(InputAction),
    ResetBindings,
    /// The player is asked first, if it would lose anything.
    Request(Request),
    Confirmed(Request),
}

/// What there is to choose from, found when a menu opens.
#[derive(Default)]
pub struct MenuContext {
    pub levels: Vec<String>,
    /// The newest first.
    pub saves: Vec<Listing>,
    pub difficulty: Difficulty,
    pub can_save: bool,
}

const DIFFICULTIES: [(Difficulty, &str, &str); 3] = [
    (Difficulty::Easy, "Easy", "A walk in the garden"),
    (Difficulty::Normal, "Normal", "Mind the machines"),
    (Difficulty::Hard, "Hard", "Everything has thorns"),
];

const ENDING: &str = "The last machine winds down, and for the first time in years the station is quiet. \
    Somewhere under the glass, a seed splits its coat.\n\nThank you for playing.";

/// A page, and a choice for each of its rows.
#[derive(Default)]
pub(super) struct Contents {
    pub menu_page: MenuPage,
    pub choices: Vec<Choice>,
}

impl PageId {
    /// Whether there is no game behind it to go back to.
    pub(super) fn is_dead_end(&self) -> bool {
        matches!(
            self,
            Self::Title | Self::Death | Self::Stats { .. } | Self::Ending | Self::DemoOver
        )
    }

    pub(super) fn first_selected(&self, context: &MenuContext) -> usize {
        let Self::Difficulty(_) = self else { return 0 };
        DIFFICULTIES
            .iter()
            .position(|entry| entry.0 == context.difficulty)
            .unwrap_or(0)
    }

    pub(super) fn contents(&self, context: &MenuContext, settings: &Settings) -> Contents {
        let mut page = Contents::default();
        page.menu_page.hint = "Arrows choose   Enter selects";
        match self {
            Self::Title => page.title(context),
            Self::Pause => page.pause(context),
            Self::Levels => page.levels(context),
            Self::Difficulty(level) => page.difficulties(level),
            Self::Saves => page.saves(context),
            Self::Options => page.options(settings),
            Self::Controls => page.controls(settings),
            Self::Death => page.death(context),
            Self::Stats { title, stats, next } => page.stats(title, stats, next.as_deref()),
            Self::Ending => {
                page.head("The end", ENDING);
                page.request("Title screen", Request::ShowTitle);
            }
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
            Self::Confirm(request) => page.confirm(request),
        }
        page
    }
}

impl Contents {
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
            self.add("Load game", Choice::Open(PageId::Saves));
        }
    }

    fn title(&mut self, context: &MenuContext) {
        if let Some(newest) = context.saves.first() {
            self.request("Continue", Request::Load(newest.slot));
        }
        self.add(
            "New game",
            Choice::Open(PageId::Difficulty(EPISODE[0].into())),
        );
        self.add("Choose a level", Choice::Open(PageId::Levels));
        self.load(context);
        self.add("Options", Choice::Open(PageId::Options));
        self.request("Quit", Request::Quit);
    }

    fn pause(&mut self, context: &MenuContext) {
        self.head("Paused", "");
        self.add("Resume", Choice::Back);
        if context.can_save {
            self.request("Save game", Request::Save);
        }
        self.load(context);
        self.add("Options", Choice::Open(PageId::Options));
        self.request("Restart level", Request::Restart);
        self.ways_out();
    }

    fn levels(&mut self, context: &MenuContext) {
        self.head("Choose a level", "");
        for name in &context.levels {
            let part = EPISODE.iter().position(|own| own == name);
            let note = part.map_or(String::new(), |index| format!("Part {}", index + 1));
            let choice = Choice::Open(PageId::Difficulty(name.clone()));
            self.add_row(Row::new(capitalised(name), note), choice);
        }
        self.add("Back", Choice::Back);
    }

    fn difficulties(&mut self, level: &str) {
        self.head("Difficulty", "");
        for (difficulty, label, note) in DIFFICULTIES {
            let request = Request::NewGame(level.to_owned(), difficulty);
            self.add_row(Row::new(label, note), Choice::Request(request));
        }
        self.add("Back", Choice::Back);
    }

    fn saves(&mut self, context: &MenuContext) {
        self.head("Load game", "");
        for Listing { slot, summary } in &context.saves {
            self.add_row(
                Row::new(slot.label(), summary),
                Choice::Request(Request::Load(*slot)),
            );
        }
        self.add("Back", Choice::Back);
    }

    fn options(&mut self, settings: &Settings) {
        self.head("Options", "");
        self.menu_page.hint = "Left and right change   Esc goes back";
        self.add("Controls...", Choice::Open(PageId::Controls));
        let mut settings = settings.clone();
        for (index, (label, unit, find)) in OPTIONS.iter().enumerate() {
            self.add_row(find(&mut settings).row(label, unit), Choice::Adjust(index));
        }
        self.add("Back", Choice::Back);
    }

    fn controls(&mut self, settings: &Settings) {
        self.head("Controls", "");
        self.menu_page.hint = "Enter rebinds   Esc goes back";
        for (action, label, _) in ACTIONS {
            let buttons = settings.bindings.buttons(action).join(", ");
            self.add_row(Row::new(label, buttons), Choice::Rebind(action));
        }
        self.add("Reset all", Choice::ResetBindings);
        self.add("Back", Choice::Back);
    }

    /// Going back comes first, so that Enter pressed twice loses nothing.
    fn confirm(&mut self, request: &Request) {
        let label = match request {
            Request::Restart => "Restart level",
            Request::Load(_) => "Load game",
            Request::ShowTitle => "Title screen",
            Request::Quit => "Quit",
            _ => "New game",
        };
        let text = match request {
            Request::NewGame(..) | Request::Open(_) => "This replaces your game and its autosave.",
            _ => "Unsaved progress will be lost.",
        };
        self.head("Are you sure?", text);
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
        self.request("Restart level", Request::Restart);
        self.load(context);
        self.ways_out();
    }

    fn stats(&mut self, title: &str, stats: &LevelStats, next: Option<&str>) {
        self.head(title, "Level complete");
        self.menu_page.facts = vec![
            Row::new("Time", clock_time(stats.seconds)),
            Row::new("Kills", format!("{} / {}", stats.kills, stats.enemies)),
            Row::new(
                "Secrets",
                format!("{} / {}", stats.secrets_found, stats.secrets),
            ),
        ];
        let onwards = next.map(|name| Choice::Request(Request::NextLevel(name.to_owned())));
        self.add("Go on", onwards.unwrap_or(Choice::Open(PageId::Ending)));
        self.request("Play it again", Request::Restart);
        self.ways_out();
    }
}

/// Minutes and seconds.
pub fn clock_time(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().map(|letter| letter.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}
