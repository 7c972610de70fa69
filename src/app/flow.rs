//! From one attempt to the next: new games, deaths, exits, saves and the title.

use super::loaded_level::{LoadedLevel, OpenedLevel};
use super::menu::{AppCommand, PageId};
use super::play::App;
use super::saves::Slot;
use super::session::{InputSource, Session};
use crate::diag::Diagnostics;
use crate::game::{Setup, State, World};
use crate::level::{EPISODE, LevelSource};
use crate::save::Save;

/// Ticks from the end of play to its menu, so that a last press in the fight chooses nothing.
const DEATH_TICKS: u32 = 70;
const VICTORY_TICKS: u32 = 20;

impl App {
    pub(super) fn obey(&mut self, order: AppCommand) {
        if order.leaves_level() && self.has_unsaved_edits() {
            self.open_menu(PageId::Unsaved(order));
        } else if let Err(refusal) = self.try_to_obey(order) {
            self.complain("That did not work", refusal);
        }
    }

    fn try_to_obey(&mut self, order: AppCommand) -> Result<(), Diagnostics> {
        let setup = self.session.setup.clone();
        match order {
            AppCommand::NewGame(name, difficulty) => {
                self.menu.context.difficulty = difficulty;
                let setup = Setup {
                    difficulty,
                    ..Setup::default()
                };
                self.start(&self.home.neighbour(&name)?, setup, InputSource::Player)?;
            }
            AppCommand::Begin(source, setup) => self.start(&source, setup, InputSource::Player)?,
            AppCommand::Restart => self.swap_in(
                None,
                Session::new(self.loaded_level.level(), setup, InputSource::Player),
            ),
            AppCommand::NextLevel(name) => {
                let inventory = Some(self.session.world.carried_on());
                self.start(
                    &self.loaded_level.source.neighbour(&name)?,
                    Setup { inventory, ..setup },
                    InputSource::Player,
                )?;
            }
            AppCommand::ShowTitle => self.start(
                &self.home.neighbour(EPISODE[0])?,
                Setup::default(),
                InputSource::Nobody,
            )?,
            AppCommand::Save if self.can_save() => {
                self.save(Slot::Quick)?;
                self.menu.close();
                self.session.hud.say("Game saved");
            }
            AppCommand::Save => {}
            AppCommand::Load(slot) if self.saves.has(slot) => self.load(slot)?,
            AppCommand::Load(_) => self.session.hud.say("There is no saved game"),
            AppCommand::SaveEdits(next) => {
                self.save_edits()?;
                self.try_to_obey(*next)?;
            }
            AppCommand::DiscardEdits(next) => {
                self.discard_edits();
                self.try_to_obey(*next)?;
            }
            AppCommand::Quit => self.is_over = true,
        }
        Ok(())
    }

    fn start(
        &mut self,
        source: &LevelSource,
        setup: Setup,
        input_source: InputSource,
    ) -> Result<(), Diagnostics> {
        self.change_level(source, |loaded_level| {
            Some(Session::new(loaded_level.level(), setup, input_source))
        })?;
        self.autosave();
        Ok(())
    }

    /// Reads a level, and swaps it in with the attempt that `begin` makes. If either fails, the
    /// game in progress is left as it was. Says whether `begin` made one.
    fn change_level(
        &mut self,
        source: &LevelSource,
        begin: impl FnOnce(&LoadedLevel) -> Option<Session>,
    ) -> Result<bool, Diagnostics> {
        self.draw_loading();
        let loaded_level = LoadedLevel::new(OpenedLevel::new(source)?, &self.window.driver);
        (self.warn)(&loaded_level.level().warnings);
        let Some(session) = begin(&loaded_level) else {
            return Ok(false);
        };
        self.swap_in(Some(loaded_level), session);
        Ok(true)
    }

