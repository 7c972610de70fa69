//! What each page says, and what its rows do.

use super::options::OPTIONS;
use crate::app::saves::{Listing, Slot};
use crate::format::Difficulty;
use crate::format::settings::{ACTIONS, InputAction, Settings};
use crate::game::{LevelStats, Setup};
use crate::level::{EPISODE, LevelSource};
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
    /// A save no longer fits this level, which it began with this setup.
    LevelChanged(LevelSource, Setup),
    /// This order would lose work done in the editor.
    Unsaved(AppCommand),
}

/// What the game is asked to do.
#[derive(Clone, Debug, PartialEq)]
pub enum AppCommand {
    NewGame(String, Difficulty),
    Begin(LevelSource, Setup),
    Restart,
    NextLevel(String),
    Save,
    Load(Slot),
    ShowTitle,
    /// Each of these goes on to another order.
    SaveEdits(Box<AppCommand>),
    DiscardEdits(Box<AppCommand>),
    Quit,
}

impl AppCommand {
    pub fn leaves_level(&self) -> bool {
        !matches!(
            self,
            Self::Restart | Self::Save | Self::SaveEdits(_) | Self::DiscardEdits(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Open(PageId),
    Back,
    /// An index into the table of options.
    Adjust(usize),
    Rebind(InputAction),
    ResetBindings,
    AppCommand(AppCommand),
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

/// A sheet, and a choice for each of its rows.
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
                page.order("Title screen", AppCommand::ShowTitle);
            }
            Self::DemoOver => {
                page.head("End of the demo", "");
                page.order("Play this level", AppCommand::Restart);
                page.ways_out();
            }
            Self::Notice { heading, text } => {
                page.head(heading, text);
                page.add("OK", Choice::Back);
            }
            Self::Unsaved(order) => page.unsaved(order),
            Self::LevelChanged(source, setup) => {
                page.head("The level has changed", "This game was saved in another version of its level, and cannot go on from there.");
                page.order(
                    "Start that level again",
                    AppCommand::Begin(source.clone(), setup.clone()),
                );
                page.add("Back", Choice::Back);
            }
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

    fn order(&mut self, label: &str, order: AppCommand) {
        self.add(label, Choice::AppCommand(order));
    }

    fn ways_out(&mut self) {
        self.order("Title screen", AppCommand::ShowTitle);
        self.order("Quit", AppCommand::Quit);
    }

    fn load(&mut self, context: &MenuContext) {
        if !context.saves.is_empty() {
            self.add("Load game", Choice::Open(PageId::Saves));
        }
    }

    fn title(&mut self, context: &MenuContext) {
        if let Some(newest) = context.saves.first() {
            self.order("Continue", AppCommand::Load(newest.slot));
        }
        self.add(
            "New game",
            Choice::Open(PageId::Difficulty(EPISODE[0].into())),
        );
        self.add("Choose a level", Choice::Open(PageId::Levels));
        self.load(context);
        self.add("Options", Choice::Open(PageId::Options));
        self.order("Quit", AppCommand::Quit);
    }

    fn pause(&mut self, context: &MenuContext) {
        self.head("Paused", "");
        self.add("Resume", Choice::Back);
        if context.can_save {
            self.order("Save game", AppCommand::Save);
        }
        self.load(context);
        self.add("Options", Choice::Open(PageId::Options));
        self.order("Restart level", AppCommand::Restart);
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
            let order = AppCommand::NewGame(level.to_owned(), difficulty);
            self.add_row(Row::new(label, note), Choice::AppCommand(order));
        }
        self.add("Back", Choice::Back);
    }

    fn saves(&mut self, context: &MenuContext) {
        self.head("Load game", "");
        for Listing { slot, summary } in &context.saves {
            self.add_row(
                Row::new(slot.label(), summary),
                Choice::AppCommand(AppCommand::Load(*slot)),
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

    fn unsaved(&mut self, order: &AppCommand) {
        self.head("Unsaved work", "Your placements have not been saved.");
        self.order("Save them", AppCommand::SaveEdits(Box::new(order.clone())));
        self.order(
            "Discard them",
            AppCommand::DiscardEdits(Box::new(order.clone())),
        );
        self.add("Back", Choice::Back);
    }

    fn death(&mut self, context: &MenuContext) {
        self.head("Compost", "You died.");
        self.order("Restart level", AppCommand::Restart);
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
        let onwards = next.map(|name| Choice::AppCommand(AppCommand::NextLevel(name.to_owned())));
        self.add("Go on", onwards.unwrap_or(Choice::Open(PageId::Ending)));
        self.order("Play it again", AppCommand::Restart);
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
