//! A level as one `.dlv` file: its own source files, and what was derived from them.
//!
//! The sources alone decide what the level is. The other sections only save time, and are made
//! again whenever they do not fit, which is how an old file opens in every later release.

mod derived;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Level;
use crate::diag::Diagnostic;
use crate::limits;
use crate::vfs::{File, Label, Sections, Vfs, write_atomically};

pub use derived::partition;

const SOURCES: Label = Label {
    name: "sources",
    key: 0,
};

/// Users' files hold this, so its layout must never change.
#[derive(Serialize, Deserialize)]
struct Sources {
    /// The path of the geometry.
    level: String,
    /// By lower-case path.
    files: BTreeMap<String, Arc<[u8]>>,
}

pub fn is_compiled(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("dlv"))
}

/// The files in a compiled level.
pub fn open(file: &File) -> Result<Vfs, Diagnostic> {
    let problem = |cause: &str| Diagnostic::in_file(&file.name, cause);
    let mut sections = Sections::from_bytes(&file.bytes).map_err(|cause| problem(&cause))?;
    let sources: Sources = sections
        .get(|| SOURCES)
        .ok_or_else(|| problem("the file is corrupt: it holds no level"))?;
    sections.remove(SOURCES);

    let mut files = Vfs::in_memory(&sources.level, sources.files);
    files.derived = sections;
    Ok(files)
}

/// A level that was loaded from `files`, with whatever has been derived from it so far.
pub fn to_bytes(level: &Level, files: &Vfs) -> Result<Vec<u8>, Diagnostic> {
    // Loading has no use for the demo, so it has not been read yet.
    files.companion("demo")?;
    let sources = Sources {
        level: files.level().to_owned(),
        files: files.own_files()?,
    };
    let mut sections = Sections::default();
    sections.put(SOURCES, &sources);
    level.geometry.store(&mut sections);
    level
        .lighting
        .iter()
        .for_each(|lighting| lighting.store(&mut sections));
    Ok(sections.to_bytes())
}

pub fn save(level: &Level, files: &Vfs, path: &Path) -> Result<(), Diagnostic> {
    let bytes = to_bytes(level, files)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let cause = format!("it would be over {} bytes, the limit", limits::FILE_BYTES);
        return Err(Diagnostic::in_file(path.display(), cause));
    }
    write_atomically(path, &bytes)
}
