//! Where edits are saved, and the care not to overwrite anyone else's.

use std::path::{Path, PathBuf};

use bytes::Bytes;

use crate::diag::{Diagnostic, Text};
use crate::vfs::{File, Vfs, write_atomically};

pub struct PlacementFile {
    /// `None` for a built-in or compiled level, until it is first saved.
    path: Option<PathBuf>,
    /// The file as it was last read or written, if there was one.
    bytes: Option<Bytes>,
    pub text: Text,
}

/// Where a save went.
#[derive(Debug, PartialEq)]
pub enum Saved {
    InPlace(PathBuf),
    /// The level has no file of its own to write.
    Elsewhere(PathBuf),
    /// Its file has been changed outside.
    Beside(PathBuf),
}

impl PlacementFile {
    pub fn open(files: &Vfs) -> Result<Self, Diagnostic> {
        let file = files.placements()?;
        let empty = || Text::decode(files.level(), b"");
        let path = files.placements_on_disk();
        let is_there = path.as_deref().is_some_and(Path::exists);
        Ok(Self {
            text: file.as_ref().map_or_else(empty, File::text),
            bytes: file.filter(|_| is_there).map(|file| file.bytes),
            path,
        })
    }

    /// `spare` is the path to use if the level has none.
    pub fn save(&mut self, text: &str, spare: &Path) -> Result<Saved, Diagnostic> {
        let (path, how): (_, fn(PathBuf) -> Saved) = match &self.path {
            Some(path) if self.is_as_left(path) => (path.clone(), Saved::InPlace),
            Some(path) => (unused(path), Saved::Beside),
            None => (unused(spare), Saved::Elsewhere),
        };
        let has_returns = self.bytes.as_ref().is_some_and(|old| old.contains(&b'\r'));
        let written = text.replace('\n', if has_returns { "\r\n" } else { "\n" });
        write_atomically(&path, written.as_bytes())?;
        self.bytes = Some(written.into());
        self.text = Text::decode(&self.text.name, text.as_bytes());
        self.path = Some(path.clone());
        Ok(how(path))
    }

    fn is_as_left(&self, path: &Path) -> bool {
        match &self.bytes {
            Some(known) => File::from_disk(path).is_ok_and(|file| file.bytes == *known),
            None => !path.exists(),
        }
    }
}

/// `path`, with a number added if it is taken.
fn unused(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (mut free, mut number) = (path.to_owned(), 1);
    while free.exists() {
        number += 1;
        free.set_file_name(format!("{stem}-{number}.toml"));
    }
    free
}
