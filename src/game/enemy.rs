//! Enemies, which stand and watch.

use glam::DVec3;

use super::{Player, TICK, turn_between};
use crate::level::{KindId, Level, Spawn, yaw_towards};

/// Metres.
const NOTICE_RANGE: f64 = 20.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub kind: KindId,
    pub feet: DVec3,
    /// Degrees.
    pub yaw: f64,
    pub health: i32,
}

impl Enemy {
    pub fn new(spawn: &Spawn, level: &Level) -> Self {
        let health = level.catalog.enemies[spawn.kind].rules.health;
        Self {
            kind: spawn.kind,
            feet: spawn.feet,
            yaw: spawn.yaw,
            health,
        }
    }

    pub fn tick(&mut self, level: &Level, player: &Player) {
        if self.feet.distance(player.walker.feet) < NOTICE_RANGE {
            let most = level.catalog.enemies[self.kind].rules.turn_speed.abs() * TICK;
            let wanted = yaw_towards(self.feet, player.walker.feet);
            self.yaw += turn_between(self.yaw, wanted).clamp(-most, most);
        }
    }
}
