//! Visibility: from a camera and the tree to the polygons that may show.

mod camera;
mod leaves;
mod links;
mod screen;
mod visible_set;
mod visited;

pub use camera::Camera;
pub use links::LeafLinks;
pub use screen::{Projector, Rect};
pub use visible_set::{CullMode, VisibleSet, all_drawn};
