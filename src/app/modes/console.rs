//! The console is open, and whatever is under it is paused.

use super::{FrameInput, Mode};
use crate::app::Resources;
use crate::app::command::AppCommand;
use crate::app::console::complete;
use crate::format::settings::InputAction;
use crate::platform::InputEvent;
use crate::ui::{ConsolePanel, Overlay};

/// Lines of the log.
const PAGE: isize = 8;
const WHEEL_STEP: isize = 2;

#[derive(Default)]
pub struct ConsoleMode {
    /// How many of the newest lines are out of view.
    scrolled: usize,
}

impl ConsoleMode {
    fn press(&mut self, button: &str, resources: &mut Resources) -> Option<AppCommand> {
        let mut scroll = |lines: isize| {
            let oldest = resources.log.lines.len().saturating_sub(1);
            self.scrolled = self.scrolled.saturating_add_signed(lines).min(oldest);
        };
        match button {
            "Escape" | "Pad B" | "Pad Start" => return Some(AppCommand::Back),
            "PageUp" => scroll(PAGE),
            "PageDown" => scroll(-PAGE),
            "Wheel Up" => scroll(WHEEL_STEP),
            "Wheel Down" => scroll(-WHEEL_STEP),
            "Tab" => {
                self.scrolled = 0;
                complete(resources);
            }
            "Return" | "Keypad Enter" => {
                self.scrolled = 0;
                let line = resources.prompt.submit();
                return (!line.is_empty()).then_some(AppCommand::RunLine(line));
            }
            key => resources.prompt.press(key),
        }
        None
    }
}

impl Mode for ConsoleMode {
    fn input(&mut self, event: &InputEvent, resources: &mut Resources) -> Option<AppCommand> {
        match event {
            InputEvent::Text(text) => {
                resources.prompt.line.type_text(text);
                None
            }
            InputEvent::KeyRepeated(key) => self.press(key, resources),
            _ => {
                let button = event.pressed()?;
                match resources.settings.bindings.action(button) {
                    Some(InputAction::Console) => Some(AppCommand::Back),
                    _ => self.press(button, resources),
                }
            }
        }
    }

    fn frame(&mut self, _: &FrameInput, _: &mut Resources) -> Option<AppCommand> {
        None
    }

    fn draw(&self, overlay: &mut Overlay, resources: &Resources) {
        let line = &resources.prompt.line;
        let panel = ConsolePanel {
            lines: &resources.log.lines,
            scrolled: self.scrolled,
            typed: [&line.before, &line.after],
        };
        panel.draw(&mut resources.small_print(overlay));
    }

    /// It is in the log already.
    fn notify(&mut self, _: &'static str, _: String, _: &mut Resources) {}

    fn takes_text(&self) -> bool {
        true
    }

    fn is_console(&self) -> bool {
        true
    }
}
