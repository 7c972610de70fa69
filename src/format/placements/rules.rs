//! The entries of a placement file that make a level a game.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Positive, yes};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Pickup")]
pub struct PickupEntry {
    pub kind: String,
    /// The centre of the underside.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    /// Whether it is lowered onto the floor below.
    #[serde(default = "yes")]
    pub drop: bool,
    /// The names of the doors and lifts that it starts, and of the enemies that it wakes.
    #[serde(default)]
    pub targets: Vec<String>,
    /// Shown on the screen.
    pub message: Option<String>,
}

/// A panel that the use button presses, once.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Switch")]
pub struct SwitchEntry {
    /// Its middle, on the wall.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    #[serde(default)]
    pub yaw: f64,
    /// The names of the doors and lifts that it starts, and of the enemies that it wakes.
    #[serde(default)]
    pub targets: Vec<String>,
    /// Shown on the screen.
    pub message: Option<String>,
}

/// A box that acts when the player enters it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Trigger")]
pub struct TriggerEntry {
    /// The centre of the underside.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    pub size: [Positive; 3],
    /// The names of the doors and lifts that it starts, and of the enemies that it wakes.
    #[serde(default)]
    pub targets: Vec<String>,
    /// Shown on the screen.
    pub message: Option<String>,
    /// It acts every time, not only the first.
    #[serde(default)]
    pub repeats: bool,
}

/// A box that hurts.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Hazard")]
pub struct HazardEntry {
    /// The centre of the underside.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    pub size: [Positive; 3],
    /// Each second.
    pub damage: Positive,
}

/// A box that counts as found once the player has been in it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Secret")]
pub struct SecretEntry {
    /// The centre of the underside.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    pub size: [Positive; 3],
}

/// A box that ends the level.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Exit")]
pub struct ExitEntry {
    /// The centre of the underside.
    #[schemars(with = "[f64; 3]")]
    pub at: DVec3,
    pub size: [Positive; 3],
    /// The name of the level that follows. Without one, the game is won.
    pub next: Option<String>,
}
