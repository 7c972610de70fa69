//! How a level is begun.

use serde::{Deserialize, Serialize};

use super::player::Inventory;
use crate::format::Difficulty;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub difficulty: Difficulty,
    pub seed: u64,
    /// What is carried in from the level before. Without it, the player starts afresh.
    pub inventory: Option<Inventory>,
}

impl Setup {
    /// A new game.
    pub fn on(difficulty: Difficulty) -> Self {
        Self {
            difficulty,
            ..Self::default()
        }
    }
}
