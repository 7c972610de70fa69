//! The inputs of a bake apart from the tree: lamps, sun, sky and the surfaces' reflectance.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3, Vec3};
use serde::Serialize;

use super::cut_out::CutOut;
use super::lamp::{Lamp, wrapped};
use crate::bsp::Polygon;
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
    pub mixing: Mixing,
    /// One for each of the level's surfaces.
    pub reflectances: Vec<Reflectance>,
    /// The level's own polygons that have holes.
    pub cut_outs: Vec<ShadowCaster>,
    /// The polygons of props.
    pub shadow_casters: Vec<ShadowCaster>,
    /// The boxes of the fixtures, each of which gets a light cube.
    pub objects: Vec<Bounds>,
    /// The polygons of the objects that are lit as walls are, where they begin. Each has its object's
    /// number as its `surface`.
    #[serde(skip)]
    pub object_polygons: Vec<Polygon>,
    /// For those of them that move, some of the places that they go to.
    pub moves: BTreeMap<u32, Vec<DAffine3>>,
}

/// How lights add up. One alone is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Mixing {
    /// As they are, gamma-encoded, as in Quake.
    #[default]
    Additive,
    /// In linear light, for which the square of a gamma-encoded light is close enough.
    Physical,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sun {
    /// A unit vector.
    pub towards: DVec3,
    pub color: Vec3,
}

/// A polygon that casts a shadow but is not a wall.
#[derive(Clone, Debug, Serialize)]
pub struct ShadowCaster {
    pub corners: Corners<DVec3>,
    pub plane: Plane,
    /// Without one, it stops all light.
    pub cut_out: Option<Box<CutOut>>,
}

/// How a surface reflects and emits light.
#[derive(Clone, Debug, Serialize)]
pub struct Reflectance {
    /// The mean colour of its texture.
    pub albedo: Vec3,
    /// What it casts on its surroundings.
    pub emission: Vec3,
}

impl Mixing {
    /// The form in which a light can be summed, averaged and shadowed.
    pub fn decoded(self, light: Vec3) -> Vec3 {
        match self {
            Self::Additive => light,
            Self::Physical => light * light.abs(),
        }
    }

    /// The inverse of [`Self::decoded`], for a sum that is not negative.
    pub fn encoded(self, sum: Vec3) -> Vec3 {
        match self {
            Self::Additive => sum,
            Self::Physical => sum.max(Vec3::ZERO).map(f32::sqrt),
        }
    }

    pub fn sum(self, first: Vec3, second: Vec3) -> Vec3 {
        self.encoded(self.decoded(first) + self.decoded(second))
    }

    /// What has to be added to `part` to give `whole`.
    pub fn remainder(self, whole: Vec3, part: Vec3) -> Vec3 {
        self.sum(whole, -part)
    }
}

impl Sun {
    pub fn light_on(&self, normal: DVec3) -> Vec3 {
        self.color * wrapped(normal.dot(self.towards)) as f32
    }
}
