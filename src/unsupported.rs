//! Internals that the programs in `tools/` share with the engine.
//!
//! This is not part of the supported API: anything here may change or go in any release.

pub use crate::format::mesh::ac3d::{decimal, write as write_ac3d};
pub use crate::format::mesh::{Face, ImportedMaterial, ImportedObject, ImportedScene};
pub use crate::geom::{Plane, ShadingNormal, Side, Vertex, polygon};
