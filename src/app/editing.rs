//! Joins the editor to the game: opening it, trying the level out, and saving.

use super::play::App;
use super::reloader::ReloadRequest;
use super::reloading::stand_at;
use super::session::{InputSource, Session};
use crate::diag::{Diagnostic, Diagnostics};
use crate::editor::{Editor, Verb, verb};
use crate::format::Difficulty;
use crate::game::{Setup, World};

impl App {
    pub(super) fn open_editor(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|editor| editor.is_open)
    }

    pub(super) fn is_editing(&self) -> bool {
        self.open_editor().is_some()
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.editor.as_ref().and_then(Editor::unsaved).is_some()
    }

    pub(super) fn toggle_editor(&mut self) {
        if self.is_editing() {
            self.play_from_here();
        } else if let Err(refusal) = self.begin_editing() {
            self.complain("Cannot edit", refusal);
        }
    }

    fn begin_editing(&mut self) -> Result<(), Diagnostics> {
        let view = self.view();
        self.update_editor();
        let mut editor = match self.editor.take() {
            Some(editor) => editor,
            None => Editor::new(&self.loaded_level.source.open()?, view)?,
        };
        let setup = self.session.setup.clone();
        self.swap_in(
            None,
            Session::new(self.loaded_level.level(), setup, InputSource::Player),
        );
        (editor.is_open, editor.view) = (true, view);
        self.editor = Some(editor);
        self.set_the_scene();
        Ok(())
    }

    /// Shows the level as it begins, with the enemies of every difficulty.
    pub(super) fn set_the_scene(&mut self) {
        let Some(view) = self.open_editor().map(|editor| editor.view) else {
            return;
        };
        let setup = Setup {
            difficulty: Difficulty::Hard,
            ..Setup::default()
        };
        let world = World::new(self.loaded_level.level(), &setup);
        self.session.before = world.clone();
        self.session.world = world;
        (self.controls.yaw, self.controls.pitch) = (view.yaw, view.pitch);
    }

    fn play_from_here(&mut self) {
        let (view, level) = (self.view(), self.loaded_level.level());
        let mut session = Session::new(level, self.session.setup.clone(), InputSource::Player);
        let player = &mut session.world.player;
        let feet = view.eye - (player.eye() - player.walker.feet);
        (player.yaw, player.pitch) = (view.yaw, view.pitch);
        stand_at(&mut session.world, level, feet);
        session.before = session.world.clone();
        self.swap_in(None, session);
    }

    pub(super) fn fly_editor(&mut self, seconds: f64) {
        if let Some(editor) = &mut self.editor {
            editor.fly(&self.controls.next_command(&self.settings), seconds);
            // A menu hands the view back as the player has it.
            let player = &mut self.session.world.player;
            (player.yaw, player.pitch) = (editor.view.yaw, editor.view.pitch);
        }
    }

    pub(super) fn press_in_editor(&mut self, button: &str, legend: Option<&str>) {
        let verb = verb(button, legend, |name| self.controls.is_held(name));
        let (Some(editor), Some(verb)) = (&mut self.editor, verb) else {
            return self.controls.press(button);
        };
        (editor.view.yaw, editor.view.pitch) = (self.controls.yaw, self.controls.pitch);
        let before = editor.unsaved().map(str::to_owned);
        let outcome = match verb {
            Verb::Save => self.save_edits(),
            _ => editor.obey(verb, self.loaded_level.level()),
        };
        if let Err(refusal) = outcome {
            self.complain("That did not work", refusal);
        }
        if self.editor.as_ref().and_then(Editor::unsaved) != before.as_deref() {
            self.show_edits();
        }
    }

    pub(super) fn save_edits(&mut self) -> Result<(), Diagnostics> {
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let folder = dirs::data_dir()
            .unwrap_or_default()
            .join("deadleaf/placements");
        let spare = folder.join(format!("{}.toml", self.loaded_level.level().name));
        if let Some(path) = editor.save(&spare)? {
            // The screen may be about to go, so the terminal is told too.
            (self.warn)(&[Diagnostic::in_file("editor", &editor.note)]);
            self.loaded_level.source.placements = Some(path);
        }
        self.show_edits();
        Ok(())
    }

    /// Has the level read again with the unsaved placements, or without if there are none.
    pub(super) fn show_edits(&self) {
        let draft = self.editor.as_ref().and_then(Editor::unsaved);
        self.loaded_level.reloader.read(ReloadRequest {
            source: self.loaded_level.source.clone(),
            draft: draft.map(str::to_owned),
        });
    }

    pub(super) fn update_editor(&mut self) {
        if let Some(editor) = &mut self.editor
            && let Ok(files) = self.loaded_level.source.open()
        {
            // A broken file is the reloader's to report.
            let _ = editor.follow(&files);
        }
    }

    /// Lets go of the editor, and of anything that it has not saved.
    pub(super) fn discard_edits(&mut self) {
        self.editor = None;
        self.show_edits();
    }
}
