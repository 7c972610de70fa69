//! `deadleaf convert`

use std::path::PathBuf;

use clap::Args;

use super::{level_help, output};
use crate::assets::import_scene;
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::mesh::{ac3d, map, zfx};
use crate::level::LevelSource;
use crate::platform::show_progress;
use crate::vfs::{search_paths, split_extension, write_atomically};

/// Rewrite geometry as .zfx or .ac
#[derive(Args)]
pub struct Convert {
    #[arg(value_name = "IN", help = level_help("The level to read"))]
    input: PathBuf,
    /// The file to write; its extension chooses the format
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

impl Convert {
    pub fn run(self) -> Result<(), Diagnostics> {
        let files = LevelSource {
            level: self.input,
            ..LevelSource::default()
        }
        .open()?;
        let mut warnings = Vec::new();
        let (mut scene, _) = show_progress("reading", |_| {
            import_scene(&files, files.level(), &mut warnings)
        })?;
        if split_extension(files.level()).1 == "map" {
            map::keep_only_world(&mut scene);
            // Those that were read from files of their own are not lost.
            let paths = |name: &str| search_paths(files.level(), name, "textures");
            scene
                .images
                .retain(|image| files.first_of(&paths(&image.name)).is_none());
        }

        let name = self.output.to_string_lossy();
        let mut text = String::new();
        let (written, loss) = match split_extension(&name).1.as_str() {
            "ac" => (
                show_progress("writing", |_| ac3d::write(&scene, &mut text)),
                ac3d::loss(&scene),
            ),
            "zfx" => (
                show_progress("writing", |_| zfx::write(&scene, &mut text)),
                zfx::loss(&scene).map(String::from),
            ),
            _ => {
                return Err(Diagnostic::in_file(name, "the name has to end in .ac or .zfx").into());
            }
        };
        written.map_err(|error| Diagnostic::in_file(&name, error))?;
        warnings.extend(loss.map(|message| Diagnostic::in_file(&name, message)));
        output::warn(&warnings);
        Ok(write_atomically(&self.output, text.as_bytes())?)
    }
}
