//! The stages that an enemy goes through as it loses health.

use super::{Activity, Enemy};
use crate::format::kinds::{EnemyKind, Phase};
use crate::game::event::GameEvent;
use crate::game::mechanisms::signal_all;
use crate::game::ticks_in;
use crate::game::world::World;
use crate::level::{Level, PhaseLinks};

/// What the screen shows of an enemy with a title.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossStatus<'a> {
    pub title: &'a str,
    /// Of its health, from 0 to 1.
    pub share: f64,
    pub is_shielded: bool,
}

impl World {
    /// The first enemy with a title that is awake.
    pub fn boss<'a>(&self, level: &'a Level) -> Option<BossStatus<'a>> {
        let mut awake = self.enemies.iter().filter(|enemy| enemy.is_awake());
        awake.find_map(|enemy| {
            let rules = enemy.rules(level);
            Some(BossStatus {
                title: rules.title.as_deref()?,
                share: (f64::from(enemy.health) / f64::from(rules.health.max(1))).clamp(0.0, 1.0),
                is_shielded: enemy.is_shielded_from(None, self, level),
            })
        })
    }
}

pub fn begin_those_due(world: &mut World, level: &Level) {
    for place in 0..world.enemies.len() {
        let enemy = &mut world.enemies[place];
        if enemy.is_awake()
            && enemy.begin_next_phase(level, &mut world.events)
            && let Some(links) = enemy.phase_links(level)
        {
            let source = enemy.id;
            signal_all(world, level, source, &links.targets);
        }
    }
}

/// The health at which a phase begins. It is never so low that the enemy is dead.
fn threshold(phase: &Phase, rules: &EnemyKind) -> i32 {
    ((phase.health * f64::from(rules.health)).round() as i32).max(1)
}

impl Enemy {
    pub(super) fn phase<'a>(&self, level: &'a Level) -> Option<&'a Phase> {
        let index = self.phases_begun.checked_sub(1)?;
        self.rules(level).phases.get(index)
    }

    pub(super) fn phase_links<'a>(&self, level: &'a Level) -> Option<&'a PhaseLinks> {
        let index = self.phases_begun.checked_sub(1)?;
        level.entities[self.id].as_enemy()?.phases.get(index)
    }

    /// The health at which it next changes, apart from a change on waking.
    pub(super) fn next_threshold(&self, level: &Level) -> Option<i32> {
        let rules = self.rules(level);
        let mut to_come = rules.phases.iter().skip(self.phases_begun);
        Some(threshold(to_come.find(|phase| phase.health < 1.0)?, rules))
    }

    /// Metres a second.
    pub fn speed(&self, level: &Level) -> f64 {
        let of_phase = self.phase(level).and_then(|phase| phase.speed);
        of_phase.unwrap_or(self.rules(level).speed)
    }

    /// Says whether one was due.
    fn begin_next_phase(&mut self, level: &Level, events: &mut Vec<GameEvent>) -> bool {
        let rules = self.rules(level);
        let next = rules.phases.get(self.phases_begun);
        let Some(phase) = next.filter(|phase| self.health <= threshold(phase, rules)) else {
            return false;
        };
        self.phases_begun += 1;
        self.turn = 0;
        if phase.pause > 0.0 {
            let ticks_left = ticks_in(phase.pause);
            self.activity = Activity::Flinching { ticks_left };
        }
        events.extend(GameEvent::named_sound(
            &phase.sound,
            Some(self.centre(level)),
        ));
        events.extend(phase.message.clone().map(GameEvent::Message));
        true
    }
}
