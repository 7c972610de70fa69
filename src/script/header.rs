//! How a level is begun, which is also a demo's header.

use crate::diag::{Diagnostic, suggestion};
use crate::format::lines::Lines;
use crate::game::Setup;
use crate::level::Level;

/// The newest layout of a script that can be read.
const VERSION: usize = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptHeader {
    pub(super) setup: Setup,
    /// Where the inventory was written, to blame it once the level's weapons are known.
    pub inventory_source: Option<Diagnostic>,
}

impl ScriptHeader {
    /// Refuses an inventory with a weapon that the level does not have.
    pub fn setup_for(&self, level: &Level) -> Result<Setup, Diagnostic> {
        if let (Some(inventory), Some(source)) = (&self.setup.inventory, &self.inventory_source) {
            let in_hand = Some(&inventory.weapon).filter(|name| !name.is_empty());
            let mut names = inventory.weapons.iter().chain(in_hand);
            if let Some(name) = names.find(|name| !level.catalog.has_weapon(name)) {
                let known: Vec<&str> = level.catalog.weapons.iter().map(|one| &*one.name).collect();
                let message = format!(
                    "`{name}` is not among the weapons; {}",
                    suggestion(name, &known)
                );
                return Err(Diagnostic {
                    message,
                    ..source.clone()
                });
            }
        }
        Ok(self.setup.clone())
    }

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
                let difficulty = word.parse();
                self.setup.difficulty =
                    difficulty.map_err(|_| line.unexpected(word, "easy, normal or hard"))?;
            }
            Some("seed") => {
                let word = line.expect_word("a seed")?;
                self.setup.seed = word
                    .parse()
                    .map_err(|_| line.unexpected(word, "a whole number"))?;
            }
            Some("inventory") => {
                let inventory = serde_json::from_str(line.rest());
                self.inventory_source = Some(line.problem(""));
                self.setup.inventory = Some(
                    inventory
                        .map_err(|error| line.problem(format!("in the inventory: {error}")))?,
                );
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub fn header_text(
    Setup {
        difficulty,
        seed,
        inventory,
    }: &Setup,
) -> String {
    let mut text = format!("version {VERSION}\ndifficulty {difficulty}\nseed {seed}\n");
    if let Some(inventory) = inventory {
        text += &format!("inventory {}\n", serde_json::json!(inventory));
    }
    text
}
