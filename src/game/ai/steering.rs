//! Where an enemy heads, and how it gets there without a fall or a collision.

use glam::DVec3;

use super::nav::{LONGEST_DROP, PathFollower, is_hazardous};
use super::{AiContext, Enemy};
use crate::bsp::{Cylinder, Sweep};
use crate::format::kinds::{EnemyKind, Locomotion};
use crate::format::placements::EntityType;
use crate::game::physics::CharacterController;
use crate::game::{MoverState, TICK, ticks_in, turn_between};
use crate::geom::{horizontal_distance, yaw_rotation};
use crate::level::{CollisionWorld, Level, yaw_towards};

/// Metres a second, each second.
const ACCELERATION: f64 = 30.0;
/// The share of its speed at which an enemy patrols.
const PATROL_PACE: f64 = 0.45;
/// Metres from a patrol's point that count as being there.
const ARRIVED: f64 = 0.5;
/// Metres above the player's feet that a flyer likes to be.
const HOVER_HEIGHT: f64 = 2.0;
/// Seconds that a flyer circles one way before it turns back.
const CIRCLING_TIME: f64 = 2.5;
/// Metres above the floor at which a flyer travels: over stairs, and under lintels.
const CRUISING_HEIGHT: f64 = 0.9;
/// Metres. A flyer higher than this above a floor follows no route.
const LONGEST_SHADOW: f64 = 10.0;
/// Metres. This close, a walker goes straight for the player, whom the routes lag behind.
const CLOSE_QUARTERS: f64 = 2.0;
/// Metres a second at which bodies that overlap are eased apart.
const PARTING_SPEED: f64 = 1.5;

impl Enemy {
    pub fn turn_towards(&mut self, point: DVec3, rules: &EnemyKind) {
        let most = rules.turn_speed.0 * TICK;
        self.yaw += turn_between(self.yaw, yaw_towards(self.walker.feet, point)).clamp(-most, most);
    }

    /// Faces `point`, and returns the velocity that goes there at full speed.
    fn head_for(&mut self, point: DVec3, level: &Level) -> DVec3 {
        let rules = self.rules(level);
        self.turn_towards(point, rules);
        let way = match rules.locomotion() {
            Locomotion::Walk => (point - self.walker.feet).with_y(0.0),
            Locomotion::Fly => point - self.walker.feet,
        };
        way.normalize_or_zero() * self.speed(level)
    }

    pub fn patrol(&mut self, level: &Level) -> DVec3 {
        let entity = &level.entities[self.id];
        let points = entity.as_enemy().map_or(&[][..], |spawn| &spawn.patrol);
        // The round ends where the enemy was placed.
        self.waypoint %= points.len() + 1;
        let point = points.get(self.waypoint).copied().unwrap_or(entity.pose.at);
        if horizontal_distance(self.walker.feet, point) < ARRIVED {
            self.waypoint += 1;
        }
        self.head_for(point, level) * PATROL_PACE
    }

    pub fn chase(&mut self, stagger: u64, around: &AiContext) -> DVec3 {
        let level = around.collision.level;
        let (rules, quarry) = (self.rules(level), around.quarry.feet);
        if !around.quarry.is_fair_game {
            return DVec3::ZERO;
        }
        let is_well_placed = self.sees_quarry
            && !self.is_shot_blocked
            && horizontal_distance(self.walker.feet, quarry) <= rules.keeps_distance;
        if !is_well_placed && !rules.guards {
            return match rules.bulky || self.grudge.is_some() {
                true => self.steer_round(around),
                false => self.pursue(around),
            };
        }
        self.turn_towards(quarry, rules);
        match rules.locomotion() {
            Locomotion::Fly if !rules.guards => {
                self.circle(quarry, stagger, around.ticks) * self.speed(level)
            }
            _ => DVec3::ZERO,
        }
    }

    /// The way round `quarry`, and up or down to hover above it.
    fn circle(&self, quarry: DVec3, stagger: u64, ticks: u64) -> DVec3 {
        let lap = ticks / u64::from(ticks_in(CIRCLING_TIME)) + stagger;
        let sideways = (quarry - self.walker.feet)
            .cross(DVec3::Y)
            .normalize_or_zero();
        let climb = (quarry.y + HOVER_HEIGHT - self.walker.feet.y).clamp(-1.0, 1.0);
        let side = if lap.is_multiple_of(2) {
            sideways
        } else {
            -sideways
        };
        side.with_y(climb)
    }

