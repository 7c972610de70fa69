//! Turns what the user typed into a level's file and the folders that go with it.

use std::path::{Path, PathBuf};

use super::compiled;
use super::mods::{Mod, level_names, level_path};
use crate::diag::Diagnostic;
use crate::vfs::{File, ModifiedTimes, Mount, Vfs, real_path};

const NOT_A_FILE: &str =
    "this is not a file: name the level's own file, or a mod that has a mod.toml";

/// A level as the command line names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSource {
    /// A path, or the name of one of the game's or the mod's levels. A mod's own path stands for
    /// its first level.
    pub level: PathBuf,
    /// A folder or a zip.
    pub mod_root: Option<PathBuf>,
    pub placements: Option<PathBuf>,
}

impl LevelSource {
    /// Whether `level` is a whole mod. A level's name comes before a folder's.
    pub fn names_a_mod(&self) -> bool {
        let is_level = || self.is_name() && self.by_name().is_ok();
        Mod::is_at(&self.level) && !is_level()
    }

    /// If it names a whole mod, that mod's first level.
    pub fn resolved(&self) -> Result<Self, Diagnostic> {
        if !self.names_a_mod() {
            return Ok(self.clone());
        }
        let whole = Mod::open(&self.level).map_err(|mut errors| errors.0.swap_remove(0))?;
        Ok(Self {
            placements: self.placements.clone(),
            ..whole.level(&whole.first_level()?)
        })
    }

    pub fn open(&self) -> Result<Vfs, Diagnostic> {
        self.resolved()?.open_level()
    }

    fn open_level(&self) -> Result<Vfs, Diagnostic> {
        let mut named = ModifiedTimes::default();
        for path in self.placements.iter().chain([&self.level]) {
            named.note(path);
        }
        let mut files = if compiled::is_compiled(&self.level) {
            self.compiled()?
        } else if self.is_name() {
            compiled::with_light(self.by_name()?)
        } else {
            compiled::with_light(self.by_path()?)
        };
        files.named = named;
        if let Some(path) = &self.placements {
            files.use_placements(path.clone());
        }
        Ok(files)
    }

    fn is_name(&self) -> bool {
        self.level.components().count() == 1 && !self.level.is_file()
    }

    fn mod_mount(&self) -> Result<Option<Mount>, Diagnostic> {
        self.mod_root.as_deref().map(Mount::open).transpose()
    }

    fn compiled(&self) -> Result<Vfs, Diagnostic> {
        let mut files = compiled::open(&File::from_disk(&self.level)?)?;
        if let Some(mount) = self.mod_mount()? {
            files.add_mount(mount);
        }
        Ok(files)
    }

    fn by_name(&self) -> Result<Vfs, Diagnostic> {
        let name = self.level.to_string_lossy();
        let mut files = Vfs::new(self.mod_mount()?.into_iter().collect());
        let Some(path) = level_path(&files, &name) else {
            if self.level.is_dir() {
                return Err(Diagnostic::in_file(name, NOT_A_FILE));
            }
            let known = level_names(&files).join(", ");
            return Err(Diagnostic::in_file(
                name,
                format!("there is no such file, and the levels known by name are: {known}"),
            ));
        };
        files.set_level(path);
        Ok(files)
    }

    fn by_path(&self) -> Result<Vfs, Diagnostic> {
        let mod_root = self.mod_root.as_deref().map(real_path).transpose()?;
        let path = real_path(&self.level)?;
        let (true, Some(home)) = (path.is_file(), path.parent()) else {
            return Err(Diagnostic::in_file(self.level.display(), NOT_A_FILE));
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
        let mounts = roots.iter().map(|root| Mount::open(root));
        let mut files = Vfs::new(mounts.collect::<Result<_, _>>()?);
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
