//! The entries of a placement file that set things off, or are set off: switches, relays, sounds
//! and breakables.

use glam::DVec3;

use super::common::entry;
use super::{Positive, yes};

entry! {
    /// A panel that the use button presses.
    #[schemars(rename = "Switch")]
    pub struct SwitchEntry {
        /// Its middle, on the wall.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        #[serde(default)]
        pub yaw: f64,
        /// It springs back after a second, and works every time.
        #[serde(default)]
        pub repeats: bool,
        /// A shot or a blast presses it too.
        #[serde(default)]
        pub shootable: bool,
        /// The key that the player needs.
        pub key: Option<String>,
    }
}

entry! {
    /// Passes a signal on, after counting or waiting.
    #[schemars(rename = "Relay")]
    pub struct RelayEntry {
        /// Where its sound comes from. It needs no place, and is then heard everywhere.
        #[serde(default)]
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        /// How many times it has to be targeted.
        #[serde(default)]
        pub needs: u32,
        /// It tells the player how many more are needed.
        #[serde(default)]
        pub counts_aloud: bool,
        /// It counts again, and works every time.
        #[serde(default)]
        pub repeats: bool,
        pub sound: Option<String>,
        /// The name of the music that plays from then on, or `none`.
        pub music: Option<String>,
        /// Seconds in which the old music gives way to that.
        #[serde(default = "usual_fade")]
        pub fade: f64,
    }
}

entry! {
    /// A sound that comes from one place.
    #[schemars(rename = "Sound")]
    pub struct SoundEntry {
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        /// The name of a file in `assets/sounds/`, without its extension.
        pub sound: String,
        /// Multiplies it, by at most 4.
        #[serde(default)]
        pub volume: Positive,
        /// Metres beyond which it is not heard.
        #[serde(default = "usual_range")]
        pub range: Positive,
        /// It plays all the time, and a signal switches it. If not, it plays once for each signal.
        #[serde(default = "yes")]
        pub loops: bool,
        /// Whether a loop is playing when the level begins.
        #[serde(default = "yes")]
        pub on: bool,
    }
}

entry! {
    /// A solid box that shots break.
    #[schemars(rename = "Breakable")]
    pub struct BreakableEntry {
        /// The centre of the underside.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        #[serde(default)]
        pub yaw: f64,
        #[serde(default = "usual_health")]
        pub health: Positive,
        /// Fitted to each face, and repeated across a wide one.
        pub texture: Option<String>,
        /// Heard as it breaks.
        pub sound: Option<String>,
    }
}

fn usual_health() -> Positive {
    Positive(30.0)
}

fn usual_fade() -> f64 {
    2.0
}

fn usual_range() -> Positive {
    Positive(20.0)
}
