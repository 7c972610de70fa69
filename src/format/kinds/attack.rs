//! The table of a weapon's or an enemy's attack.

use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Blast, one};
use crate::format::placements::Positive;

/// Red, green and blue, from 0 to 1.
pub type Color = [f32; 3];

/// What a weapon or an enemy does to its target.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// For each pellet, or for a wave.
    pub damage: i32,
    #[serde(default = "one")]
    pub pellets: u8,
    /// The most that a pellet strays from the aim.
    #[serde(default)]
    pub spread: f64,
    /// From the leftmost pellet to the rightmost, which are evenly spaced.
    #[serde(default)]
    pub fan: f64,
    pub range: Positive,
    /// From one attack to the next.
    pub interval: Positive,
    pub sound: Option<String>,
    /// Without one, a shot lands at once.
    pub projectile: Option<ProjectileKind>,
    /// How many bodies a shot that lands at once passes through.
    #[serde(default)]
    pub pierces: u8,
    /// The colour of the trail of a shot that lands at once.
    pub beam: Option<Color>,

    /// Enemies only. It sends a ring along the ground, in place of a shot.
    pub wave: Option<WaveKind>,
    /// Enemies only. It calls up others, in place of a shot.
    pub summon: Option<Summon>,
    /// Enemies only. Metres a second at which it throws itself at its target, in place of a shot.
    pub lunge: Option<Positive>,
    /// Enemies only. Shots in each attack.
    pub burst: Option<u8>,
    /// Enemies only. From one shot of a burst to the next: 0.15 unless given.
    pub burst_gap: Option<Positive>,
    /// Enemies only. It is not used on a target that is nearer than this.
    pub least_range: Option<f64>,
    /// Enemies only. How far its projectile is aimed ahead of a moving player: 1 meets one who
    /// keeps going.
    pub lead: Option<f64>,
    /// Enemies only. The width of the sector ahead that its target has to be in.
    pub arc: Option<f64>,
    /// Enemies only. The colour of a line that shows its aim during the warning. The aim then
    /// follows the target to the last, so that only cover helps.
    pub aiming_beam: Option<Color>,
    /// Enemies only. In place of the kind's `signal`.
    pub signal: Option<f64>,
    /// Enemies only. In place of the kind's sound of warning.
    pub signal_sound: Option<String>,
    /// Enemies only. In place of the kind's `muzzle`.
    #[schemars(with = "Option<[f64; 3]>")]
    pub muzzle: Option<DVec3>,
}

impl Attack {
    /// The keys that it gives, and that mean nothing for a weapon.
    pub fn enemy_keys(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("wave", self.wave.is_some()),
            ("summon", self.summon.is_some()),
            ("lunge", self.lunge.is_some()),
            ("burst", self.burst.is_some()),
            ("burst_gap", self.burst_gap.is_some()),
            ("least_range", self.least_range.is_some()),
            ("lead", self.lead.is_some()),
            ("arc", self.arc.is_some()),
            ("aiming_beam", self.aiming_beam.is_some()),
            ("signal", self.signal.is_some()),
            ("signal_sound", self.signal_sound.is_some()),
            ("muzzle", self.muzzle.is_some()),
        ];
        keys.into_iter()
            .filter_map(|(key, is_given)| is_given.then_some(key))
    }

    /// Whether its projectile falls, so that an enemy throws it in an arc.
    pub fn is_lobbed(&self) -> bool {
        let projectile = self.projectile.as_ref();
        projectile.is_some_and(|projectile| projectile.gravity > 0.0)
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectileKind {
    pub model: String,
    /// Metres a second. For one that an enemy lobs, it is the speed over the ground.
    pub speed: Positive,
    /// Metres a second, each second. With this, an enemy lobs it at its target's feet.
    #[serde(default)]
    pub gravity: f64,
    pub blast: Option<Blast>,
    /// What it leaves on the floor where it lands.
    pub puddle: Option<PuddleKind>,
}

/// A patch of floor that harms the other side: the player if an enemy made it, and else enemies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PuddleKind {
    /// Each second.
    pub damage: f64,
    pub radius: f64,
    /// How long it lasts.
    pub seconds: f64,
    pub color: Color,
}

/// A level ring that spreads as far as the attack's `range`. No wall stops it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaveKind {
    /// Metres a second.
    pub speed: f64,
    /// Feet that are higher than this are clear of it.
    pub height: f64,
    pub color: Color,
}

/// Enemies that appear beside their summoner, and fall when it does.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Summon {
    /// A kind of enemy that summons none itself.
    pub kind: String,
    /// How many come at a time.
    #[serde(default = "one")]
    pub count: u8,
    /// No more come while this many of the kind are alive.
    pub most: u8,
}
