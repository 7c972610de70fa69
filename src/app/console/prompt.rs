//! The line that is being typed, and those that were typed before it.

use std::mem;

use crate::platform::LineEdit;

#[derive(Default)]
pub struct Prompt {
    pub line: LineEdit,
    /// The oldest first.
    history: Vec<String>,
    /// How far back in the history the line came from. 0 is a new one.
    recalled: usize,
    /// The new line, while an old one shows in its place.
    draft: String,
}

impl Prompt {
    /// Does what a key does that edits, moves the cursor or goes through the history.
    pub fn press(&mut self, key: &str) {
        match key {
            "Up" => self.recall(self.history.len().min(self.recalled + 1)),
            "Down" => self.recall(self.recalled.saturating_sub(1)),
            _ => _ = self.line.press(key),
        }
    }

    /// Gives the line, and begins another.
    pub fn submit(&mut self) -> String {
        let line = mem::take(&mut self.line).text().trim().to_owned();
        self.recalled = 0;
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        line
    }

    fn recall(&mut self, steps: usize) {
        if mem::replace(&mut self.recalled, steps) == 0 {
            self.draft = self.line.text();
        }
        let old = self.history.get(self.history.len() - steps);
        self.line = LineEdit::new(old.unwrap_or(&self.draft).clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_history_has_no_repeats_and_gives_the_new_line_back() {
        let mut prompt = Prompt::default();
        for line in ["one", "two", " two", ""] {
            prompt.line.type_text(line);
            prompt.submit();
        }
        prompt.line.type_text("thr");
        let seen = ["Up", "Up", "Up", "Down", "Down Down"].map(|keys| {
            keys.split(' ').for_each(|key| prompt.press(key));
            prompt.line.before.clone()
        });
        assert_eq!(seen, ["two", "one", "one", "two", "thr"]);
    }
}
