//! Writes files so that a crash never leaves half of one.

use std::io::{self, Write};
use std::path::Path;

use crate::format::Problem;

/// Writes beside `path` and then renames, making its folder if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    replace(path, bytes)
        .map_err(|error| Problem::in_file(path.display(), format!("cannot write: {error}")))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    // Made with the usual permissions, where a temporary file would be private to its owner.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
