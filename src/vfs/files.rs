//! One view of a mod's files laid over the built-in files.
//!
//! Paths here are relative to the mod's root, with `/` between their parts. Letter case is ignored.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64;

use super::modified::ModifiedTimes;
use super::mount::{Mount, built_in};
use super::paths::split_extension;
use super::sections::{Sections, hash};
use crate::diag::{Diagnostic, Text};
use crate::limits;

pub struct File {
    /// What to call it in messages.
    pub name: String,
    pub bytes: Bytes,
}

impl File {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.to_owned(),
            bytes: Bytes::copy_from_slice(bytes),
        }
    }

    /// Reads a file that the user named directly.
    pub fn from_disk(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let problem = |error| Diagnostic::in_file(&name, error);
        if fs::metadata(path).map_err(problem)?.len() > limits::FILE_BYTES {
            return Err(Diagnostic::in_file(
                name,
                format!("the file is over {} bytes, the limit", limits::FILE_BYTES),
            ));
        }
        let bytes = fs::read(path).map_err(problem)?.into();
        Ok(Self { name, bytes })
    }

    /// Whether it is one of the program's own files, or a copy in the same place.
    pub fn is_built_in(&self) -> bool {
        built_in(&self.name) == Some(&self.bytes)
    }

    pub fn text(&self) -> Text {
        Text::new(&self.name, &self.bytes)
    }
}

/// Every path that was looked for, with a hash of its contents if it was read and is not a built-in
/// asset. The contents are not kept, since a mesh file is as large as the level made from it.
pub type ReadRecord = BTreeMap<String, Option<u64>>;

/// Everything that one level may read.
pub struct Vfs {
    /// Searched in order.
    mounts: Vec<Mount>,
    level: String,
    /// A placement file that the user named, in place of the one beside the level.
    placements: Option<PathBuf>,
    /// Unsaved placements, which stand in for any file of them.
    pub draft: Option<String>,
    /// The modification times of the files that the user named directly.
    pub named: ModifiedTimes,
    /// What a compiled level, or a level's `.light` file, holds besides the sources.
    pub derived: Sections,
    record: Mutex<ReadRecord>,
}

impl Vfs {
    pub fn new(mut mounts: Vec<Mount>) -> Self {
        mounts.push(Mount::BuiltIn);
        Self {
            mounts,
            level: String::new(),
            placements: None,
            draft: None,
            named: ModifiedTimes::default(),
            derived: Sections::default(),
            record: Mutex::default(),
        }
    }

    /// The program's own files, with no mod over them.
    pub fn built_in() -> Self {
        Self::new(Vec::new())
    }

    pub fn in_memory(level: &str, files: BTreeMap<String, Arc<[u8]>>) -> Self {
        Self {
            level: level.to_owned(),
            ..Self::new(vec![Mount::Memory(files)])
        }
    }

    /// Adds a mount that is searched after the others, but before the built-in files.
    pub fn add_mount(&mut self, mount: Mount) {
        self.mounts.insert(self.mounts.len() - 1, mount);
    }

    pub fn set_level(&mut self, path: String) {
        self.level = path;
    }

    pub fn use_placements(&mut self, path: PathBuf) {
        self.placements = Some(path);
    }

    /// The path of the level's geometry.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// What to call the level's geometry in messages.
    pub fn level_name(&self) -> String {
        let mut mounts = self.mounts.iter();
        let name = mounts.find_map(|mount| mount.name_of(&self.level));
        name.unwrap_or_else(|| self.level.clone())
    }

    /// The first of `paths` that exists, taking any in a mod before any that is built in.
    pub fn first_of(&self, paths: &[String]) -> Option<String> {
        for path in paths {
            self.record().entry(path.clone()).or_default();
        }
        self.mounts
            .iter()
            .find_map(|mount| paths.iter().find(|path| mount.has(path)))
            .cloned()
    }

    /// Whether `path` exists in any mount other than the built-in files.
    pub fn is_in_mod(&self, path: &str) -> bool {
        let is_own = |mount: &&Mount| !matches!(mount, Mount::BuiltIn);
        self.mounts
            .iter()
            .filter(is_own)
            .any(|mount| mount.has(path))
    }

