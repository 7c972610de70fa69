//! What a mode can ask of the app, and how each is done.

use super::level::{LoadedLevel, OpenedLevel};
use super::menu::PageId;
use super::modes::{EditorMode, LoadingMode, MenuMode, Mode, PlayMode, TitleMode};
use super::session::Session;
use super::storage::Slot;
use super::{App, Resources};
use crate::diag::Diagnostics;
use crate::editor::Editor;
use crate::format::Difficulty;
use crate::format::views::View;
use crate::game::{Setup, State};
use crate::level::{EPISODE, LevelSource};
use crate::save::SavedGame;

/// A mode's answer to its input.
pub enum AppCommand {
    /// Does it, once the player has agreed to whatever it would lose.
    Ask(Request),
    /// Does it at once.
    Do(Request),
    OpenMenu(PageId),
    OpenEditor,
    /// Closes the editor, and puts the player where it looks from.
    PlayFrom(View),
    /// Closes the mode on top.
    Back,
    /// Closes the loading screen, and goes into the level if it could be read.
    FinishLoading(Result<Box<OpenedLevel>, Diagnostics>, Entrance),
    Report(&'static str, Diagnostics),
    CloseWindow,
}

/// What the player can ask for, from a menu or with a key.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// In the level of this name.
    NewGame(String, Difficulty),
    Open(LevelSource),
    Restart,
    NextLevel(String),
    Save,
    Load(Slot),
    ShowTitle,
    /// Each of these goes on to another request.
    SaveEdits(Box<Request>),
    DiscardEdits(Box<Request>),
    Quit,
}

/// How a level is begun once it has loaded.
pub enum Entrance {
    Title,
    Start(Setup),
    Resume(Box<SavedGame>),
}

const FAILURE: &str = "That did not work";

impl App {
    pub(super) fn execute(&mut self, command: AppCommand) {
        let outcome = match command {
            AppCommand::Ask(request) => self.ask(request),
            AppCommand::Do(request) => self.perform(request),
            AppCommand::OpenMenu(page) => return self.open_menu(page),
            AppCommand::OpenEditor => self.open_editor(),
            AppCommand::PlayFrom(view) => return self.play_from(view),
            AppCommand::Back => return self.pop(),
            AppCommand::FinishLoading(opened, entrance) => {
                self.pop();
                opened.map(|opened| self.enter(*opened, entrance))
            }
            AppCommand::Report(heading, errors) => return self.report(heading, errors),
            AppCommand::CloseWindow => self.close_window(),
        };
        if let Err(errors) = outcome {
            self.report(FAILURE, errors);
        }
    }

    fn ask(&mut self, request: Request) -> Result<(), Diagnostics> {
        let has_progress = self.session().is_some_and(Session::has_unsaved_progress);
        let (loses_edits, loses_progress) = match &request {
            Request::Save | Request::SaveEdits(_) | Request::DiscardEdits(_) => (false, false),
            Request::Load(slot) if !self.resources.saves.has(*slot) => (false, false),
            Request::Restart => (false, has_progress),
            Request::NextLevel(_) => (true, false),
            Request::NewGame(..) | Request::Open(_) => {
                (true, has_progress || self.resources.saves.is_mid_episode())
            }
            Request::Load(_) | Request::ShowTitle | Request::Quit => (true, has_progress),
        };
        if loses_edits && self.resources.has_unsaved_edits() {
            self.open_menu(PageId::Unsaved(request));
        } else if loses_progress {
            self.open_menu(PageId::Confirm(request));
        } else {
            return self.perform(request);
        }
        Ok(())
    }

    fn perform(&mut self, request: Request) -> Result<(), Diagnostics> {
        let setup = self
            .modes
            .iter()
            .find_map(|mode| mode.setup())
            .cloned()
            .unwrap_or_default();
        let resources = &mut self.resources;
        let (source, entrance) = match request {
            Request::NewGame(name, difficulty) => {
                resources.difficulty = difficulty;
                (
                    resources.home.neighbour(&name)?,
                    Entrance::Start(Setup::on(difficulty)),
                )
            }
            Request::Open(source) => (source, Entrance::Start(Setup::on(resources.difficulty))),
            Request::NextLevel(name) => {
                let scene = self.scene();
                let inventory = scene.map(|scene| scene.interpolation.after.carried_on());
                let source = self.resources.loaded.source.neighbour(&name)?;
                (source, Entrance::Start(Setup { inventory, ..setup }))
            }
            Request::ShowTitle => (resources.home.neighbour(EPISODE[0])?, Entrance::Title),
            Request::Load(slot) => {
                let saved = resources.saves.read(slot)?;
                (saved.header.source(), Entrance::Resume(Box::new(saved)))
            }
            Request::Restart => {
                self.begin(mode_for(Entrance::Start(setup), &self.resources));
                return Ok(());
            }
            Request::Save => return self.quick_save(),
            Request::SaveEdits(next) => {
                resources.save_edits()?;
                return self.ask(*next);
            }
            Request::DiscardEdits(next) => {
                resources.editor = None;
                resources.show_edits();
                self.close_editor();
                return self.ask(*next);
            }
            Request::Quit => {
                self.has_quit = true;
                return Ok(());
            }
        };
        self.go_to(source, entrance);
        Ok(())
    }

