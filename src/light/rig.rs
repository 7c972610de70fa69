//! All that decides a level's light, apart from its tree.

use glam::{DVec3, Vec3};
use serde::Serialize;

use crate::bsp::SurfaceFlags;
use crate::geom::{Bounds, Plane};

#[derive(Clone, Debug, Default, Serialize)]
pub struct LightRig {
    pub lamps: Vec<Lamp>,
    pub sun: Option<Sun>,
    /// What a floor under a wholly open sky gets from it.
    pub sky: Vec3,
    /// What everything gets, less in corners.
    pub ambient: Vec3,
    /// One for each of the level's surfaces.
    pub reflectances: Vec<Reflectance>,
    /// The polygons of props and leaves, which cast shadows but are not walls.
    pub shadow_casters: Vec<(Vec<DVec3>, Plane, SurfaceFlags)>,
    /// The boxes of the fixtures, each of which gets a light cube.
    pub objects: Vec<Bounds>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Lamp {
    pub at: DVec3,
    pub color: Vec3,
    /// Metres at which it has faded to nothing.
    pub range: f64,
    /// The way that a glowing surface faces. A lamp with none shines all round.
    pub facing: Option<DVec3>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sun {
    /// A unit vector.
    pub towards: DVec3,
    pub color: Vec3,
}

/// What a surface does with light.
#[derive(Clone, Debug, Serialize)]
pub struct Reflectance {
    /// The mean colour of its texture.
    pub albedo: Vec3,
    pub emission: Vec3,
}

impl Lamp {
    /// What it gives a surface at `point` if nothing is in the way.
    pub fn light_on(&self, point: DVec3, normal: DVec3) -> Vec3 {
        /// Makes a lamp of colour 1 give a light of 1 at a third of its range.
        const GAIN: f64 = 2.25;
        let (direction, distance) = (self.at - point).normalize_and_length();
        let fade = (1.0 - distance / self.range).max(0.0).powi(2);
        let beam = self
            .facing
            .map_or(1.0, |facing| wrapped(-facing.dot(direction)));
        self.color * (GAIN * fade * beam * wrapped(normal.dot(direction))) as f32
    }
}

impl Sun {
    pub fn light_on(&self, normal: DVec3) -> Vec3 {
        self.color * wrapped(normal.dot(self.towards)) as f32
    }
}

/// How much light a surface takes at an angle with this cosine. Light is multiplied with colours
/// as the screen shows them, where the plain cosine would leave slanting light far too dim.
fn wrapped(cosine: f64) -> f64 {
    cosine.max(0.0).sqrt()
}
