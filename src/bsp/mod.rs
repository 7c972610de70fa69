//! The BSP tree and what is derived from it: traces, portals, the PVS and an index of objects.
//!
//! The input is any soup of convex polygons. Nothing here infers "solid" from "behind a polygon",
//! so holes and flipped faces cost speed at worst. Nothing here knows of textures, files or
//! players.

mod build;
mod frontier;
mod lists;
mod object_index;
mod packed;
mod polygon;
mod portals;
mod progress;
mod pvs;
mod repairs;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
mod validate;

pub use frontier::Frontier;
pub use object_index::ObjectIndex;
pub use packed::{PackedNode, PackedTree};
pub use polygon::{Polygon, SurfaceFlags};
pub use portals::{Portal, Portals};
pub use progress::Progress;
pub use pvs::Pvs;
pub use repairs::{Decal, Repairs};
pub use trace::{Cylinder, Hit, Sweep};
pub use tree::{Fragment, NodeId, NodeKind, Stack, Tree};
