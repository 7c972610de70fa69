//! The states that the program can be in, one to a file.

mod console;
mod demo;
mod editor;
mod ending;
mod loading;
mod menu;
mod play;
mod title;

use std::time::Duration;

use glam::Vec2;

use super::Resources;
use super::command::{AppCommand, Cheat, Request};
use super::menu::{Menu, PageId};
use super::session::Session;
use super::storage::Slot;
use crate::audio::Soundtrack;
use crate::draw::{DrawList, SceneView};
use crate::format::settings::{InputAction, Settings};
use crate::game::Setup;
use crate::level::Level;
use crate::platform::{InputEvent, Sticks};
use crate::ui::Overlay;
use crate::vis::Camera;

pub use console::ConsoleMode;
pub use demo::DemoMode;
pub use editor::EditorMode;
pub use ending::EndingMode;
pub use loading::LoadingMode;
pub use menu::MenuMode;
pub use play::PlayMode;
pub use title::TitleMode;

/// What a mode is told once a frame.
#[derive(Default)]
pub struct FrameInput<'a> {
    pub elapsed: Duration,
    pub sticks: Sticks,
    /// The overlay's size, in its own pixels.
    pub screen: Vec2,
    /// The polygons of this level that the last frame showed.
    pub visible: &'a [u32],
}

/// Only the mode on top gets `input` and `frame`. Whatever takes `&self` changes nothing.
pub trait Mode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand>;

    fn frame(&mut self, frame: &FrameInput, resources: &mut Resources) -> Option<AppCommand>;

    /// `None` shows the scene of the mode below.
    fn scene(&self) -> Option<SceneView<'_>> {
        None
    }

    /// Adds to its own scene, in the world's space.
    fn draw_in_scene(&self, _: &mut DrawList, _: &Camera, _: &Resources) {}

    /// Draws over the scene, when it is on top.
    fn draw(&self, overlay: &mut Overlay, resources: &Resources);

    /// Draws over its own scene, when another mode is on top.
    fn draw_covered(&self, _: &mut Overlay) {}

    /// Shows the player something that went wrong.
    fn notify(&mut self, heading: &'static str, text: String, resources: &mut Resources);

    /// The mode above it has closed.
    fn resume(&mut self, _: &mut Resources) {}

    /// The level has been reloaded. `old` is what it was.
    fn level_changed(&mut self, _old: &Level, _: &mut Resources) {}

    /// Whether reloading has to wait, as it does for a demo.
    fn needs_fixed_level(&self) -> bool {
        false
    }

    fn is_loading(&self) -> bool {
        false
    }

    /// Whether the mouse turns the view, and is hidden.
    fn captures_mouse(&self) -> bool {
        false
    }

    /// `None` leaves the choice to the mode below, and in the end to the level.
    fn soundtrack(&self) -> Option<Soundtrack> {
        None
    }

    /// Whether the player is typing.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether the HUD of the mode below shows under it.
    fn previews_hud(&self) -> bool {
        false
    }

    /// Whether the scene below is only a backdrop, with no weapon or other effects in it.
    fn hides_weapon(&self) -> bool {
        false
    }

    fn is_console(&self) -> bool {
        false
    }

    /// Only a game that the player is in control of does anything.
    fn cheat(&mut self, _: &Cheat, _: &mut Resources) -> Option<AppCommand> {
        None
    }

    /// The game that the player is in control of.
    fn session(&self) -> Option<&Session> {
        None
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        None
    }

    /// How its level was begun.
    fn setup(&self) -> Option<&Setup> {
        self.session().map(|session| &session.setup)
    }

    fn menu(&mut self) -> Option<&mut Menu> {
        None
    }
}

/// The quick save and quick load buttons.
pub fn shortcut(button: &str, settings: &Settings) -> Option<AppCommand> {
    match settings.bindings.action(button)? {
        InputAction::QuickSave => Some(AppCommand::Ask(Request::Save(Slot::Quick, None))),
        InputAction::QuickLoad => Some(AppCommand::Ask(Request::Load(Slot::Quick))),
        _ => None,
    }
}

/// What an event means in every mode that shows the level with no menu over it.
pub fn common_command(event: &InputEvent, settings: &Settings) -> Option<AppCommand> {
    let is_away = matches!(event, InputEvent::FocusLost | InputEvent::GamepadLost);
    if is_away || matches!(event.pressed(), Some("Escape" | "Pad Start")) {
        return Some(AppCommand::OpenMenu(PageId::Pause));
    }
    shortcut(event.pressed()?, settings)
}
