//! Builds a frame's draw list from a camera and a world.
//!
//! `vis` does the culling. `scene` gathers what is visible, `sort` orders and batches it, and
//! `effects` and `debug` add to it. All of it is plain data, so it can be tested with no OpenGL.

mod buffers;
mod builder;
mod debug;
mod draw_list;
mod effects;
mod frame;
mod mipmaps;
mod options;
mod scene;
mod sky;
mod sort;
mod stats;
mod style;
#[cfg(test)]
mod tests;
mod warm_up;

pub use buffers::{LIGHTMAP_ENLARGEMENT, LightTile, Relit, Remixed, StaticBuffers};
pub use builder::DrawListBuilder;
pub use debug::{DebugDraw, Inspection, Show};
pub use draw_list::{
    Atmosphere, Call, Depth, DrawList, DrawState, FLASH_COUNT, GpuVertex, Material, Shading, Shapes,
};
pub use effects::{Comfort, Effects};
pub use mipmaps::mipmaps;
pub use options::{DrawOptions, DrawOrder};
pub use scene::{Interpolation, SceneView};
pub use stats::FrameStats;
pub use style::{Style, palette_table};
pub use warm_up::draw_states;
