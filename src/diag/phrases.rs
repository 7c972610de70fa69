//! Wording that the messages of several readers share.

use std::fmt::Display;

/// The first `most` of `names` in backticks, and a count of the others.
pub fn short_list(names: impl ExactSizeIterator<Item: Display>, most: usize) -> String {
    let others = names.len().saturating_sub(most);
    let listed: Vec<String> = names.take(most).map(|name| format!("`{name}`")).collect();
    match others {
        0 => listed.join(", "),
        _ => format!("{} and {others} more", listed.join(", ")),
    }
}

/// Why a file of a later `version` of its format than `newest_known` is refused.
pub fn too_new(version: impl Display, newest_known: u32) -> String {
    format!(
        "it needs a newer deadleaf: its format is version {version}, \
         and this release reads up to version {newest_known}"
    )
}
