//! The simulation: `world.tick(level, command)`, sixty times a second.
//!
//! It knows no window, clock or file, and never reads the visibility data or the light. The same
//! commands on the same level give the same world, bit for bit.

mod enemy;
mod movement;
mod movers;
mod player;
#[cfg(test)]
mod tests;
mod world;

pub use player::Player;
pub use world::World;

pub const TICKS_PER_SECOND: f64 = 60.0;
/// Seconds.
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND;

/// The turn from one yaw to another the short way round, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}
