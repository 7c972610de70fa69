//! deadleaf: a retro first-person shooter on a BSP engine that plays any mesh as a level.
//!
//! Data flows one way: files, level, tick, draw list, OpenGL. `docs/architecture.md` is the map.
//! Programs drive the engine through its commands, so the only public item is [`run`].

#![deny(unsafe_code)]

mod app;
mod bsp;
mod cli;
mod format;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod geom;
mod level;
mod light;
mod platform;
mod render;
#[cfg(any(test, fuzzing))]
mod testing;
#[cfg(test)]
mod tests;
mod view;

pub use cli::run;
