//! Climbing a ladder.

use glam::DVec3;

use super::{Player, heading};
use crate::bsp::Sweep;
use crate::format::placements::EntityType;
use crate::game::TICK;
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::physics::CharacterController;
use crate::geom::{Plane, yaw_rotation};
use crate::level::{CollisionWorld, Entity};

/// Metres a second: up or down, along the rungs, and in towards the wall.
const CLIMB_SPEED: f64 = 3.0;
const SIDLE_SPEED: f64 = 1.5;
const CLING_SPEED: f64 = 2.0;
/// Metres a second, away from the wall and upwards.
const JUMP_OFF_SPEED: f64 = 4.0;
/// Degrees of pitch below which moving towards the wall goes down.
const LOOKING_DOWN: f64 = -45.0;
/// A heading that goes less than this towards the wall, or away from it, does not climb.
const LEAST_APPROACH: f64 = 0.3;
/// Metres climbed from one footstep to the next.
const RUNG_STRIDE: f64 = 0.9;

impl Player {
    /// `None` unless the player holds on to a ladder.
    pub(super) fn climbing_velocity(
        &self,
        collision: &CollisionWorld,
        command: &Command,
    ) -> Option<DVec3> {
        let (_, ladder) = collision
            .volumes_touching(EntityType::Ladder, self.bounds())
            .next()?;
        let to_wall = ladder.pose.rotation * DVec3::NEG_Z;
        let wish = yaw_rotation(self.yaw) * heading(command);
        let approach = wish.dot(to_wall);
        let rise = match approach {
            LEAST_APPROACH.. if self.pitch >= LOOKING_DOWN => 1.0,
            _ if approach.abs() >= LEAST_APPROACH => -1.0,
            _ => 0.0,
        };
        let velocity = self.walker.velocity;
        let has_jumped_off = velocity.y > 0.0 && velocity.dot(to_wall) < -JUMP_OFF_SPEED / 2.0;
        if has_jumped_off || (self.walker.ground.is_some() && rise <= 0.0) {
            return None;
        }
        if command.jump && !self.has_jumped && rise <= 0.0 {
            return Some((DVec3::Y - to_wall) * JUMP_OFF_SPEED);
        }
        // Only a climber who is going up presses in, which takes them over the edge at the top.
        let presses_in = rise > 0.0 && self.may_press_in(collision, ladder, to_wall);
        let cling = to_wall * CLING_SPEED * f64::from(u8::from(presses_in));
        Some(
            DVec3::Y * rise * CLIMB_SPEED
                + wish.reject_from_normalized(to_wall) * SIDLE_SPEED
                + cling,
        )
    }

    /// The rungs are not solid, so a ladder with no wall is passed only where a floor lies beyond.
    fn may_press_in(&self, collision: &CollisionWorld, ladder: &Entity, to_wall: DVec3) -> bool {
        /// Metres beyond the body, and above and below the feet, at which to look for that floor.
        const REACH: f64 = 0.5;
        let (feet, radius) = (self.walker.feet, self.body().radius);
        let (_, gap) = ladder.bounds.span(&Plane::through(feet, to_wall));
        let beyond = feet + to_wall * (radius + REACH);
        let plumb = Sweep::ray(beyond + DVec3::Y * REACH, beyond - DVec3::Y * REACH);
        let is_off_the_ground = feet.y > ladder.bounds.min.y + REACH;
        gap > radius + CLING_SPEED * TICK || (is_off_the_ground && !collision.is_clear(&plumb))
    }

    pub(super) fn climb(
        &mut self,
        controller: CharacterController,
        velocity: DVec3,
        events: &mut Vec<GameEvent>,
    ) {
        let rung = |player: &Self| (player.walker.feet.y / RUNG_STRIDE).floor();
        let before = rung(self);
        self.walker.velocity = velocity;
        controller.drift(&mut self.walker);
        if velocity.y < 0.0 {
            controller.land(&mut self.walker);
        }
        if rung(self) != before {
            events.push(GameEvent::sound("climb", None));
        }
    }
}
