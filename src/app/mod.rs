//! The running program: the loop that joins the window, the simulation and the renderer.

mod attempt;
mod background;
mod clock;
mod controls;
mod editing;
mod editor;
mod flow;
mod frame;
mod input;
mod inspector;
mod menu;
mod play;
mod preferences;
mod reloader;
mod reloading;
mod saves;
mod sound;
mod stage;
mod tour;
mod venue;

pub use play::{Launch, play};
pub use stage::{Stage, Studio};
