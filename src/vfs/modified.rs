//! Notices that files and folders on disk have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A modification time and a length, or `None` for a missing file.
type FileState = Option<(SystemTime, u64)>;

/// Paths, as they were when first noted. A folder changes when a file in it is made or renamed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModifiedTimes(BTreeMap<PathBuf, FileState>);

impl ModifiedTimes {
    /// Call it before reading `path`, so that a change made during the read is not missed.
    pub fn note(&mut self, path: &Path) {
        if !self.has(path) {
            self.0.insert(path.to_owned(), state_of(path));
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    /// Adds the paths of `others` that are not yet watched.
    pub fn add(&mut self, others: &Self) {
        for (path, state) in &others.0 {
            self.0.entry(path.clone()).or_insert(*state);
        }
    }

    /// Checks every path again, and returns whether any has changed.
    pub fn refresh(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.0 {
            let now = state_of(path);
            has_changed |= std::mem::replace(known, now) != now;
        }
        has_changed
    }
}

fn state_of(path: &Path) -> FileState {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}
