//! SDL's queue of events, less those that must not reach the game.

use std::env;
use std::mem::MaybeUninit;
use std::path::{self, PathBuf};

use sdl2::event::{Event as SdlEvent, EventType};
use sdl2::{EventPump, Sdl, sys};

pub(super) struct EventQueue {
    /// It keeps SDL's events running, and to this thread.
    _pump: EventPump,
    arguments: ArgumentPaths,
}

impl EventQueue {
    pub fn new(sdl: &Sdl) -> Result<Self, String> {
        Ok(Self {
            _pump: sdl.event_pump()?,
            arguments: ArgumentPaths::new(env::args_os().skip(1).map(PathBuf::from)),
        })
    }

    #[allow(unsafe_code, reason = "the sdl2 crate's own polling can panic")]
    pub fn take_all(&mut self) -> Vec<SdlEvent> {
        let mut events = Vec::new();
        let mut raw = MaybeUninit::zeroed();
        // SAFETY: the pump shows that SDL is running. The event is plain numbers, all of them set,
        // and `type_` says which member of the union to read.
        unsafe {
            while sys::SDL_PollEvent(raw.as_mut_ptr()) == 1 {
                let raw = raw.assume_init();
                if !is_pad_button(raw.type_) || raw.cbutton.button < PAD_BUTTONS {
                    events.push(SdlEvent::from_ll(raw));
                }
            }
        }
        events.retain(|event| !self.arguments.take_repeat(event));
        events
    }
}

/// sdl2-compat passes on the further buttons of SDL 3, on which the sdl2 crate panics.
const PAD_BUTTONS: u8 = sys::SDL_GameControllerButton::SDL_CONTROLLER_BUTTON_MAX as u8;

fn is_pad_button(event_type: u32) -> bool {
    use EventType::{ControllerButtonDown, ControllerButtonUp};
    [ControllerButtonDown as u32, ControllerButtonUp as u32].contains(&event_type)
}

/// The program's arguments, as absolute paths. macOS sends each again as a dropped file.
struct ArgumentPaths(Vec<PathBuf>);

impl ArgumentPaths {
    fn new(arguments: impl Iterator<Item = PathBuf>) -> Self {
        let paths = arguments.filter_map(|argument| path::absolute(argument).ok());
        Self(paths.collect())
    }

    /// Whether `event` repeats an argument. Such a drop is on no window, as is one on the Dock's
    /// icon, so each argument counts only once.
    fn take_repeat(&mut self, event: &SdlEvent) -> bool {
        let SdlEvent::DropFile {
            window_id: 0,
            filename,
            ..
        } = event
        else {
            return false;
        };
        let dropped = path::absolute(filename).unwrap_or_default();
        let place = self.0.iter().position(|argument| *argument == dropped);
        place.map(|place| self.0.remove(place)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_is_dropped_on_no_window_and_only_once() {
        let mut arguments = ArgumentPaths::new(["a.ac", "b.ac"].map(PathBuf::from).into_iter());
        let whole = env::current_dir().unwrap().join("b.ac");
        let drops = [
            (1, "a.ac", false),
            (0, "c.ac", false),
            (0, "a.ac", true),
            (0, "a.ac", false),
            (0, whole.to_str().unwrap(), true),
        ];
        for (window_id, name, is_repeat) in drops {
            let drop = SdlEvent::DropFile {
                timestamp: 0,
                window_id,
                filename: name.into(),
            };
            assert_eq!(arguments.take_repeat(&drop), is_repeat, "{name}");
        }
    }
}
