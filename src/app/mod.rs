//! The running program: a stack of modes, and the loop that joins it to the window.
//!
//! The mode on top takes the input and the time, and answers with an [`AppCommand`] when it wants
//! something beyond itself. [`App`] knows no window and no OpenGL, so tests drive it directly.

mod clock;
mod command;
mod controls;
mod graphics;
mod inspector;
mod launch;
mod level;
mod loader;
mod main_loop;
mod menu;
mod modes;
mod session;
mod storage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use glam::UVec2;

use self::command::{AppCommand, Request};
use self::inspector::Inspector;
use self::level::{LoadedLevel, ReloadRequest};
use self::menu::Menu;
use self::modes::{FrameInput, Mode};
use self::storage::Saves;
use crate::audio::Audio;
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::{DrawList, SceneView};
use crate::editor::Editor;
use crate::format::Difficulty;
use crate::format::settings::Settings;
use crate::level::LevelSource;
use crate::platform::InputEvent;
use crate::ui::{ErrorBand, Overlay, ProgressBar};
use crate::vis::Camera;

pub use graphics::OffscreenRenderer;
pub use launch::{Launch, play};
pub use session::Session;

/// A reload that is over sooner shows no progress bar.
const QUICK_RELOAD: Duration = Duration::from_millis(400);

pub struct App {
    /// Never empty. The last is on top.
    modes: Vec<Box<dyn Mode>>,
    pub resources: Resources,
    pub has_quit: bool,
    /// How long the level has been reloading for.
    reload_time: Duration,
}

/// What every mode may use.
pub struct Resources {
    /// The level that the game was started with, among whose neighbours new games are found.
    pub home: LevelSource,
    pub loaded: LoadedLevel,
    /// It keeps its work from when it is first opened until the level is left.
    pub editor: Option<Editor>,
    pub inspector: Inspector,
    pub settings: Settings,
    /// The one that was last chosen.
    pub difficulty: Difficulty,
    pub saves: Saves,
    pub audio: Audio,
    pub terminal: Terminal,
}

/// Reports problems that do not end the game.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub warn: fn(&[Diagnostic]),
    pub error: fn(&[Diagnostic]),
}

impl App {
    pub fn new(resources: Resources, mode: Box<dyn Mode>) -> Self {
        let mut app = Self {
            modes: Vec::new(),
            resources,
            has_quit: false,
            reload_time: Duration::ZERO,
        };
        app.begin(mode);
        app.autosave();
        app
    }

    pub fn top(&self) -> &dyn Mode {
        &*self.modes[self.modes.len() - 1]
    }

    /// The game that is being played, under whatever menus cover it.
    pub fn session(&self) -> Option<&Session> {
        self.modes.iter().find_map(|mode| mode.session())
    }

    /// The menu that is open, if one is.
    pub fn menu(&mut self) -> Option<&mut Menu> {
        self.modes.last_mut()?.menu()
    }

    pub fn input(&mut self, event: &InputEvent) {
        let command = match event {
            InputEvent::Quit => Some(AppCommand::CloseWindow),
            InputEvent::FileDropped(path) if !self.top().is_loading() => {
                let source = LevelSource {
                    level: path.clone(),
                    mod_root: self.resources.home.mod_root.clone(),
                    placements: None,
                };
                Some(AppCommand::Ask(Request::Open(source)))
            }
            InputEvent::Button {
                name,
                is_down: true,
                ..
            } if name == "F11" => {
                self.resources.settings.full_screen ^= true;
                None
            }
            _ => self
                .modes
                .last_mut()
                .and_then(|mode| mode.input(event, &mut self.resources)),
        };
        command
            .into_iter()
            .for_each(|command| self.execute(command));
    }

    pub fn frame(&mut self, frame: &FrameInput) {
        let top = self.modes.last_mut();
        if let Some(command) = top.and_then(|mode| mode.frame(frame, &mut self.resources)) {
            self.execute(command);
        }
        self.follow_files();
        let reload = self.resources.loaded.reloader.progress();
        self.reload_time = reload.map_or(Duration::ZERO, |_| self.reload_time + frame.elapsed);
        self.resources.audio.set_volumes(&self.resources.settings);
        if let Some(SceneView { view, .. }) = self.scene() {
            self.resources.audio.listen_from(view.eye, view.yaw);
            self.resources.inspector.follow(view);
        }
        let Resources {
            inspector, loaded, ..
        } = &mut self.resources;
        inspector.prepare(&loaded.level.geometry, loaded.cache.as_ref());
    }

