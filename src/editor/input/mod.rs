//! From input events to verbs, clicks and drags.
//!
//! The mouse either turns the view, and aims with the middle of the screen, or moves a pointer.
//! Everything in the level works alike in both, and only the pointer reaches the panels.

mod aim;
mod keys;

use glam::Vec2;

use super::Editor;
use super::tools::Hand;
use crate::diag::Diagnostics;
use crate::platform::InputEvent;

pub use aim::{PICK_RADIUS, Screen};
pub use keys::{EDITOR_KEY, HELP, Modifiers, Verb};

/// Counts of the mouse. A press of the right button that moves further turns the view.
const LONGEST_CLICK: f64 = 5.0;
/// Rows of a column, for a notch of the wheel.
const WHEEL_STEP: isize = 3;

/// What is left for the caller to do about an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    /// It means nothing to the editor.
    Ignored,
    Taken,
    Save,
    Play,
}

pub struct Mouse {
    pub points: bool,
    /// From 0 to 1 across the window and down it.
    pointer: Vec2,
    /// The counts that it has moved since the right button went down, while that is held.
    right_drag: Option<f64>,
}

impl Default for Mouse {
    fn default() -> Self {
        Self {
            points: false,
            pointer: Vec2::splat(0.5),
            right_drag: None,
        }
    }
}

impl Editor {
    /// Whether the mouse turns the view just now.
    pub fn is_looking(&self) -> bool {
        let dragged = self.mouse.right_drag;
        !self.mouse.points || dragged.is_some_and(|counts| counts > LONGEST_CLICK)
    }

    pub fn is_typing(&self) -> bool {
        self.field.is_some()
    }

    /// For when the buttons' releases may have gone to something else.
    pub fn let_go(&mut self) {
        self.mouse.right_drag = None;
        self.drag = None;
        self.draft.cancel_drag();
    }

    pub(super) fn pointer(&self) -> Option<Vec2> {
        let pointer = self.mouse.pointer * self.screen.size;
        self.mouse.points.then_some(pointer)
    }

    pub fn input(&mut self, event: &InputEvent, held: Modifiers) -> Response {
        let outcome = match event {
            InputEvent::MouseMoved { counts, pointer } => {
                self.mouse.pointer = *pointer;
                self.mouse.right_drag = self.mouse.right_drag.map(|far| far + counts.length());
                match self.is_looking() {
                    true => Ok(Response::Ignored),
                    false => Ok(Response::Taken),
                }
            }
            InputEvent::Button {
                name,
                legend,
                is_down: true,
            } => self.press(name, legend.as_deref(), held),
            InputEvent::Button { name, .. } => self.release(name, held).map(|()| Response::Ignored),
            InputEvent::KeyRepeated(name) => self.repeat(name, held),
            InputEvent::Text(text) => {
                if let Some(field) = &mut self.field {
                    field.type_text(text);
                }
                Ok(Response::Taken)
            }
            _ => Ok(Response::Ignored),
        };
        outcome.unwrap_or_else(|errors| {
            self.tell(Err(errors));
            Response::Taken
        })
    }

    fn press(
        &mut self,
        button: &str,
        legend: Option<&str>,
        held: Modifiers,
    ) -> Result<Response, Diagnostics> {
        let verb = keys::verb(button, legend, held);
        match button {
            "Escape" if self.is_busy() => self.cancel(),
            _ if self.drag.is_some() => return Ok(Response::Ignored),
            "Mouse Left" => return self.click(held),
            "Mouse Right" if self.mouse.points => self.mouse.right_drag = Some(0.0),
            "Mouse Right" => self.right_click(held)?,
            "Wheel Up" if self.scroll_column(-WHEEL_STEP) => {}
            "Wheel Down" if self.scroll_column(WHEEL_STEP) => {}
            _ if self.is_typing() => return self.press_in_field(button, verb),
            _ => return verb.map_or(Ok(Response::Ignored), |verb| self.perform(verb)),
        }
        Ok(Response::Taken)
    }

    fn press_in_field(&mut self, key: &str, verb: Option<Verb>) -> Result<Response, Diagnostics> {
        match (key, &mut self.field) {
            _ if verb == Some(Verb::Save) => return self.perform(Verb::Save),
            // The caller keeps count of Shift and Ctrl.
            _ if key.starts_with("Left ") || key.starts_with("Right ") => {
                return Ok(Response::Ignored);
            }
            ("Return" | "Keypad Enter", _) => {
                self.note.clear();
                self.submit_field()?;
            }
            (_, Some(field)) => field.press(key),
            (_, None) => {}
        }
        Ok(Response::Taken)
    }

    fn repeat(&mut self, key: &str, held: Modifiers) -> Result<Response, Diagnostics> {
        match (&mut self.field, keys::verb(key, None, held)) {
            (Some(field), _) => field.press(key),
            (None, Some(verb @ (Verb::Nudge(_) | Verb::Turn(_)))) if self.drag.is_none() => {
                return self.perform(verb);
            }
            _ => {}
        }
        Ok(Response::Taken)
    }

    fn release(&mut self, button: &str, held: Modifiers) -> Result<(), Diagnostics> {
        match button {
            "Mouse Left" => self.end_drag(held),
            "Mouse Right" => match self.mouse.right_drag.take() {
                Some(counts) if counts <= LONGEST_CLICK && self.drag.is_none() => {
                    self.right_click(held)
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// Whether Esc has something to stop. If not, it opens the menu.
    fn is_busy(&self) -> bool {
        let holds_something = match self.hand {
            Hand::Empty => false,
            Hand::FromPalette => self.mouse.points,
            _ => true,
        };
        holds_something || self.drag.is_some() || self.is_typing()
    }

    pub(super) fn cancel(&mut self) {
        self.let_go();
        self.note.clear();
        (self.hand, self.field) = (Hand::Empty, None);
    }

    /// `None` if the pointer is not over a panel, and `Some(None)` if it is over no button there.
    fn pointed_verb(&self) -> Option<Option<Verb>> {
        let (pointer, layout) = (self.pointer()?, self.layout());
        let verb = layout.item_at(pointer).and_then(|item| item.action.clone());
        layout.covers(pointer).then_some(verb)
    }

    fn click(&mut self, held: Modifiers) -> Result<Response, Diagnostics> {
        match self.pointed_verb() {
            Some(Some(verb)) => return self.perform(verb),
            Some(None) => {}
            None => self.click_in_level(held)?,
        }
        Ok(Response::Taken)
    }

    /// It clears a key or a point of a path. Otherwise it empties the hand, and frees the pointer.
    fn right_click(&mut self, held: Modifiers) -> Result<(), Diagnostics> {
        let (pointed, was_carrying) = (self.pointed_verb(), self.hand.is_carrying());
        self.cancel();
        match pointed {
            Some(Some(Verb::EditKey(key))) => self.set_key(key, None)?,
            Some(_) => {}
            None if was_carrying || self.remove_aimed_point()? => {}
            None => self.select_aimed(held),
        }
        if !was_carrying && !std::mem::replace(&mut self.mouse.points, true) {
            self.note = "The pointer is free. Hold the right button to look, or press M.".into();
        }
        Ok(())
    }
}
