//! The place where a file refers to something, kept for a later diagnostic.

use super::diagnostic::Diagnostic;
use super::suggest::{MOST_COMPARED, suggestion};
use super::text::Text;

/// The line of a file that names an asset. If the asset is missing, the diagnostic points here.
#[derive(Clone, Copy)]
pub struct SourceLocation<'a> {
    pub text: &'a Text,
    pub line: usize,
}

impl SourceLocation<'_> {
    pub fn problem(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.text.problem_on(self.line, message)
    }

    /// Underlines `word` where it is next quoted, on this line or soon after.
    pub fn problem_with(&self, word: &str, message: impl std::fmt::Display) -> Diagnostic {
        let from = self.text.line_span(self.line).start;
        match self.text.find_quoted(word, from) {
            Some(at) => self.text.problem_over(at..at + word.len(), message),
            None => self.problem(message),
        }
    }

    /// A diagnostic for a name that is not among the `known` names of its `sort`, with a
    /// suggestion.
    pub fn unknown<'a>(
        &self,
        name: &str,
        sort: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Diagnostic {
        let known: Vec<&String> = known.into_iter().take(MOST_COMPARED).collect();
        let hint = suggestion(name, &known);
        self.problem_with(name, format!("`{name}` is not among the {sort}; {hint}"))
    }
}
