//! The line that is being typed, and those that were typed before it.

/// Bytes.
const LONGEST: usize = 1000;

#[derive(Default)]
pub struct Prompt {
    /// The text on each side of the cursor.
    pub before: String,
    pub after: String,
    /// The oldest first.
    history: Vec<String>,
    /// How far back in the history the line came from. 0 is a new one.
    recalled: usize,
    /// The new line, while an old one shows in its place.
    draft: String,
}

impl Prompt {
    pub fn type_text(&mut self, text: &str) {
        if self.before.len() + self.after.len() + text.len() <= LONGEST {
            self.before
                .extend(text.chars().filter(|character| !character.is_control()));
        }
    }

    /// Does what a key does that edits, moves the cursor or goes through the history.
    pub fn press(&mut self, key: &str) {
        let take_first = |text: &mut String| (!text.is_empty()).then(|| text.remove(0));
        match key {
            "Backspace" => _ = self.before.pop(),
            "Delete" => _ = take_first(&mut self.after),
            "Left" => self
                .after
                .insert_str(0, &String::from_iter(self.before.pop())),
            "Right" => self.before.extend(take_first(&mut self.after)),
            "Home" => self.after = self.take(),
            "End" => self.before = self.take(),
            "Up" => self.recall(self.history.len().min(self.recalled + 1)),
            "Down" => self.recall(self.recalled.saturating_sub(1)),
            _ => {}
        }
    }

    /// Gives the line, and begins another.
    pub fn submit(&mut self) -> String {
        let line = self.take().trim().to_owned();
        self.recalled = 0;
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        line
    }

    fn recall(&mut self, steps: usize) {
        let shown = self.take();
        if std::mem::replace(&mut self.recalled, steps) == 0 {
            self.draft = shown;
        }
        let old = self.history.get(self.history.len() - steps);
        self.before = old.unwrap_or(&self.draft).clone();
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(prompt: &mut Prompt, keys: &str) -> String {
        keys.split(' ').for_each(|key| prompt.press(key));
        format!("{}|{}", prompt.before, prompt.after)
    }

    #[test]
    fn the_cursor_goes_by_whole_characters() {
        let mut prompt = Prompt::default();
        prompt.type_text("Größe—");
        assert_eq!(after(&mut prompt, "Left Left Backspace"), "Grö|e—");
        assert_eq!(after(&mut prompt, "Home Left Right Delete"), "G|öe—");
        assert_eq!(after(&mut prompt, "End Right Delete"), "Göe—|");
    }

    #[test]
    fn the_history_has_no_repeats_and_gives_the_new_line_back() {
        let mut prompt = Prompt::default();
        for line in ["one", "two", " two", ""] {
            prompt.type_text(line);
            prompt.submit();
        }
        prompt.type_text("thr");
        let seen = ["Up", "Up", "Up", "Down", "Down Down"].map(|keys| after(&mut prompt, keys));
        assert_eq!(seen, ["two|", "one|", "one|", "two|", "thr|"]);
    }
}
