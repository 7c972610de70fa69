//! Paths as users write them in their files.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::system::canonical;
use crate::diag::Diagnostic;

/// The absolute path, with no links in it, of something that has to exist.
pub fn real_path(path: &Path) -> Result<PathBuf, Diagnostic> {
    canonical(path).map_err(|error| Diagnostic::in_file(path.display(), error))
}

/// What two spellings of one path have in common. macOS stores an accent as a character of its own,
/// where text that is typed has one for both.
pub fn key_of(path: &str) -> String {
    path.to_lowercase().nfc().collect()
}

/// The path up to its last dot, and the lower-case extension after it.
pub fn split_extension(path: &str) -> (&str, String) {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    (stem, extension.to_lowercase())
}

/// What lies between `folder/` and one of `extensions`, if `path` has both.
pub fn stem_in<'a>(path: &'a str, folder: &str, extensions: &[&str]) -> Option<&'a str> {
    let (stem, extension) = split_extension(path.strip_prefix(folder)?.strip_prefix('/')?);
    extensions.contains(&extension.as_str()).then_some(stem)
}

/// The last part of a path, with either sort of slash.
pub fn bare_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Follows `written`, as a file's author wrote it, from the folder that holds the file `from`.
/// `None` if it is absolute or climbs out of the root.
pub fn beside(from: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Where to look for a file that `from` names: as written, from there or from `folder`, and then by
/// its bare name beside `from`, in `folder` beside it and in `assets/folder`.
pub fn search_paths(from: &str, written: &str, folder: &str) -> Vec<String> {
    let name = bare_name(written);
    let top = written.split(['/', '\\']).next();
    let is_in_folder = name != written && top != Some(folder) && beside("", written).is_some();
    let mut paths: Vec<String> = Vec::new();
    let tries = [
        beside(from, written),
        beside(from, &format!("{folder}/{written}")).filter(|_| is_in_folder),
        beside(from, name),
        beside(from, &format!("{folder}/{name}")),
        beside(&format!("assets/{folder}/"), written),
        beside(&format!("assets/{folder}/"), name),
    ];
    for path in tries.into_iter().flatten() {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_tried_within_the_folder_unless_it_begins_with_that() {
        let is_tried = |written: &str| {
            search_paths("maps/a.map", written, "textures")
                .contains(&format!("maps/textures/{written}"))
        };
        let written = ["base/a.png", "textures_old/a.png", "textures/a.png"];
        assert_eq!(written.map(is_tried), [true, true, false]);
    }
}
