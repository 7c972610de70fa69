//! How bodies move through the level.

mod controller;
pub mod liquid;

pub use controller::{CharacterController, Walker};
