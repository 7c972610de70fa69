//! The file of records.

use super::Storage;
use crate::diag::Diagnostic;
use crate::format::Difficulty;
use crate::game::LevelStats;
use crate::level::LevelSource;
use crate::save::Records;
use crate::vfs::{File, write_atomically};

const FILE: &str = "records.json";

impl Storage {
    pub fn records(&self) -> Result<Records, Diagnostic> {
        match self.path(FILE) {
            Ok(path) if path.exists() => Records::read(&File::from_disk(&path)?.text()),
            _ => Ok(Records::default()),
        }
    }

    /// A file that cannot be read is left as it is.
    pub fn enter_record(
        &self,
        level: &str,
        difficulty: Difficulty,
        stats: &LevelStats,
    ) -> Result<(), Diagnostic> {
        let (mut records, path) = (self.records()?, self.path(FILE)?);
        records.enter(level, difficulty, stats);
        let bytes = serde_json::to_vec_pretty(&records);
        write_atomically(
            &path,
            &bytes.map_err(|error| Diagnostic::in_file(path.display(), error))?,
        )
    }
}

/// What the records call a level. A mod's is the same whether it was opened by name or by path, and
/// a built-in one that is played with a mod counts as the mod's.
pub fn record_name(source: &LevelSource) -> String {
    let LevelSource {
        level,
        mod_root,
        placements,
    } = source.pinned();
    let path = match (placements, mod_root) {
        (Some(placements), _) => placements,
        _ if level.is_file() => level.with_extension(""),
        (None, Some(root)) => root.join("levels").join(level),
        (None, None) => level,
    };
    path.display().to_string()
}
