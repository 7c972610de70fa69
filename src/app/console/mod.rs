//! The console: typed lines become the requests that the menus make.

mod commands;
mod log;
mod prompt;
mod settings;

use self::commands::{COMMANDS, ConsoleCommand};
use super::{App, Resources};
use crate::diag::suggestion;
use crate::ui::Tone;

pub use log::{Log, Terminal};
pub use prompt::Prompt;

/// The most completions that are listed.
const MOST_LISTED: usize = 60;

impl App {
    pub(super) fn run_line(&mut self, line: &str) {
        self.resources.log.add(Tone::Typed, line);
        let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
        match find_command(name).and_then(|command| (command.run)(self, arguments.trim())) {
            Ok(Some(request)) => self.ask_from_console(request),
            Ok(None) => {}
            Err(message) => self.resources.log.add(Tone::Error, message),
        }
    }
}

fn find_command(name: &str) -> Result<&'static ConsoleCommand, String> {
    let found = COMMANDS
        .iter()
        .find(|command| command.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("command", name, COMMANDS.iter().map(|command| command.name)))
}

fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = Vec::from_iter(known);
    let hint = suggestion(name, &Vec::from_iter(known.iter().map(AsRef::as_ref)));
    format!("there is no {what} `{name}`; {hint}")
}

/// Adds to what is before the cursor as far as every choice agrees, and lists them if they part.
pub fn complete(resources: &mut Resources) {
    let typed = resources.prompt.line.before.trim_start().to_lowercase();
    let (start, stem, choices) = match typed.split_once(' ') {
        None => (
            "",
            &*typed,
            COMMANDS
                .iter()
                .map(|command| format!("{} ", command.name))
                .collect(),
        ),
        Some((name, stem)) => {
            let choices = find_command(name).map(|command| (command.choices)(resources, stem));
            (&typed[..=name.len()], stem, choices.unwrap_or_default())
        }
    };
    let mut fitting = Vec::from_iter(choices.iter().map(|choice| choice.to_lowercase()));
    fitting.retain(|choice| choice.starts_with(stem));
    fitting.sort();
    fitting.dedup();
    let (Some(first), Some(last)) = (fitting.first(), fitting.last()) else {
        return;
    };
    let shared = first
        .chars()
        .zip(last.chars())
        .map_while(|(a, b)| (a == b).then_some(a));
    resources.prompt.line.before = start.chars().chain(shared).collect();
    if fitting.len() > 1 {
        // Words that have been typed in full are left out.
        let from = stem.rfind(' ').map_or(0, |space| space + 1);
        let words = fitting
            .iter()
            .take(MOST_LISTED)
            .map(|choice| choice[from..].trim());
        let more = (fitting.len() > MOST_LISTED).then_some("…");
        resources
            .log
            .reply(Vec::from_iter(words.chain(more)).join(", "));
    }
}
