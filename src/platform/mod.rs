//! The window, audio output and input devices. Only this folder uses `sdl2`, and it knows nothing
//! of the game.

mod audio;
mod events;
mod gamepad;
mod window;

pub use audio::AudioOutput;
pub use events::InputEvent;
pub use gamepad::Sticks;
pub use window::{OpenError, Window};
