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

use super::{Class, Entity, Level};
use crate::diag::Diagnostic;
use crate::limits;
use crate::vfs::{File, Label, Sections, Vfs, write_atomically};

pub use derived::partition;

const SOURCES: Label = Label {
    name: "sources",
    key: 0,
};

/// Of the file that holds a level's baked light in a mod.
pub const LIGHT_EXTENSION: &str = "light";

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
    let mut sources = Sources {
        level: files.level().to_owned(),
        files: files.own_files()?,
    };
    sources
        .files
        .retain(|path, _| !is_never_played(level, path));
    let mut sections = Sections::default();
    sections.put(SOURCES, &sources);
    level.geometry.store(&mut sections);
    level
        .lighting
        .iter()
        .for_each(|lighting| lighting.store(&mut sections));
    Ok(sections.to_bytes())
}

/// Whether `path` is a sound or a piece of music that loading read, but that play has no use for.
fn is_never_played(level: &Level, path: &str) -> bool {
    let ends_game =
        |(_, entity): (_, &Entity)| matches!(entity.class, Class::Exit { next_level: None });
    let is_last = level.entities.iter().any(ends_game);
    level.catalog.sounds.is_unused(path) || level.catalog.music.is_unused(path, is_last)
}

/// The contents of a level's `.light` file, if it has any light to bake.
pub fn light_file(level: &Level) -> Option<Vec<u8>> {
    let mut sections = Sections::default();
    level.lighting.as_ref()?.store(&mut sections);
    Some(sections.to_bytes())
}

/// Takes in the level's `.light` file. It only saves time, so a damaged one is passed over.
pub fn with_light(mut files: Vfs) -> Vfs {
    if let Ok(Some(file)) = files.companion(LIGHT_EXTENSION) {
        files.derived = Sections::from_bytes(&file.bytes).unwrap_or_default();
    }
    // It is not one of the level's sources.
    files
        .record()
        .remove(&files.companion_path(LIGHT_EXTENSION));
    files
}

pub fn save(level: &Level, files: &Vfs, path: &Path) -> Result<(), Diagnostic> {
    let bytes = to_bytes(level, files)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let cause = format!("it would be over {} bytes, the limit", limits::FILE_BYTES);
        return Err(Diagnostic::in_file(path.display(), cause));
    }
    write_atomically(path, &bytes)
}
