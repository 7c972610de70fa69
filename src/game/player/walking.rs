//! Going on foot: running, jumping, crouching, and the sound of it.

use glam::DVec3;

use super::{Player, heading};
use crate::game::TICK;
use crate::game::ai::{self, Enemy};
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::physics::{CharacterController, Walker};
use crate::geom::yaw_rotation;
use crate::level::CollisionWorld;

/// Metres a second, each second. On the ground, walking pace comes in under a tenth of a second.
const GROUND_ACCELERATION: f64 = 60.0;
const AIR_ACCELERATION: f64 = 15.0;
/// Metres. On steep stairs at a run, the eye gets no further behind than this.
const MOST_LAG: f64 = 0.6;
/// Metres a second at which crouching lowers the eye.
const CROUCH_RATE: f64 = 5.5;
/// Metres from one footstep to the next.
const STRIDE: f64 = 2.0;
/// Metres a second. A landing is heard if the fall was faster than this.
const HARD_LANDING: f64 = 5.0;

impl Player {
    pub(super) fn walk(
        &mut self,
        controller: CharacterController,
        command: &Command,
        enemies: &[Enemy],
        events: &mut Vec<GameEvent>,
    ) {
        let level = controller.collision.level;
        self.steer(command);
        let bodies = enemies
            .iter()
            .filter(|enemy| enemy.is_present())
            .map(|enemy| (enemy.centre(level), enemy.target(level)));
        self.walker.velocity =
            ai::clear_of(self.walker.velocity, self.centre(), self.body(), bodies);
        self.jump(command, events);
        let stepped = controller.walk(&mut self.walker);
        self.eye_lag = (self.eye_lag + stepped).clamp(-MOST_LAG, MOST_LAG);
    }

    fn steer(&mut self, command: &Command) {
        let speed = self.top_speed(command);
        let momentum = match self.walker.ground {
            None if self.movement.keeps_momentum => self.walker.velocity.with_y(0.0).length(),
            _ => 0.0,
        };
        let wanted = yaw_rotation(self.yaw) * heading(command) * speed.max(momentum);
        let acceleration = match self.walker.ground {
            Some(_) => GROUND_ACCELERATION,
            // Letting go in mid-air does not cut a jump short.
            None if wanted == DVec3::ZERO => 0.0,
            None => AIR_ACCELERATION,
        };
        let velocity = &mut self.walker.velocity;
        *velocity = velocity.move_towards(wanted.with_y(velocity.y), acceleration * TICK);
    }

    /// Metres a second.
    fn top_speed(&self, command: &Command) -> f64 {
        let on_dry_ground = match (self.is_crouched, command.run) {
            (true, _) => self.movement.crouch_speed,
            (_, true) => self.movement.run_speed,
            _ => self.movement.walk_speed,
        };
        match self.is_wading() {
            true => self.movement.wading_pace * on_dry_ground,
            false => on_dry_ground,
        }
    }

    fn jump(&mut self, command: &Command, events: &mut Vec<GameEvent>) {
        self.has_jumped &= command.jump;
        if command.jump && !self.has_jumped && self.walker.ground.take().is_some() {
            self.walker.velocity.y = self.movement.jump_speed;
            self.has_jumped = true;
            events.push(GameEvent::sound("jump", None));
        }
    }

    /// The player stands up only where there is room.
    pub(super) fn crouch(&mut self, collision: &CollisionWorld, is_wanted: bool) {
        let (upright, crouched) = (self.movement.body(), self.movement.crouched_body());
        let standing = upright.centre_over(self.walker.feet);
        let is_held_down = || !self.flying && collision.overlaps(standing, upright);
        self.is_crouched = is_wanted || (self.is_crouched && is_held_down());
        let depth = 2.0 * (upright.half_height - crouched.half_height);
        let wanted = if self.is_crouched { depth } else { 0.0 };
        self.eye_drop += (wanted - self.eye_drop).clamp(-CROUCH_RATE * TICK, CROUCH_RATE * TICK);
    }

    /// Counts the distance gone since `before`, and names the sound that the feet make, if any.
    pub(super) fn footfall(&mut self, before: &Walker, was_wet: bool) -> Option<&'static str> {
        let strides = (self.travelled / STRIDE).floor();
        let is_grounded = self.walker.ground.is_some();
        if is_grounded {
            self.travelled += self.walker.velocity.length() * TICK;
        }
        let is_wet = self.surface.is_some();
        let has_stepped = (self.travelled / STRIDE).floor() > strides;
        if is_wet && (has_stepped || !was_wet) {
            Some("splash")
        } else if is_grounded && before.velocity.y < -HARD_LANDING {
            Some("land")
        } else {
            has_stepped.then_some("step")
        }
    }
}
