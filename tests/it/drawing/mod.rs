//! What OpenGL draws with no window. The tests for Linux alone rely on X11 and Mesa.

#[cfg(target_os = "linux")]
mod drivers;
mod looks;
#[cfg(target_os = "linux")]
mod no_display;
mod pictures;
mod surfaces;
