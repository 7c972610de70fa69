//! Reads the process's arguments, or ends it with a message about them.

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, CommandFactory, Error, Parser};

use super::Arguments;
use crate::format::closest;

pub(super) fn parse() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| misspelt_command(&error).unwrap_or(error).exit())
}

/// A first word that is no command is taken for a level to play, so clap blames the word after it.
fn misspelt_command(error: &Error) -> Option<Error> {
    error.get(ContextKind::InvalidSubcommand)?;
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
