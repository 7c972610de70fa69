//! The temporary files behind atomic writes, and the removal of those that a killed game left.
//!
//! A writer locks its file before it writes the first byte, and the system drops the lock when the
//! process dies. So a file that has contents and no lock is abandoned, however new it is.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::system::{UserFolder, canonical};

/// Ours are named like `.deadleaf-a1B2c3.tmp`.
const PREFIX: &str = ".deadleaf-";
const SUFFIX: &str = ".tmp";
/// Version 0.1 wrote names like `.tmpa1B2c3`, as many other programs do.
const LEGACY_PREFIX: &str = ".tmp";
const RANDOM_CHARACTERS: usize = 6;
/// No write takes this long. Age decides where the lock cannot: for an empty or a legacy file,
/// and on a file system without locks.
const STALE_AGE: Duration = Duration::from_secs(10 * 60);

/// A new, locked file in `folder`. The first call for each folder also removes its stale files.
pub fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Listing the folder for every write would be quadratic in a long run of screenshots.
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut cleared = CLEARED.lock().unwrap_or_else(PoisonError::into_inner);
    if cleared.insert(folder.to_owned()) {
        remove_where(folder, is_abandoned);
    }
    drop(cleared);

    // `create_new` gives the usual permissions; tempfile's own would be private to the owner.
    let file = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .rand_bytes(RANDOM_CHARACTERS)
        .make_in(folder, |path| File::create_new(path))?;
    // A file system without locks must still be writable.
    let _ = file.as_file().lock();
    Ok(file)
}

/// Removes stale temporary files from deadleaf's own folders, and from beside the file `level`.
pub fn remove_stale_files(level: &Path) {
    let own = [UserFolder::Data, UserFolder::Settings, UserFolder::Cache];
    for folder in own.into_iter().filter_map(UserFolder::path) {
        clear_own_folder(&folder);
    }
    if let Ok(level) = canonical(level)
        && let Some(folder) = level.parent()
    {
        remove_where(folder, is_abandoned);
    }
}

/// Legacy names are ours only here. Links are not followed, since they may lead anywhere.
fn clear_own_folder(folder: &Path) {
    remove_where(folder, |file| is_abandoned(file) || is_stale_legacy(file));
    for entry in entries(folder) {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            clear_own_folder(&entry.path());
        }
    }
}

/// Failures are ignored: a leftover file does no harm.
fn remove_where(folder: &Path, is_stale: impl Fn(&DirEntry) -> bool) {
    for entry in entries(folder) {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) && is_stale(&entry) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn is_abandoned(entry: &DirEntry) -> bool {
    if !has_random_name(entry, PREFIX, SUFFIX) {
        return false;
    }
    // Checked before the lock: an empty file's writer may be just about to take it.
    let has_contents = entry.metadata().is_ok_and(|metadata| metadata.len() > 0);
    match File::open(entry.path()).map(|file| file.try_lock()) {
        Ok(Ok(())) => has_contents || is_old(entry),
        Ok(Err(TryLockError::WouldBlock)) => false,
        _ => is_old(entry),
    }
}

fn is_stale_legacy(entry: &DirEntry) -> bool {
    has_random_name(entry, LEGACY_PREFIX, "") && is_old(entry)
}

fn has_random_name(entry: &DirEntry, prefix: &str, suffix: &str) -> bool {
    let is_random = |middle: &str| {
        middle.len() == RANDOM_CHARACTERS && middle.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let name = entry.file_name();
    name.to_str()
        .and_then(|name| name.strip_prefix(prefix)?.strip_suffix(suffix))
        .is_some_and(is_random)
}

fn is_old(entry: &DirEntry) -> bool {
    let modified = entry.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE_AGE))
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::time::SystemTime;

    use super::*;
    use crate::vfs::write::write_atomically;

    const OLD: Duration = STALE_AGE.saturating_mul(2);

    fn leave(folder: &Path, name: &str, contents: &str, age: Duration) -> PathBuf {
        let path = folder.join(name);
        let mut file = File::create(&path).unwrap();
        file.write_all(contents.as_bytes()).unwrap();
        file.set_modified(SystemTime::now() - age).unwrap();
        path
    }

    #[test]
    fn a_write_removes_only_our_abandoned_files() {
        let folder = tempfile::tempdir().unwrap();
        let cases = [
            (".deadleaf-killed.tmp", "half", Duration::ZERO, false),
            (".deadleaf-empty1.tmp", "", OLD, false),
            (".deadleaf-empty2.tmp", "", Duration::ZERO, true),
            (".deadleaf-my-notes.tmp", "mine", OLD, true),
            (".tmpa1B2c3", "another program's", OLD, true),
            ("level.tmp", "mine", OLD, true),
        ];
        for (name, contents, age, _) in cases {
            leave(folder.path(), name, contents, age);
        }
        write_atomically(&folder.path().join("level.toml"), b"new").unwrap();
        for (name, _, _, is_kept) in cases {
            assert_eq!(folder.path().join(name).exists(), is_kept, "{name}");
        }
    }

    #[test]
    fn a_file_is_kept_until_its_writer_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (mut file, path) = create_in(folder.path()).unwrap().keep().unwrap();
        file.write_all(b"half").unwrap();
        file.set_modified(SystemTime::now() - OLD).unwrap();
        clear_own_folder(folder.path());
        assert!(path.exists());
        file.unlock().unwrap();
        clear_own_folder(folder.path());
        assert!(!path.exists());
    }

    #[test]
    fn old_legacy_files_are_removed_from_our_own_folders() {
        let folder = tempfile::tempdir().unwrap();
        let saves = folder.path().join("saves");
        fs::create_dir(&saves).unwrap();
        let stale = leave(&saves, ".tmpa1B2c3", "half", OLD);
        let fresh = leave(&saves, ".tmpd4E5f6", "half", Duration::ZERO);
        let save = leave(&saves, "quick.json", "{}", OLD);
        clear_own_folder(folder.path());
        assert!(!stale.exists());
        assert!(fresh.exists() && save.exists());
    }
}
