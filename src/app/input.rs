//! Gives each input to the menu, the game's own keys, the editor or the player's controls.

use std::path::PathBuf;

use super::menu::{AppCommand, PageId};
use super::play::App;
use super::saves::Slot;
use crate::editor::EDITOR_KEY;
use crate::format::settings::InputAction;
use crate::game::Setup;
use crate::level::LevelSource;
use crate::platform::InputEvent;

impl App {
    pub(super) fn handle(&mut self, event: InputEvent) {
        match event {
            InputEvent::Quit => self.obey(AppCommand::Quit),
            InputEvent::FileDropped(path) => self.open_dropped(path),
            InputEvent::FocusLost | InputEvent::GamepadLost => self.pause(),
            InputEvent::MouseMoved { pointer, .. } if self.menu.is_open() => {
                self.menu.point(pointer, &mut self.settings)
            }
            InputEvent::MouseMoved { counts, .. } => {
                self.controls.look_by_mouse(counts, &self.settings)
            }
            InputEvent::Button {
                name,
                legend,
                is_down: true,
            } => self.press(&name, legend.as_deref()),
            InputEvent::Button { name, .. } => {
                self.controls.release(&name);
                self.menu.release();
            }
        }
    }

    pub(super) fn follow_sticks(&mut self, seconds: f64) {
        /// Seconds. A stall, such as loading a level, must not spin the view.
        const LONGEST_TURN: f64 = 0.1;
        let sticks = self.window.sticks();
        if self.menu.is_open() {
            self.menu.advance(seconds, sticks.left, &mut self.settings);
        } else {
            self.controls.stick = sticks.left;
            self.controls
                .look_by_stick(sticks.right, seconds.min(LONGEST_TURN), &self.settings);
        }
    }

    fn open_dropped(&mut self, level: PathBuf) {
        let source = LevelSource {
            level,
            mod_root: self.home.mod_root.clone(),
            placements: None,
        };
        let setup = Setup {
            difficulty: self.menu.context.difficulty,
            ..Setup::default()
        };
        self.obey(AppCommand::Begin(source, setup));
    }

    fn pause(&mut self) {
        if !self.menu.is_open() {
            self.open_menu(PageId::Pause);
        }
    }

    fn press(&mut self, button: &str, legend: Option<&str>) {
        match (button, self.settings.bindings.action(button)) {
            _ if self.menu.is_rebinding() => self.press_in_menu(button),
            ("F11", _) => self.settings.full_screen ^= true,
            // These work in the menus too, unless they have been put on a key that a menu needs.
            (_, Some(InputAction::QuickSave)) if !self.menu.needs(button) => {
                self.obey(AppCommand::Save)
            }
            (_, Some(InputAction::QuickLoad)) if !self.menu.needs(button) => {
                self.obey(AppCommand::Load(Slot::Quick))
            }
            _ if self.menu.is_open() => self.press_in_menu(button),
            ("Escape" | "Pad Start", _) => self.pause(),
            (EDITOR_KEY, None) => self.toggle_editor(),
            (_, None) if self.inspector.press(button) => {}
            _ if self.is_editing() => self.press_in_editor(button, legend),
            (_, Some(InputAction::Map)) => self.session.shows_automap ^= true,
            (_, Some(InputAction::NextWeapon)) if self.session.shows_automap => {
                self.session.automap.zoom_out(1)
            }
            (_, Some(InputAction::PreviousWeapon)) if self.session.shows_automap => {
                self.session.automap.zoom_out(-1)
            }
            _ => self.controls.press(button),
        }
    }

    fn press_in_menu(&mut self, button: &str) {
        if let Some(order) = self.menu.press(button, &mut self.settings) {
            self.obey(order);
        }
    }
}
