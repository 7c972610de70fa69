//! The binary space partition, and everything that is answered by walking it.
//!
//! The input is any soup of convex polygons. Nothing here infers "solid" from "behind a polygon",
//! so holes and flipped faces cost speed at worst. Nothing here knows of textures, files or players.

mod build;
mod filing;
mod lists;
mod polygon;
mod splitter;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

pub use filing::Filing;
pub use lists::Lists;
pub use polygon::{Polygon, Traits};
pub use trace::{Body, Hit, Path};
pub use tree::{Fragment, Node, NodeId, NodeKind, Split, Stack, Tree};