    /// The velocity that leads to the player: straight where that will do, and else by the routes.
    fn pursue(&mut self, around: &AiContext) -> DVec3 {
        let level = around.collision.level;
        let (rules, feet) = (self.rules(level), self.walker.feet);
        let controller = self.controller(around);
        let (lift, straight_range) = match rules.locomotion() {
            Locomotion::Walk => (DVec3::ZERO, CLOSE_QUARTERS),
            Locomotion::Fly => (DVec3::Y * CRUISING_HEIGHT, f64::INFINITY),
        };
        let quarry = around.quarry.feet + lift;
        let is_straight = self.sees_quarry
            && feet.distance(quarry) < straight_range
            && controller.sweep(feet, quarry - feet).1.is_none();
        if is_straight {
            self.follower = PathFollower::default();
            return self.head_for(quarry, level);
        }
        // Routes run along floors, so a flyer follows them with its shadow.
        let shadow = match rules.locomotion() {
            Locomotion::Fly => controller.sweep(feet, DVec3::NEG_Y * LONGEST_SHADOW).0,
            Locomotion::Walk => feet,
        };
        let mover_underfoot = self
            .walker
            .ground
            .and_then(|ground| around.objects.movers.get(&ground.object?));
        let is_carried = mover_underfoot.is_some_and(MoverState::is_moving);
        let point = match self.follower.next_point(around.nav, level, shadow) {
            Some(point) => point,
            None if is_carried => return DVec3::ZERO,
            None => return self.grope_towards(quarry, around.collision),
        };
        let wanted = self.head_for(point + lift, level);
        // It corners without skidding, or it would overshoot a doorway.
        let velocity = self.walker.velocity;
        self.walker.velocity = match rules.locomotion() {
            Locomotion::Fly => wanted.clamp_length_max(velocity.length()),
            Locomotion::Walk => wanted
                .clamp_length_max(velocity.with_y(0.0).length())
                .with_y(velocity.y),
        };
        wanted
    }

    /// Heads for the quarry, or as near to that way as is clear. The routes are no use to one that
    /// is wider than the player, or that hunts another enemy.
    fn steer_round(&mut self, around: &AiContext) -> DVec3 {
        /// Degrees off the straight way, in the order in which they are tried.
        const SWERVES: [f64; 7] = [0.0, 35.0, 70.0, 100.0, -35.0, -70.0, -100.0];
        /// Metres.
        const FEELER: f64 = 0.6;
        let (collision, level) = (around.collision, around.collision.level);
        let (feet, body) = (self.walker.feet, self.body(level));
        self.follower = PathFollower::default();
        let straight = self.head_for(around.quarry.feet, level);
        let controller = CharacterController { collision, body };
        let is_on_a_pad = |feet: DVec3| {
            let bounds = body.bounds_over(feet);
            let pads = [EntityType::Push, EntityType::Teleporter];
            pads.into_iter().any(|pad| collision.touches(pad, bounds))
        };
        let is_clear = |way: &DVec3| {
            let ahead = way.normalize_or_zero() * FEELER;
            let above_steps = feet + DVec3::Y * level.movement.step;
            controller.sweep(above_steps, ahead).1.is_none()
                && (!is_on_a_pad(feet + ahead) || is_on_a_pad(feet))
        };
        let mut ways = SWERVES
            .into_iter()
            .map(|turn| yaw_rotation(turn) * straight);
        ways.find(is_clear).unwrap_or_default()
    }

    /// With no route it goes straight, and waits at a wall for a route to reach it.
    fn grope_towards(&mut self, quarry: DVec3, collision: &CollisionWorld) -> DVec3 {
        /// Metres, from the top of its body.
        const FEELER: f64 = 1.0;
        let wanted = self.head_for(quarry, collision.level);
        let from = self.walker.feet + DVec3::Y * self.body(collision.level).half_height * 2.0;
        let feeler = Sweep::ray(from, from + wanted.normalize_or_zero() * FEELER);
        if self.sees_quarry || collision.is_clear(&feeler) {
            wanted
        } else {
            DVec3::ZERO
        }
    }

