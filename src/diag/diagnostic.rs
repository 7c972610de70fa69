//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// An error if it is returned in `Err`, and a warning if it is added to a list of warnings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    pub file: String,
    /// Counted from 1. A problem with the file as a whole has none.
    pub line: Option<usize>,
    pub message: String,
    #[serde(skip)]
    pub excerpt: Option<Box<Excerpt>>,
}

/// The line at fault, fit to be shown: it is short, and has no control characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub text: String,
    /// The bytes of `text` to underline.
    pub mark: Range<usize>,
}

impl Excerpt {
    /// From what is to be underlined, and the rest of its line on each side.
    pub fn new(before: &str, marked: &str, after: &str) -> Self {
        /// Characters in each of the three parts.
        const LONGEST: usize = 80;
        let shown = |character: char| match character {
            '\t' => ' ',
            _ if character.is_control() => char::REPLACEMENT_CHARACTER,
            _ => character,
        };
        let first = before
            .char_indices()
            .nth_back(LONGEST)
            .map_or(0, |(at, _)| at);
        let mut text: String = before[first..].chars().map(shown).collect();
        let start = text.len();
        text.extend(marked.chars().take(LONGEST).map(shown));
        let mark = start..text.len();
        if marked.chars().nth(LONGEST).is_none() {
            text.extend(after.chars().take(LONGEST).map(shown));
        }
        Self { text, mark }
    }
}

impl Diagnostic {
    pub fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            line: None,
            message: message.to_string(),
            excerpt: None,
        }
    }

    pub fn at(file: &str, line: usize, message: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(file, message)
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_as_text(f, &self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        f.write_str(": ")?;
        write_as_text(f, &self.message)
    }
}

/// Escapes control characters: messages quote untrusted files, which must not drive the terminal.
fn write_as_text(f: &mut fmt::Formatter, text: &str) -> fmt::Result {
    for character in text.chars() {
        if character.is_control() {
            write!(f, "{}", character.escape_default())?;
        } else {
            write!(f, "{character}")?;
        }
    }
    Ok(())
}

/// The errors that stopped a job. There is at least one.
#[derive(Clone, Debug)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// With the errors that were found earlier in front.
    pub fn after(self, earlier: &[Diagnostic]) -> Self {
        Self([earlier, &self.0].concat())
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(problem: Diagnostic) -> Self {
        Self(vec![problem])
    }
}
