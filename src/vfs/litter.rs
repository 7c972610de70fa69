//! The files that systems and editors leave among a user's own.

/// In lower case. `Icon\r` holds the picture of a folder on macOS.
const NAMES: [&str; 5] = [
    "__macosx",
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "icon\r",
];
/// Of backups and unfinished writes, in lower case.
const ENDINGS: [&str; 7] = ["~", ".bak", ".orig", ".swp", ".tmp", ".blend1", ".blend2"];
/// The folder in which TrenchBroom keeps older copies of a map.
const BACKUP_FOLDER: &str = "autosave";

/// Whether any part of `path`, which has `/` between its parts, is hidden, a backup or a system's.
pub fn is_litter(path: &str) -> bool {
    path.to_lowercase().split('/').any(|name| {
        let is_emacs_autosave = name.starts_with('#') && name.ends_with('#');
        name.starts_with('.')
            || is_emacs_autosave
            || name == BACKUP_FOLDER
            || NAMES.contains(&name)
            || ENDINGS.iter().any(|ending| name.ends_with(ending))
    })
}
