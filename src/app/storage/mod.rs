//! What is kept in the user's folders: saved games and settings.
mod preferences;
mod saves;

pub use preferences::SettingsFile;
pub use saves::{Listing, Saves, Slot};
