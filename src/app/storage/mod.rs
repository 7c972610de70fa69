//! What is kept in the user's folders: settings, saved games, records and screenshots.

mod pictures;
mod preferences;
mod records;
mod saves;
mod slot;

use std::path::PathBuf;

use crate::diag::Diagnostic;
use crate::vfs::UserFolder;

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
            folder: UserFolder::Data.path(),
        }
    }

    fn path(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        // Collecting gives the system's own separator, for the messages that name the file.
        let name_parts: PathBuf = name.split('/').collect();
        let path = self.folder.as_ref().map(|folder| folder.join(name_parts));
        path.ok_or_else(|| Diagnostic::in_file(name, "there is no folder to keep it in"))
    }
}
