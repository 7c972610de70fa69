//! The commands that draw a level with no window, and the options that they share.

mod bench;
mod film;
mod picture;
mod shot;

pub use bench::Bench;
pub use film::Film;
pub use shot::ShotCommand;
