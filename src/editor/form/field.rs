//! A value as it is being typed.

use crate::platform::LineEdit;

pub struct Field {
    pub key: &'static str,
    pub line: LineEdit,
    /// Rows of its suggestions.
    pub scrolled: usize,
    /// All of the text is selected, so that typing replaces it.
    is_untouched: bool,
}

impl Field {
    pub fn new(key: &'static str, text: String) -> Self {
        Self {
            key,
            line: LineEdit::new(text),
            scrolled: 0,
            is_untouched: true,
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    pub fn type_text(&mut self, text: &str) {
        if std::mem::take(&mut self.is_untouched) {
            self.line = LineEdit::default();
        }
        self.line.type_text(text);
    }

    pub fn press(&mut self, key: &str) {
        if self.is_untouched && matches!(key, "Backspace" | "Delete") {
            self.type_text("");
        } else if self.line.press(key) {
            self.is_untouched = false;
        }
    }
}
