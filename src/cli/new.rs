//! `deadleaf new`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};

use super::schema::Subject;
use super::{CliCommand, output};
use crate::diag::Diagnostics;
use crate::level::LevelSource;
use crate::vfs::{require_empty, write_atomically};

/// A file's path in the mod, and its contents.
macro_rules! starter {
    ($path:literal) => {
        ($path, include_str!(concat!("starter/", $path)))
    };
}

const FILES: [(&str, &str); 7] = [
    starter!("levels/first.obj"),
    starter!("levels/first.mtl"),
    starter!("levels/first.toml"),
    starter!("assets/enemies/sentry.toml"),
    starter!("assets/models/obelisk.obj"),
    starter!("mod.toml"),
    starter!("README.md"),
];

/// Write a small commented mod that plays at once
#[derive(Args)]
pub struct New {
    /// The folder to make; if it exists, it has to be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> Result<(), Diagnostics> {
        let folder = &self.folder;
        require_empty(folder)?;
        for (path, contents) in FILES {
            write_atomically(&folder.join(path), contents.as_bytes())?;
        }
        for subject in Subject::value_variants() {
            let name = subject.to_possible_value().unwrap_or_default();
            let path = folder.join(format!("schemas/{}.json", name.get_name()));
            write_atomically(&path, subject.schema().as_bytes())?;
        }
        let argument = as_argument(folder);
        Ok(output::line(&format!(
            "Made {folder:?}; its README.md says what each file is for. To play it:\n\n    \
             deadleaf {argument}"
        ))?)
    }
}

/// What to type for the mod in `folder`. A bare name is first taken for a command's or a level's.
fn as_argument(folder: &Path) -> String {
    let source = LevelSource {
        level: folder.into(),
        ..LevelSource::default()
    };
    let name = folder.to_string_lossy();
    let is_command = name == "help" || CliCommand::has_subcommand(&name);
    let prefix = if is_command || !source.names_a_mod() {
        "./"
    } else {
        ""
    };
    let is_plain = |letter: char| letter.is_alphanumeric() || "./_-".contains(letter);
    let quote = if name.chars().all(is_plain) { "" } else { "\"" };
    format!("{quote}{prefix}{name}{quote}")
}
