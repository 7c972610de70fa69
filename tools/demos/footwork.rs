//! Keeping out of the way, and getting round a shield.

use glam::{DQuat, DVec3};

use crate::fighting::FLANKED;
use crate::game::{Area, Enemy, Projectile, Row, TICKS_PER_SECOND};
use crate::walking::{across, room_along};

/// Metres from an enemy within which the bot backs away.
const TOO_CLOSE: f64 = 4.5;
/// Metres within which a projectile will pass for it to be worth a sidestep.
const NEAR_MISS: f64 = 1.2;
/// Metres that the bot strays from where it left its route, and that it keeps from walls and drops.
const LEASH: f64 = 2.5;
const MARGIN: f64 = 1.0;
/// Metres that it keeps from a puddle's edge.
const PUDDLE_MARGIN: f64 = 0.3;
/// Metres from a shield at which it begins to go round, and that it then keeps.
const FLANKING_RANGE: f64 = 6.0;
const ORBIT: f64 = 2.2;
/// Seconds before a wave arrives at which it jumps.
const JUMP_LEAD: f64 = 0.3;

#[derive(Default)]
pub struct Footwork {
    steps_left: bool,
    /// Where the feet were in the tick before.
    last_feet: DVec3,
}

impl Footwork {
    /// The way to go so as not to be hit, staying near `post`. Zero if all is well.
    pub fn heading(&mut self, row: &Row, post: DVec3, target: Option<&Enemy>) -> DVec3 {
        if let Some(puddle) = puddle_at(row.feet, row) {
            return nearest_open(across(puddle.at, row.feet).normalize_or(DVec3::X), row);
        }
        let is_near = |enemy: &&Enemy| across(row.feet, enemy.at).length() < FLANKING_RANGE;
        if let Some(enemy) = target.filter(|enemy| enemy.kind == FLANKED).filter(is_near) {
            return flank(enemy, row);
        }
        let is_open = |way: DVec3| {
            let offset = across(post, row.feet);
            room_along(way, row) >= MARGIN
                && (offset.length() < LEASH || offset.dot(way) < 0.0)
                && puddle_at(row.feet + way * MARGIN, row).is_none()
        };
        if let Some(danger) = danger(row) {
            let left = DVec3::Y.cross(danger).normalize_or_zero();
            let side = if self.steps_left { left } else { -left };
            if is_open(side) {
                return side;
            }
            if is_open(-side) {
                self.steps_left ^= true;
                return -side;
            }
        }
        let escapes = row.senses.enemies.iter();
        escapes
            .map(|enemy| across(enemy.at, row.feet))
            .filter(|away| away.length() < TOO_CLOSE)
            .map(DVec3::normalize_or_zero)
            .find(|&away| is_open(away))
            .unwrap_or_default()
    }

    /// Whether a wave is about to arrive. It has to be asked in every tick.
    pub fn must_jump(&mut self, row: &Row) -> bool {
        let velocity = across(self.last_feet, row.feet) * f64::from(TICKS_PER_SECOND);
        self.last_feet = row.feet;
        let is_due = |wave: &Area| {
            let out = across(wave.at, row.feet);
            let closing = wave.speed - velocity.dot(out.normalize_or_zero());
            (0.0..closing * JUMP_LEAD).contains(&(out.length() - wave.radius))
        };
        row.grounded && row.senses.waves.iter().any(is_due)
    }
}

fn puddle_at(feet: DVec3, row: &Row) -> Option<&Area> {
    let mut puddles = row.senses.puddles.iter();
    puddles.find(|puddle| puddle.at.distance(feet) < puddle.radius + PUDDLE_MARGIN)
}

/// The way round an enemy towards its back.
fn flank(enemy: &Enemy, row: &Row) -> DVec3 {
    /// The cosine of the angle from its front at which the bot is well behind it.
    const BEHIND: f64 = -0.5;
    let out = across(enemy.at, row.feet);
    let facing = DQuat::from_rotation_y(enemy.yaw.to_radians()) * DVec3::NEG_Z;
    let outwards = out.normalize_or(DVec3::X);
    if outwards.dot(facing) < BEHIND {
        return DVec3::ZERO;
    }
    let along = DVec3::Y.cross(outwards);
    let round = along * -along.dot(facing).signum();
    let wanted = round + outwards * (ORBIT - out.length()).clamp(-1.0, 1.0);
    nearest_open(wanted.normalize(), row)
}

/// The direction that is most like `wanted`, of those with room to go. Zero if there is none.
fn nearest_open(wanted: DVec3, row: &Row) -> DVec3 {
    /// Degrees.
    const TURNS: [f64; 9] = [0.0, 25.0, -25.0, 50.0, -50.0, 75.0, -75.0, 100.0, -100.0];
    let ways = TURNS.map(|turn| DQuat::from_rotation_y(turn.to_radians()) * wanted);
    let is_open = |way: &DVec3| room_along(*way, row) > 0.0;
    ways.into_iter().find(is_open).unwrap_or_default()
}

/// The direction from which an attack is coming.
fn danger(row: &Row) -> Option<DVec3> {
    let chest = row.feet.midpoint(row.senses.eye);
    let will_hit = |shot: &&Projectile| {
        let way = chest - shot.at;
        way.dot(shot.velocity) > 0.0 && way.reject_from(shot.velocity).length() < NEAR_MISS
    };
    let shot = row.senses.projectiles.iter().find(will_hit);
    let attacker = row.senses.enemies.iter().find(|enemy| enemy.attacking);
    let from_shot = shot.map(|shot| -shot.velocity);
    from_shot.or(attacker.map(|enemy| enemy.at - chest))
}
