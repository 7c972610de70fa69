//! Turns what the user typed into a level's file and the folders that go with it.

use std::path::{Path, PathBuf};

use super::compiled;
use crate::diag::Diagnostic;
use crate::format::mesh::MESH_EXTENSIONS;
use crate::vfs::{File, ModifiedTimes, Mount, Vfs};

const NOT_A_FILE: &str = "this is not a file: name the level's own file";

/// A level as the command line names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSource {
    /// A path, or the name of a level in the game's or the mod's `levels/`.
    pub level: PathBuf,
    pub mod_root: Option<PathBuf>,
    pub placements: Option<PathBuf>,
}

impl LevelSource {
    pub fn open(&self) -> Result<Vfs, Diagnostic> {
        let mod_root = self.mod_root.as_deref().map(folder).transpose()?;
        let mut named = ModifiedTimes::default();
        for path in self.placements.iter().chain([&self.level]) {
            named.note(path);
        }
        let is_name = self.level.components().count() == 1 && !self.level.is_file();
        let mut files = if compiled::is_compiled(&self.level) {
            self.compiled(mod_root)?
        } else if is_name {
            self.by_name(mod_root)?
        } else {
            self.by_path(mod_root)?
        };
        files.named = named;
        if let Some(path) = &self.placements {
            files.use_placements(path.clone());
        }
        Ok(files)
    }

    fn compiled(&self, mod_root: Option<PathBuf>) -> Result<Vfs, Diagnostic> {
        let mut files = compiled::open(&File::from_disk(&self.level)?)?;
        if let Some(root) = mod_root {
            files.add_mount(Mount::folder(root));
        }
        Ok(files)
    }

    fn by_name(&self, mod_root: Option<PathBuf>) -> Result<Vfs, Diagnostic> {
        let name = self.level.to_string_lossy();
        let mut files = Vfs::new(mod_root.map(Mount::folder).into_iter().collect());
        let paths = MESH_EXTENSIONS.map(|extension| format!("levels/{name}.{extension}"));
        let Some(path) = files.first_of(&paths) else {
            if self.level.is_dir() {
                return Err(Diagnostic::in_file(name, NOT_A_FILE));
            }
            let known = files.stems_in("levels", &MESH_EXTENSIONS).join(", ");
            return Err(Diagnostic::in_file(
                name,
                format!("there is no such file, and the built-in levels are: {known}"),
            ));
        };
        files.set_level(path);
        Ok(files)
    }

    fn by_path(&self, mod_root: Option<PathBuf>) -> Result<Vfs, Diagnostic> {
        let problem =
            |cause: &dyn std::fmt::Display| Diagnostic::in_file(self.level.display(), cause);
        let path = self.level.canonicalize().map_err(|error| problem(&error))?;
        let (true, Some(home)) = (path.is_file(), path.parent()) else {
            return Err(problem(&NOT_A_FILE));
        };
        let own_root = own_root(home);
        // A level outside the mod that it is played with still needs the files beside it.
        let roots = match mod_root {
            Some(root) if path.starts_with(&root) => vec![root],
            Some(root) => vec![own_root, root],
            None => vec![own_root],
        };
        let inside = path.strip_prefix(&roots[0]).unwrap_or(&path).iter();
        let inside: Vec<_> = inside.map(|part| part.to_string_lossy()).collect();
        let mut files = Vfs::new(roots.into_iter().map(Mount::folder).collect());
        files.set_level(inside.join("/"));
        Ok(files)
    }
}

/// The mod that a level in the folder `home` belongs to.
pub fn own_root(home: &Path) -> PathBuf {
    let in_levels = home
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("levels"));
    home.parent()
        .filter(|_| in_levels)
        .unwrap_or(home)
        .to_owned()
}

fn folder(path: &Path) -> Result<PathBuf, Diagnostic> {
    let found = path
        .canonicalize()
        .map_err(|error| Diagnostic::in_file(path.display(), error))?;
    if !found.is_dir() {
        return Err(Diagnostic::in_file(
            path.display(),
            "a mod has to be a folder",
        ));
    }
    Ok(found)
}