    /// What the uppermost mode that shows the level sees of it.
    pub fn scene(&self) -> Option<SceneView<'_>> {
        self.modes.iter().rev().find_map(|mode| mode.scene())
    }

    /// Adds all that lies over the scene, for a window of `size` pixels.
    pub fn draw(&self, list: &mut DrawList, camera: &Camera, size: UVec2) {
        self.shown_modes()[0].draw_in_scene(list, camera, &self.resources);
        let font = self.resources.loaded.level.catalog.font;
        self.draw_overlay(&mut Overlay::new(list, font, size));
    }

    pub fn draw_overlay(&self, overlay: &mut Overlay) {
        let errors = ErrorBand::new(&self.resources.loaded.errors, overlay.size.x);
        overlay.free_top = errors.as_ref().map_or(0.0, ErrorBand::height);
        if let [covered, _, ..] = self.shown_modes() {
            covered.draw_covered(overlay);
        }
        self.top().draw(overlay, &self.resources);
        errors.into_iter().for_each(|errors| errors.draw(overlay));
        if self.reload_time > QUICK_RELOAD
            && let Some(steps) = self.resources.loaded.reloader.progress()
        {
            ProgressBar::new("Reloading", steps).draw_at_top(overlay);
        }
    }

    /// The uppermost mode that shows the level, and those above it.
    fn shown_modes(&self) -> &[Box<dyn Mode>] {
        let lowest = self.modes.iter().rposition(|mode| mode.scene().is_some());
        &self.modes[lowest.unwrap_or(0)..]
    }

    /// Tells the terminal and the player, without stopping play.
    pub fn report(&mut self, heading: &'static str, Diagnostics(errors): Diagnostics) {
        (self.resources.terminal.error)(&errors);
        let text = errors.first().map(ToString::to_string).unwrap_or_default();
        if let Some(top) = self.modes.last_mut() {
            top.notify(heading, text, &mut self.resources);
        }
    }

    /// Makes `mode` the only one.
    fn begin(&mut self, mode: Box<dyn Mode>) {
        self.modes = vec![mode];
        self.resources.inspector = Inspector::default();
        self.resources.audio.ambience(&self.resources.loaded.level);
    }

    fn push(&mut self, mode: impl Mode + 'static) {
        self.modes.push(Box::new(mode));
    }

    fn pop(&mut self) {
        if self.modes.len() > 1 {
            self.modes.pop();
        }
        self.modes
            .last_mut()
            .into_iter()
            .for_each(|mode| mode.resume(&self.resources));
    }

    /// Puts a level that has been read again under the modes' feet.
    fn follow_files(&mut self) {
        if self.modes.iter().any(|mode| mode.needs_fixed_level()) {
            return;
        }
        let resources = &mut self.resources;
        let Some(result) = resources.loaded.reloader.result() else {
            return;
        };
        resources.refresh_editor();
        let Some(old) = resources.loaded.take(result, resources.terminal) else {
            return;
        };
        resources.audio.ambience(&resources.loaded.level);
        for mode in &mut self.modes {
            mode.level_changed(&old, resources);
        }
    }
}

impl Resources {
    pub fn has_unsaved_edits(&self) -> bool {
        self.editor.as_ref().and_then(Editor::unsaved).is_some()
    }

    /// Has the level read again with the unsaved placements, or without if there are none.
    pub fn show_edits(&self) {
        let draft = self.editor.as_ref().and_then(Editor::unsaved);
        self.loaded.reloader.read(ReloadRequest {
            source: self.loaded.source.clone(),
            draft: draft.map(str::to_owned),
        });
    }

    pub fn save_edits(&mut self) -> Result<(), Diagnostics> {
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let folder = dirs::data_dir()
            .unwrap_or_default()
            .join("deadleaf/placements");
        let spare = folder.join(format!("{}.toml", self.loaded.level.name));
        if let Some(path) = editor.save(&spare)? {
            // The screen may be about to go, so the terminal is told too.
            (self.terminal.warn)(&[Diagnostic::in_file("editor", &editor.note)]);
            self.loaded.source.placements = Some(path);
        }
        self.show_edits();
        Ok(())
    }

    /// Lets the editor take in what has changed on disk.
    pub fn refresh_editor(&mut self) {
        if let Some(editor) = &mut self.editor
            && let Ok(files) = self.loaded.source.open()
        {
            // A broken file is the reloader's to report.
            let _ = editor.follow(&files, &self.loaded.level);
        }
    }
}