    pub(super) fn swap_in(&mut self, loaded_level: Option<LoadedLevel>, session: Session) {
        if let Some(loaded_level) = loaded_level {
            self.loaded_level = loaded_level;
            self.editor = None;
        }
        if let Some(editor) = &mut self.editor {
            editor.is_open = false;
        }
        let last = std::mem::replace(&mut self.session, session);
        self.begin_session();
        if let Err(problem) = last.write_demo() {
            self.complain("The demo is lost", problem.into());
        }
    }

    /// Runs whenever there is a new attempt, in a new level or the same one.
    pub(super) fn begin_session(&mut self) {
        self.inspector = Default::default();
        self.clock = Default::default();
        self.loaded_level.level_renderer.builder.effects = Default::default();
        self.sound.ambience(self.loaded_level.level());
        self.controls.reset(&self.session.world.player);
        self.menu.close();
        if self.session.is_title() {
            self.open_menu(PageId::Title);
        }
    }

    pub(super) fn autosave(&mut self) {
        if self.session.is_in_hand()
            && let Err(refusal) = self.save(Slot::Auto)
        {
            self.complain("No autosave", refusal);
        }
    }

    fn can_save(&self) -> bool {
        self.session.is_in_hand() && !self.is_editing()
    }

    fn save(&self, slot: Slot) -> Result<(), Diagnostics> {
        let LevelSource {
            level,
            mod_root,
            placements,
        } = self.loaded_level.source.clone();
        let game = Save {
            level,
            mod_root,
            placements,
            title: self.loaded_level.level().title.clone(),
            level_hash: self.loaded_level.fingerprint,
            setup: self.session.setup.clone(),
            seen: self.session.automap.seen.clone(),
            world: &self.session.world,
        };
        Ok(self.saves.write(slot, &game)?)
    }

    fn load(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        let game: Save<World> = self.saves.read(slot)?;
        let source = LevelSource {
            level: game.level.clone(),
            mod_root: game.mod_root.clone(),
            placements: game.placements.clone(),
        };
        let resume = |loaded_level: &LoadedLevel| {
            let fits = loaded_level.source == source
                && loaded_level.fingerprint == game.level_hash
                && game.world.fits(loaded_level.level());
            let Save {
                setup, world, seen, ..
            } = fits.then(|| game.clone())?;
            let mut session = Session::resumed(loaded_level.level(), setup, world, seen);
            session.hud.say("Game loaded");
            Some(session)
        };
        if let Some(session) = resume(&self.loaded_level) {
            self.swap_in(None, session);
        } else if !self.change_level(&source, resume)? {
            self.open_menu(PageId::LevelChanged(source, game.setup));
        }
        Ok(())
    }

    /// The page that ends this attempt, once it is time for it.
    pub(super) fn closing_page(&self) -> Option<PageId> {
        let (
            Session {
                world, ticks_over, ..
            },
            level,
        ) = (&self.session, self.loaded_level.level());
        match &world.state {
            State::Dead if *ticks_over >= DEATH_TICKS => Some(PageId::Death),
            State::Won { next } if *ticks_over >= VICTORY_TICKS => Some(PageId::Stats {
                title: level.title.clone(),
                stats: world.stats(level),
                next: next.clone(),
            }),
            _ => None,
        }
    }

    pub(super) fn open_menu(&mut self, page: PageId) {
        let can_save = self.can_save();
        let context = &mut self.menu.context;
        context.levels = self.home.level_names();
        context.saves = self.saves.list();
        context.can_save = can_save;
        self.menu.open(page);
        self.controls.reset(&self.session.world.player);
    }

    /// Tells the terminal and the player, without stopping play.
    pub(super) fn complain(&mut self, heading: &'static str, Diagnostics(problems): Diagnostics) {
        (self.report_errors)(&problems);
        let text = problems
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        if self.menu.is_open() {
            self.open_menu(PageId::Notice { heading, text });
        } else if let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_open) {
            editor.note = format!("{heading}: {text}");
        } else {
            self.session.hud.say(&format!("{heading}: {text}"));
        }
    }
}
