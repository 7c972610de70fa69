//! An enemy's file.

use std::collections::BTreeMap;
use std::iter::once;

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Attack, Blast, Summon, one};
use crate::format::animations::{Animations, PartMotion};
use crate::format::font::shown_text;
use crate::format::placements::Positive;

/// What phases and parts call the table `[attack]`.
const FIRST_ATTACK: &str = "attack";
/// Seconds between the shots of a burst.
const BURST_GAP: f64 = 0.15;

/// `assets/enemies/NAME.toml`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    /// With this it is a boss: the screen shows its title and its health while it is awake.
    #[serde(default, deserialize_with = "shown_text")]
    pub title: Option<String>,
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
    /// Walls stop its whole cylinder, and it steers round them without a route. Any other enemy
    /// fits wherever the player does.
    #[serde(default)]
    pub bulky: bool,
    /// It fights from where it stands, and never gives chase.
    #[serde(default)]
    pub guards: bool,
    /// How far it sees.
    pub sight: f64,
    /// It comes no closer than this while it can see the player.
    #[serde(default)]
    pub keeps_distance: f64,
    /// How long it gives warning of an attack.
    signal: f64,
    /// How long a hit staggers it.
    #[serde(default)]
    pub flinch: f64,
    /// Where its shots start, in the model's space.
    #[serde(default)]
    #[schemars(with = "[f64; 3]")]
    muzzle: DVec3,
    /// Shots in each use of `[attack]`.
    #[serde(default = "one")]
    burst: u8,
    /// Metres a second. With this, `[attack]` is no shot: it throws itself at the player.
    lunge: Option<Positive>,
    /// The width of the sector ahead from which no shot or blast harms it.
    #[serde(default)]
    pub shield_arc: f64,
    attack: Attack,
    /// Further attacks, by name. It takes them in turn, and passes over any that it cannot use.
    #[serde(default)]
    attacks: BTreeMap<String, Attack>,
    /// How it changes as it loses health, in order.
    #[serde(default)]
    pub phases: Vec<Phase>,
    /// What it does when it dies.
    pub blast: Option<Blast>,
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

/// A stage of a fight. No blow takes an enemy past the start of one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// The share of its health at which this begins. At 1, it begins when the enemy wakes.
    pub health: f64,
    /// The names of those that it takes in turn, where `[attack]` is "attack". Without any, all.
    #[serde(default)]
    pub attacks: Vec<String>,
    /// In place of the kind's.
    pub speed: Option<f64>,
    /// The names of the level's entities that it sets off as this begins. The level need have none.
    #[serde(default)]
    pub targets: Vec<String>,
    /// Nothing harms it while any of the level's entities of this name is there, whole or alive.
    pub shielded_by: Option<String>,
    /// How long it stands still as this begins.
    #[serde(default)]
    pub pause: f64,
    pub sound: Option<String>,
    /// What the screen says as this begins.
    #[serde(default, deserialize_with = "shown_text")]
    pub message: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnemySounds {
    pub alert: Option<String>,
    pub signal: Option<String>,
    pub pain: Option<String>,
    pub death: Option<String>,
    /// When its shield stops a shot.
    pub shield: Option<String>,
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
    /// It stands and fires this many shots, `gap` seconds apart.
    Shoot { burst: u8, gap: f64 },
    /// It throws itself at its target, at this many metres a second.
    Lunge { speed: f64 },
}

/// One of an enemy's attacks, with the kind's values for what its own table leaves out.
#[derive(Clone, Copy)]
pub struct EnemyAttack<'a> {
    pub name: &'a str,
    pub rules: &'a Attack,
    pub style: AttackStyle,
    pub signal: f64,
    pub signal_sound: Option<&'a str>,
    pub muzzle: DVec3,
}

impl EnemyKind {
    pub fn locomotion(&self) -> Locomotion {
        if self.flies {
            Locomotion::Fly
        } else {
            Locomotion::Walk
        }
    }

    /// With their names: `[attack]`, and then the others. They are numbered in this order.
    pub fn attacks(&self) -> impl Iterator<Item = (&str, &Attack)> {
        let others = self.attacks.iter().map(|(name, one)| (name.as_str(), one));
        once((FIRST_ATTACK, &self.attack)).chain(others)
    }

    /// The first stands in for a number that it does not have, as in a save from before an edit.
    pub fn attack(&self, number: usize) -> EnemyAttack<'_> {
        let other = self.attacks().nth(number).filter(|_| number > 0);
        let (name, rules) = other.unwrap_or((FIRST_ATTACK, &self.attack));
        let (lunge, burst) = match other {
            None => (self.lunge, self.burst),
            Some(_) => (None, 1),
        };
        let style = match rules.lunge.or(lunge) {
            Some(Positive(speed)) => AttackStyle::Lunge { speed },
            None => AttackStyle::Shoot {
                burst: rules.burst.unwrap_or(burst),
                gap: rules.burst_gap.map_or(BURST_GAP, |gap| gap.0),
            },
        };
        let signal_sound = rules.signal_sound.as_ref().or(self.sounds.signal.as_ref());
        EnemyAttack {
            name,
            rules,
            style,
            signal: rules.signal.unwrap_or(self.signal),
            signal_sound: signal_sound.map(String::as_str),
            muzzle: rules.muzzle.unwrap_or(self.muzzle),
        }
    }

    pub fn summons(&self) -> impl Iterator<Item = &Summon> {
        self.attacks().flat_map(|(_, attack)| &attack.summon)
    }

    /// Every sound that it names.
    pub fn all_sounds(&self) -> Vec<&Option<String>> {
        let EnemySounds {
            alert,
            signal,
            pain,
            death,
            shield,
        } = &self.sounds;
        let mut all = vec![alert, signal, pain, death, shield];
        for (_, attack) in self.attacks() {
            all.extend([&attack.sound, &attack.signal_sound]);
        }
        all.extend(self.phases.iter().map(|phase| &phase.sound));
        all
    }

    /// Whether it is lowered onto the floor, given what its entry's `drop` says.
    pub fn is_dropped(&self, drop: Option<bool>) -> bool {
        drop.unwrap_or(self.locomotion() == Locomotion::Walk)
    }
}
