//! Reads the process's arguments, or ends it with a message about them.

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, CommandFactory, Error, Parser};

use super::Arguments;
use crate::format::closest;

pub(super) fn parse() -> Arguments {
    let parsed = Arguments::try_parse();
    if let Some(error) = misspelt_command().filter(|_| has_stray_word(&parsed)) {
        error.exit();
    }
    parsed.unwrap_or_else(|error| error.exit())
}

/// A first word that is no command is taken for a level to play. So either there is no such level,
/// or clap blames the word after it.
fn has_stray_word(parsed: &Result<Arguments, Error>) -> bool {
    match parsed {
        Ok(arguments) => arguments.play.source().open().is_err(),
        Err(error) => error.get(ContextKind::InvalidSubcommand).is_some(),
    }
}

/// What to say if the first word is nearly the name of a command.
fn misspelt_command() -> Option<Error> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let mut program = Arguments::command();
    let commands: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
    let meant = closest(&word, &commands).filter(|&meant| meant != word)?;
    let message = format!(
        "there is no command `{}`; did you mean `{meant}`?",
        word.escape_debug()
    );
    Some(program.error(ErrorKind::InvalidSubcommand, message))
}
