//! The player's state, and the choice in each tick between flying, climbing, swimming and walking.

mod climbing;
mod gifts;
mod inventory;
mod perception;
pub mod pickups;
mod swimming;
mod walking;
mod weapons;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::TICK;
use super::ai::Enemy;
use super::command::Command;
use super::event::GameEvent;
use super::physics::{CharacterController, Walker};
use crate::bsp::Cylinder;
use crate::format::placements::Movement;
use crate::format::views::View;
use crate::geom::{Bounds, look_rotation};
use crate::level::{CollisionWorld, Level};

pub use inventory::Inventory;
pub use perception::Perception;
pub use pickups::Pickup;

/// Metres a second.
const FLIGHT_SPEED: f64 = 8.0;
const FAST_FLIGHT_SPEED: f64 = 30.0;
/// Metres of the body that are above the eye, at least.
const BROW: f64 = 0.04;
/// The share of the eye's lag behind a step that is left after each tick.
const GLIDE: f64 = 0.84;
/// Degrees up or down.
const STEEPEST_LOOK: f64 = 89.0;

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
    /// A copy of the level's.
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
            walker: Walker::at(level.start.feet),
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
        self.body().centre_over(self.walker.feet)
    }

    pub fn body(&self) -> Cylinder {
        match self.is_crouched {
            true => self.movement.crouched_body(),
            false => self.movement.body(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.body().bounds_over(self.walker.feet)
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
            self.put_at(feet);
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
        } else if self.is_swimming(command) {
            self.swim(controller, command);
        } else {
            self.walk(controller, command, enemies, events);
        }
        if !self.flying && self.walker.has_left_the_world(level.tree()) {
            self.put_at(level.start.feet);
            self.flying = level.start.flying;
        }
        self.feel_liquid(level);
        events.extend(
            self.footfall(&before, was_wet)
                .map(|name| GameEvent::sound(name, None)),
        );
    }

    fn put_at(&mut self, feet: DVec3) {
        self.walker = Walker::at(feet);
        self.leave_liquid();
    }

    /// The way to go when up and down are free too.
    fn free_heading(&self, command: &Command) -> DVec3 {
        let lift = if command.jump { DVec3::Y } else { DVec3::ZERO };
        look_rotation(self.yaw, self.pitch) * heading(command) + lift
    }

    fn fly(&mut self, command: &Command) {
        let speed = if command.run {
            FAST_FLIGHT_SPEED
        } else {
            FLIGHT_SPEED
        };
        let direction = self.free_heading(command);
        self.walker = Walker::at(self.walker.feet + direction * speed * TICK);
    }
}

/// The way to go, relative to the view. Going two ways at once is no faster than going one.
fn heading(command: &Command) -> DVec3 {
    DVec3::new(command.movement.x, 0.0, -command.movement.y).clamp_length_max(1.0)
}
