//! Sight and hearing.

use glam::DVec3;

use super::{AiContext, Enemy};

use crate::game::turn_between;
use crate::game::world::World;
use crate::geom::forward;
use crate::level::{Level, yaw_towards};

/// Enemies take turns to look, so that few do in any one tick.
const TICKS_BETWEEN_LOOKS: u64 = 10;
/// Metres. This close, a machine notices the player even behind its back.
const ALL_ROUND_RANGE: f64 = 10.0;
/// Metres that a shot is heard over in a straight line, and round corners on the same storey.
const OPEN_EARSHOT: f64 = 28.0;
const MUFFLED_EARSHOT: f64 = 9.0;
const STOREY: f64 = 2.0;

impl Enemy {
    pub fn look(&mut self, stagger: u64, around: &AiContext) {
        if !(around.ticks + stagger).is_multiple_of(TICKS_BETWEEN_LOOKS) {
            return;
        }
        let level = around.collision.level;
        let (eye, target) = (self.centre(level), around.quarry.eye);
        let distance = eye.distance(target);
        let is_ahead = || forward(self.yaw).dot(target - eye) > 0.0;
        self.sees_quarry = around.quarry.is_fair_game
            && distance <= self.rules(level).sight
            && (self.is_awake() || distance <= ALL_ROUND_RANGE || is_ahead())
            && around.collision.is_in_sight(eye, target);
        self.is_shot_blocked = self.sees_quarry && !self.has_line_of_fire(around);
    }

    /// Whether a point is in the sector ahead of it that is `arc` degrees wide.
    pub(super) fn has_ahead(&self, point: DVec3, arc: f64) -> bool {
        turn_between(self.yaw, yaw_towards(self.walker.feet, point)).abs() < arc / 2.0
    }
}

/// Wakes the enemies that hear a shot fired at `source`.
pub fn hear(world: &mut World, level: &Level, source: DVec3) {
    let collision = world.objects.collision(level);
    for enemy in world
        .enemies
        .iter_mut()
        .filter(|enemy| enemy.is_present() && !enemy.is_awake())
    {
        let is_deaf = level.entities[enemy.id]
            .as_enemy()
            .is_some_and(|spawn| spawn.deaf);
        let ear = enemy.centre(level);
        let distance = ear.distance(source);
        if distance > OPEN_EARSHOT || is_deaf {
            continue;
        }
        let is_close = distance <= MUFFLED_EARSHOT && (ear.y - source.y).abs() <= STOREY;
        if is_close || collision.trace_shot(source, ear).is_none() {
            enemy.wake(level, &mut world.events);
        }
    }
}
