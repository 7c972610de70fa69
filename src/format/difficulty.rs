//! How hard the game is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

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
    Display,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
    JsonSchema,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Some of the difficulties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Difficulty>")]
pub struct Difficulties {
    bits: u8,
}

impl Difficulties {
    pub fn has(self, difficulty: Difficulty) -> bool {
        self.bits & 1 << difficulty as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Difficulty> {
        let all = Difficulty::VARIANTS.iter().copied();
        all.filter(move |&one| self.has(one))
    }

    /// `easiest`, and any that are harder.
    pub fn at_least(easiest: Difficulty) -> Self {
        Vec::from_iter(Self::default().iter().filter(|&one| one >= easiest)).into()
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self {
            bits: self.bits & other.bits,
        }
    }
}

/// All of them.
impl Default for Difficulties {
    fn default() -> Self {
        Difficulty::VARIANTS.to_vec().into()
    }
}

impl From<Vec<Difficulty>> for Difficulties {
    fn from(list: Vec<Difficulty>) -> Self {
        let bits = list.into_iter().fold(0, |bits, one| bits | 1 << one as u8);
        Self { bits }
    }
}
