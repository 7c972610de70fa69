//! What the user did, in the engine's own terms.

use glam::DVec2;
use sdl2::event::{Event as SdlEvent, WindowEvent};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Quit,
    FocusLost,
    /// A key is named for its position on a US keyboard, so "W" is in the same place on AZERTY.
    /// Mouse buttons are "Mouse Left" and so on.
    Button {
        name: String,
        is_down: bool,
    },
    /// Unaccelerated counts, rightwards and downwards.
    MouseMoved(DVec2),
}

pub(super) fn translate(event: SdlEvent) -> Option<Event> {
    let button = |name: String, is_down: bool| Some(Event::Button { name, is_down });
    match event {
        SdlEvent::Quit { .. } => Some(Event::Quit),
        SdlEvent::Window {
            win_event: WindowEvent::FocusLost,
            ..
        } => Some(Event::FocusLost),
        SdlEvent::KeyDown {
            scancode: Some(key),
            repeat: false,
            ..
        } => button(key.name().into(), true),
        SdlEvent::KeyUp {
            scancode: Some(key),
            ..
        } => button(key.name().into(), false),
        SdlEvent::MouseButtonDown { mouse_btn, .. } => button(format!("Mouse {mouse_btn:?}"), true),
        SdlEvent::MouseButtonUp { mouse_btn, .. } => button(format!("Mouse {mouse_btn:?}"), false),
        SdlEvent::MouseMotion { xrel, yrel, .. } => {
            Some(Event::MouseMoved(DVec2::new(xrel.into(), yrel.into())))
        }
        _ => None,
    }
}
