//! When games are saved and records kept.

use super::{NO_GAME, Request};
use crate::app::menu::{LevelResult, RecordStatus};
use crate::app::session::Session;
use crate::app::storage::{Slot, record_name};
use crate::app::{App, Resources};
use crate::diag::Diagnostics;
use crate::save::SaveHeader;
use crate::ui::Tone;

impl App {
    /// The picture follows when the next frame is drawn.
    fn save(&mut self, slot: Slot, name: Option<String>) -> Result<(), Diagnostics> {
        let Resources {
            storage,
            loaded,
            pictures,
            ..
        } = &mut self.resources;
        let Some(session) = self.modes[0].session_mut() else {
            return Ok(());
        };
        let mut header = SaveHeader::new(&loaded.source, &loaded.level, &session.setup);
        (header.name, header.cheated) = (name, session.cheated);
        let picture = storage.write_save(slot, &header, &session.capture(&loaded.level))?;
        pictures
            .thumbnails
            .insert(picture, session.world.player.view());
        session.mark_saved(slot);
        Ok(())
    }

    pub(super) fn save_on_request(
        &mut self,
        slot: Slot,
        name: Option<String>,
    ) -> Result<(), Diagnostics> {
        if !self.session().is_some_and(Session::can_save) {
            self.resources.log.add(Tone::Error, NO_GAME);
            return Ok(());
        }
        self.save(slot, name)?;
        if self.menu().is_some() {
            self.pop();
        }
        self.say("Game saved");
        Ok(())
    }

    pub(in crate::app) fn autosave(&mut self) {
        if let Err(errors) = self.save(Slot::Auto(1), None) {
            self.report("No autosave", errors);
        }
    }

    pub(super) fn save_checkpoint(&mut self) {
        match self.save(Slot::Checkpoint(1), None) {
            Ok(()) => self.say("Checkpoint"),
            Err(errors) => self.report("No checkpoint", errors),
        }
    }

    fn say(&mut self, text: &str) {
        self.resources.log.reply(text);
        if let Some(session) = self.modes[0].session_mut() {
            session.hud.say(text);
        }
    }

    pub(super) fn delete_save(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        self.resources.storage.delete_save(slot)?;
        if let Some(session) = self.modes[0].session_mut() {
            session.last_save.take_if(|last| *last == slot);
        }
        self.refresh_menu();
        if let Some(menu) = self.menu() {
            menu.go_back();
        }
        Ok(())
    }

    /// A signal from the terminal comes this way too, and there may be nobody to answer a question.
    /// So a game in progress is saved and not asked about.
    pub(super) fn close_window(&mut self) -> Result<(), Diagnostics> {
        if self.session().is_some_and(Session::has_unsaved_progress)
            && let Err(errors) = self.save(Slot::Closed, None)
        {
            self.report("The game was not saved", errors);
        }
        if self.resources.has_unsaved_edits() {
            return self.ask(Request::Quit);
        }
        self.perform(Request::Quit)
    }

    /// Enters a win in the records if it counts, and tells `result` how it stands against them.
    pub(super) fn keep_record(&mut self, result: &mut LevelResult) {
        let Some(session) = self.session() else {
            return;
        };
        let (difficulty, is_fair) = (session.setup.difficulty, session.cheated.is_none());
        let Resources {
            storage,
            loaded,
            log,
            ..
        } = &mut self.resources;
        let level = record_name(&loaded.source);
        result.best = storage
            .records()
            .ok()
            .and_then(|all| all.get(&level, difficulty));
        result.status =
            match is_fair.then(|| storage.enter_record(&level, difficulty, &result.stats)) {
                Some(Ok(())) => RecordStatus::Entered,
                Some(Err(error)) => {
                    log.error(&[error]);
                    RecordStatus::NotWritten
                }
                None => RecordStatus::Cheated,
            };
    }
}
