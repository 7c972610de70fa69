//! Kinds: one TOML file for each sort of prop, enemy, weapon or pickup, named after it.
//!
//! Lengths are metres, angles degrees and times seconds. A model is a file in `assets/models/`, and
//! a sound is the name, without its extension, of one in `assets/sounds/`.

mod attack;
mod enemy;

use std::collections::BTreeMap;

use glam::DVec3;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::animations::Animations;
use super::font::shown_text;
use super::placements::{MovementEntry, Positive};

pub use attack::{Attack, Color, ProjectileKind, PuddleKind, Summon, WaveKind};
pub use enemy::{AttackStyle, EnemyAttack, EnemyKind, Locomotion, Phase};

/// `assets/player.toml`. A mod's takes the game's own value for each key that it omits.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_nothing)]
pub struct PlayerKind {
    /// What the player starts with, and what ordinary pickups heal up to.
    pub health: i32,
    pub most_armour: i32,
    /// The share of each blow that armour takes.
    pub armour_share: f64,
    /// What the player starts with. The first is in hand.
    pub weapons: Vec<String>,
    pub ammo: BTreeMap<String, i32>,
    /// How much can be carried. There is no limit to a sort that is not listed.
    pub most_ammo: BTreeMap<String, i32>,
    /// For every level, unless its own `[movement]` says otherwise.
    #[serde(default)]
    pub movement: MovementEntry,
}

/// `assets/props/NAME.toml`
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PropKind {
    pub model: String,
    #[serde(default)]
    pub solid: Solidity,
    /// The size of the solid box, where the model's own box is too large.
    pub size: Option<[Positive; 3]>,
    /// The damage that breaks it. Without this, nothing does.
    pub health: Option<i32>,
    /// What it does when it breaks.
    pub blast: Option<Blast>,
    /// The sound of its breaking.
    pub sound: Option<String>,
    /// The kind of pickup that it leaves behind.
    pub drops: Option<String>,
    #[serde(default)]
    pub animations: Animations,
}

/// What a prop stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Solidity {
    /// A box, which is quick to test and never snags.
    #[default]
    Box,
    /// The model's own polygons, for something to climb on or walk into.
    Mesh,
    None,
}

/// An explosion. Its damage falls to nothing at its radius, and walls block it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    pub damage: i32,
    pub radius: f64,
}

/// `assets/weapons/NAME.toml`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponKind {
    /// What the screen calls it.
    #[serde(deserialize_with = "shown_text")]
    pub title: String,
    pub model: String,
    /// The number key that draws it.
    pub slot: u8,
    /// The sort of ammunition that each shot takes one of. Without this, it needs none.
    pub ammo: Option<String>,
    /// Where the flash is, in the model's space.
    #[serde(default)]
    #[schemars(with = "[f64; 3]")]
    pub muzzle: DVec3,
    /// How far a shot kicks it back.
    #[serde(default)]
    pub recoil: f64,
    pub attack: Attack,
    #[serde(default)]
    pub animations: Animations,
}

/// `assets/pickups/NAME.toml`. It is left lying if it would give nothing.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PickupKind {
    /// What the screen says when it is taken.
    #[serde(deserialize_with = "shown_text")]
    pub title: String,
    pub model: String,
    pub sound: Option<String>,
    #[serde(default)]
    pub health: i32,
    /// What it heals up to, if not to what the player starts with.
    pub most_health: Option<i32>,
    #[serde(default)]
    pub armour: i32,
    #[serde(default)]
    pub ammo: BTreeMap<String, i32>,
    pub weapon: Option<String>,
    pub key: Option<String>,
}

fn require_nothing(schema: &mut Schema) {
    schema.remove("required");
}

fn one() -> u8 {
    1
}
