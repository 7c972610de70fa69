//! The entries of a placement file for boxes that move: doors, lifts, buttons and platforms.

use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Positive;
use super::common::entry;
use crate::format::font::shown_text;

entry! {
    /// A door, a lift or a button: a box that slides or turns away, and comes back.
    #[schemars(rename = "Mover")]
    pub struct MoverEntry {
        /// The centre of the underside, at rest.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// Turns `size`, `slide` and `axis`.
        #[serde(default)]
        pub yaw: f64,
        #[schemars(with = "Option<[f64; 3]>")]
        pub slide: Option<DVec3>,
        /// An offset that it slides to first, on its way to `slide`.
        #[schemars(with = "Option<[f64; 3]>")]
        pub via: Option<DVec3>,
        /// It is placed at its far end, and rests at the end of `slide`.
        #[serde(default)]
        pub reversed: bool,
        /// It begins at its far end, and stays there until it is first worked.
        #[serde(default)]
        pub starts_open: bool,
        /// In place of `slide`: counter-clockwise, seen from the tip of `axis`.
        pub turn: Option<f64>,
        /// A point on the axis. Without one, it turns about its left edge.
        #[schemars(with = "Option<[f64; 3]>")]
        pub hinge: Option<DVec3>,
        #[serde(default = "up")]
        #[schemars(with = "[f64; 3]")]
        pub axis: DVec3,
        /// Metres a second, at its fastest edge.
        pub speed: Option<Positive>,
        #[serde(default)]
        pub opens: Opens,
        /// Told to a player who tries it, if only a target or a shot moves it. It may be empty.
        #[serde(default, deserialize_with = "shown_text")]
        pub hint: Option<String>,
        /// How long it stays at the far end.
        #[serde(default = "usual_wait")]
        pub wait: f64,
        /// It stays there for as long as it is touched, as by default only a door does.
        pub holds: Option<bool>,
        /// It never goes back.
        #[serde(default)]
        pub stays: bool,
        /// It goes back only when it is worked again.
        #[serde(default)]
        pub toggle: bool,
        /// Any word. Those that share it are worked together, as the leaves of one door.
        pub link: Option<String>,
        /// The key that the player needs.
        pub key: Option<String>,
        /// How many times it has to be targeted before it moves.
        #[serde(default)]
        pub needs: u32,
        /// Each second, to whatever blocks it. Above 0, it presses on and does not turn back.
        #[serde(default)]
        pub damage: f64,
        /// Fitted to each face, and repeated across a wide one.
        pub texture: Option<String>,
        /// Heard as it leaves either end.
        pub sound: Option<String>,
        /// It sets off its `targets` as it sets out, and not as it arrives.
        #[serde(default)]
        pub early: bool,
        /// What it sets off when it has come back.
        #[serde(default)]
        pub shut_targets: Vec<String>,
    }
}

entry! {
    /// A box that goes round a path, or spins, or both, and carries whoever stands on it.
    #[schemars(rename = "Platform")]
    pub struct PlatformEntry {
        /// The centre of the underside, at the start.
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        pub size: [Positive; 3],
        /// Turns `size`, `path` and `axis`.
        #[serde(default)]
        pub yaw: f64,
        /// Offsets from its start. It visits each, returns, and goes round again.
        #[serde(default)]
        pub path: Vec<PathPoint>,
        /// The point of `path`, counted from 1, that it returns to in place of its start. With the
        /// last, it stops there.
        #[serde(default)]
        pub returns_to: u32,
        /// Metres a second.
        #[serde(default = "usual_speed")]
        pub speed: Positive,
        /// At each point, the start included.
        #[serde(default)]
        pub wait: f64,
        /// Degrees a second about `axis`.
        #[serde(default)]
        pub spin: f64,
        /// A point on the axis. Without one, it spins about its middle.
        #[schemars(with = "Option<[f64; 3]>")]
        pub hinge: Option<DVec3>,
        #[serde(default = "up")]
        #[schemars(with = "[f64; 3]")]
        pub axis: DVec3,
        /// What starts it. Without this, it runs from the first tick.
        pub opens: Option<Opens>,
        /// Told to a player who tries it, if only a target or a shot moves it. It may be empty.
        #[serde(default, deserialize_with = "shown_text")]
        pub hint: Option<String>,
        /// Each time that it is worked, it stops or starts.
        #[serde(default)]
        pub toggle: bool,
        /// How many times it has to be targeted before it moves.
        #[serde(default)]
        pub needs: u32,
        /// Each second, to whatever blocks it.
        #[serde(default)]
        pub damage: f64,
        /// Fitted to each face, and repeated across a wide one.
        pub texture: Option<String>,
        /// Heard as it sets out on each round.
        pub sound: Option<String>,
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected three numbers, or a table such as { offset = [0, 2, 0], wait = 1 }"
)]
pub enum PathPoint {
    Plain(#[schemars(with = "[f64; 3]")] DVec3),
    /// With a `wait` of its own.
    Timed {
        #[schemars(with = "[f64; 3]")]
        offset: DVec3,
        wait: f64,
    },
}

/// What sets a mover going, besides something that targets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Opens {
    /// Coming up to a door, touching a button, or standing on a lift or a platform.
    #[default]
    Touch,
    /// The use button.
    Use,
    /// Only something that targets it.
    Trigger,
    /// A shot or a blast.
    Shot,
}

fn up() -> DVec3 {
    DVec3::Y
}

fn usual_wait() -> f64 {
    4.0
}

fn usual_speed() -> Positive {
    Positive(2.0)
}
