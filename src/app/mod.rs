//! The running program: a stack of modes, and the loop that joins it to the window.
//!
//! The mode on top takes the input and the time, and answers with an [`AppCommand`] when it wants
//! something beyond itself. [`App`] knows no window and no OpenGL, so tests drive it directly.

mod clock;
mod command;
mod console;
mod controls;
mod graphics;
mod haptics;
mod inspector;
mod launch;
mod level;

mod main_loop;
mod menu;
mod modes;
mod resources;
mod session;
mod storage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use glam::UVec2;

use self::command::{AppCommand, Request};
use self::inspector::Inspector;
use self::menu::{Menu, MenuContext};
use self::modes::{ConsoleMode, FrameInput, Mode};
use self::resources::Resources;
use crate::audio::Soundtrack;
use crate::diag::Diagnostics;
use crate::draw::{DrawList, SceneView};
use crate::format::settings::{InputAction, is_on_pad};

use crate::platform::{InputEvent, is_character_key};
use crate::ui::{ErrorBand, Notices, Overlay, ProgressBar};
use crate::vis::Camera;

pub use console::Terminal;
pub use graphics::OffscreenRenderer;
pub use launch::{Launch, play};
pub use session::Session;
pub use storage::write_png;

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
        if event
            .pressed()
            .is_some_and(|button| self.take_global(button))
        {
            return;
        }
        let command = match event {
            InputEvent::Quit => Some(AppCommand::CloseWindow),
            InputEvent::FileDropped(path) if !self.top().is_loading() => {
                let source = self.resources.source_at(path);
                Some(AppCommand::Ask(Request::Open(source)))
            }
            _ => self
                .modes
                .last_mut()
                .and_then(|mode| mode.input(event, &mut self.resources)),
        };
        if let Some(command) = command {
            self.execute(command);
        }
    }

    /// Acts on a button that means the same in every mode, and says whether it is one.
    fn take_global(&mut self, button: &str) -> bool {
        self.resources.uses_pad = is_on_pad(button);

        let is_needed = (is_character_key(button) && self.top().takes_text())
            || self.menu().is_some_and(|menu| menu.needs(button));
        let can_open = !self.top().is_loading() && !self.modes.iter().any(|mode| mode.is_console());
        match self.resources.settings.bindings.action(button) {
            _ if button == "F11" => self.resources.settings.full_screen ^= true,
            _ if is_needed => return false,
            Some(InputAction::Screenshot) => self.execute(AppCommand::Do(Request::Screenshot)),
            Some(InputAction::Console) if can_open => self.push(ConsoleMode::default()),
            _ => return false,
        }
        true
    }

    pub fn frame(&mut self, frame: &FrameInput) {
        self.resources.log.advance(frame.elapsed);
        self.resources.haptics.advance(frame.elapsed);
        let top = self.modes.last_mut();
        if let Some(command) = top.and_then(|mode| mode.frame(frame, &mut self.resources)) {
            self.execute(command);
        }
        self.follow_files();
        let reload = self.resources.loaded.reloader.progress();
        self.reload_time = reload.map_or(Duration::ZERO, |_| self.reload_time + frame.elapsed);
        self.play_audio();
        if let Some(SceneView { view, .. }) = self.scene() {
            self.resources.inspector.follow(view);
        }
        let Resources {
            inspector, loaded, ..
        } = &mut self.resources;
        inspector.prepare(&loaded.level.geometry, loaded.cache.as_ref());
    }

    fn play_audio(&self) {
        let Resources {
            audio,
            loaded,
            settings,
            ..
        } = &self.resources;
        let wanted = self.modes.iter().rev().find_map(|mode| mode.soundtrack());
        audio.frame(
            &loaded.level,
            self.scene().as_ref(),
            wanted.unwrap_or(Soundtrack::Level),
            settings,
        );
    }

    /// What the uppermost mode that shows the level sees of it.
    pub fn scene(&self) -> Option<SceneView<'_>> {
        let mut scene = self.modes.iter().rev().find_map(|mode| mode.scene())?;
        if self.modes.iter().any(|mode| mode.hides_weapon()) {
            scene.effects = None;
        }
        Some(scene)
    }

    /// Adds all that lies over the scene, for a window of `size` pixels.
    pub fn draw(&self, list: &mut DrawList, camera: &Camera, size: UVec2) {
        self.shown_modes()[0].draw_in_scene(list, camera, &self.resources);
        let catalog = &self.resources.loaded.level.catalog;
        self.draw_overlay(&mut Overlay::new(list, catalog, size));
    }

    pub fn draw_overlay(&self, overlay: &mut Overlay) {
        let errors = ErrorBand::new(&self.resources.loaded.errors, overlay.size.x);
        overlay.free_top = errors.as_ref().map_or(0.0, ErrorBand::height);
        let (console, modes) = match self.shown_modes() {
            [rest @ .., top] if top.is_console() => (Some(top), rest),
            all => (None, all),
        };
        let notices = self.resources.log.notices().filter(|_| console.is_none());
        let notices = Notices::new(notices, &self.resources.small_print(overlay));
        overlay.free_top += notices.share_of_height * overlay.size.y;
        match modes {
            [covered, .., top] if top.previews_hud() => covered.draw(overlay, &self.resources),
            [covered, _, ..] => covered.draw_covered(overlay),
            _ => {}
        }
        for mode in modes.last().into_iter().chain(console) {
            mode.draw(overlay, &self.resources);
        }
        notices.draw(&mut self.resources.small_print(overlay));
        if let Some(errors) = errors {
            errors.draw(overlay);
        }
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
        self.resources.log.error(&errors);
        let text = errors.first().map(ToString::to_string).unwrap_or_default();
        if let Some(top) = self.modes.last_mut() {
            top.notify(heading, text, &mut self.resources);
        }
    }

    /// Makes `mode` the only one.
    fn begin(&mut self, mode: Box<dyn Mode>) {
        self.modes = vec![mode];
        self.resources.pictures.thumbnails.clear();
        self.resources.inspector = Inspector::default();
    }

    fn push(&mut self, mode: impl Mode + 'static) {
        self.modes.push(Box::new(mode));
    }

    fn pop(&mut self) {
        if self.modes.len() > 1 {
            self.modes.pop();
        }
        if let Some(top) = self.modes.last_mut() {
            top.resume(&mut self.resources);
        }
        // The console may have saved a game in the slot that a menu under it took to be free.
        self.refresh_menu();
    }

    fn refresh_menu(&mut self) {
        let has_menu = self.menu().is_some();
        let context = has_menu.then(|| MenuContext::new(&self.resources, self.session()));
        if let Some((menu, context)) = self.menu().zip(context) {
            menu.set_context(context);
        }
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
        let Some(old) = resources.loaded.take(result, &mut resources.log) else {
            return;
        };
        for mode in &mut self.modes {
            mode.level_changed(&old, resources);
        }
    }
}
