//! Gives each input to the menu, the game's own keys, the editor or the player's controls.

use std::path::PathBuf;

use super::editor::EDITOR_KEY;
use super::menu::{Order, Page};
use super::play::Game;
use super::saves::Slot;
use crate::format::script::Setup;
use crate::format::settings::Action;
use crate::level::LevelSource;
use crate::platform::Event;

impl Game {
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Quit => self.obey(Order::Quit),
            Event::FileDropped(path) => self.open_dropped(path),
            Event::FocusLost | Event::GamepadLost => self.pause(),
            Event::MouseMoved { pointer, .. } if self.menu.is_open() => {
                self.menu.point(pointer, &mut self.settings)
            }
            Event::MouseMoved { counts, .. } => self.controls.look_by_mouse(counts, &self.settings),
            Event::Button {
                name,
                legend,
                is_down: true,
            } => self.press(&name, legend.as_deref()),
            Event::Button { name, .. } => {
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
            difficulty: self.menu.offer.difficulty,
            ..Setup::default()
        };
        self.obey(Order::Begin(source, setup));
    }

    fn pause(&mut self) {
        if !self.menu.is_open() {
            self.open_menu(Page::Pause);
        }
    }

    fn press(&mut self, button: &str, legend: Option<&str>) {
        match (button, self.settings.bindings.action(button)) {
            _ if self.menu.is_rebinding() => self.press_in_menu(button),
            ("F11", _) => self.settings.full_screen ^= true,
            // These work in the menus too, unless they have been put on a key that a menu needs.
            (_, Some(Action::QuickSave)) if !self.menu.needs(button) => self.obey(Order::Save),
            (_, Some(Action::QuickLoad)) if !self.menu.needs(button) => {
                self.obey(Order::Load(Slot::Quick))
            }
            _ if self.menu.is_open() => self.press_in_menu(button),
            ("Escape" | "Pad Start", _) => self.pause(),
            (EDITOR_KEY, None) => self.toggle_editor(),
            (_, None) if self.inspector.press(button) => {}
            _ if self.is_editing() => self.press_in_editor(button, legend),
            (_, Some(Action::Map)) => self.attempt.shows_chart ^= true,
            (_, Some(Action::NextWeapon)) if self.attempt.shows_chart => {
                self.attempt.chart.zoom_out(1)
            }
            (_, Some(Action::PreviousWeapon)) if self.attempt.shows_chart => {
                self.attempt.chart.zoom_out(-1)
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
