//! `deadleaf unpack`

use std::path::PathBuf;

use clap::Args;

use super::output;
use crate::diag::Diagnostics;
use crate::vfs::{built_in_files, require_empty, write_atomically};

/// Write out the built-in levels, kinds, models, textures and sounds, to read or to copy from
#[derive(Args)]
pub struct Unpack {
    /// The folder to make; if it exists, it has to be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Unpack {
    pub fn run(self) -> Result<(), Diagnostics> {
        let (folder, files) = (&self.folder, built_in_files());
        require_empty(folder)?;
        for (path, contents) in &files {
            write_atomically(&folder.join(path), contents)?;
        }
        let count = files.len();
        Ok(output::line(&format!("Wrote {count} files in {folder:?}"))?)
    }
}
