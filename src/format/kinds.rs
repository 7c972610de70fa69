//! Kinds: one TOML file for each sort of prop, enemy, weapon or pickup, named after it.
//!
//! Lengths are metres, angles degrees and times seconds. A model is a file in `assets/models/`, and
//! a sound is the name, without `.wav`, of one in `assets/sounds/`.

use std::collections::BTreeMap;

use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::animations::{Animations, PartMotion};
use super::placements::{MovementEntry, Positive};

/// `assets/player.toml`
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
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

/// What a weapon or an enemy does to its target.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// For each pellet.
    pub damage: i32,
    #[serde(default = "one")]
    pub pellets: u8,
    /// The most that a pellet strays from the aim.
    #[serde(default)]
    pub spread: f64,
    pub range: Positive,
    /// From one attack to the next.
    pub interval: Positive,
    pub sound: Option<String>,
    /// Without one, a shot lands at once.
    pub projectile: Option<ProjectileKind>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectileKind {
    pub model: String,
    /// Metres a second.
    pub speed: Positive,
    pub blast: Option<Blast>,
}

/// `assets/weapons/NAME.toml`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponKind {
    /// What the screen calls it.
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

/// `assets/enemies/NAME.toml`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    pub model: String,
    pub health: i32,
    /// Of the cylinder that shots hit.
    pub radius: Positive,
    pub height: Positive,
    /// Metres a second.
    pub speed: f64,
    /// Degrees a second.
    pub turn_speed: Positive,
    #[serde(default)]
    flies: bool,
    /// How far it sees.
    pub sight: f64,
    /// It comes no closer than this while it can see the player.
    #[serde(default)]
    pub keeps_distance: f64,
    /// How long it gives warning of an attack.
    pub signal: f64,
    /// How long a hit staggers it.
    #[serde(default)]
    pub flinch: f64,
    /// Where its shots start, in the model's space.
    #[serde(default)]
    #[schemars(with = "[f64; 3]")]
    pub muzzle: DVec3,
    /// Shots in each attack.
    #[serde(default = "one")]
    burst: u8,
    /// Metres a second. With this it does not shoot, but throws itself at the player.
    lunge: Option<Positive>,
    pub attack: Attack,
    /// The kind of pickup that it leaves behind.
    pub drops: Option<String>,
    #[serde(default)]
    pub sounds: EnemySounds,
    /// How the model's named objects move.
    #[serde(default)]
    pub parts: BTreeMap<String, PartMotion>,
    #[serde(default)]
    pub animations: Animations,
}

/// How an enemy gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locomotion {
    Walk,
    Fly,
}

/// How an enemy delivers its attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttackStyle {
    /// It stands and fires this many shots.
    Shoot { burst: u8 },
    /// It throws itself at the player, at this many metres a second.
    Lunge { speed: f64 },
}

impl EnemyKind {
    pub fn locomotion(&self) -> Locomotion {
        if self.flies {
            Locomotion::Fly
        } else {
            Locomotion::Walk
        }
    }

    pub fn attack_style(&self) -> AttackStyle {
        match self.lunge {
            Some(Positive(speed)) => AttackStyle::Lunge { speed },
            None => AttackStyle::Shoot { burst: self.burst },
        }
    }

    /// Whether it is lowered onto the floor, given what its entry's `drop` says.
    pub fn is_dropped(&self, drop: Option<bool>) -> bool {
        drop.unwrap_or(self.locomotion() == Locomotion::Walk)
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemySounds {
    pub alert: Option<String>,
    pub signal: Option<String>,
    pub pain: Option<String>,
    pub death: Option<String>,
}

/// `assets/pickups/NAME.toml`. It is left lying if it would give nothing.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PickupKind {
    /// What the screen says when it is taken.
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

fn one() -> u8 {
    1
}
