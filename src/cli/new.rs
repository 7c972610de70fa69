//! `deadleaf new`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::output;
use super::schema::Subject;
use crate::diag::Diagnostics;
use crate::vfs::{require_empty, write_atomically};

/// A file's path in the mod, and its contents.
macro_rules! starter {
    ($path:literal) => {
        ($path, include_str!(concat!("starter/", $path)))
    };
}

const LEVEL: (&str, &str) = starter!("levels/first.obj");
const FILES: [(&str, &str); 7] = [
    LEVEL,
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
        let level = folder.join(LEVEL.0);
        Ok(output::line(&format!(
            "Made {folder:?}; its README.md says what each file is for. To play it:\n\n    \
             deadleaf {level:?}"
        ))?)
    }
}
