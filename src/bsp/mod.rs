//! The binary space partition, and everything that is answered by walking it.
//!
//! The input is any soup of convex polygons. Nothing here infers "solid" from "behind a polygon",
//! so holes and flipped faces cost speed at worst. Nothing here knows of textures, files or players.

mod beam;
mod build;
mod filing;
mod flow;
mod frontier;
mod lists;
mod openings;
mod polygon;
mod portals;
mod progress;
mod pvs;
mod splitter;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
mod validate;
#[cfg(test)]
mod visibility_tests;

pub use filing::Filing;
pub use frontier::Frontier;
pub use lists::Lists;
pub use polygon::{Polygon, Traits};
pub use portals::{Portal, Portals};
pub use progress::Progress;
pub use pvs::Pvs;
pub use trace::{Body, Hit, Path};
pub use tree::{Fragment, Node, NodeId, NodeKind, Split, Stack, Tree};
