//! Kinds: one TOML file for each sort of prop or enemy, named after it.

use serde::Deserialize;

use super::placements::Positive;

/// `assets/props/NAME.toml`
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropKind {
    /// A file in `assets/models/`.
    pub model: String,
    #[serde(default)]
    pub solid: Solidity,
    /// The size of the solid box in metres, where the model's own box is too large.
    pub size: Option<[Positive; 3]>,
}

/// What a prop stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Solidity {
    /// A box, which is quick to test and never snags.
    #[default]
    Box,
    /// The model's own polygons, for something to climb on or walk into.
    Mesh,
    None,
}

/// `assets/enemies/NAME.toml`
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    /// A file in `assets/models/`.
    pub model: String,
    pub health: i32,
    /// Degrees a second.
    pub turn_speed: f64,
}
