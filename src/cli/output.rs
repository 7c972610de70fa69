//! Writing to the terminal, or to whatever stands in for it.

use std::collections::HashMap;
use std::io::{self, ErrorKind, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::diag::Diagnostic;
use crate::platform::show_if_unseen;

/// One line of standard output. A reader that has seen enough, such as `head`, ends the program.
pub fn line(text: &str) -> Result<(), Diagnostic> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| Diagnostic::in_file("standard output", error)),
    }
}

pub fn json(value: &impl Serialize) -> Result<(), Diagnostic> {
    let text = serde_json::to_string(value)
        .map_err(|error| Diagnostic::in_file("standard output", error))?;
    // JSON allows the controls from U+007F to U+009F as they are, but terminals obey them.
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    line(&escaped)
}

/// As in "1 enemy" and "2 enemies".
pub fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

pub fn warn(warnings: &[Diagnostic]) {
    report(Level::WARNING, "warning", warnings);
}

pub fn error(errors: &[Diagnostic]) {
    report(Level::ERROR, "error", errors);
}

/// `severity` is the word for `level`.
fn report(level: Level, severity: &str, problems: &[Diagnostic]) {
    /// More than this would scroll the first, which is usually the cause, out of sight.
    const MOST_SHOWN: usize = 50;
    // Some of Windows's consoles print the codes for colours as text.
    let shows_colours = !cfg!(windows) && io::stderr().is_terminal();
    let is_coloured = shows_colours && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_coloured {
        Renderer::styled()
    } else {
        Renderer::plain()
    };

    let folds = fold(problems);
    let mut text = String::new();
    for fold in folds.iter().take(MOST_SHOWN) {
        text += &renderer.render(&[fold.message(level.clone())]);
        text.push('\n');
    }
    if folds.len() > MOST_SHOWN {
        text += &format!("{severity}: and {} more\n", folds.len() - MOST_SHOWN);
    }
    // If standard error is gone, there is nowhere left to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Reports the errors that end the program.
pub fn report_fatal(problems: &[Diagnostic]) {
    /// A box does not scroll.
    const MOST_IN_BOX: usize = 5;
    error(problems);
    let shown = problems.iter().take(MOST_IN_BOX);
    let mut lines: Vec<String> = shown.map(Diagnostic::to_string).collect();
    if problems.len() > MOST_IN_BOX {
        lines.push(format!("and {} more", problems.len() - MOST_IN_BOX));
    }
    show_if_unseen(&lines.join("\n\n"));
}

/// Ends the program with the help that was asked for, or with what is wrong with its arguments.
pub fn exit_with_usage(error: clap::Error) -> ! {
    if error.use_stderr() {
        show_if_unseen(&error.to_string());
    }
    error.exit()
}

/// A problem, and the other lines of its file that have the same one.
struct Fold<'a> {
    first: &'a Diagnostic,
    repeats: Vec<usize>,
}

fn fold(problems: &[Diagnostic]) -> Vec<Fold<'_>> {
    let mut folds: Vec<Fold> = Vec::new();
    let mut places = HashMap::new();
    for problem in problems {
        let key = (&problem.file, &problem.message);
        let place = *places.entry(key).or_insert(folds.len());
        match folds.get_mut(place) {
            Some(fold) if fold.first.line == problem.line => {}
            Some(fold) => fold.repeats.extend(problem.line),
            None => folds.push(Fold {
                first: problem,
                repeats: Vec::new(),
            }),
        }
    }
    folds
}

impl<'a> Fold<'a> {
    fn message(&self, level: Level<'a>) -> Group<'a> {
        let excerpt = self.first.excerpt.as_ref().zip(self.first.line);
        let snippet = excerpt.map(|(excerpt, line)| {
            let mark = AnnotationKind::Primary.span(excerpt.mark.clone());
            Snippet::source(&excerpt.text)
                .line_start(line)
                .annotation(mark)
        });
        Group::with_title(level.primary_title(self.first.to_string()))
            .elements(snippet)
            .elements(self.note().map(|note| Level::NOTE.message(note)))
    }

    fn note(&self) -> Option<String> {
        const MOST_LISTED: usize = 8;
        let listed = self.repeats.iter().take(MOST_LISTED);
        let listed = listed.map(usize::to_string).collect::<Vec<_>>().join(", ");
        Some(match self.repeats.len() {
            0 => return None,
            1 => format!("the same on line {listed}"),
            2..=MOST_LISTED => format!("the same on lines {listed}"),
            count => format!(
                "the same on lines {listed} and {} more",
                count - MOST_LISTED
            ),
        })
    }
}
