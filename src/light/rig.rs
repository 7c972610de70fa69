//! The inputs of a bake apart from the tree: lamps, sun, sky and the surfaces' reflectance.

use glam::{DVec3, Vec3};
use serde::Serialize;

use crate::bsp::SurfaceFlags;
use crate::geom::polygon::Corners;
use crate::geom::{Bounds, Plane};

#[derive(Clone, Debug, Default, Serialize)]
pub struct LightRig {
    pub lamps: Vec<Lamp>,
    /// Those that switch or flicker. Each is baked into a layer of its own.
    pub layered_lamps: Vec<Lamp>,
    pub sun: Option<Sun>,
    /// The light that a floor gets from a wholly open sky.
    pub sky: Vec3,
    /// Light that reaches everything, reduced by ambient occlusion.
    pub ambient: Vec3,
    /// One for each of the level's surfaces.
    pub reflectances: Vec<Reflectance>,
    pub shadow_casters: Vec<ShadowCaster>,
    /// The boxes of the fixtures, each of which gets a light cube.
    pub objects: Vec<Bounds>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Lamp {
    pub at: DVec3,
    pub color: Vec3,
    /// Metres at which it has faded to nothing.
    pub range: f64,
    /// The normal of an emissive surface's lamp. `None` is a point light that shines all round.
    pub facing: Option<DVec3>,
    /// Only a spot light has one.
    pub cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cone {
    /// A unit vector, the way that the light goes.
    pub axis: DVec3,
    /// Radians from the axis to where the light has faded to nothing.
    pub half_angle: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sun {
    /// A unit vector.
    pub towards: DVec3,
    pub color: Vec3,
}

/// A polygon of a prop or of foliage, which casts a shadow but is not a wall.
#[derive(Clone, Debug, Serialize)]
pub struct ShadowCaster {
    pub corners: Corners<DVec3>,
    pub plane: Plane,
    pub flags: SurfaceFlags,
}

/// How a surface reflects and emits light.
#[derive(Clone, Debug, Serialize)]
pub struct Reflectance {
    /// The mean colour of its texture.
    pub albedo: Vec3,
    pub emission: Vec3,
}

impl Lamp {
    /// The box round all that it can light.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.at, DVec3::splat(self.range))
    }

    pub fn reaches(&self, bounds: &Bounds) -> bool {
        bounds.nearest(self.at).distance_squared(self.at) < self.range * self.range
    }

    /// The lamp's light on a surface at `point`, ignoring shadows.
    pub fn light_on(&self, point: DVec3, normal: DVec3) -> Vec3 {
        /// Makes a lamp of colour 1 give a light of 1 at a third of its range.
        const GAIN: f64 = 2.25;
        let (direction, distance) = (self.at - point).normalize_and_length();
        let fade = (1.0 - distance / self.range).max(0.0).powi(2);
        let beam = self
            .facing
            .map_or(1.0, |facing| wrapped(-facing.dot(direction)));
        let spot = self.cone.map_or(1.0, |cone| cone.share(-direction));
        self.color * (GAIN * fade * beam * spot * wrapped(normal.dot(direction))) as f32
    }
}

impl Cone {
    /// The share of the lamp's light that leaves along the unit vector `way`.
    fn share(&self, way: DVec3) -> f64 {
        /// The outer share of the angle, over which the light fades.
        const PENUMBRA: f64 = 0.3;
        let angle = self.axis.dot(way).clamp(-1.0, 1.0).acos();
        let inside = ((1.0 - angle / self.half_angle) / PENUMBRA).clamp(0.0, 1.0);
        inside * inside * (3.0 - 2.0 * inside)
    }
}

impl Sun {
    pub fn light_on(&self, normal: DVec3) -> Vec3 {
        self.color * wrapped(normal.dot(self.towards)) as f32
    }
}

/// Lambert's cosine term, softened. Light is multiplied with gamma-encoded colours, where the plain
/// cosine would leave slanting light far too dim.
fn wrapped(cosine: f64) -> f64 {
    cosine.max(0.0).sqrt()
}
