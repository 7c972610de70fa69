//! Readers and writers of the files that users make.
//!
//! Each turns bytes into plain data and says what is wrong with it. None opens a file, and none
//! knows what the engine does with the result.

pub mod animations;
pub mod audio;
mod difficulty;
pub mod font;
pub mod image_file;
pub mod kinds;
pub mod lines;
pub mod manifest;
pub mod mesh;
pub mod placements;
pub mod settings;
mod toml_file;
pub mod views;

pub use difficulty::{Difficulties, Difficulty};
pub use toml_file::{read_toml, read_toml_over};
