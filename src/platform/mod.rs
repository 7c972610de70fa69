//! The window, audio output, input devices and the terminal's progress bar. Only this folder uses
//! `sdl2`, and it knows nothing of the game.

mod audio;
mod console;
mod events;
mod gamepad;
mod line_edit;
mod queue;
mod terminal;
mod window;

pub use audio::AudioOutput;
pub use console::{attach_console, show_if_unseen};
pub use events::{InputEvent, button_names, is_character_key};
pub use gamepad::{Rumble, Sticks};
pub use line_edit::LineEdit;
pub use terminal::show_progress;
pub use window::{OpenError, Window};
