//! Doors, lifts, switches and trigger volumes.

pub mod movers;
pub mod triggers;

pub use movers::with_collision;
