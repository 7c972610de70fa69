//! Movers, switches, relays and volumes, and the targets that join them.

mod lights;
mod mover_state;
mod movers;
mod objects;
mod riders;
mod sounds;
mod switches;
mod targets;
mod transport;
mod volumes;

pub use lights::is_light_on;
pub use mover_state::MoverState;
pub use movers::tick_movers;
pub use objects::ObjectStates;
pub use switches::{is_switch_on, press, tick_switches};
pub use targets::{Signals, fire_targets, remove, signal_all, tick_signals};
pub use transport::tick_transport;
pub use volumes::{VolumeState, awaits_a_shot, tick_volumes, trip};
