//! Notices that files and folders on disk have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A time of change and a length, or `None` for what is not there.
type Stamp = Option<(SystemTime, u64)>;

/// Paths, as they were when first noted. A folder changes when a file in it is made or renamed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModifiedTimes(BTreeMap<PathBuf, Stamp>);

impl ModifiedTimes {
    /// Call it before reading `path`, so that a change made during the read is not missed.
    pub fn note(&mut self, path: &Path) {
        if !self.has(path) {
            self.0.insert(path.to_owned(), stamp(path));
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    /// Takes in the paths that are new to it.
    pub fn add(&mut self, others: &Self) {
        for (path, stamp) in &others.0 {
            self.0.entry(path.clone()).or_insert(*stamp);
        }
    }

    /// Brings every stamp up to date, and says whether any was not.
    pub fn refresh(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.0 {
            let now = stamp(path);
            has_changed |= std::mem::replace(known, now) != now;
        }
        has_changed
    }
}

fn stamp(path: &Path) -> Stamp {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}
