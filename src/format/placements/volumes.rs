//! The entries of a placement file for boxes that act on whoever is in them.

use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::common::entry;
use super::{Positive, yes};

entry! {
    /// A box that acts when the player enters it.
    #[schemars(rename = "Trigger")]
    pub struct TriggerEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// It acts every time, not only the first.
        #[serde(default)]
        pub repeats: bool,
        /// It acts again this often for as long as the player is in it, and never sooner.
        pub interval: Option<Positive>,
        /// A yaw. It ignores a player who looks more than 90 degrees from that.
        pub facing: Option<f64>,
        #[serde(default)]
        pub acts_on: ActsOn,
    }
}

entry! {
    /// A box that hurts.
    #[schemars(rename = "Hazard")]
    pub struct HazardEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// Each second.
        pub damage: Positive,
    }
}

entry! {
    /// A box that counts as found once the player has been in it.
    #[schemars(rename = "Secret")]
    pub struct SecretEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        #[serde(default)]
        pub acts_on: ActsOn,
    }
}

entry! {
    /// A box that ends the level.
    #[schemars(rename = "Exit")]
    pub struct ExitEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// The name of the level that follows. Without one, the game is won.
        pub next: Option<String>,
    }
}

entry! {
    /// A box, against a wall, in which the player climbs.
    #[schemars(rename = "Ladder")]
    pub struct LadderEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// Turns `size`.
        #[serde(default)]
        pub yaw: f64,
        /// Whether the game draws it. Turn this off where the mesh shows it already.
        #[serde(default = "yes")]
        pub visible: bool,
    }
}

entry! {
    /// A box that puts whoever enters it somewhere else.
    #[schemars(rename = "Teleporter")]
    pub struct TeleporterEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        pub to: Destination,
        /// The yaw on arrival. Without one, it stays as it was.
        pub facing: Option<f64>,
        /// Metres a second at which it throws them ahead on arrival.
        #[serde(default)]
        pub speed: f64,
        /// It is off, except for a moment after each time that it is targeted.
        #[serde(default)]
        pub on_signal: bool,
        /// It leaves enemies alone.
        #[serde(default)]
        pub player_only: bool,
        /// Whether the game draws it. Turn this off where the mesh shows it already.
        #[serde(default = "yes")]
        pub visible: bool,
    }
}

entry! {
    /// A jump pad: a box that throws whoever is in it.
    #[schemars(rename = "Push")]
    pub struct PushEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// Metres a second.
        #[schemars(with = "[f64; 3]")]
        pub velocity: DVec3,
        /// Whether the game draws it. Turn this off where the mesh shows it already.
        #[serde(default = "yes")]
        pub visible: bool,
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected three numbers, or a name in quotes")]
pub enum Destination {
    /// The feet.
    Point(#[schemars(with = "[f64; 3]")] DVec3),
    /// The place of the thing that has this name.
    Name(String),
}

/// What sets off a trigger or a secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ActsOn {
    /// The player coming in.
    #[default]
    Entry,
    /// Something that targets it.
    Signal,
    /// Entry or a signal.
    Either,
    /// A shot, a blast or a signal.
    Shot,
}
