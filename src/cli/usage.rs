//! Reads the process's arguments, or ends it with a message about them.

use std::env;

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, CommandFactory, Error, Parser};

use super::Arguments;
use super::output::exit_with_usage;
use crate::diag::closest;
use crate::level::LevelSource;

pub fn parse() -> Arguments {
    let parsed = Arguments::try_parse();
    // A first word that is no command is taken for a level, so clap blames the word after it, if any.
    let may_be_misspelt = match &parsed {
        Ok(_) => env::args_os().len() == 2,
        Err(error) => error.get(ContextKind::InvalidSubcommand).is_some(),
    };
    if may_be_misspelt && let Some(error) = misspelt_command() {
        exit_with_usage(error);
    }
    parsed.unwrap_or_else(|error| exit_with_usage(error))
}

/// What to say if the first word is no level, and is nearly the name of a command.
fn misspelt_command() -> Option<Error> {
    let word = env::args_os().nth(1)?.into_string().ok()?;
    let mut program = Arguments::command();
    let commands: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
    let meant = closest(&word, &commands).filter(|&meant| meant != word && !is_level(&word))?;
    let message = format!(
        "there is no command `{}`; did you mean `{meant}`?",
        word.escape_debug()
    );
    Some(program.error(ErrorKind::InvalidSubcommand, message))
}

fn is_level(word: &str) -> bool {
    let source = LevelSource {
        level: word.into(),
        ..LevelSource::default()
    };
    source.open().is_ok()
}
