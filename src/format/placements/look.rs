//! The entries of a placement file that light a level and set its mood.
//!
//! A colour of 1 shows a texture as it is, and more is brighter.

use glam::{DVec3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::common::entry;
use super::{Positive, yes};

entry! {
    /// A lamp. Each targeting switches it, and it sets off its own targets when it comes on.
    #[schemars(rename = "Light")]
    pub struct LightEntry {
        #[schemars(with = "[f64; 3]")]
        pub at: DVec3,
        #[serde(default = "white")]
        #[schemars(with = "[f64; 3]")]
        pub color: Vec3,
        /// The distance at which it has faded to nothing: 8 for a smooth or linear falloff, and for
        /// the others as far as it shows.
        pub range: Option<Positive>,
        #[serde(default)]
        pub falloff: Falloff,
        /// The unit of distance of the inverse falloffs.
        #[serde(default)]
        pub radius: Positive,
        /// Whether it shines at first.
        #[serde(default = "yes")]
        pub on: bool,
        #[serde(default)]
        pub style: LightStyle,
        /// In place of a style: a letter for each tenth of a second, from `a`, which is dark,
        /// through `m`, which is its colour, to `z`.
        pub pattern: Option<String>,
        /// Makes it a spot light that shines this way. With only a `cone`, it shines down.
        #[schemars(with = "Option<[f64; 3]>")]
        pub direction: Option<DVec3>,
        /// Makes it a spot light whose beam is this many degrees across. With only a `direction`, 60.
        pub cone: Option<Positive>,
        /// The outer share of the cone, over which the beam fades.
        #[serde(default = "usual_penumbra")]
        pub penumbra: f64,
    }
}

/// How a light fades with distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Falloff {
    /// Its colour at a third of its range, and gently to nothing.
    #[default]
    Smooth,
    /// Evenly, from its colour to nothing at its range.
    Linear,
    /// Its colour at its radius, and half at twice that. This is how a real lamp looks.
    Inverse,
    /// Its colour at its radius, and a quarter at twice that.
    InverseSquare,
    /// Its colour at the lamp, and a quarter at its radius.
    SoftInverseSquare,
    /// Its colour at any distance.
    None,
}

/// How a light's brightness varies while it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LightStyle {
    #[default]
    Steady,
    /// It dips at random, like a failing tube.
    Flicker,
    /// It fades and returns every two seconds.
    Pulse,
}

/// It shines in wherever there is open sky, or a surface of that type.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Sun")]
pub struct SunEntry {
    /// The way that one looks to see it.
    pub yaw: f64,
    pub pitch: f64,
    #[serde(default = "white")]
    #[schemars(with = "[f64; 3]")]
    pub color: Vec3,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// A panorama, with the horizon along its bottom.
    pub texture: Option<String>,
    /// The light that comes from it.
    #[schemars(with = "Option<[f64; 3]>")]
    pub color: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fog {
    #[schemars(with = "[f64; 3]")]
    pub color: Vec3,
    /// Nothing further than this is drawn.
    pub distance: Positive,
}

fn white() -> Vec3 {
    Vec3::ONE
}

fn usual_penumbra() -> f64 {
    0.3
}
