//! The simulation: `world.tick(level, command)`, sixty times a second.
//!
//! It knows no window, clock or file, and never reads the visibility data or the light. The same
//! commands on the same level give the same world, bit for bit. What is only for the eye or the
//! ear leaves it as [`Event`]s, and never comes back.

mod arms;
mod enemy;
mod event;
mod harm;
mod liquid;
mod movement;
mod movers;
mod perception;
mod pickups;
mod player;
mod routes;
mod shots;
#[cfg(test)]
mod tests;
mod triggers;
mod world;

pub use enemy::{Activity, Enemy};
pub use event::Event;
pub use movers::in_scene;
pub use perception::Perception;
pub use pickups::Pickup;
pub use player::Player;
pub use shots::Projectile;
pub use world::{State, Tally, World};

pub const TICKS_PER_SECOND: f64 = 60.0;
/// Seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND;

/// The nearest whole number of ticks.
pub fn ticks_in(seconds: f64) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}

/// The turn from one yaw to another the short way round, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}
