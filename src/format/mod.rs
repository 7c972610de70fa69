//! Readers and writers of the files that users make.
//!
//! Each turns text into plain data and says what is wrong with it. None opens a file, and none
//! knows what the engine does with the result.

pub mod ac3d;
pub mod kinds;
pub mod limits;
mod lines;
mod mesh;
pub mod obj;
pub mod placements;
mod problem;
pub mod save;
pub mod script;
pub mod settings;
mod suggest;
mod text;
mod toml_file;
pub mod views;
pub mod wav;
pub mod zfx;

pub use mesh::{Face, Material, Mesh, Part};
pub use problem::{Problem, Refusal};
pub use suggest::{closest, suggestion};
pub use text::Text;
pub use toml_file::read_toml;
