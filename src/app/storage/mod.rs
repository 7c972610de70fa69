//! What is kept in the user's folders: settings, saved games, records and screenshots.

mod pictures;
mod preferences;
mod records;
mod saves;
mod slot;

use std::path::PathBuf;

use crate::diag::Diagnostic;

pub use pictures::{WantedPictures, write_png};
pub use preferences::SettingsFile;
pub use records::record_name;
pub use saves::{Listing, Summary};
pub use slot::Slot;

/// The folder of saved games, records and screenshots.
pub struct Storage {
    /// `None` if the user has no folder for data.
    pub folder: Option<PathBuf>,
}

impl Storage {
    pub fn usual() -> Self {
        Self {
            folder: dirs::data_dir().map(|data| data.join("deadleaf")),
        }
    }

    fn path(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let path = self.folder.as_ref().map(|folder| folder.join(name));
        path.ok_or_else(|| Diagnostic::in_file(name, "there is no folder to keep it in"))
    }
}
