//! Tests that drive the built program as a user does. They are one crate so that they link once.

mod cli;
mod drawing;
mod support;
// These rely on X11 and Mesa.
#[cfg(target_os = "linux")]
mod window;
