//! What was wrong with a map's things, gathered into one warning for each sort of fault.

use std::collections::BTreeSet;

use super::rules::FILE_NAME;
use crate::diag::{Diagnostic, short_list};
use crate::vfs::File;

/// The rest are only counted.
const MOST_LISTED: usize = 20;

#[derive(Default)]
pub struct Faults {
    pub unknown_classes: NameList,
    pub dangling_targets: NameList,
    pub missing_levels: NameList,
}

#[derive(Default)]
pub struct NameList {
    names: BTreeSet<String>,
    /// Where the first was met.
    line: Option<usize>,
}

impl Faults {
    pub fn warnings(&self, file: &File) -> impl Iterator<Item = Diagnostic> {
        let unknown = format!(
            "these classes are not in assets/maps/{FILE_NAME}, so they get a stand-in or are left out"
        );
        [
            self.unknown_classes.warning(file, &unknown),
            self.dangling_targets.warning(
                file,
                "these are targeted, and nothing has such a `targetname`",
            ),
            self.missing_levels.warning(
                file,
                "an exit wins the game, since its `map` is not beside this one",
            ),
        ]
        .into_iter()
        .flatten()
    }
}

impl NameList {
    pub fn note(&mut self, name: &str, line: usize) {
        self.names.insert(name.into());
        self.line.get_or_insert(line);
    }

    fn warning(&self, file: &File, cause: &str) -> Option<Diagnostic> {
        let list = short_list(self.names.iter(), MOST_LISTED);
        Some(Diagnostic::at(
            &file.name,
            self.line?,
            format!("{cause}: {list}"),
        ))
    }
}
