//! Planes, boxes, polygons and frustums. Nothing here knows what a level is.
//!
//! Space is right-handed with y up, in metres. A polygon's front is the side from which its
//! corners run counter-clockwise. Doubles keep a level exact a kilometre from the origin.

mod bounds;
mod box_tree;
mod convex;
mod frustum;
mod plane;
pub mod polygon;
mod pose;
mod quad;
pub mod tolerance;
mod vectors;
mod vertex;

pub use bounds::Bounds;
pub use box_tree::BoxTree;
pub use convex::convex_pieces;
pub use frustum::{Frustum, PlaneMask};
pub use plane::{Plane, Side};
pub use pose::Pose;
pub use quad::Quad;
pub use vectors::{
    axis_directions, exact_key, forward, horizontal_distance, look_rotation, yaw_rotation,
};
pub use vertex::{ShadingNormal, Vertex};
