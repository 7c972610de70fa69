//! Visibility: from a camera and the tree to the polygons that may show.

mod camera;
mod coverage;
mod leaves;
mod screen;
mod visible_set;
mod visited;

pub use camera::Camera;
pub use coverage::{Coverage, Found, Objects};
pub use screen::{Projector, Rect};
pub use visible_set::{CullMode, VisibleSet, all_drawn};
