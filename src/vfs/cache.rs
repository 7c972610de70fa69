//! Keeps slow results between runs. It only ever saves time, so none of its failures is reported.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::File;
use super::sections::{Label, Sections};
use super::system::UserFolder;
use super::write::write_atomically;

const USUAL_CAP_BYTES: u64 = 256 << 20;

/// A folder with one file for each entry, whose modification time is that of its last use.
#[derive(Clone)]
pub struct Cache {
    pub folder: PathBuf,
    pub cap_bytes: u64,
}

impl Cache {
    /// `None` if the user has no folder for caches.
    pub fn usual() -> Option<Self> {
        Some(Self {
            folder: UserFolder::Cache.path()?,
            cap_bytes: USUAL_CAP_BYTES,
        })
    }

    /// Returns the cached entry if it is valid, and otherwise calls `make` and caches the result.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        label: Label,
        is_valid: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let path = self.path_of(label);
        if let Some(kept) = read(&path, label).filter(is_valid) {
            let file = fs::File::options().write(true).open(&path);
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            return Some(kept);
        }
        let made = make()?;
        let mut sections = Sections::default();
        sections.put(label, &made);
        let bytes = sections.to_bytes();
        if let Some(room) = self.cap_bytes.checked_sub(bytes.len() as u64) {
            self.shrink_to(room);
            let _ = write_atomically(&path, &bytes);
        }
        Some(made)
    }

    pub fn path_of(&self, label: Label) -> PathBuf {
        let Label { name, key } = label;
        self.folder.join(format!("{key:016x}.{name}"))
    }

    /// Deletes the entries that have gone unused for longest.
    fn shrink_to(&self, most_bytes: u64) {
        let describe = |entry: fs::DirEntry| {
            let facts = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((Reverse(facts.modified().ok()?), facts.len(), entry.path()))
        };
        let listing = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut newest_first: Vec<_> = listing.filter_map(describe).collect();
        newest_first.sort();
        let mut total = 0;
        for (_, bytes, path) in newest_first {
            total += bytes;
            if total > most_bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn read<T: DeserializeOwned>(path: &Path, label: Label) -> Option<T> {
    let file = File::from_disk(path).ok()?;
    Sections::from_bytes(&file.bytes).ok()?.get(|| label)
}
