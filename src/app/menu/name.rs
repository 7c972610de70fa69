//! A save's name, which is typed, or picked a letter at a time with the arrows.

use super::{Arrow, Menu, PageId};
use crate::platform::is_character_key;

/// Characters.
pub const LONGEST_SAVE_NAME: usize = 20;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

impl Menu {
    pub fn is_naming(&self) -> bool {
        matches!(self.page(), Some(PageId::Name(..)))
    }

    pub(super) fn name(&mut self) -> Option<&mut String> {
        match &mut self.stack.last_mut()?.page {
            PageId::Name(_, name) => Some(name),
            _ => None,
        }
    }

    pub fn type_text(&mut self, text: &str) {
        if let Some(name) = self.name() {
            type_into(name, text);
        }
    }

    /// A key is being held down.
    pub fn repeat(&mut self, key: &str) {
        if let ("Backspace", Some(name)) = (key, self.name()) {
            name.pop();
        }
    }

    /// Whether `button` is a key that edits a name, and so has none of its usual meanings.
    pub(super) fn is_typed(&self, button: &str) -> bool {
        self.is_naming() && (is_character_key(button) || button == "Backspace")
    }
}

fn type_into(name: &mut String, text: &str) {
    let room = LONGEST_SAVE_NAME.saturating_sub(name.chars().count());
    name.extend(
        text.chars()
            .filter(|character| !character.is_control())
            .take(room),
    );
}

/// Up and down change the last letter, right adds one and left takes one away.
pub(super) fn pick_letter(name: &mut String, arrow: Arrow) {
    let letters = LETTERS.as_bytes();
    let place_of = |letter: char| LETTERS.find(letter.to_ascii_uppercase());
    let place = match arrow {
        Arrow::Left => {
            name.pop();
            return;
        }
        Arrow::Right => 0,
        Arrow::Down => name.pop().and_then(place_of).map_or(0, |place| place + 1),
        Arrow::Up => name.pop().and_then(place_of).unwrap_or(1) + letters.len() - 1,
    };
    let letter = char::from(letters[place % letters.len()]);
    let letter = if name.is_empty() {
        letter
    } else {
        letter.to_ascii_lowercase()
    };
    type_into(name, &letter.to_string());
}
