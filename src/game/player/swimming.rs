//! Being in a liquid, and swimming in it.

use glam::DVec3;

use super::Player;
use crate::game::TICK;
use crate::game::command::Command;
use crate::game::physics::CharacterController;
use crate::game::physics::liquid::{self, Liquid};
use crate::level::Level;

/// Metres a second.
const SINK_SPEED: f64 = 0.4;
/// Metres a second, each second.
const SWIM_ACCELERATION: f64 = 20.0;
/// Metres of liquid that slow the player, and that carry them.
const WADING_DEPTH: f64 = 0.3;
const SWIMMING_DEPTH: f64 = 1.2;

impl Player {
    /// After a jump to another place, whose roof must not be taken for that of a flooded tunnel.
    pub fn leave_liquid(&mut self) {
        self.surface = None;
    }

    pub(super) fn feel_liquid(&mut self, level: &Level) {
        let damage = self.liquid_damage;
        let known = self.surface.map(|surface| Liquid { surface, damage });
        let found = liquid::around(&level.geometry, self.walker.feet, known);
        self.surface = found.map(|liquid| liquid.surface);
        self.liquid_damage = found.map_or(0.0, |liquid| liquid.damage);
        self.is_under_liquid = self.depth() > self.eye_height() - self.eye_drop;
    }

    /// Metres of liquid above the feet.
    fn depth(&self) -> f64 {
        self.surface
            .map_or(0.0, |surface| surface - self.walker.feet.y)
    }

    pub(super) fn is_wading(&self) -> bool {
        self.depth() >= WADING_DEPTH
    }

    /// With feet on the bottom and head in the air, the player walks until they jump.
    pub(super) fn is_swimming(&self, command: &Command) -> bool {
        self.depth() >= SWIMMING_DEPTH
            && (self.walker.ground.is_none() || command.jump || self.is_under_liquid)
    }

    pub(super) fn swim(&mut self, controller: CharacterController, command: &Command) {
        let stroke = self.free_heading(command).clamp_length_max(1.0) * self.movement.swim_speed;
        let wanted = if stroke == DVec3::ZERO {
            DVec3::NEG_Y * SINK_SPEED
        } else {
            stroke
        };
        self.walker.velocity = self
            .walker
            .velocity
            .move_towards(wanted, SWIM_ACCELERATION * TICK);
        let ahead = stroke.with_y(0.0).normalize_or_zero() * self.movement.radius;
        let is_at_the_rim = self.depth() < self.eye_height()
            && controller.sweep(self.walker.feet, ahead).1.is_some();
        if command.jump && is_at_the_rim {
            self.walker.velocity.y = self.movement.leap_speed;
        }
        controller.drift(&mut self.walker);
    }
}
