//! A value as it is being typed.

/// Bytes. An `ending` runs to several pages.
const LONGEST: usize = 10_000;

pub struct Field {
    pub key: &'static str,
    /// The text on each side of the cursor.
    pub before: String,
    pub after: String,
    /// Rows of its suggestions.
    pub scrolled: usize,
    /// All of the text is selected, so that typing replaces it.
    is_untouched: bool,
}

impl Field {
    pub fn new(key: &'static str, text: String) -> Self {
        Self {
            key,
            before: text,
            after: String::new(),
            scrolled: 0,
            is_untouched: true,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    pub fn text(&self) -> String {
        [self.before.as_str(), &self.after].concat()
    }

    pub fn type_text(&mut self, text: &str) {
        if std::mem::take(&mut self.is_untouched) {
            self.before.clear();
        }
        if self.before.len() + self.after.len() + text.len() <= LONGEST {
            self.before.push_str(text);
        }
    }

    pub fn press(&mut self, key: &str) {
        let end = self.before.len();
        let previous = self.before.floor_char_boundary(end.saturating_sub(1));
        let next = self.after.ceil_char_boundary(1);
        let cursor = match key {
            "Backspace" | "Delete" if self.is_untouched => return self.type_text(""),
            "Backspace" => return self.before.truncate(previous),
            "Delete" => return self.after.replace_range(..next, ""),
            "Left" => previous,
            "Right" => end + next,
            "Home" => 0,
            "End" => end + self.after.len(),
            _ => return,
        };
        self.before = self.text();
        self.after = self.before.split_off(cursor);
        self.is_untouched = false;
    }
}