    pub fn read(&self, path: &str) -> Result<File, Diagnostic> {
        let mount = self.mounts.iter().find(|mount| mount.has(path));
        let file = mount.and_then(|mount| mount.read(path));
        let file = file.unwrap_or_else(|| Err(Diagnostic::in_file(path, "there is no such file")));
        let is_built_in_asset =
            matches!(mount, Some(Mount::BuiltIn)) && !path.to_lowercase().starts_with("levels/");
        let own = file.as_ref().ok().filter(|_| !is_built_in_asset);
        self.record()
            .insert(path.to_owned(), own.map(|file| xxh3_64(&file.bytes)));
        file
    }

    pub fn record(&self) -> MutexGuard<'_, ReadRecord> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A hash of all that has been read, but for the built-in assets.
    pub fn fingerprint(&self) -> u64 {
        self.record().values().flatten().fold(0, hash)
    }

    /// Reads again all that has been read but the built-in assets, as [`Self::in_memory`] takes it.
    pub fn own_files(&self) -> Result<BTreeMap<String, Arc<[u8]>>, Diagnostic> {
        let (record, mut own) = (self.record().clone(), BTreeMap::new());
        for (path, recorded) in record.into_iter().filter(|(_, hash)| hash.is_some()) {
            let file = if path == self.companion_path("toml") {
                self.placements()?
            } else {
                Some(self.read(&path)?)
            };
            let Some(file) = file.filter(|file| Some(xxh3_64(&file.bytes)) == recorded) else {
                return Err(Diagnostic::in_file(
                    path,
                    "it changed while the level was being made; try again",
                ));
            };
            own.insert(path.to_lowercase(), file.bytes[..].into());
        }
        Ok(own)
    }

    /// The modification times of every file and folder on disk that has been looked at.
    pub fn modified_times(&self) -> ModifiedTimes {
        let mut modified_times = self.named.clone();
        for more in self.mounts.iter().filter_map(Mount::modified_times) {
            modified_times.add(&more);
        }
        modified_times
    }

    pub fn companion_path(&self, extension: &str) -> String {
        format!("{}.{extension}", split_extension(&self.level).0)
    }

    /// The file that has the level's name and another extension, if there is one.
    pub fn companion(&self, extension: &str) -> Result<Option<File>, Diagnostic> {
        self.first_of(&[self.companion_path(extension)])
            .map(|path| self.read(&path))
            .transpose()
    }

    pub fn placements(&self) -> Result<Option<File>, Diagnostic> {
        let file = match (&self.draft, &self.placements) {
            (Some(draft), _) => File::new(&self.companion_path("toml"), draft.as_bytes()),
            (None, Some(path)) => File::from_disk(path)?,
            (None, None) => return self.companion("toml"),
        };
        // Recorded as the file that it stands in for, which is where a compiled level looks.
        self.record()
            .insert(self.companion_path("toml"), Some(xxh3_64(&file.bytes)));
        Ok(Some(file))
    }

    /// Where the placement file is, or would be. A built-in or compiled level has no such place.
    pub fn placements_on_disk(&self) -> Option<PathBuf> {
        if self.placements.is_some() {
            return self.placements.clone();
        }
        let find = |path: &str| self.mounts.iter().find_map(|mount| mount.on_disk(path));
        let beside_level = || Some(find(&self.level)?.with_extension("toml"));
        let is_compiled = matches!(self.mounts[0], Mount::Memory(_));
        find(&self.companion_path("toml"))
            .or_else(beside_level)
            .filter(|_| !is_compiled)
    }

    /// Empty if the level has no placement file.
    pub fn placement_text(&self) -> Result<Text, Diagnostic> {
        let empty = || Text::empty(&self.level);
        Ok(self.placements()?.map_or_else(empty, |file| file.text()))
    }

    /// The lower-case names of a folder's files. The root is called "".
    pub fn names_in(&self, folder: &str) -> BTreeSet<String> {
        let names = self.mounts.iter().flat_map(|mount| mount.names(folder));
        names.map(|name| name.to_lowercase()).collect()
    }

    /// The lower-case names, without their extensions, of a folder's files of certain types.
    pub fn stems_in(&self, folder: &str, extensions: &[&str]) -> Vec<String> {
        let stem = |name: &String| {
            let (stem, extension) = split_extension(name);
            extensions
                .contains(&extension.as_str())
                .then(|| stem.to_owned())
        };
        let stems: BTreeSet<_> = self.names_in(folder).iter().filter_map(stem).collect();
        stems.into_iter().collect()
    }
}
