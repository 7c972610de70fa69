//! How a level is begun, which is also a demo's header.

use clap::ValueEnum;

use crate::diag::Diagnostic;
use crate::format::Difficulty;
use crate::format::lines::Lines;
use crate::game::Setup;

/// The newest layout of a script that can be read.
const VERSION: usize = 1;

impl Setup {
    /// Takes the current line if it belongs to the header, and says whether it did.
    pub fn read_line(&mut self, lines: &mut Lines) -> Result<bool, Diagnostic> {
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

    pub fn to_text(&self) -> String {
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
