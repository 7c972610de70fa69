//! Writing to the terminal, or to whatever stands in for it.

use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::format::Problem;

/// One line of standard output. A reader that has seen enough, such as `head`, ends the program.
pub fn line(text: &str) -> Result<(), Problem> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| Problem::in_file("standard output", error)),
    }
}

pub fn json(value: &impl Serialize) -> Result<(), Problem> {
    line(
        &serde_json::to_string(value)
            .map_err(|error| Problem::in_file("standard output", error))?,
    )
}

pub fn report(severity: &str, problems: &[Problem]) {
    /// More than this would scroll the first, which is usually the cause, out of sight.
    const MOST_SHOWN: usize = 50;
    let mut text: String = problems
        .iter()
        .take(MOST_SHOWN)
        .map(|problem| format!("{severity}: {problem}\n"))
        .collect();
    if problems.len() > MOST_SHOWN {
        text += &format!("{severity}: and {} more\n", problems.len() - MOST_SHOWN);
    }
    // If standard error is gone, there is nowhere left to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}
