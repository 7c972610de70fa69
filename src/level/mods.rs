//! A mod as a whole, be it a folder or a zip: its title, its levels and where it begins.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::episode::EPISODE;
use super::source::LevelSource;
use crate::assets::import_scene;
use crate::diag::{Diagnostic, Diagnostics, Text, suggestion};
use crate::format::manifest::Manifest;
use crate::format::mesh::MESH_EXTENSIONS;
use crate::format::placements::{MeshObjects, Reading};
use crate::vfs::{Mount, Vfs, is_zip, names_on_disk, real_path};

pub struct Mod {
    root: PathBuf,
    pub files: Vfs,
    manifest: Manifest,
    /// Of the manifest.
    text: Text,
}

impl Mod {
    /// Whether `path` says of itself that it is a mod. Any folder can be used as one.
    pub fn is_at(path: &Path) -> bool {
        is_zip(path) || path.join(Manifest::FILE).is_file()
    }

    /// The folders and zips in `folder`.
    pub fn all_in(folder: &Path) -> Vec<PathBuf> {
        let paths = names_on_disk(folder).map(|name| folder.join(name));
        paths.filter(|path| path.is_dir() || is_zip(path)).collect()
    }

    pub fn open(root: &Path) -> Result<Self, Diagnostics> {
        let files = Vfs::new(vec![Mount::open(root)?]);
        // Beside a mesh called `mod`, the file holds that level's placements.
        let is_of_level = files.stems_in("", &MESH_EXTENSIONS).contains(&"mod".into());
        let text = match files.is_in_mod(Manifest::FILE) && !is_of_level {
            true => files.read(Manifest::FILE)?.text(),
            false => Text::decode(Manifest::FILE, b""),
        };
        Ok(Self {
            root: root.to_owned(),
            files,
            manifest: Manifest::read(&text)?,
            text,
        })
    }

    /// Its title or else its file's name, and its author if it has one.
    pub fn caption(&self) -> (String, Option<String>) {
        let Manifest { title, author, .. } = &self.manifest;
        let title = title.as_deref().and_then(as_one_line);
        let title = title.or_else(|| as_one_line(&name_of(&self.root)));
        (
            title.unwrap_or_default(),
            author.as_deref().and_then(as_one_line),
        )
    }

    /// The names of its own levels, and of the built-in ones whose placements it replaces.
    pub fn levels(&self) -> Vec<String> {
        let mut names = level_names(&self.files);
        names.retain(|name| is_own_level(&self.files, name));
        names
    }

    fn has_assets(&self) -> bool {
        self.files.names_in("").contains("assets")
    }

    pub fn level(&self, name: &str) -> LevelSource {
        LevelSource {
            level: name.into(),
            mod_root: Some(self.root.clone()),
            placements: None,
        }
    }

    pub fn beginning(&self) -> Result<LevelSource, Diagnostics> {
        Ok(self.level(&self.first_level()?))
    }

    /// A mod that has only assets begins where the game does.
    pub fn first_level(&self) -> Result<String, Diagnostic> {
        let Some(written) = &self.manifest.first_level else {
            let inferred = self.start_of_exits();
            let episode = || self.has_assets().then(|| EPISODE[0].to_owned());
            return inferred.or_else(episode).ok_or_else(|| {
                let cause = "this is not a mod: there is no level in it, and no assets folder";
                Diagnostic::in_file(self.root.display(), cause)
            });
        };
        let name = written.get_ref();
        if level_path(&self.files, name).is_none() {
            let known = self.levels();
            let hint = suggestion(name, &Vec::from_iter(known.iter().map(String::as_str)));
            let message = format!("there is no level `{name}`; {hint}");
            return Err(self.text.problem_over(written.span(), message));
        }
        Ok(name.clone())
    }

    /// The first level that no exit leads to, taking one that has an exit before one that has none.
    fn start_of_exits(&self) -> Option<String> {
        let mut names = self.levels();
        if names.len() <= 1 {
            return names.pop();
        }
        let exits_of = |name: &String| self.exits_of(name).unwrap_or_default();
        let exits: Vec<_> = names.iter().map(exits_of).collect();
        let rank = |(name, own): &(String, &Vec<Option<String>>)| {
            let mut led_to = exits.iter().flatten().flatten();
            (led_to.any(|next| next == name), own.is_empty())
        };
        let first = names.into_iter().zip(&exits).min_by_key(rank);
        first.map(|(name, _)| name)
    }

    /// The lower-case `next` of each of a level's exits. `None` if the level cannot be read.
    fn exits_of(&self, name: &str) -> Option<Vec<Option<String>>> {
        let files = self.level(name).open().ok()?;
        let (scene, _) = import_scene(&files, files.level(), &mut Vec::new()).ok()?;
        let objects = MeshObjects::new(&scene, files.level_name());
        let reading = Reading::new(&files.placement_text().ok()?, &objects);
        let exits = reading.placements.exit.into_iter();
        let nexts = exits.map(|exit| Some(exit.into_inner().next?.to_lowercase()));
        Some(nexts.collect())
    }
}

/// With plain spaces, and each accent joined to its letter, as the font has it. `None` if it is blank.
fn as_one_line(text: &str) -> Option<String> {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    (!line.is_empty()).then(|| line.nfc().collect())
}

fn name_of(root: &Path) -> String {
    let root = real_path(root).unwrap_or_else(|_| root.to_owned());
    let name = if is_zip(&root) {
        root.file_stem()
    } else {
        root.file_name()
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// The lower-case names of the meshes at the top of a mod, if it has no `levels` folder.
fn levels_at_top(files: &Vfs) -> Vec<String> {
    match files.names_in("").contains("levels") {
        true => Vec::new(),
        false => files.stems_in("", &MESH_EXTENSIONS),
    }
}

/// The path of the mesh of the mod's level called `name`, or else the built-in one's.
pub(super) fn level_path(files: &Vfs, name: &str) -> Option<String> {
    let is_at_top = levels_at_top(files).contains(&name.to_lowercase());
    let folder = if is_at_top { "" } else { "levels/" };
    files.first_of(&MESH_EXTENSIONS.map(|extension| format!("{folder}{name}.{extension}")))
}

/// Whether the level called `name` is anything but the built-in one.
pub fn is_own_level(files: &Vfs, name: &str) -> bool {
    level_path(files, name).is_none_or(|path| files.is_in_mod(&path))
        || files.is_in_mod(&format!("levels/{name}.toml"))
}

/// The names of the built-in levels and the mod's, the episode's first.
pub(super) fn level_names(files: &Vfs) -> Vec<String> {
    let mut names = files.stems_in("levels", &MESH_EXTENSIONS);
    names.extend(levels_at_top(files));
    let part = |name: &String| EPISODE.iter().position(|own| own == name);
    names.sort_by_key(|name| (part(name).unwrap_or(EPISODE.len()), name.clone()));
    names.dedup();
    names
}
