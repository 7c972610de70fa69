//! Static light: a lightmap for the level and a light cube for each object, baked by tracing rays.
//!
//! It needs no texture coordinates from the level's author. Nothing here knows of files or of how
//! things are drawn. A light of 1 shows a texture as it is, and 2 is the brightest there is.

pub mod bake;
mod curve;
mod cut_out;
mod glow;
mod grid;
mod lamp;
mod layer;
mod layout;
mod lightmap;
mod packed;
mod patch;
mod rays;
mod rig;
pub mod stand_in;

pub use cut_out::{Coverage, CutOut};
pub use glow::glowing_lamps;
pub use lamp::{Cone, Lamp};
pub use layout::{Facing, LightmapLayout};
pub use lightmap::{Baked, LightCube, Lightmap};
pub use packed::PackedLight;
pub use patch::Polygons;
pub use rig::{LightRig, Mixing, Reflectance, ShadowCaster, Sun};
