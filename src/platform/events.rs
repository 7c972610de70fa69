//! Input events, translated from SDL's.

use std::path::PathBuf;

use glam::{DVec2, Vec2};
use sdl2::event::{Event as SdlEvent, WindowEvent};

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Quit,
    FocusLost,
    GamepadLost,
    FileDropped(PathBuf),
    /// A key is named for its position on a US keyboard, so "W" is in the same place on AZERTY.
    /// Other buttons are "Mouse Left", "Wheel Up", "Pad A" and so on.
    Button {
        name: String,
        /// What is printed on a key, which is what a shortcut such as Ctrl Z goes by.
        legend: Option<String>,
        is_down: bool,
    },
    MouseMoved {
        /// Unaccelerated, rightwards and downwards.
        counts: DVec2,
        /// From 0 to 1 across the window and down it.
        pointer: Vec2,
    },
}

impl InputEvent {
    pub(super) fn button(name: impl Into<String>, is_down: bool) -> Self {
        Self::Button {
            name: name.into(),
            legend: None,
            is_down,
        }
    }
}

/// `window` is its size in the desktop's units.
pub(super) fn translate(event: SdlEvent, window: Vec2) -> Vec<InputEvent> {
    let one = match event {
        SdlEvent::Quit { .. } => InputEvent::Quit,
        SdlEvent::DropFile { filename, .. } => InputEvent::FileDropped(filename.into()),
        SdlEvent::Window {
            win_event: WindowEvent::FocusLost,
            ..
        } => InputEvent::FocusLost,
        SdlEvent::KeyDown {
            scancode: Some(key),
            keycode,
            repeat: false,
            ..
        } => InputEvent::Button {
            name: key.name().into(),
            legend: keycode.map(|code| code.name()),
            is_down: true,
        },
        SdlEvent::KeyUp {
            scancode: Some(key),
            ..
        } => InputEvent::button(key.name(), false),
        SdlEvent::MouseButtonDown { mouse_btn, .. } => {
            InputEvent::button(format!("Mouse {mouse_btn:?}"), true)
        }
        SdlEvent::MouseButtonUp { mouse_btn, .. } => {
            InputEvent::button(format!("Mouse {mouse_btn:?}"), false)
        }
        SdlEvent::MouseWheel { y, .. } if y != 0 => {
            let name = if y > 0 { "Wheel Up" } else { "Wheel Down" };
            return vec![
                InputEvent::button(name, true),
                InputEvent::button(name, false),
            ];
        }
        SdlEvent::MouseMotion {
            x, y, xrel, yrel, ..
        } => InputEvent::MouseMoved {
            counts: DVec2::new(xrel.into(), yrel.into()),
            pointer: Vec2::new(x as f32, y as f32) / window,
        },
        _ => return Vec::new(),
    };
    vec![one]
}
