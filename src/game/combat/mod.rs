//! Shots, explosions and damage.

pub mod damage;
pub mod shots;

pub use shots::Projectile;
