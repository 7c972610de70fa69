//! The simulation: `world.tick(level, command)`, sixty times a second.
//!
//! It knows no window, clock or file, and never reads the visibility data or the light. The same
//! commands on the same level give the same world, bit for bit. What is only for the eye or the
//! ear leaves it as [`GameEvent`]s, and never comes back.

mod ai;
mod bodies;
mod combat;
mod command;
mod event;
mod mechanisms;
mod physics;
mod player;
mod setup;
mod snapshot;
#[cfg(test)]
mod tests;
mod world;

pub use ai::{Activity, Enemy, Navigation};
pub use combat::{Projectile, Puddle, Wave};
pub use command::Command;
pub use event::GameEvent;
pub use mechanisms::{MoverState, ObjectStates, Signals, VolumeState, is_light_on, is_switch_on};
pub use physics::Walker;
pub use player::{Inventory, Perception, Pickup, Player};
pub use setup::Setup;
pub use snapshot::Snapshot;
pub use world::{LevelStats, State, World};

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
