//! What each page says, and what its rows do.

use super::options::OPTIONS;
use crate::app::saves::{Listing, Slot};
use crate::format::script::{Difficulty, Setup};
use crate::format::settings::{ACTIONS, Action, Settings};
use crate::game::Tally;
use crate::level::{EPISODE, LevelSource};
use crate::view::{Row, Sheet};

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Title,
    Pause,
    Levels,
    /// For the level of this name.
    Difficulty(String),
    Saves,
    Options,
    Controls,
    Death,
    Tally {
        title: String,
        tally: Tally,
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
    Unsaved(Order),
}

/// What the game is asked to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    NewGame(String, Difficulty),
    Begin(LevelSource, Setup),
    Restart,
    NextLevel(String),
    Save,
    Load(Slot),
    ShowTitle,
    /// Each of these goes on to another order.
    SaveEdits(Box<Order>),
    DiscardEdits(Box<Order>),
    Quit,
}

impl Order {
    pub fn leaves_level(&self) -> bool {
        !matches!(
            self,
            Self::Restart | Self::Save | Self::SaveEdits(_) | Self::DiscardEdits(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Open(Page),
    Back,
    /// An index into the table of options.
    Adjust(usize),
    Rebind(Action),
    ResetBindings,
    Order(Order),
}

/// What there is to choose from, found when a menu opens.
#[derive(Default)]
pub struct Offer {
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
    pub sheet: Sheet,
    pub choices: Vec<Choice>,
}

impl Page {
    /// Whether there is no game behind it to go back to.
    pub(super) fn is_dead_end(&self) -> bool {
        matches!(
            self,
            Self::Title | Self::Death | Self::Tally { .. } | Self::Ending | Self::DemoOver
        )
    }

    pub(super) fn first_selected(&self, offer: &Offer) -> usize {
        let Self::Difficulty(_) = self else { return 0 };
        DIFFICULTIES
            .iter()
            .position(|entry| entry.0 == offer.difficulty)
            .unwrap_or(0)
    }

    pub(super) fn contents(&self, offer: &Offer, settings: &Settings) -> Contents {
        let mut page = Contents::default();
        page.sheet.hint = "Arrows choose   Enter selects";
        match self {
            Self::Title => page.title(offer),
            Self::Pause => page.pause(offer),
            Self::Levels => page.levels(offer),
            Self::Difficulty(level) => page.difficulties(level),
            Self::Saves => page.saves(offer),
            Self::Options => page.options(settings),
            Self::Controls => page.controls(settings),
            Self::Death => page.death(offer),
            Self::Tally { title, tally, next } => page.tally(title, tally, next.as_deref()),
            Self::Ending => {
                page.head("The end", ENDING);
                page.order("Title screen", Order::ShowTitle);
            }
            Self::DemoOver => {
                page.head("End of the demo", "");
                page.order("Play this level", Order::Restart);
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
                    Order::Begin(source.clone(), setup.clone()),
                );
                page.add("Back", Choice::Back);
            }
        }
        page
    }
}

impl Contents {
    fn head(&mut self, heading: &str, text: &str) {
        self.sheet.heading = Some(heading.to_owned());
        self.sheet.text = text.to_owned();
    }

    fn add_row(&mut self, row: Row, choice: Choice) {
        self.sheet.rows.push(row);
        self.choices.push(choice);
    }

    fn add(&mut self, label: &str, choice: Choice) {
        self.add_row(Row::new(label, ""), choice);
    }

    fn order(&mut self, label: &str, order: Order) {
        self.add(label, Choice::Order(order));
    }

    fn ways_out(&mut self) {
        self.order("Title screen", Order::ShowTitle);
        self.order("Quit", Order::Quit);
    }

    fn load(&mut self, offer: &Offer) {
        if !offer.saves.is_empty() {
            self.add("Load game", Choice::Open(Page::Saves));
        }
    }

    fn title(&mut self, offer: &Offer) {
        if let Some(newest) = offer.saves.first() {
            self.order("Continue", Order::Load(newest.slot));
        }
        self.add(
            "New game",
            Choice::Open(Page::Difficulty(EPISODE[0].into())),
        );
        self.add("Choose a level", Choice::Open(Page::Levels));
        self.load(offer);
        self.add("Options", Choice::Open(Page::Options));
        self.order("Quit", Order::Quit);
    }

    fn pause(&mut self, offer: &Offer) {
        self.head("Paused", "");
        self.add("Resume", Choice::Back);
        if offer.can_save {
            self.order("Save game", Order::Save);
        }
        self.load(offer);
        self.add("Options", Choice::Open(Page::Options));
        self.order("Restart level", Order::Restart);
        self.ways_out();
    }

    fn levels(&mut self, offer: &Offer) {
        self.head("Choose a level", "");
        for name in &offer.levels {
            let part = EPISODE.iter().position(|own| own == name);
            let note = part.map_or(String::new(), |index| format!("Part {}", index + 1));
            let choice = Choice::Open(Page::Difficulty(name.clone()));
            self.add_row(Row::new(capitalised(name), note), choice);
        }
        self.add("Back", Choice::Back);
    }

    fn difficulties(&mut self, level: &str) {
        self.head("Difficulty", "");
        for (difficulty, label, note) in DIFFICULTIES {
            let order = Order::NewGame(level.to_owned(), difficulty);
            self.add_row(Row::new(label, note), Choice::Order(order));
        }
        self.add("Back", Choice::Back);
    }

    fn saves(&mut self, offer: &Offer) {
        self.head("Load game", "");
        for Listing { slot, summary } in &offer.saves {
            self.add_row(
                Row::new(slot.label(), summary),
                Choice::Order(Order::Load(*slot)),
            );
        }
        self.add("Back", Choice::Back);
    }

    fn options(&mut self, settings: &Settings) {
        self.head("Options", "");
        self.sheet.hint = "Left and right change   Esc goes back";
        self.add("Controls...", Choice::Open(Page::Controls));
        let mut settings = settings.clone();
        for (index, (label, unit, find)) in OPTIONS.iter().enumerate() {
            self.add_row(find(&mut settings).row(label, unit), Choice::Adjust(index));
        }
        self.add("Back", Choice::Back);
    }

    fn controls(&mut self, settings: &Settings) {
        self.head("Controls", "");
        self.sheet.hint = "Enter rebinds   Esc goes back";
        for (action, label, _) in ACTIONS {
            let buttons = settings.bindings.buttons(action).join(", ");
            self.add_row(Row::new(label, buttons), Choice::Rebind(action));
        }
        self.add("Reset all", Choice::ResetBindings);
        self.add("Back", Choice::Back);
    }

    fn unsaved(&mut self, order: &Order) {
        self.head("Unsaved work", "Your placements have not been saved.");
        self.order("Save them", Order::SaveEdits(Box::new(order.clone())));
        self.order("Discard them", Order::DiscardEdits(Box::new(order.clone())));
        self.add("Back", Choice::Back);
    }

    fn death(&mut self, offer: &Offer) {
        self.head("Compost", "You died.");
        self.order("Restart level", Order::Restart);
        self.load(offer);
        self.ways_out();
    }

    fn tally(&mut self, title: &str, tally: &Tally, next: Option<&str>) {
        self.head(title, "Level complete");
        self.sheet.facts = vec![
            Row::new("Time", clock_time(tally.seconds)),
            Row::new("Kills", format!("{} / {}", tally.kills, tally.enemies)),
            Row::new(
                "Secrets",
                format!("{} / {}", tally.secrets_found, tally.secrets),
            ),
        ];
        let onwards = next.map(|name| Choice::Order(Order::NextLevel(name.to_owned())));
        self.add("Go on", onwards.unwrap_or(Choice::Open(Page::Ending)));
        self.order("Play it again", Order::Restart);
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
