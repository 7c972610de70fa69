//! Turns a command into the player's movement.

mod climbing;
mod gifts;
mod inventory;
mod perception;
pub mod pickups;
mod weapons;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::TICK;
use super::ai::{self, Enemy};
use super::command::Command;
use super::event::GameEvent;
use super::physics::liquid::{self, Liquid};
use super::physics::{CharacterController, Walker};
use crate::bsp::Cylinder;
use crate::format::placements::Movement;
use crate::format::views::View;
use crate::geom::{Bounds, look_rotation, yaw_rotation};
use crate::level::{CollisionWorld, Level};

pub use inventory::Inventory;
pub use perception::Perception;
pub use pickups::Pickup;

/// Metres a second.
const SINK_SPEED: f64 = 0.4;
const FLIGHT_SPEED: f64 = 8.0;
const FAST_FLIGHT_SPEED: f64 = 30.0;

/// Metres a second, each second. On the ground, walking pace comes in under a tenth of a second.
const GROUND_ACCELERATION: f64 = 60.0;
const AIR_ACCELERATION: f64 = 15.0;

const SWIM_ACCELERATION: f64 = 20.0;

/// Metres of liquid that slow the player, and that carry them.
const WADING_DEPTH: f64 = 0.3;
const SWIMMING_DEPTH: f64 = 1.2;
/// Metres from one footstep to the next.
const STRIDE: f64 = 2.0;
/// Metres a second. A landing is heard if the fall was faster than this.
const HARD_LANDING: f64 = 5.0;

/// Metres of the body that are above the eye, at least.
const BROW: f64 = 0.04;
/// The share of the eye's lag behind a step that is left after each tick.
const GLIDE: f64 = 0.84;
/// Metres. On steep stairs at a run, the eye gets no further behind than this.
const MOST_LAG: f64 = 0.6;
/// Degrees up or down.
const STEEPEST_LOOK: f64 = 89.0;
/// Metres a second at which crouching lowers the eye.
const CROUCH_RATE: f64 = 5.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub walker: Walker,
    /// Degrees.
    pub yaw: f64,
    pub pitch: f64,
    pub inventory: Inventory,
    /// Passing through everything and noticed by nothing, to inspect a level.
    pub flying: bool,
    /// Nothing harms the player, though enemies still attack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_invulnerable: bool,
    /// The eye is below the surface.
    pub is_under_liquid: bool,
    /// Metres gone on foot.
    pub travelled: f64,
    /// Until a weapon can fire.
    pub reload_ticks: u32,
    /// The height of the surface of the liquid that the feet are in.
    surface: Option<f64>,
    /// Metres by which the eye is still catching up after a step.
    eye_lag: f64,
    /// Holding the button gives one jump, on landing if need be, and not a string of them.
    has_jumped: bool,
    /// Each second, from the liquid that the feet are in.
    #[serde(default)]
    pub liquid_damage: f64,
    #[serde(default)]
    is_crouched: bool,
    /// Metres by which the eye has gone down with the crouch so far.
    #[serde(default)]
    eye_drop: f64,
    /// The level's.
    #[serde(skip)]
    pub(super) movement: Movement,
}

impl Player {
    pub fn new(level: &Level, carried_in: Option<Inventory>) -> Self {
        let rules = &level.catalog.player;
        let weapons = || rules.weapons.iter().map(|name| name.to_lowercase());
        let afresh = || Inventory {
            health: rules.health,
            weapon: weapons().next().unwrap_or_default(),
            weapons: weapons().collect(),
            ammo: rules.ammo.clone(),
            ..Inventory::default()
        };
        Self {
            walker: Walker {
                feet: level.start.feet,
                ..Walker::default()
            },
            yaw: level.start.yaw,
            pitch: 0.0,
            inventory: carried_in.unwrap_or_else(afresh),
            flying: level.start.flying,
            is_invulnerable: false,
            is_under_liquid: false,
            travelled: 0.0,
            reload_ticks: 0,
            surface: None,
            eye_lag: 0.0,
            has_jumped: false,
            liquid_damage: 0.0,
            is_crouched: false,
            eye_drop: 0.0,
            movement: level.movement,
        }
    }

    pub fn eye(&self) -> DVec3 {
        self.walker.feet + DVec3::Y * (self.eye_height() - self.eye_lag - self.eye_drop)
    }

    /// Metres above the feet, standing.
    fn eye_height(&self) -> f64 {
        self.movement.eye_height.min(self.movement.height - BROW)
    }

    pub fn view(&self) -> View {
        View {
            eye: self.eye(),
            yaw: self.yaw,
            pitch: self.pitch,
        }
    }

