//! How a level is begun, which is also a demo's header.

use std::collections::{BTreeMap, BTreeSet};

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::format::Problem;
use crate::format::lines::Lines;

/// The newest layout of a script that can be read.
const VERSION: usize = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub difficulty: Difficulty,
    pub seed: u64,
    /// What is carried in from the level before. Without it, the player starts afresh.
    pub inventory: Option<Inventory>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ValueEnum,
    JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Things go by their names, so that it means the same in every level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub health: i32,
    #[serde(default)]
    pub armour: i32,
    /// The one in hand.
    pub weapon: String,
    pub weapons: BTreeSet<String>,
    #[serde(default)]
    pub ammo: BTreeMap<String, i32>,
    #[serde(default)]
    pub keys: BTreeSet<String>,
}

impl Setup {
    /// Takes the current line if it belongs to the header, and says whether it did.
    pub(super) fn read_line(&mut self, lines: &mut Lines) -> Result<bool, Problem> {
        let mut line = lines.clone();
        match line.word() {
            Some("version") => {
                let version = line.count("a version", usize::MAX)?;
                if version > VERSION {
                    return Err(line.problem(format!(
                        "this demo is of version {version}, from a newer deadleaf"
                    )));
                }
            }
            Some("difficulty") => {
                let word = line.expect_word("a difficulty")?;
                let difficulty = Difficulty::from_str(word, true);
                self.difficulty =
                    difficulty.map_err(|_| line.unexpected(word, "easy, normal or hard"))?;
            }
            Some("seed") => {
                let word = line.expect_word("a seed")?;
                self.seed = word
                    .parse()
                    .map_err(|_| line.unexpected(word, "a whole number"))?;
            }
            Some("inventory") => {
                let inventory = serde_json::from_str(line.rest());
                self.inventory = Some(
                    inventory
                        .map_err(|error| line.problem(format!("in the inventory: {error}")))?,
                );
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn to_text(&self) -> String {
        let difficulty = format!("{:?}", self.difficulty).to_lowercase();
        let mut text = format!(
            "version {VERSION}\ndifficulty {difficulty}\nseed {}\n",
            self.seed
        );
        if let Some(inventory) = &self.inventory {
            text += &format!("inventory {}\n", serde_json::json!(inventory));
        }
        text
    }
}
