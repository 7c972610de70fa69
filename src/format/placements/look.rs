//! The entries of a placement file that light a level and set its mood.
//!
//! A colour of 1 shows a texture as it is, and more is brighter.

use glam::{DVec3, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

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
        /// The distance at which it has faded to nothing.
        #[serde(default = "usual_range")]
        pub range: Positive,
        /// Whether it shines at first.
        #[serde(default = "yes")]
        pub on: bool,
        #[serde(default)]
        pub style: LightStyle,
        /// Makes it a spot light that shines this way. With only a `cone`, it shines down.
        #[schemars(with = "Option<[f64; 3]>")]
        pub direction: Option<DVec3>,
        /// Makes it a spot light whose beam is this many degrees across. With only a `direction`, 60.
        pub cone: Option<Positive>,
    }
}

/// How a light's brightness varies while it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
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

fn usual_range() -> Positive {
    Positive(8.0)
}
