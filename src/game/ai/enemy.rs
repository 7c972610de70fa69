//! One enemy's state, and what others do to it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::nav::PathFollower;
use super::quarry::Grudge;
use crate::assets::KindId;
use crate::bsp::Cylinder;
use crate::format::Difficulty;
use crate::format::kinds::EnemyKind;
use crate::game::combat::damage::Damage;
use crate::game::event::GameEvent;
use crate::game::physics::Walker;
use crate::game::ticks_in;
use crate::level::{EntityId, Level};

/// Seconds from noticing the player to the first attack.
const REACTION_TIME: f64 = 0.5;
/// Seconds after a flinch in which hits cause no other, so that rapid fire cannot hold it helpless.
const STEADY_TIME: f64 = 1.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    #[serde(default)]
    pub id: EntityId,
    pub kind: KindId,
    pub walker: Walker,
    /// Degrees.
    pub yaw: f64,
    pub health: i32,
    pub activity: Activity,
    /// Metres that it has gone, for its legs and wheels to keep pace with.
    pub travelled: f64,
    /// What it saw when it last looked.
    #[serde(rename = "sees_player")]
    pub(super) sees_quarry: bool,
    /// It saw its quarry, but its attack would have met something else.
    #[serde(default)]
    pub(super) is_shot_blocked: bool,
    /// The point that its attack is aimed at.
    pub aim: DVec3,
    /// Until it may attack again, and until it may flinch again.
    pub(super) reload_ticks: u32,
    pub(super) steady_ticks: u32,
    /// The point of its patrol that it is making for.
    pub(super) waypoint: usize,
    #[serde(default)]
    pub(super) follower: PathFollower,
    /// The number of the attack that it is making, or last made.
    #[serde(default)]
    pub attack: usize,
    /// Its place in the list of attacks that it takes in turn.
    #[serde(default)]
    pub(super) turn: usize,
    #[serde(default)]
    pub(super) phases_begun: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) grudge: Option<Grudge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// Waiting for a trigger or a summoner, removed, or left out at this difficulty.
    Absent,
    Idle,
    Patrolling,
    Chasing,
    /// Giving warning of an attack.
    Signalling {
        ticks_left: u32,
    },
    Attacking {
        ticks_left: u32,
    },
    Flinching {
        ticks_left: u32,
    },
    Dead,
}

/// Where an enemy is, for shots and other bodies to meet. It is small, so a crowd is quick to search.
#[derive(Clone, Copy)]
pub struct Hitbox {
    pub id: EntityId,
    pub centre: DVec3,
    pub shape: Cylinder,
}

impl Enemy {
    /// `None` if the entity is no enemy.
    pub fn spawn(id: EntityId, level: &Level, difficulty: Difficulty) -> Option<Self> {
        let entity = &level.entities[id];
        let spawn = entity.as_enemy()?;
        let activity = match spawn.patrol[..] {
            _ if entity.is_hidden || !entity.difficulties.has(difficulty) => Activity::Absent,
            _ if spawn.summoner.is_some() => Activity::Absent,
            [] => Activity::Idle,
            _ => Activity::Patrolling,
        };
        Some(Self {
            id,
            kind: spawn.kind,
            walker: Walker::at(entity.pose.at),
            yaw: entity.yaw,
            health: level.catalog.enemies[spawn.kind].rules.health,
            activity,
            travelled: 0.0,
            sees_quarry: false,
            is_shot_blocked: false,
            aim: DVec3::ZERO,
            reload_ticks: 0,
            steady_ticks: 0,
            waypoint: 0,
            follower: PathFollower::default(),
            attack: 0,
            turn: 0,
            phases_begun: 0,
            grudge: None,
        })
    }

    pub fn is_present(&self) -> bool {
        !matches!(self.activity, Activity::Absent | Activity::Dead)
    }

    pub fn is_awake(&self) -> bool {
        self.is_present() && !matches!(self.activity, Activity::Idle | Activity::Patrolling)
    }

    pub fn rules<'a>(&self, level: &'a Level) -> &'a EnemyKind {
        &level.catalog.enemies[self.kind].rules
    }

    /// The shape that shots hit, and that other bodies keep out of.
    pub fn target(&self, level: &Level) -> Cylinder {
        let rules = self.rules(level);
        Cylinder {
            radius: rules.radius.0,
            half_height: rules.height.0 / 2.0,
        }
    }

    /// The shape that walls stop. Unless it is bulky, it is no larger than the player's, so it can
    /// follow anywhere.
    pub fn body(&self, level: &Level) -> Cylinder {
        let whole = self.target(level);
        if self.rules(level).bulky {
            return whole;
        }
        let player = level.movement.body();
        Cylinder {
            radius: whole.radius.min(player.radius),
            half_height: whole.half_height.min(player.half_height),
        }
    }

    pub fn centre(&self, level: &Level) -> DVec3 {
        self.target(level).centre_over(self.walker.feet)
    }

    pub fn hitbox(&self, level: &Level) -> Hitbox {
        Hitbox {
            id: self.id,
            centre: self.centre(level),
            shape: self.target(level),
        }
    }

    pub fn wake(&mut self, level: &Level, events: &mut Vec<GameEvent>) {
        if self.is_present() && !self.is_awake() {
            self.activity = Activity::Chasing;
            self.reload_ticks = ticks_in(REACTION_TIME);
            events.extend(GameEvent::named_sound(
                &self.rules(level).sounds.alert,
                Some(self.centre(level)),
            ));
        }
    }

    /// Brings it into the level if it was hidden, and sets it hunting.
    pub fn summon(&mut self, level: &Level, events: &mut Vec<GameEvent>) {
        if self.activity == Activity::Absent {
            self.activity = Activity::Idle;
            events.push(GameEvent::appearance(self.centre(level)));
        }
        self.wake(level, events);
    }

    /// Takes it out of the level, unless it is dead.
    pub fn vanish(&mut self) {
        if self.is_present() {
            self.activity = Activity::Absent;
        }
    }

    pub fn suffer(&mut self, damage: i32, level: &Level, events: &mut Vec<GameEvent>) {
        let (rules, at) = (self.rules(level), Some(self.centre(level)));
        let least = self
            .next_threshold(level)
            .filter(|_| damage != Damage::FATAL);
        let least = least.map_or(i32::MIN, |least| least.min(self.health));
        self.health = self.health.saturating_sub(damage).max(least);
        if self.health <= 0 {
            self.activity = Activity::Dead;
            return events.extend(GameEvent::named_sound(&rules.sounds.death, at));
        }
        self.wake(level, events);
        if self.steady_ticks == 0 && rules.flinch > 0.0 {
            self.activity = Activity::Flinching {
                ticks_left: ticks_in(rules.flinch),
            };
            self.steady_ticks = ticks_in(rules.flinch + STEADY_TIME);
            events.extend(GameEvent::named_sound(&rules.sounds.pain, at));
        }
    }
}
