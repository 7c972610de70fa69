//! Input events, translated from SDL's.

use std::path::PathBuf;

use glam::{DVec2, Vec2};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::Scancode;
use sdl2::mouse::{MouseButton, MouseWheelDirection};

use super::gamepad::pad_button_names;

const WHEEL_UP: &str = "Wheel Up";
const WHEEL_DOWN: &str = "Wheel Down";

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
    /// The key of this name is being held down.
    KeyRepeated(String),
    /// What was typed, in the keyboard's own layout. It comes only while the window takes text.
    Text(String),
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

    /// The name of the button, if the event is that one went down.
    pub fn pressed(&self) -> Option<&str> {
        match self {
            Self::Button {
                name,
                is_down: true,
                ..
            } => Some(name),
            _ => None,
        }
    }
}

/// Whether the button of this name types a character.
pub fn is_character_key(name: &str) -> bool {
    name.chars().count() == 1 || name == "Space"
}

/// Every name that an [`InputEvent::Button`] can have.
pub fn button_names() -> Vec<String> {
    use MouseButton::{Left, Middle, Right, X1, X2};
    let codes = 0..sdl2::sys::SDL_Scancode::SDL_NUM_SCANCODES as i32;
    let keys = codes.filter_map(Scancode::from_i32).map(Scancode::name);
    let named = keys
        .filter(|name| !name.is_empty())
        .chain([WHEEL_UP, WHEEL_DOWN]);
    let mouse = [Left, Middle, Right, X1, X2].map(mouse_name);
    named
        .map(String::from)
        .chain(mouse)
        .chain(pad_button_names())
        .collect()
}

fn mouse_name(button: MouseButton) -> String {
    format!("Mouse {button:?}")
}

/// `window` is its size in the desktop's units.
pub(super) fn translate(event: SdlEvent, window: Vec2, is_wheel_sideways: bool) -> Vec<InputEvent> {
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
        SdlEvent::KeyDown {
            scancode: Some(key),
            ..
        } => InputEvent::KeyRepeated(key.name().into()),
        SdlEvent::TextInput { text, .. } => InputEvent::Text(text),
        SdlEvent::KeyUp {
            scancode: Some(key),
            ..
        } => InputEvent::button(key.name(), false),
        SdlEvent::MouseButtonDown { mouse_btn, .. } => {
            InputEvent::button(mouse_name(mouse_btn), true)
        }
        SdlEvent::MouseButtonUp { mouse_btn, .. } => {
            InputEvent::button(mouse_name(mouse_btn), false)
        }
        SdlEvent::MouseWheel {
            x, y, direction, ..
        } => {
            // SDL's Cocoa driver negates x, and not y.
            let notches = if y == 0 && is_wheel_sideways { -x } else { y };
            return turn_wheel(notches, direction);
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

/// A press and a release. Up is away from the user, with or without natural scrolling.
fn turn_wheel(notches: i32, direction: MouseWheelDirection) -> Vec<InputEvent> {
    if notches == 0 {
        return Vec::new();
    }
    let is_up = (notches > 0) != (direction == MouseWheelDirection::Flipped);
    let name = if is_up { WHEEL_UP } else { WHEEL_DOWN };
    vec![
        InputEvent::button(name, true),
        InputEvent::button(name, false),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wheel_is_named_for_the_way_that_it_was_turned() {
        use MouseWheelDirection::{Flipped, Normal};
        let cases = [
            ((0, 1), Normal, false, Some(WHEEL_UP)),
            ((0, -1), Normal, false, Some(WHEEL_DOWN)),
            ((0, -1), Flipped, false, Some(WHEEL_UP)),
            ((-1, 0), Normal, false, None),
            ((-1, 0), Normal, true, Some(WHEEL_UP)),
            ((-1, 0), Flipped, true, Some(WHEEL_DOWN)),
            ((1, 1), Normal, true, Some(WHEEL_UP)),
        ];
        for ((x, y), direction, is_sideways, name) in cases {
            let turn = SdlEvent::MouseWheel {
                timestamp: 0,
                window_id: 1,
                which: 0,
                x,
                y,
                direction,
                precise_x: 0.0,
                precise_y: 0.0,
                mouse_x: 0,
                mouse_y: 0,
            };
            let events = translate(turn, Vec2::ONE, is_sideways);
            let press = name.map(|name| InputEvent::button(name, true));
            assert_eq!(events.first(), press.as_ref(), "{x} {y} {direction:?}");
        }
    }
}
