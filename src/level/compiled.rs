//! A level as one `.dlv` file: its own source files, and what was derived from them.
//!
//! The sources alone decide what the level is. The other sections only save time, and are made
//! again whenever they do not fit, which is how an old file opens in every later release.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Level;
use super::files::{File, Files};
use super::saving::write_atomically;
use super::sections::{Label, Sections};
use crate::format::{Problem, limits};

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
pub fn open(file: &File) -> Result<Files, Problem> {
    let problem = |cause: &str| Problem::in_file(&file.name, cause);
    let mut sections = Sections::from_bytes(&file.bytes).map_err(|cause| problem(&cause))?;
    let sources: Sources = sections
        .get(|| SOURCES)
        .ok_or_else(|| problem("the file is corrupt: it holds no level"))?;
    sections.remove(SOURCES);

    let mut files = Files::in_memory(&sources.level, sources.files);
    files.derived = sections;
    Ok(files)
}

/// A level that was loaded from `files`, with whatever has been derived from it so far.
pub fn to_bytes(level: &Level, files: &Files) -> Result<Vec<u8>, Problem> {
    // Loading has no use for the demo, so it has not been read yet.
    files.companion("demo")?;
    let sources = Sources {
        level: files.level().to_owned(),
        files: files.own_files(),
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

pub fn save(level: &Level, files: &Files, path: &Path) -> Result<(), Problem> {
    let bytes = to_bytes(level, files)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let cause = format!("it would be over {} bytes, the limit", limits::FILE_BYTES);
        return Err(Problem::in_file(path.display(), cause));
    }
    write_atomically(path, &bytes)
}
