//! The places where files are kept: a folder, a zip, memory, or the program itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{env, fs};

use bytes::Bytes;
use include_dir::{Dir, include_dir};

use super::archive::Archive;
use super::files::File;
use super::litter::is_litter;
use super::modified::ModifiedTimes;
use super::paths::{key_of, real_path};
use super::system::canonical;
use crate::diag::Diagnostic;

static BUILT_IN: [(&str, Dir); 2] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
];

/// One place where files are kept.
pub enum Mount {
    Folder {
        root: PathBuf,
        /// The names in each folder looked at so far, by the [`key_of`] each.
        listings: Mutex<BTreeMap<PathBuf, BTreeMap<String, String>>>,
        /// Every file and folder that has been looked at.
        modified_times: Mutex<ModifiedTimes>,
    },
    Zip(Archive),
    /// By lower-case path.
    Memory(BTreeMap<String, Arc<[u8]>>),
    BuiltIn,
}

impl Mount {
    /// A mod's folder or zip.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let root = real_path(path)?;
        if root.is_dir() {
            Ok(Self::Folder {
                root,
                listings: Mutex::default(),
                modified_times: Mutex::default(),
            })
        } else if root.is_file() {
            Archive::open(shortened(path)).map(Self::Zip)
        } else {
            let cause = "a mod has to be a folder or a .zip file";
            Err(Diagnostic::in_file(path.display(), cause))
        }
    }

    /// What to call the file at `path` in messages, if it is in a folder or a zip.
    pub fn name_of(&self, path: &str) -> Option<String> {
        match self {
            Self::Zip(archive) => archive.name_of(path),
            _ => Some(self.on_disk(path)?.display().to_string()),
        }
    }

    /// Where `path` is on disk. Links are followed, but not out of the root.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let Self::Folder {
            root,
            listings,
            modified_times,
        } = self
        else {
            return None;
        };
        let mut modified_times = modified_times.lock().ok()?;
        let mut found = root.clone();
        for part in path.split('/') {
            modified_times.note(&found);
            if found.join(part).exists() {
                found.push(part);
                continue;
            }
            let mut listings = listings.lock().ok()?;
            let list = || {
                names_on_disk(&found)
                    .map(|name| (key_of(&name), name))
                    .collect()
            };
            let listing = listings.entry(found.clone()).or_insert_with(list);
            found.push(listing.get(&key_of(part))?);
        }
        canonical(&found)
            .ok()
            .filter(|real| real.starts_with(root))
            .inspect(|real| modified_times.note(real))
    }

    pub fn modified_times(&self) -> Option<ModifiedTimes> {
        match self {
            Self::Folder { modified_times, .. } => Some(modified_times.lock().ok()?.clone()),
            Self::Zip(archive) => Some(archive.modified_times.clone()),
            _ => None,
        }
    }

    pub fn has(&self, path: &str) -> bool {
        match self {
            Self::Folder { .. } => self.on_disk(path).is_some_and(|found| found.is_file()),
            Self::Zip(archive) => archive.name_of(path).is_some(),
            Self::Memory(files) => files.contains_key(&path.to_lowercase()),
            Self::BuiltIn => built_in(path).is_some(),
        }
    }

    pub fn read(&self, path: &str) -> Option<Result<File, Diagnostic>> {
        let bytes = match self {
            Self::Folder { .. } => return Some(File::from_disk(shortened(&self.on_disk(path)?))),
            Self::Zip(archive) => return archive.read(path),
            Self::Memory(files) => Bytes::from_owner(Arc::clone(files.get(&path.to_lowercase())?)),
            Self::BuiltIn => built_in(path)?.into(),
        };
        Some(Ok(File {
            name: path.to_owned(),
            bytes,
        }))
    }

    /// What is directly in `folder`, but for litter. The root is called "".
    pub fn names(&self, folder: &str) -> Vec<String> {
        let inside = |path: &String| {
            let below = match folder {
                "" => path,
                _ => path.strip_prefix(folder)?.strip_prefix('/')?,
            };
            let name = below.split('/').next()?;
            (!is_litter(name)).then(|| name.to_owned())
        };
        match self {
            Self::Folder { .. } => self
                .on_disk(folder)
                .iter()
                .flat_map(|found| names_on_disk(found))
                .collect(),
            Self::Zip(archive) => archive.paths().filter_map(inside).collect(),
            Self::Memory(files) => files.keys().filter_map(inside).collect(),
            Self::BuiltIn => built_in_names(folder)
                .filter(|name| !is_litter(name))
                .collect(),
        }
    }
}

/// `path` relative to the working folder if it is inside that, as a compiler would print it.
fn shortened(path: &Path) -> &Path {
    let inside = |working: PathBuf| path.strip_prefix(working).ok();
    env::current_dir().ok().and_then(inside).unwrap_or(path)
}

/// What is in a folder, in order, but for litter.
pub fn names_on_disk(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names: BTreeSet<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !is_litter(name))
        .collect();
    names.into_iter()
}

/// Every file that is built into the program, by its path from a mod's root.
pub fn built_in_files() -> Vec<(PathBuf, &'static [u8])> {
    let mut files = Vec::new();
    for (top, whole) in &BUILT_IN {
        let mut folders = vec![whole];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                files.push((Path::new(top).join(file.path()), file.contents()));
            }
        }
    }
    files
}

pub(super) fn built_in(path: &str) -> Option<&'static [u8]> {
    let path = path.to_lowercase();
    let (top, below) = path.split_once('/')?;
    Some(built_in_top(top)?.get_file(below)?.contents())
}

fn built_in_top(name: &str) -> Option<&'static Dir<'static>> {
    let (_, dir) = BUILT_IN.iter().find(|(own, _)| *own == name)?;
    Some(dir)
}

fn built_in_names(folder: &str) -> impl Iterator<Item = String> {
    let dir = match folder.split_once('/') {
        Some((top, below)) => built_in_top(top).and_then(|top| top.get_dir(below)),
        None => built_in_top(folder),
    };
    let files = dir.into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some(file.path().file_name()?.to_str()?.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_ignores_letter_case_and_how_an_accent_is_stored() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Cafe\u{301}.png"), "").unwrap();
        let mount = Mount::open(folder.path()).unwrap();
        assert_eq!(
            ["café.png", "CAFE\u{301}.png", "cafe.png"].map(|path| mount.has(path)),
            [true, true, false]
        );
    }
}
