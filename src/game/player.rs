//! Turns a command into the player's movement.

use glam::DVec3;

use super::TICK;
use super::movement::{Mobility, Walker};
use crate::format::script::Command;
use crate::geom::{look_rotation, yaw_rotation};
use crate::level::{PLAYER_BODY, Scene, Start};

/// Metres a second.
const WALK_SPEED: f64 = 5.0;
const RUN_SPEED: f64 = 8.0;
/// Reaches a little over a metre.
const JUMP_SPEED: f64 = 6.5;
const FLIGHT_SPEED: f64 = 8.0;
const FAST_FLIGHT_SPEED: f64 = 30.0;

/// Metres a second, each second. On the ground, walking pace comes in under a tenth of a second.
const GROUND_ACCELERATION: f64 = 60.0;
const AIR_ACCELERATION: f64 = 15.0;

const FULL_HEALTH: i32 = 100;

/// Metres above the feet.
const EYE_HEIGHT: f64 = 1.7;
/// The share of the eye's lag behind a step that is left after each tick.
const GLIDE: f64 = 0.84;
/// Metres. On steep stairs at a run, the eye gets no further behind than this.
const MOST_LAG: f64 = 0.6;
/// Degrees up or down.
const STEEPEST_LOOK: f64 = 89.0;
/// Metres below the lowest polygon at which the player has left the world.
const ABYSS: f64 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub walker: Walker,
    /// Degrees.
    pub yaw: f64,
    pub pitch: f64,
    pub health: i32,
    /// Passing through everything, to inspect a level.
    pub flying: bool,
    /// Metres by which the eye is still catching up after a step.
    eye_lag: f64,
    /// Holding the button gives one jump, on landing if need be, and not a string of them.
    has_jumped: bool,
}

impl Player {
    pub fn new(start: &Start) -> Self {
        Self {
            walker: Walker {
                feet: start.feet,
                ..Walker::default()
            },
            yaw: start.yaw,
            pitch: 0.0,
            health: FULL_HEALTH,
            flying: start.flying,
            eye_lag: 0.0,
            has_jumped: false,
        }
    }

    pub fn eye(&self) -> DVec3 {
        self.walker.feet + DVec3::Y * (EYE_HEIGHT - self.eye_lag)
    }

    pub fn centre(&self) -> DVec3 {
        self.walker.feet + DVec3::Y * PLAYER_BODY.half_height
    }

    pub fn limit_pitch(pitch: f64) -> f64 {
        pitch.clamp(-STEEPEST_LOOK, STEEPEST_LOOK)
    }

    pub(super) fn tick(&mut self, scene: &Scene, command: &Command) {
        self.yaw = command.yaw.unwrap_or(self.yaw);
        self.pitch = Self::limit_pitch(command.pitch.unwrap_or(self.pitch));
        self.flying ^= command.toggle_flight;
        if let Some(feet) = command.teleport {
            self.walker = Walker {
                feet,
                ..Walker::default()
            };
        }
        self.eye_lag *= GLIDE;
        if self.flying {
            return self.fly(command);
        }
        self.steer(command);
        self.jump(command);
        let stepped = Mobility {
            scene,
            body: PLAYER_BODY,
        }
        .walk(&mut self.walker);
        self.eye_lag = (self.eye_lag + stepped).clamp(-MOST_LAG, MOST_LAG);
        if self.walker.feet.y < scene.level.tree().bounds().min.y - ABYSS {
            *self = Self::new(&scene.level.start);
        }
    }

    fn steer(&mut self, command: &Command) {
        let speed = if command.run { RUN_SPEED } else { WALK_SPEED };
        let wanted = yaw_rotation(self.yaw) * heading(command) * speed;
        let acceleration = match self.walker.ground {
            Some(_) => GROUND_ACCELERATION,
            // Letting go in mid-air does not cut a jump short.
            None if wanted == DVec3::ZERO => 0.0,
            None => AIR_ACCELERATION,
        };
        let velocity = &mut self.walker.velocity;
        *velocity = velocity.move_towards(wanted.with_y(velocity.y), acceleration * TICK);
    }

    fn jump(&mut self, command: &Command) {
        self.has_jumped &= command.jump;
        if command.jump && !self.has_jumped && self.walker.ground.take().is_some() {
            self.walker.velocity.y = JUMP_SPEED;
            self.has_jumped = true;
        }
    }

    fn fly(&mut self, command: &Command) {
        let speed = if command.run {
            FAST_FLIGHT_SPEED
        } else {
            FLIGHT_SPEED
        };
        let lift = if command.jump { DVec3::Y } else { DVec3::ZERO };
        let direction = look_rotation(self.yaw, self.pitch) * heading(command) + lift;
        self.walker = Walker {
            feet: self.walker.feet + direction * speed * TICK,
            ..Walker::default()
        };
    }
}

/// The way to go, relative to the view. Going two ways at once is no faster than going one.
fn heading(command: &Command) -> DVec3 {
    DVec3::new(command.movement.x, 0.0, -command.movement.y).clamp_length_max(1.0)
}