    pub fn centre(&self) -> DVec3 {
        self.walker.feet + DVec3::Y * self.body().half_height
    }

    pub fn body(&self) -> Cylinder {
        match self.is_crouched {
            true => self.movement.crouched_body(),
            false => self.movement.body(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.walker.bounds(self.body())
    }

    pub fn limit_pitch(pitch: f64) -> f64 {
        pitch.clamp(-STEEPEST_LOOK, STEEPEST_LOOK)
    }

    pub fn tick(
        &mut self,
        collision: &CollisionWorld,
        command: &Command,
        enemies: &[Enemy],
        events: &mut Vec<GameEvent>,
    ) {
        self.yaw = command.yaw.unwrap_or(self.yaw);
        self.pitch = Self::limit_pitch(command.pitch.unwrap_or(self.pitch));
        self.flying ^= command.toggle_flight;
        if let Some(feet) = command.teleport {
            self.walker = Walker {
                feet,
                ..Walker::default()
            };
            self.leave_liquid();
        }
        self.eye_lag *= GLIDE;
        self.crouch(collision, command.crouch && !self.flying);
        let (level, before, was_wet) = (collision.level, self.walker, self.surface.is_some());
        let controller = CharacterController {
            collision,
            body: self.body(),
        };
        if self.flying {
            self.fly(command);
        } else if let Some(velocity) = self.climbing_velocity(collision, command) {
            self.has_jumped &= command.jump;
            self.climb(controller, velocity, events);
        } else if self.depth() >= SWIMMING_DEPTH
            && (self.walker.ground.is_none() || command.jump || self.is_under_liquid)
        {
            self.swim(controller, command);
        } else {
            self.walk(controller, command, enemies, events);
        }
        if !self.flying && self.walker.has_left_the_world(level.tree()) {
            self.walker = Walker {
                feet: level.start.feet,
                ..Walker::default()
            };
            self.flying = level.start.flying;
        }
        self.feel_liquid(level);
        events.extend(
            self.footfall(&before, was_wet)
                .map(|name| GameEvent::sound(name, None)),
        );
    }

    /// The player stands up only where there is room.
    fn crouch(&mut self, collision: &CollisionWorld, is_wanted: bool) {
        let (upright, crouched) = (self.movement.body(), self.movement.crouched_body());
        let standing = self.walker.feet + DVec3::Y * upright.half_height;
        let is_held_down = || !self.flying && collision.overlaps(standing, upright);
        self.is_crouched = is_wanted || (self.is_crouched && is_held_down());
        let depth = 2.0 * (upright.half_height - crouched.half_height);
        let wanted = if self.is_crouched { depth } else { 0.0 };
        self.eye_drop += (wanted - self.eye_drop).clamp(-CROUCH_RATE * TICK, CROUCH_RATE * TICK);
    }

    /// After a jump to another place, whose roof must not be taken for that of a flooded tunnel.
    pub(super) fn leave_liquid(&mut self) {
        self.surface = None;
    }

    fn feel_liquid(&mut self, level: &Level) {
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

    /// Counts the distance gone since `before`, and names the sound that the feet make, if any.
    fn footfall(&mut self, before: &Walker, was_wet: bool) -> Option<&'static str> {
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

    fn walk(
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

    fn swim(&mut self, controller: CharacterController, command: &Command) {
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

    /// The way to go when up and down are free too.
    fn free_heading(&self, command: &Command) -> DVec3 {
        let lift = if command.jump { DVec3::Y } else { DVec3::ZERO };
        look_rotation(self.yaw, self.pitch) * heading(command) + lift
    }

    fn steer(&mut self, command: &Command) {
        let pace = if self.depth() >= WADING_DEPTH {
            self.movement.wading_pace
        } else {
            1.0
        };
        let speed = pace
            * match (self.is_crouched, command.run) {
                (true, _) => self.movement.crouch_speed,
                (_, true) => self.movement.run_speed,
                _ => self.movement.walk_speed,
            };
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

    fn jump(&mut self, command: &Command, events: &mut Vec<GameEvent>) {
        self.has_jumped &= command.jump;
        if command.jump && !self.has_jumped && self.walker.ground.take().is_some() {
            self.walker.velocity.y = self.movement.jump_speed;
            self.has_jumped = true;
            events.push(GameEvent::sound("jump", None));
        }
    }

    fn fly(&mut self, command: &Command) {
        let speed = if command.run {
            FAST_FLIGHT_SPEED
        } else {
            FLIGHT_SPEED
        };
        let direction = self.free_heading(command);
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
