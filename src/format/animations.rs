//! The tables of a kind's file that say how its model moves: `[animations]` and `[parts]`.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;
use strum::{EnumCount, IntoStaticStr};

/// The names of the model's own animations, in any letter case. They are only for the eye.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Animations {
    /// It loops whenever no other plays.
    idle: Option<String>,
    /// It loops while an enemy moves, or the player who holds a weapon.
    walk: Option<String>,
    /// From an enemy's warning, or a weapon's shot.
    attack: Option<String>,
    /// When an enemy flinches, a prop is damaged, or the player who holds a weapon is hurt.
    pain: Option<String>,
    /// An enemy or a prop stays in its last pose, and does not fall apart.
    death: Option<String>,
}

/// What an animation shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Behaviour {
    #[default]
    Idle,
    Walk,
    Attack,
    Pain,
    Death,
}

impl Behaviour {
    pub fn loops(self) -> bool {
        matches!(self, Self::Idle | Self::Walk)
    }
}

impl Animations {
    pub fn named(&self) -> impl Iterator<Item = (Behaviour, &String)> {
        let all = [
            (Behaviour::Idle, &self.idle),
            (Behaviour::Walk, &self.walk),
            (Behaviour::Attack, &self.attack),
            (Behaviour::Pain, &self.pain),
            (Behaviour::Death, &self.death),
        ];
        all.into_iter()
            .filter_map(|(behaviour, name)| Some((behaviour, name.as_ref()?)))
    }
}

/// A turn of one part.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PartMotion {
    pub motion: Motion,
    #[schemars(with = "[f64; 3]")]
    pub axis: DVec3,
    pub degrees: f64,
    /// The point that it turns about, in the model's space, if not its own origin.
    #[schemars(with = "Option<[f64; 3]>")]
    pub pivot: Option<DVec3>,
    /// The names of the attacks that `aim` or `strike` moves it for. Without any, all.
    #[serde(default)]
    pub attacks: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// Swings by `degrees` each way as it walks.
    Stride,
    /// Turns by `degrees` for each metre that it goes.
    Roll,
    /// Turns by `degrees` each second while it is awake.
    Spin,
    /// Beats by `degrees` each way, all the time.
    Flap,
    /// Turns by `degrees` as it gets ready to attack.
    Aim,
    /// Turns by `degrees` as it gets ready to attack, and swings back for each blow.
    Strike,
}
