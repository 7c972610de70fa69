//! From one attempt to the next: new games, deaths, exits, saves and the title.

use super::attempt::{Attempt, Pilot};
use super::menu::{Order, Page};
use super::play::Game;
use super::saves::Slot;
use super::venue::{Loaded, Venue};
use crate::format::Refusal;
use crate::format::save::Save;
use crate::format::script::Setup;
use crate::game::{State, World};
use crate::level::{EPISODE, LevelSource};

/// Ticks from the end of play to its menu, so that a last press in the fight chooses nothing.
const DEATH_TICKS: u32 = 70;
const VICTORY_TICKS: u32 = 20;

impl Game {
    pub(super) fn obey(&mut self, order: Order) {
        if order.leaves_level() && self.has_unsaved_edits() {
            self.open_menu(Page::Unsaved(order));
        } else if let Err(refusal) = self.try_to_obey(order) {
            self.complain("That did not work", refusal);
        }
    }

    fn try_to_obey(&mut self, order: Order) -> Result<(), Refusal> {
        let setup = self.attempt.setup.clone();
        match order {
            Order::NewGame(name, difficulty) => {
                self.menu.offer.difficulty = difficulty;
                let setup = Setup {
                    difficulty,
                    ..Setup::default()
                };
                self.start(&self.home.neighbour(&name)?, setup, Pilot::Player)?;
            }
            Order::Begin(source, setup) => self.start(&source, setup, Pilot::Player)?,
            Order::Restart => {
                self.swap_in(None, Attempt::new(self.venue.level(), setup, Pilot::Player))
            }
            Order::NextLevel(name) => {
                let inventory = Some(self.attempt.world.carried_on());
                self.start(
                    &self.venue.source.neighbour(&name)?,
                    Setup { inventory, ..setup },
                    Pilot::Player,
                )?;
            }
            Order::ShowTitle => self.start(
                &self.home.neighbour(EPISODE[0])?,
                Setup::default(),
                Pilot::Nobody,
            )?,
            Order::Save if self.can_save() => {
                self.save(Slot::Quick)?;
                self.menu.close();
                self.attempt.hud.say("Game saved");
            }
            Order::Save => {}
            Order::Load(slot) if self.saves.has(slot) => self.load(slot)?,
            Order::Load(_) => self.attempt.hud.say("There is no saved game"),
            Order::SaveEdits(next) => {
                self.save_edits()?;
                self.try_to_obey(*next)?;
            }
            Order::DiscardEdits(next) => {
                self.discard_edits();
                self.try_to_obey(*next)?;
            }
            Order::Quit => self.is_over = true,
        }
        Ok(())
    }

    fn start(&mut self, source: &LevelSource, setup: Setup, pilot: Pilot) -> Result<(), Refusal> {
        self.change_level(source, |venue| {
            Some(Attempt::new(venue.level(), setup, pilot))
        })?;
        self.autosave();
        Ok(())
    }

    /// Reads a level, and swaps it in with the attempt that `begin` makes. If either fails, the
    /// game in progress is left as it was. Says whether `begin` made one.
    fn change_level(
        &mut self,
        source: &LevelSource,
        begin: impl FnOnce(&Venue) -> Option<Attempt>,
    ) -> Result<bool, Refusal> {
        self.draw_loading();
        let venue = Venue::new(Loaded::new(source)?, &self.window.driver);
        (self.warn)(&venue.level().warnings);
        let Some(attempt) = begin(&venue) else {
            return Ok(false);
        };
        self.swap_in(Some(venue), attempt);
        Ok(true)
    }

    pub(super) fn swap_in(&mut self, venue: Option<Venue>, attempt: Attempt) {
        if let Some(venue) = venue {
            self.venue = venue;
            self.editor = None;
        }
        if let Some(editor) = &mut self.editor {
            editor.is_open = false;
        }
        let last = std::mem::replace(&mut self.attempt, attempt);
        self.begin_attempt();
        if let Err(problem) = last.write_demo() {
            self.complain("The demo is lost", problem.into());
        }
    }

    /// Runs whenever there is a new attempt, in a new level or the same one.
    pub(super) fn begin_attempt(&mut self) {
        self.inspector = Default::default();
        self.clock = Default::default();
        self.venue.stage.viewer.effects = Default::default();
        self.sound.ambience(self.venue.level());
        self.controls.reset(&self.attempt.world.player);
        self.menu.close();
        if self.attempt.is_title() {
            self.open_menu(Page::Title);
        }
    }

    pub(super) fn autosave(&mut self) {
        if self.attempt.is_in_hand()
            && let Err(refusal) = self.save(Slot::Auto)
        {
            self.complain("No autosave", refusal);
        }
    }

    fn can_save(&self) -> bool {
        self.attempt.is_in_hand() && !self.is_editing()
    }

    fn save(&self, slot: Slot) -> Result<(), Refusal> {
        let LevelSource {
            level,
            mod_root,
            placements,
        } = self.venue.source.clone();
        let game = Save {
            level,
            mod_root,
            placements,
            title: self.venue.level().title.clone(),
            level_hash: self.venue.fingerprint,
            setup: self.attempt.setup.clone(),
            seen: self.attempt.chart.seen.clone(),
            world: &self.attempt.world,
        };
        Ok(self.saves.write(slot, &game)?)
    }

    fn load(&mut self, slot: Slot) -> Result<(), Refusal> {
        let game: Save<World> = self.saves.read(slot)?;
        let source = LevelSource {
            level: game.level.clone(),
            mod_root: game.mod_root.clone(),
            placements: game.placements.clone(),
        };
        let resume = |venue: &Venue| {
            let fits = venue.source == source
                && venue.fingerprint == game.level_hash
                && game.world.fits(venue.level());
            let Save {
                setup, world, seen, ..
            } = fits.then(|| game.clone())?;
            let mut attempt = Attempt::resumed(venue.level(), setup, world, seen);
            attempt.hud.say("Game loaded");
            Some(attempt)
        };
        if let Some(attempt) = resume(&self.venue) {
            self.swap_in(None, attempt);
        } else if !self.change_level(&source, resume)? {
            self.open_menu(Page::LevelChanged(source, game.setup));
        }
        Ok(())
    }

    /// The page that ends this attempt, once it is time for it.
    pub(super) fn closing_page(&self) -> Option<Page> {
        let (
            Attempt {
                world, ticks_over, ..
            },
            level,
        ) = (&self.attempt, self.venue.level());
        match &world.state {
            State::Dead if *ticks_over >= DEATH_TICKS => Some(Page::Death),
            State::Won { next } if *ticks_over >= VICTORY_TICKS => Some(Page::Tally {
                title: level.title.clone(),
                tally: world.tally(level),
                next: next.clone(),
            }),
            _ => None,
        }
    }

    pub(super) fn open_menu(&mut self, page: Page) {
        let can_save = self.can_save();
        let offer = &mut self.menu.offer;
        offer.levels = self.home.level_names();
        offer.saves = self.saves.list();
        offer.can_save = can_save;
        self.menu.open(page);
        self.controls.reset(&self.attempt.world.player);
    }

    /// Tells the terminal and the player, without stopping play.
    pub(super) fn complain(&mut self, heading: &'static str, Refusal(problems): Refusal) {
        (self.report_errors)(&problems);
        let text = problems
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        if self.menu.is_open() {
            self.open_menu(Page::Notice { heading, text });
        } else if let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_open) {
            editor.note = format!("{heading}: {text}");
        } else {
            self.attempt.hud.say(&format!("{heading}: {text}"));
        }
    }
}
