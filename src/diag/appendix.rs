//! Text that is made from other files, and remembers where each part of it came from.

use super::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default)]
pub struct Appendix {
    pub(super) contents: String,
    /// With the offset at which each begins, in order.
    origins: Vec<(usize, Origin)>,
}

#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: String,
    pub line: Option<usize>,
    /// The name of the object there.
    pub subject: Option<String>,
}

impl Appendix {
    pub fn push(&mut self, lines: &str, origin: Origin) {
        if !lines.is_empty() {
            self.origins.push((self.contents.len(), origin));
            self.contents.extend(["\n", lines]);
        }
    }

    /// Each origin, for an appendix that begins at `start`.
    pub(super) fn origins_from(self, start: usize) -> Vec<(usize, Origin)> {
        let origins = self.origins.into_iter();
        // A part's line break ends the line before it.
        origins
            .map(|(at, origin)| (start + at + 1, origin))
            .collect()
    }
}

impl Origin {
    /// Moves `problem` here.
    pub fn blame(&self, problem: Diagnostic) -> Diagnostic {
        let message = match &self.subject {
            Some(name) => format!("in `{name}`: {}", problem.message),
            None => problem.message,
        };
        Diagnostic {
            file: self.file.clone(),
            line: self.line,
            message,
            // With no line to show, it would be set under a wrong number.
            excerpt: problem.excerpt.filter(|_| self.line.is_some()),
        }
    }
}
