//! Everything that changes in play, as plain data.

use super::enemy::Enemy;
use super::movers::{self, FixtureState};
use super::player::Player;
use crate::format::script::Command;
use crate::level::{Level, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// Ticks since the level began.
    pub ticks: u64,
    pub player: Player,
    /// One for each of the level's fixtures, in the same order.
    pub fixtures: Vec<FixtureState>,
    pub enemies: Vec<Enemy>,
}

impl World {
    pub fn new(level: &Level) -> Self {
        Self {
            ticks: 0,
            player: Player::new(&level.start),
            fixtures: vec![FixtureState::default(); level.fixtures.len()],
            enemies: level
                .enemies
                .iter()
                .map(|spawn| Enemy::new(spawn, level))
                .collect(),
        }
    }

    pub fn tick(&mut self, level: &Level, command: &Command) {
        self.ticks += 1;
        let openness = |index: usize| Some(self.fixtures[index].openness);
        self.player.tick(
            &Scene {
                level,
                openness: &openness,
            },
            command,
        );
        movers::tick(self, level, command);
        for enemy in &mut self.enemies {
            enemy.tick(level, &self.player);
        }
    }
}
