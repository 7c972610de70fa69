//! The running program: the loop that joins the window, the simulation and the renderer.

mod background;
mod clock;
mod controls;
mod editing;
mod flow;
mod frame;
mod input;
mod inspector;
mod level_renderer;
mod loaded_level;
mod menu;
mod play;
mod preferences;
mod reloader;
mod reloading;
mod saves;
mod session;
mod tour;

pub use level_renderer::OffscreenRenderer;
pub use play::{Launch, play};
