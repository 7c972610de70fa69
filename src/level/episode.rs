//! Which levels there are, and how one leads to another.

use std::path::{Path, PathBuf};

use super::mods::level_names;
use super::source::{LevelSource, own_root};
use crate::diag::Diagnostic;
use crate::format::mesh::MESH_EXTENSIONS;
use crate::vfs::{Mount, Vfs, real_path};

/// The built-in levels that are played one after another.
pub const EPISODE: [&str; 5] = [
    "glasshouse",
    "pumpworks",
    "seedvault",
    "terraces",
    "heartwood",
];

impl LevelSource {
    /// The same level, named so that it is found from any working directory.
    pub fn pinned(&self) -> Self {
        let pin = |path: &Path| real_path(path).unwrap_or_else(|_| path.to_owned());
        let source = self.resolved().unwrap_or_else(|_| self.clone());
        Self {
            level: if source.level.is_file() {
                pin(&source.level)
            } else {
                source.level
            },
            mod_root: source.mod_root.as_deref().map(pin),
            placements: source.placements.as_deref().map(pin),
        }
    }

    /// The level called `name`: the one beside this, or else the mod's, or else the built-in one.
    pub fn neighbour(&self, name: &str) -> Result<Self, Diagnostic> {
        if name.contains(['/', '\\', ':']) {
            return Err(Diagnostic::in_file(name, "a level's name cannot be a path"));
        }
        let extensions = MESH_EXTENSIONS.iter().chain(&["dlv"]);
        let mut beside = extensions
            .filter_map(|extension| Some(self.home()?.join(format!("{name}.{extension}"))));
        let (level, mod_root) = match beside.find(|path| path.is_file()) {
            Some(path) => (path, self.mod_root.clone()),
            None => (name.into(), self.root()),
        };
        Ok(Self {
            level,
            mod_root,
            placements: None,
        })
    }

    /// The names of the built-in levels and the mod's, the episode's first.
    pub fn level_names(&self) -> Vec<String> {
        let mount = self.root().and_then(|root| Mount::open(&root).ok());
        level_names(&Vfs::new(mount.into_iter().collect()))
    }

    /// The level's folder, unless it goes by a name.
    fn home(&self) -> Option<&Path> {
        self.level.parent().filter(|_| self.level.is_file())
    }

    /// The folder or zip of the mod that it is played with.
    pub fn root(&self) -> Option<PathBuf> {
        // A relative path may not reach as far up as the root.
        let own = || self.pinned().home().map(own_root);
        self.mod_root.clone().or_else(own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mods_levels_are_listed_and_found_from_each_other() {
        let folder = tempfile::tempdir().unwrap();
        let levels = folder.path().join("levels");
        std::fs::create_dir(&levels).unwrap();
        for name in ["attic.ac", "barn.obj"] {
            std::fs::write(levels.join(name), "").unwrap();
        }
        let attic = LevelSource {
            level: levels.join("attic.ac"),
            ..LevelSource::default()
        };
        let names = attic.level_names();
        assert!(names[0] == EPISODE[0] && names.contains(&"barn".to_owned()));
        assert_eq!(
            attic.neighbour("barn").unwrap().level,
            levels.join("barn.obj")
        );
        assert_eq!(
            attic.neighbour("shed").unwrap().mod_root.unwrap(),
            real_path(folder.path()).unwrap()
        );
        assert!(attic.neighbour("../barn").is_err());
    }
}
