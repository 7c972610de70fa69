//! Tests that drive the built program as a user does. They are one crate so that they link once.

mod bench;
mod commands;
mod compile;
mod convert;
// These rely on X11 and Mesa.
#[cfg(target_os = "linux")]
mod drivers;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod graphics;
mod looks;
mod modding;
mod packing;
mod pictures;
#[cfg(target_os = "linux")]
mod reloading;
mod replay;
#[cfg(target_os = "linux")]
mod screens;
#[cfg(target_os = "linux")]
mod sound;
mod support;
mod surfaces;
mod things;
mod trenchbroom;
#[cfg(target_os = "linux")]
mod window;
