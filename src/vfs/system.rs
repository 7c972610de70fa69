//! What differs between operating systems: where the user's folders are, and how a path is spelt.

use std::path::{Path, PathBuf};
use std::{env, io};

/// One of deadleaf's folders among the user's files.
#[derive(Clone, Copy)]
pub enum UserFolder {
    Settings,
    /// Saved games, records, screenshots and mods.
    Data,
    Cache,
}

impl UserFolder {
    /// `None` if the user has no such folder, and in unit tests, which must leave it alone.
    pub fn path(self) -> Option<PathBuf> {
        if cfg!(test) {
            return None;
        }
        let (variable, usual): (_, fn() -> Option<PathBuf>) = match self {
            Self::Settings => ("DEADLEAF_CONFIG_HOME", dirs::config_dir),
            Self::Data => ("DEADLEAF_DATA_HOME", dirs::data_dir),
            Self::Cache => ("DEADLEAF_CACHE_HOME", dirs::cache_dir),
        };
        let base = match env::var_os(variable).filter(|chosen| !chosen.is_empty()) {
            Some(chosen) => std::path::absolute(chosen).ok(),
            None => usual(),
        };
        // Always a folder of our own, because the cache deletes what it finds.
        Some(base?.join("deadleaf"))
    }
}

/// The absolute path with no links in it, spelt as the user would spell it.
///
/// Windows answers with the prefix `\\?\`. It is taken off however long the path is, so that a file
/// always starts with its folder. The standard library puts it back where a long path needs it.
pub fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let found = path.as_ref().canonicalize()?;
    let plain = found.to_str().and_then(without_verbatim_prefix);
    Ok(plain.map_or(found, PathBuf::from))
}

/// `None` if there is no prefix, or the path has no other spelling.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_lose_the_verbatim_prefix() {
        let cases = [
            (r"\\?\C:\Zoë\a b.ac", Some(r"C:\Zoë\a b.ac")),
            (r"\\?\UNC\host\mods\a.ac", Some(r"\\host\mods\a.ac")),
            (r"\\?\Volume{1}\a.ac", None),
            ("/home/a.ac", None),
        ];
        for (path, plain) in cases {
            assert_eq!(without_verbatim_prefix(path).as_deref(), plain);
        }
    }
}
