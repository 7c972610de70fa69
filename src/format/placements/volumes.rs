//! The entries of a placement file for boxes that act on whoever is in them.

use glam::DVec3;
use schemars::JsonSchema;
use serde::Deserialize;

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
