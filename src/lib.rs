//! deadleaf: a retro first-person shooter on a BSP engine that plays any mesh as a level.
//!
//! Data flows one way: files, level, tick, draw list, OpenGL. `docs/architecture.md` is the map.
//! Programs drive the engine through its commands, so the only supported item is [`run`].

#![deny(unsafe_code)]

mod app;
mod assets;
mod audio;
mod bsp;
mod cli;
mod diag;
mod draw;
mod editor;
mod format;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod geom;
mod level;
mod light;
mod limits;
mod platform;
mod render;
mod save;
mod script;
#[cfg(any(test, fuzzing))]
mod testing;
#[cfg(test)]
mod tests;
mod ui;
#[doc(hidden)]
pub mod unsupported;
mod vfs;
mod vis;

use std::panic;
use std::process::ExitCode;

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    platform::attach_console();
    panic::catch_unwind(cli::run).unwrap_or_else(|cause| {
        let formatted = cause.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(cause.downcast_ref::<&str>().copied());
        let message = message.unwrap_or_default();
        platform::show_if_unseen(&format!("deadleaf stopped because of a bug.\n\n{message}"));
        panic::resume_unwind(cause)
    })
}
