//! What is wrong with a file, and where.

use std::fmt;

use serde::Serialize;

/// An error or a warning; which one depends on how it is handed back.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    pub file: String,
    /// Counted from 1. A problem with the file as a whole has none.
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            line: None,
            message: message.to_string(),
        }
    }

    pub fn at(file: &str, line: usize, message: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(file, message)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_as_text(f, &self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        f.write_str(": ")?;
        write_as_text(f, &self.message)
    }
}

/// Messages quote strangers' files, whose control characters must not reach a terminal.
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
pub struct Refusal(pub Vec<Problem>);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
