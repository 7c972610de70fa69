//! From a camera and a world to an ordered list of things to draw.
//!
//! All culling and ordering happens here, in plain data, so it can be tested with no OpenGL.

mod animation;
mod camera;
mod chart;
mod close_up;
mod crisp_light;
mod culling;
mod draw_list;
mod effects;
mod errors;
mod figures;
mod frame;
mod hud;
mod inspect;
mod layers;
mod links;
mod marks;
mod object_bsp;
mod opaque;
mod options;
mod order;
mod overlay;
mod reach;
mod runs;
mod screen;
mod sheet;
mod sighting;
mod sketch;
mod sky;
mod stock;
mod style;
mod surfaces;
mod tally;
#[cfg(test)]
mod tests;
mod viewer;
mod workbench;

pub use camera::Camera;
pub use chart::Chart;
pub use crisp_light::LIGHTMAP_ENLARGEMENT;
pub use culling::CullMode;
pub use draw_list::{
    Atmosphere, Call, Depth, DrawList, FLASH_COUNT, GpuVertex, Paint, Setting, Shading, Shapes,
};
pub use effects::{Comfort, Effects};
pub use errors::ErrorBand;
pub use figures::Moment;
pub use hud::Hud;
pub use inspect::{Inspection, Show};
pub use options::{Options, Order};
pub use overlay::Overlay;
pub use sheet::{Row, Sheet};
pub use stock::Stock;
pub use style::{Style, palette_table};
pub use tally::Tally;
pub use viewer::Viewer;
pub use workbench::{Marker, MarkerRole, Workbench};
