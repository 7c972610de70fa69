//! The best that the player has done in each level, on each difficulty.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{parse, version_of};
use crate::diag::{Diagnostic, Text};
use crate::format::Difficulty;
use crate::game::LevelStats;

const VERSION: u32 = 1;
const WHAT: &str = "list of records";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Records {
    version: u32,
    /// A built-in level goes by its name, and any other by its path.
    pub levels: BTreeMap<String, BTreeMap<Difficulty, Record>>,
}

/// The time, the kills and the secrets may each come from a different game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub seconds: f64,
    pub kills: usize,
    pub enemies: usize,
    pub secrets_found: usize,
    pub secrets: usize,
}

impl From<&LevelStats> for Record {
    fn from(stats: &LevelStats) -> Self {
        Self {
            seconds: stats.seconds,
            kills: stats.kills,
            enemies: stats.enemies,
            secrets_found: stats.secrets_found,
            secrets: stats.secrets,
        }
    }
}

impl Default for Records {
    fn default() -> Self {
        Self {
            version: VERSION,
            levels: BTreeMap::new(),
        }
    }
}

impl Records {
    pub fn read(text: &Text) -> Result<Self, Diagnostic> {
        version_of(text, WHAT, VERSION)?;
        parse(text, WHAT)
    }

    pub fn get(&self, level: &str, difficulty: Difficulty) -> Option<Record> {
        self.levels.get(level)?.get(&difficulty).copied()
    }

    /// The totals are those of `stats`, since the level may have been edited.
    pub fn enter(&mut self, level: &str, difficulty: Difficulty, stats: &LevelStats) {
        let new = Record::from(stats);
        let old = self.get(level, difficulty).unwrap_or(new);
        let record = Record {
            seconds: new.seconds.min(old.seconds),
            kills: new.kills.max(old.kills).min(new.enemies),
            secrets_found: new.secrets_found.max(old.secrets_found).min(new.secrets),
            ..new
        };
        let records = self.levels.entry(level.to_owned()).or_default();
        records.insert(difficulty, record);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = include_str!("../../tests/formats/v1.records.json");

    fn read(text: &str) -> Result<Records, Diagnostic> {
        Records::read(&Text::decode("records.json", text.as_bytes()))
    }

    #[test]
    fn time_kills_and_secrets_each_keep_their_best() {
        let mut records = read(STORED).unwrap();
        let stats = LevelStats {
            seconds: 200.0,
            kills: 3,
            enemies: 20,
            secrets_found: 3,
            secrets: 3,
        };
        records.enter("glasshouse", Difficulty::Normal, &stats);
        let best = Record {
            seconds: 200.0,
            kills: 18,
            enemies: 20,
            secrets_found: 3,
            secrets: 3,
        };
        assert_eq!(records.get("glasshouse", Difficulty::Normal), Some(best));
        records.enter(
            "glasshouse",
            Difficulty::Hard,
            &LevelStats {
                seconds: 999.0,
                ..stats
            },
        );
        assert_eq!(
            records.get("glasshouse", Difficulty::Hard).unwrap().seconds,
            401.5
        );
        assert_eq!(records.get("glasshouse", Difficulty::Easy), None);
    }

    #[test]
    fn a_newer_or_a_damaged_list_is_refused() {
        let newer = read(&STORED.replace("\"version\": 1", "\"version\": 2"));
        assert!(newer.unwrap_err().message.contains("is of version 2"));
        assert!(
            read(&STORED[..80])
                .unwrap_err()
                .message
                .contains("is damaged")
        );
    }
}
