//! Shots, explosions and damage.

pub mod areas;
pub mod damage;
pub mod shots;
mod strikes;

pub use areas::{Areas, Puddle, Wave};
pub use shots::Projectile;
