//! Executes a draw list with OpenGL 3.3 core.
//!
//! Only this folder uses `gl` and, outside tests, `unsafe`. It decides nothing: what to draw, and
//! in which order, is settled before it is called.
//!
//! Every OpenGL call needs loaded functions and a current context. [`Driver`] is the proof of both,
//! and every object here keeps one, so that it is deleted before the context is.

#![allow(unsafe_code)]

mod buffers;
mod driver;
mod lightmaps;
mod program;
mod renderer;
mod sampler;
mod scene_target;
mod target;
mod texture;
mod texture_cache;
mod viewport;

pub use driver::{Context, Driver};
pub use renderer::Renderer;
pub use target::{Destination, RenderTarget};