    /// Moves for one tick, as near to `wanted` as is safe.
    pub fn go(&mut self, wanted: DVec3, around: &AiContext) {
        self.walker.velocity = self.safe_velocity(wanted, around);
        let (start, controller) = (self.walker.feet, self.controller(around));
        match self.rules(around.collision.level).locomotion() {
            Locomotion::Walk => _ = controller.walk(&mut self.walker),
            Locomotion::Fly => controller.drift(&mut self.walker),
        }
        self.travelled += horizontal_distance(start, self.walker.feet);
    }

    /// Accelerates towards `wanted`, but not into another body, off a cliff or into a hazard.
    fn safe_velocity(&self, wanted: DVec3, around: &AiContext) -> DVec3 {
        let (level, walker) = (around.collision.level, &self.walker);
        let wanted = match self.rules(level).locomotion() {
            Locomotion::Walk => wanted.with_y(walker.velocity.y),
            Locomotion::Fly => wanted,
        };
        let velocity = walker.velocity.move_towards(wanted, ACCELERATION * TICK);

        let others = around.crowd.iter().filter(|other| other.id != self.id);
        let others = others.map(|other| (other.centre, other.shape));
        let others = others.chain([(around.player.centre(), level.movement.body())]);
        let velocity = clear_of(velocity, self.centre(level), self.target(level), others);

        // A route is found for a whole footprint, so it may run along the very edge of a plank.
        let footprint = match self.follower.is_on_a_route() {
            true => self.body(level).radius,
            false => 0.0,
        };
        let is_safe = walker.ground.is_none()
            || is_safe_ahead(around.collision, walker.feet, velocity, footprint);
        if is_safe { velocity } else { DVec3::ZERO }
    }

    fn controller<'a>(&self, around: &AiContext<'a>) -> CharacterController<'a> {
        CharacterController {
            collision: around.collision,
            body: self.body(around.collision.level),
        }
    }
}

/// Whether there is a floor just ahead, not far down, with no hazard on it. It may be as much as
/// `footprint` metres to the side.
fn is_safe_ahead(collision: &CollisionWorld, feet: DVec3, velocity: DVec3, footprint: f64) -> bool {
    /// Metres ahead, and up from which to look down.
    const LOOK_AHEAD: f64 = 0.15;
    const LOOK_FROM: f64 = 0.6;
    let Some(heading) = velocity.with_y(0.0).try_normalize() else {
        return true;
    };
    let ahead = feet + heading * LOOK_AHEAD;
    let down = Sweep::ray(
        ahead + DVec3::Y * LOOK_FROM,
        ahead - DVec3::Y * LONGEST_DROP,
    );
    let is_hazardous = |point: DVec3| is_hazardous(collision, point);
    let is_safe = |down: Sweep| {
        let floor = collision.trace(&down).map(|floor| down.at(floor.fraction));
        floor.is_some_and(|floor| !is_hazardous(floor) || is_hazardous(feet))
    };
    let body = Cylinder {
        radius: footprint,
        half_height: 0.0,
    };
    is_safe(down) || (footprint > 0.0 && is_safe(Sweep { body, ..down }))
}

/// A velocity that slides round the `others` that a body touches, and eases it out of any that it
/// is in. Bodies never push each other, so none is ever pushed into a wall.
pub fn clear_of(
    mut velocity: DVec3,
    centre: DVec3,
    body: Cylinder,
    others: impl Iterator<Item = (DVec3, Cylinder)>,
) -> DVec3 {
    for (other_centre, other) in others {
        let apart = centre - other_centre;
        let touching = body.radius + other.radius;
        let reach = touching + velocity.length() * TICK;
        if apart.with_y(0.0).length_squared() > reach * reach
            || apart.y.abs() >= body.half_height + other.half_height
        {
            continue;
        }
        let away = apart.with_y(0.0).normalize_or(DVec3::X);
        let least_speed = ((touching - apart.with_y(0.0).length()) / TICK).min(PARTING_SPEED);
        velocity += away * (least_speed - velocity.dot(away)).max(0.0);
    }
    velocity
}
