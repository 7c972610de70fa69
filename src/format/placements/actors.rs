//! The entries of a placement file that place something of a kind: props, enemies and pickups.

use glam::DVec3;

use super::common::entry;
use super::{Positive, yes};
use crate::format::difficulty::Difficulty;

entry! {
    #[schemars(rename = "Prop")]
    pub struct PropEntry {
        /// A file in `assets/props/`, without `.toml`.
        pub kind: Option<String>,
        /// A model file, in place of a kind. Its own polygons are solid.
        pub model: Option<String>,
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        #[serde(default)]
        pub yaw: f64,
        #[serde(default)]
        pub scale: Positive,
        /// Whether it is lowered onto the floor below.
        #[serde(default = "yes")]
        pub drop: bool,
    }
}

impl PropEntry {
    pub fn kind_or_model(&self) -> &str {
        let written = self.kind.as_ref().or(self.model.as_ref());
        written.map_or("", String::as_str)
    }
}

entry! {
    #[schemars(rename = "Enemy")]
    pub struct EnemyEntry {
        pub kind: String,
        /// The feet.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        #[serde(default)]
        pub yaw: f64,
        /// Whether it is lowered onto the floor below, as any is by default that does not fly.
        pub drop: Option<bool>,
        /// The easiest difficulty that has it.
        #[serde(default = "easy")]
        pub difficulty: Difficulty,
        /// Shots do not wake it.
        #[serde(default)]
        pub deaf: bool,
        /// Points that it walks round, and back to `at`, until it notices the player.
        #[serde(default)]
        #[schemars(with = "Vec<[f64; 3]>")]
        pub patrol: Vec<DVec3>,
    }
}

entry! {
    #[schemars(rename = "Pickup")]
    pub struct PickupEntry {
        pub kind: String,
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        /// Whether it is lowered onto the floor below.
        #[serde(default = "yes")]
        pub drop: bool,
        /// In place of `drop`: it lies on whatever is under it, a prop or a mover too, and goes with that.
        #[serde(default)]
        pub loose: bool,
    }
}

fn easy() -> Difficulty {
    Difficulty::Easy
}
