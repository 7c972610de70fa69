//! A line of text as it is being typed, and what the keys that edit it do.

/// Bytes. A level's `ending` runs to several pages.
const LONGEST: usize = 10_000;

#[derive(Default)]
pub struct LineEdit {
    /// The text on each side of the cursor.
    pub before: String,
    pub after: String,
}

impl LineEdit {
    /// With the cursor at its end.
    pub fn new(text: String) -> Self {
        Self {
            before: text,
            after: String::new(),
        }
    }

    pub fn text(&self) -> String {
        [self.before.as_str(), &self.after].concat()
    }

    pub fn type_text(&mut self, text: &str) {
        if self.before.len() + self.after.len() + text.len() <= LONGEST {
            let printable = text.chars().filter(|character| !character.is_control());
            self.before.extend(printable);
        }
    }

    /// Says whether `key` is one that erases or moves the cursor.
    pub fn press(&mut self, key: &str) -> bool {
        let cursor = self.before.len();
        let previous = self.before.floor_char_boundary(cursor.saturating_sub(1));
        let next_length = self.after.ceil_char_boundary(1);
        match key {
            "Backspace" => self.before.truncate(previous),
            "Delete" => self.after.replace_range(..next_length, ""),
            "Left" => self.move_to(previous),
            "Right" => self.move_to(cursor + next_length),
            "Home" => self.move_to(0),
            "End" => self.move_to(cursor + self.after.len()),
            _ => return false,
        }
        true
    }

    fn move_to(&mut self, byte: usize) {
        self.before = self.text();
        self.after = self.before.split_off(byte);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_goes_by_whole_characters() {
        let mut line = LineEdit::new("Größe—".into());
        for (keys, expected) in [
            ("Left Left Backspace", "Grö|e—"),
            ("Home Left Right Delete", "G|öe—"),
            ("End Right Delete", "Göe—|"),
        ] {
            assert!(keys.split(' ').all(|key| line.press(key)));
            assert_eq!(format!("{}|{}", line.before, line.after), expected);
        }
    }
}
