//! The simulation's only input.

use glam::{DVec2, DVec3};

/// Everything that the player asks for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// To the right and forwards, each from -1 to 1.
    pub movement: DVec2,
    pub run: bool,
    pub jump: bool,
    pub crouch: bool,
    /// The use button.
    pub activate: bool,
    pub fire: bool,
    /// Draws the weapon in this slot.
    pub weapon: Option<u8>,
    /// Draws the next weapon, or the one before if it is negative.
    pub cycle_weapon: i8,
    /// Starts or stops flying.
    pub toggle_flight: bool,
    /// Degrees. Without one, the player keeps looking the same way.
    pub yaw: Option<f64>,
    pub pitch: Option<f64>,
    /// Puts the feet here.
    pub teleport: Option<DVec3>,
}
