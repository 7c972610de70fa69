//! `deadleaf trenchbroom`

mod config;
mod kinds;
mod textures;

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use clap::Args;

use super::output;
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::mesh::map::write_fgd;
use crate::level::{EPISODE, LevelSource};
use crate::vfs::{require_empty, write_atomically};

const FGD: &str = "deadleaf.fgd";

/// Contents, by their paths in the game's folder.
type Files = BTreeMap<String, Vec<u8>>;

/// Make deadleaf one of TrenchBroom's games, with its classes, models and textures
#[derive(Args)]
pub struct Trenchbroom {
    /// The game's folder, such as ~/.TrenchBroom/games/deadleaf: a new one, or one to bring up to date
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A mod whose own kinds and textures to add
    #[arg(long = "mod", value_name = "MOD")]
    mod_root: Option<PathBuf>,
}

impl Trenchbroom {
    pub fn run(self) -> Result<(), Diagnostics> {
        let folder = &self.folder;
        if !folder.join(FGD).is_file() {
            require_empty(folder)?;
        }
        let source = LevelSource {
            level: EPISODE[0].into(),
            mod_root: self.mod_root.clone(),
            placements: None,
        };
        let game = source.open()?;

        let mut files = Files::new();
        let (kinds, warnings) = kinds::classes(&game, &mut files)?;
        let mut fgd = String::new();
        write_fgd(&kinds, &mut fgd).map_err(|error| Diagnostic::in_file(FGD, error))?;
        files.insert(FGD.into(), fgd.into());
        textures::add(&game, &mut files)?;
        config::add_game(&name_of(folder)?, &mut files);
        // TrenchBroom keeps the user's own profiles in the same files.
        for (path, contents) in self.profiles()? {
            if !folder.join(&path).exists() {
                files.insert(path, contents);
            }
        }

        output::warn(&warnings);
        for (path, contents) in &files {
            write_atomically(&folder.join(path), contents)?;
        }
        Ok(output::line(&format!(
            "Wrote {} files in {folder:?}, with {} kinds. Start TrenchBroom again to see them.",
            files.len(),
            kinds.len()
        ))?)
    }

    fn profiles(&self) -> Result<Files, Diagnostic> {
        let program = env::current_exe().map_err(|error| Diagnostic::in_file("deadleaf", error))?;
        let mod_root = self.mod_root.as_deref().map(absolute).transpose()?;
        Ok(config::profiles(&program, mod_root.as_deref()))
    }
}

fn absolute(path: &Path) -> Result<PathBuf, Diagnostic> {
    std::path::absolute(path).map_err(|error| Diagnostic::in_file(path.display(), error))
}

/// Older versions of TrenchBroom look for a game's files in the folder that has its name.
fn name_of(folder: &Path) -> Result<String, Diagnostic> {
    let folder = absolute(folder)?;
    let name = folder.file_name().map(|name| name.to_string_lossy());
    Ok(name.unwrap_or("deadleaf".into()).into_owned())
}
