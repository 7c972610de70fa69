//! One view of a mod's folder laid over the built-in files.
//!
//! Paths here are relative to the mod's root, with `/` between their parts. Letter case is ignored.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use include_dir::{Dir, include_dir};

use crate::format::{Problem, Text, limits};

static BUILT_IN: [(&str, Dir); 2] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
];

pub struct File {
    /// What to call it in messages.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl File {
    /// Reads a file that the user named directly.
    pub fn from_disk(path: &Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let problem = |error| Problem::in_file(&name, error);
        if fs::metadata(path).map_err(problem)?.len() > limits::FILE_BYTES {
            return Err(Problem::in_file(
                name,
                format!("the file is over {} bytes, the limit", limits::FILE_BYTES),
            ));
        }
        let bytes = fs::read(path).map_err(problem)?.into();
        Ok(Self { name, bytes })
    }

    pub fn text(&self) -> Text {
        Text::decode(&self.name, &self.bytes)
    }
}

/// One place where files are kept.
pub enum Shelf {
    Folder {
        root: PathBuf,
        /// The names in each folder looked at so far, by their lower-case forms.
        listings: Mutex<BTreeMap<PathBuf, BTreeMap<String, String>>>,
    },
    /// By lower-case path.
    Memory(BTreeMap<String, Arc<[u8]>>),
    BuiltIn,
}

impl Shelf {
    pub fn folder(root: PathBuf) -> Self {
        Self::Folder {
            root,
            listings: Mutex::default(),
        }
    }

    /// Where `path` is on disk. Links are followed, but not out of the root.
    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let Self::Folder { root, listings } = self else {
            return None;
        };
        let mut found = root.clone();
        for part in path.split('/') {
            if found.join(part).exists() {
                found.push(part);
                continue;
            }
            let mut listings = listings.lock().ok()?;
            let by_lower_case = || {
                names_in(&found)
                    .map(|name| (name.to_lowercase(), name))
                    .collect()
            };
            let listing = listings.entry(found.clone()).or_insert_with(by_lower_case);
            found.push(listing.get(&part.to_lowercase())?);
        }
        found
            .canonicalize()
            .ok()
            .filter(|real| real.starts_with(root))
    }

    fn has(&self, path: &str) -> bool {
        match self {
            Self::Folder { .. } => self.on_disk(path).is_some_and(|found| found.is_file()),
            Self::Memory(files) => files.contains_key(&path.to_lowercase()),
            Self::BuiltIn => built_in(path).is_some(),
        }
    }

    fn read(&self, path: &str) -> Option<Result<File, Problem>> {
        let bytes = match self {
            Self::Folder { .. } => return self.on_disk(path).map(|found| File::from_disk(&found)),
            Self::Memory(files) => files.get(&path.to_lowercase())?.clone(),
            Self::BuiltIn => built_in(path)?.into(),
        };
        Some(Ok(File {
            name: path.to_owned(),
            bytes,
        }))
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let inside = |path: &str| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        match self {
            Self::Folder { .. } => self
                .on_disk(folder)
                .iter()
                .flat_map(|found| names_in(found))
                .collect(),
            Self::Memory(files) => files.keys().filter_map(|path| inside(path)).collect(),
            Self::BuiltIn => {
                let (top, below) = folder.split_once('/').unwrap_or((folder, ""));
                let top = BUILT_IN
                    .iter()
                    .find(|(name, _)| *name == top)
                    .map(|(_, dir)| dir);
                let dir = if below.is_empty() {
                    top
                } else {
                    top.and_then(|top| top.get_dir(below))
                };
                let names = dir
                    .into_iter()
                    .flat_map(Dir::files)
                    .filter_map(|file| file.path().file_name());
                names
                    .map(|name| name.to_string_lossy().into_owned())
                    .collect()
            }
        }
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names: BTreeSet<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.into_iter()
}

fn built_in(path: &str) -> Option<&'static [u8]> {
    let path = path.to_lowercase();
    let (top, below) = path.split_once('/')?;
    let (_, dir) = BUILT_IN.iter().find(|(name, _)| *name == top)?;
    Some(dir.get_file(below)?.contents())
}

/// Everything that one level may read.
pub struct Files {
    /// Searched in order.
    shelves: Vec<Shelf>,
    level: String,
    /// A placement file that the user named, in place of the one beside the level.
    placements: Option<PathBuf>,
}

impl Files {
    pub(super) fn new(mut shelves: Vec<Shelf>) -> Self {
        shelves.push(Shelf::BuiltIn);
        Self {
            shelves,
            level: String::new(),
            placements: None,
        }
    }

    pub fn in_memory(level: &str, files: BTreeMap<String, Arc<[u8]>>) -> Self {
        Self {
            level: level.to_owned(),
            ..Self::new(vec![Shelf::Memory(files)])
        }
    }

    pub(super) fn set_level(&mut self, path: String) {
        self.level = path;
    }

    pub(super) fn use_placements(&mut self, path: PathBuf) {
        self.placements = Some(path);
    }

    /// The path of the level's geometry.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// The first of `paths` that exists, taking any in a mod before any that is built in.
    pub fn first_of(&self, paths: &[String]) -> Option<String> {
        self.shelves
            .iter()
            .find_map(|shelf| paths.iter().find(|path| shelf.has(path)))
            .cloned()
    }

    pub fn read(&self, path: &str) -> Result<File, Problem> {
        let shelf = self.shelves.iter().find(|shelf| shelf.has(path));
        let file = shelf.and_then(|shelf| shelf.read(path));
        file.unwrap_or_else(|| Err(Problem::in_file(path, "there is no such file")))
    }

    /// The file that has the level's name and another extension, if there is one.
    pub fn companion(&self, extension: &str) -> Result<Option<File>, Problem> {
        let path = format!("{}.{extension}", split_extension(&self.level).0);
        self.first_of(&[path])
            .map(|path| self.read(&path))
            .transpose()
    }

    pub fn placements(&self) -> Result<Option<File>, Problem> {
        match &self.placements {
            Some(path) => File::from_disk(path).map(Some),
            None => self.companion("toml"),
        }
    }

    /// The lower-case names, without their extensions, of a folder's files of certain types.
    pub fn stems_in(&self, folder: &str, extensions: &[&str]) -> Vec<String> {
        let names = self.shelves.iter().flat_map(|shelf| shelf.names(folder));
        let stem = |name: String| {
            let (stem, extension) = split_extension(&name);
            extensions
                .contains(&extension.as_str())
                .then(|| stem.to_lowercase())
        };
        names
            .filter_map(stem)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

/// The path up to its last dot, and the lower-case extension after it.
pub fn split_extension(path: &str) -> (&str, String) {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    (stem, extension.to_lowercase())
}

/// The last part of a path, with either sort of slash.
pub fn bare_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Follows `written`, as a file's author wrote it, from the folder that holds the file `from`.
/// `None` if it is absolute or climbs out of the root.
pub fn beside(from: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Where to look for a file that `from` names: as written, and then by its bare name beside
/// `from`, in `folder` beside it and in `assets/folder`.
pub fn search_paths(from: &str, written: &str, folder: &str) -> Vec<String> {
    let name = bare_name(written);
    let mut paths: Vec<String> = Vec::new();
    let tries = [
        beside(from, written),
        beside(from, name),
        beside(from, &format!("{folder}/{name}")),
        beside(&format!("assets/{folder}/"), written),
        beside(&format!("assets/{folder}/"), name),
    ];
    for path in tries.into_iter().flatten() {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}
