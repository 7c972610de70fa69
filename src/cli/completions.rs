//! `deadleaf completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, output};
use crate::diag::Diagnostics;

/// Print a script that has a shell complete these commands
#[derive(Args)]
pub struct Completions {
    /// The shell that will run it
    #[arg(value_enum)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Diagnostics> {
        // The generator panics if it cannot write, so it is not given standard output.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Arguments::command(),
            "deadleaf",
            &mut script,
        );
        Ok(output::line(String::from_utf8_lossy(&script).trim_end())?)
    }
}
