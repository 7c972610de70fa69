//! Sounds, their captions, and music.

mod captions;
mod music;
mod sounds;

pub use captions::load_captions;
pub use music::{Music, Track};
pub use sounds::Sounds;
