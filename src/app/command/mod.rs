//! What a mode can ask of the app, and how each is done.

mod beginning;
mod entrance;
mod saving;

use glam::DVec3;

use super::App;
use super::level::OpenedLevel;
use super::menu::{MenuContext, PageId};
use super::modes::{EditorMode, EndingMode, MenuMode};
use super::session::Session;
use super::storage::Slot;
use crate::diag::Diagnostics;
use crate::editor::Editor;
use crate::format::Difficulty;
use crate::format::views::View;
use crate::level::{EPISODE, LevelSource};
use crate::ui::Tone;

pub use beginning::Beginning;

pub use entrance::{Entrance, mode_for};

/// A mode's answer to its input.
pub enum AppCommand {
    /// Does it, once the player has agreed to whatever it would lose.
    Ask(Request),
    /// Does it at once.
    Do(Request),
    /// Does what a line that was typed in the console says.
    RunLine(String),
    SaveCheckpoint,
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

/// What the player can ask for, from a menu, with a key or in the console.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    NewGame(Beginning, Difficulty),
    Open(LevelSource),
    Restart,
    NextLevel(String),
    /// With the name that the player gave it.
    Save(Slot, Option<String>),
    Load(Slot),
    DeleteSave(Slot),
    Screenshot,
    Cheat(Cheat),
    ShowTitle,
    /// Shows the title screen of the game as it is built in.
    LeaveMod,
    /// The level's closing text, and then the credits.
    ShowEnding,
    ShowCredits,
    /// Each of these goes on to another request.
    SaveEdits(Box<Request>),
    DiscardEdits(Box<Request>),
    Quit,
}

/// Each rules out a record.
#[derive(Clone, Debug, PartialEq)]
pub enum Cheat {
    Give(String),
    GiveAll,
    God,
    Fly,
    /// Puts the feet here.
    Teleport(DVec3),
    /// Signals whatever has this name.
    SetOff(String),
}

pub const FAILURE: &str = "That did not work";
const NO_GAME: &str = "no game is being played";

impl App {
    pub(super) fn execute(&mut self, command: AppCommand) {
        let outcome = match command {
            AppCommand::Ask(request) => self.ask(request),
            AppCommand::Do(request) => self.perform(request),
            AppCommand::RunLine(line) => return self.run_line(&line),
            AppCommand::SaveCheckpoint => return self.save_checkpoint(),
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

    /// Typing a command is answer enough about progress, but not about edits.
    pub(super) fn ask_from_console(&mut self, request: Request) {
        if request == Request::Screenshot {
            self.pop();
        }
        if let Err(errors) = self.ask_about(request, false) {
            self.report(FAILURE, errors);
        }
    }

    fn ask(&mut self, request: Request) -> Result<(), Diagnostics> {
        self.ask_about(
            request,
            self.session().is_some_and(Session::has_unsaved_progress),
        )
    }

    fn ask_about(&mut self, request: Request, has_progress: bool) -> Result<(), Diagnostics> {
        let (loses_edits, loses_progress) = match &request {
            Request::Load(slot) if !self.resources.storage.has_save(*slot) => (false, false),
            Request::Restart => (false, has_progress),
            Request::DeleteSave(_) => (false, true),
            Request::NextLevel(_) => (true, false),
            Request::NewGame(..)
            | Request::Open(_)
            | Request::Load(_)
            | Request::ShowTitle
            | Request::Quit => (true, has_progress),
            _ => (false, false),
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
        let resources = &mut self.resources;
        match request {
            Request::NewGame(beginning, difficulty) => {
                resources.difficulty = difficulty;
                self.new_game(beginning)?;
            }
            Request::Open(source) => self.open(source),
            Request::LeaveMod => self.leave_mod(),
            Request::NextLevel(name) => self.go_on_to(&name)?,
            Request::Restart => self.restart(),
            Request::ShowTitle => {
                let source = resources.home.neighbour(EPISODE[0])?;
                self.go_to(source, Entrance::Title);
            }
            Request::ShowEnding => {
                let text = resources.loaded.level.ending.as_deref();
                let mode = EndingMode::after_game(text.unwrap_or_default());
                self.push(mode);
            }
            Request::ShowCredits => self.push(EndingMode::credits()),
            Request::Load(slot) => {
                let saved = resources.storage.read_save(slot)?;
                self.go_to(
                    saved.header.source(),
                    Entrance::Resume(Box::new(saved), slot),
                );
            }
            Request::Save(slot, name) => self.save_on_request(slot, name)?,
            Request::DeleteSave(slot) => self.delete_save(slot)?,
            Request::Screenshot => resources.pictures.screenshot = true,
            Request::Cheat(cheat) => self.cheat(&cheat),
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
            Request::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn cheat(&mut self, cheat: &Cheat) {
        if !self.session().is_some_and(Session::can_save) {
            return self.resources.log.add(Tone::Error, NO_GAME);
        }
        if let Some(command) = self.modes[0].cheat(cheat, &mut self.resources) {
            self.execute(command);
        }
    }

    fn open_menu(&mut self, mut page: PageId) {
        if let PageId::Stats(result) = &mut page {
            self.keep_record(result);
        }
        match self.menu() {
            Some(menu) => menu.open(page),
            None => self.push(MenuMode::new(
                page,
                MenuContext::new(&self.resources, self.session()),
            )),
        }
    }

    fn open_editor(&mut self) -> Result<(), Diagnostics> {
        let view = self.scene().map(|scene| scene.view).unwrap_or_default();
        let resources = &mut self.resources;
        resources.refresh_editor();
        match &mut resources.editor {
            Some(editor) => {
                editor.view = view;
                editor.let_go();
            }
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
}
