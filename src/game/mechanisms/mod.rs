//! Doors, lifts, switches and trigger volumes.

pub mod movers;
mod objects;
mod riders;
mod switches;
mod targets;
mod volumes;

pub use movers::MoverState;
pub use objects::ObjectStates;
pub use switches::tick_switches;
pub use targets::fire_targets;
pub use volumes::{VolumeState, tick_volumes};