    fn go_to(&mut self, source: LevelSource, entrance: Entrance) {
        let is_loaded =
            source == self.resources.loaded.source && !self.resources.has_unsaved_edits();
        if is_loaded && matches!(entrance, Entrance::Resume(_)) {
            self.begin(mode_for(entrance, &self.resources));
        } else {
            self.push(LoadingMode::start(source, entrance));
        }
    }

    fn enter(&mut self, opened: OpenedLevel, entrance: Entrance) {
        (self.resources.terminal.warn)(&opened.level.warnings);
        self.resources.loaded = LoadedLevel::new(opened, self.resources.loaded.cache.clone());
        self.resources.editor = None;
        let is_start = matches!(entrance, Entrance::Start(_));
        self.begin(mode_for(entrance, &self.resources));
        if is_start {
            self.autosave();
        }
    }

    fn open_menu(&mut self, page: PageId) {
        let can_save = self.can_save();
        match self.menu() {
            Some(menu) => menu.open(page),
            None => self.push(MenuMode::new(page, can_save, &self.resources)),
        }
    }

    fn open_editor(&mut self) -> Result<(), Diagnostics> {
        let view = self.scene().map(|scene| scene.view).unwrap_or_default();
        let resources = &mut self.resources;
        resources.refresh_editor();
        match &mut resources.editor {
            Some(editor) => editor.view = view,
            None => {
                let files = resources.loaded.source.open()?;
                resources.editor = Some(Editor::new(&files, &resources.loaded.level, view)?);
            }
        }
        self.push(EditorMode::new(view, &self.resources.loaded.level));
        Ok(())
    }

    /// Goes back down to the game.
    fn close_editor(&mut self) {
        while self.modes.len() > 1 {
            self.pop();
        }
    }

    fn play_from(&mut self, view: View) {
        if let Some(session) = self.modes[0].session_mut() {
            session.teleport(view, &self.resources.loaded.level);
        }
        self.close_editor();
    }

    fn can_save(&self) -> bool {
        self.session()
            .is_some_and(|session| session.world.state == State::Playing)
    }

    fn save(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        let Resources { saves, loaded, .. } = &self.resources;
        if let Some(session) = self.modes[0].session_mut() {
            saves.write(
                slot,
                loaded,
                &session.setup,
                &session.capture(&loaded.level),
            )?;
            session.mark_saved();
        }
        Ok(())
    }

    fn quick_save(&mut self) -> Result<(), Diagnostics> {
        if !self.can_save() {
            return Ok(());
        }
        self.save(Slot::Quick)?;
        if self.menu().is_some() {
            self.pop();
        }
        if let Some(session) = self.modes[0].session_mut() {
            session.hud.say("Game saved");
        }
        Ok(())
    }

    pub(super) fn autosave(&mut self) {
        if let Err(errors) = self.save(Slot::Auto) {
            self.report("No autosave", errors);
        }
    }

    /// A signal from the terminal comes this way too, and there may be nobody to answer a question.
    /// So a game in progress is saved and not asked about.
    fn close_window(&mut self) -> Result<(), Diagnostics> {
        if self.session().is_some_and(Session::has_unsaved_progress)
            && let Err(errors) = self.save(Slot::Closed)
        {
            self.report("The game was not saved", errors);
        }
        if self.resources.has_unsaved_edits() {
            return self.ask(Request::Quit);
        }
        self.perform(Request::Quit)
    }
}

pub fn mode_for(entrance: Entrance, resources: &Resources) -> Box<dyn Mode> {
    let level = &resources.loaded.level;
    match entrance {
        Entrance::Title => Box::new(TitleMode::new(resources)),
        Entrance::Start(setup) => Box::new(PlayMode::new(Session::new(level, setup), None)),
        Entrance::Resume(saved) => Box::new(PlayMode::new(Session::loaded(level, &saved), None)),
    }
}
