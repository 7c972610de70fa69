//! Joins the editor to the game: opening it, trying the level out, and saving.

use super::attempt::{Attempt, Pilot};
use super::editor::{Editor, Verb, verb};
use super::play::Game;
use super::reloader::Brief;
use super::reloading::stand_at;
use crate::format::script::{Difficulty, Setup};
use crate::format::{Problem, Refusal};
use crate::game::World;

impl Game {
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

    fn begin_editing(&mut self) -> Result<(), Refusal> {
        let view = self.view();
        self.update_editor();
        let mut editor = match self.editor.take() {
            Some(editor) => editor,
            None => Editor::new(&self.venue.source.open()?, view)?,
        };
        let setup = self.attempt.setup.clone();
        self.swap_in(None, Attempt::new(self.venue.level(), setup, Pilot::Player));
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
        let world = World::new(self.venue.level(), &setup);
        self.attempt.before = world.clone();
        self.attempt.world = world;
        (self.controls.yaw, self.controls.pitch) = (view.yaw, view.pitch);
    }

    fn play_from_here(&mut self) {
        let (view, level) = (self.view(), self.venue.level());
        let mut attempt = Attempt::new(level, self.attempt.setup.clone(), Pilot::Player);
        let player = &mut attempt.world.player;
        let feet = view.eye - (player.eye() - player.walker.feet);
        (player.yaw, player.pitch) = (view.yaw, view.pitch);
        stand_at(&mut attempt.world, level, feet);
        attempt.before = attempt.world.clone();
        self.swap_in(None, attempt);
    }

    pub(super) fn fly_editor(&mut self, seconds: f64) {
        if let Some(editor) = &mut self.editor {
            editor.fly(&self.controls.next_command(&self.settings), seconds);
            // A menu hands the view back as the player has it.
            let player = &mut self.attempt.world.player;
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
            _ => editor.obey(verb, self.venue.level()),
        };
        if let Err(refusal) = outcome {
            self.complain("That did not work", refusal);
        }
        if self.editor.as_ref().and_then(Editor::unsaved) != before.as_deref() {
            self.show_edits();
        }
    }

    pub(super) fn save_edits(&mut self) -> Result<(), Refusal> {
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let folder = dirs::data_dir()
            .unwrap_or_default()
            .join("deadleaf/placements");
        let spare = folder.join(format!("{}.toml", self.venue.level().name));
        if let Some(path) = editor.save(&spare)? {
            // The screen may be about to go, so the terminal is told too.
            (self.warn)(&[Problem::in_file("editor", &editor.note)]);
            self.venue.source.placements = Some(path);
        }
        self.show_edits();
        Ok(())
    }

    /// Has the level read again with the unsaved placements, or without if there are none.
    pub(super) fn show_edits(&self) {
        let draft = self.editor.as_ref().and_then(Editor::unsaved);
        self.venue.reloader.read(Brief {
            source: self.venue.source.clone(),
            draft: draft.map(str::to_owned),
        });
    }

    pub(super) fn update_editor(&mut self) {
        if let Some(editor) = &mut self.editor
            && let Ok(files) = self.venue.source.open()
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
