//! The running program: the loop that joins the window, the simulation and the renderer.

mod background;
mod clock;
mod controls;
mod inspector;
mod play;
mod stage;
mod tour;

pub use play::play;
pub use stage::{Stage, Studio};
