//! Keeps the settings in the user's folder for them.

use std::path::PathBuf;

use crate::diag::{Diagnostic, Diagnostics};
use crate::format::settings::Settings;
use crate::vfs::{File, UserFolder, write_atomically};

#[derive(Default)]
pub struct SettingsFile {
    /// `None` if there is nowhere to write, or the file there is broken and has to be left alone.
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn usual_path() -> Option<PathBuf> {
        Some(UserFolder::Settings.path()?.join("settings.toml"))
    }

    pub fn open(path: Option<PathBuf>) -> Result<(Self, Settings), Diagnostics> {
        let settings = match &path {
            Some(path) if path.exists() => Settings::read(&File::from_disk(path)?.text())?,
            _ => Settings::default(),
        };
        Ok((Self { path }, settings))
    }

    pub fn write(&self, settings: &Settings) -> Result<(), Diagnostic> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        // It may have been edited since the game began.
        if Self::open(Some(path.clone())).is_err() {
            return Err(Diagnostic::in_file(
                path.display(),
                "it has a fault, so it is left as it is",
            ));
        }
        let text = toml::to_string(settings)
            .map_err(|error| Diagnostic::in_file(path.display(), error))?;
        write_atomically(path, text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::settings::InputAction;

    #[test]
    fn settings_persist_and_a_broken_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.toml");
        let open = || SettingsFile::open(Some(path.clone()));
        let (file, mut settings) = open().unwrap();
        settings.field_of_view.0 = 105;
        settings.bindings.bind(InputAction::Jump, "Mouse Right");
        file.write(&settings).unwrap();
        assert_eq!(open().unwrap().1, settings);

        std::fs::write(&path, "vsync = perhaps").unwrap();
        assert!(open().is_err() && file.write(&settings).is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "vsync = perhaps");
    }
}
