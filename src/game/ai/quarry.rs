//! Whom an enemy hunts: the player, or for a while another enemy that has hit it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{AiContext, Enemy, Hitbox};
use crate::game::combat::shots::Shooter;
use crate::game::player::Player;
use crate::game::ticks_in;
use crate::level::{EntityId, Level};

/// Seconds from the last hit that it took from another enemy until it goes back to the player.
const GRUDGE_TIME: f64 = 8.0;
/// Metres above the player's middle.
const CHEST: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct Quarry {
    pub feet: DVec3,
    pub centre: DVec3,
    /// What is shot at, and what is looked for.
    pub chest: DVec3,
    pub eye: DVec3,
    pub radius: f64,
    /// Metres a second over the ground. Only the player's is allowed for.
    pub velocity: DVec3,
    /// It is alive, and not in flight through the walls.
    pub is_fair_game: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grudge {
    against: EntityId,
    ticks_left: u32,
}

impl Quarry {
    pub fn player(player: &Player, is_fair_game: bool) -> Self {
        Self {
            feet: player.walker.feet,
            centre: player.centre(),
            chest: player.centre() + DVec3::Y * CHEST,
            eye: player.eye(),
            radius: player.body().radius,
            velocity: player.walker.velocity.with_y(0.0),
            is_fair_game,
        }
    }
}

/// Those of one kind never harm each other, nor do a summoner and those that it summons.
pub fn are_allies(one: EntityId, other: EntityId, level: &Level) -> bool {
    let kind_and_leader = |id: EntityId| {
        let spawn = level.entities[id].as_enemy()?;
        Some((spawn.kind, spawn.summoner.unwrap_or(id)))
    };
    let both = kind_and_leader(one).zip(kind_and_leader(other));
    both.is_some_and(|(one, other)| one.0 == other.0 || one.1 == other.1)
}

impl Enemy {
    /// Turns on whoever has harmed it.
    pub fn resent(&mut self, attacker: Option<Shooter>) {
        match attacker {
            Some(Shooter::Enemy(against)) => {
                let ticks_left = ticks_in(GRUDGE_TIME);
                self.grudge = Some(Grudge {
                    against,
                    ticks_left,
                });
                self.sees_quarry = true;
            }
            Some(Shooter::Player) => self.grudge = None,
            _ => {}
        }
    }

    /// No routes lead to another enemy, so a grudge ends when its object is out of sight.
    pub(super) fn choose_quarry(&mut self, around: &AiContext) -> Quarry {
        let grudge = self.grudge.take();
        let Some(grudge) = grudge.filter(|grudge| grudge.ticks_left > 0 && self.sees_quarry) else {
            return around.quarry;
        };
        let mut crowd = around.crowd.iter();
        let Some(&Hitbox { centre, shape, .. }) = crowd.find(|other| other.id == grudge.against)
        else {
            self.sees_quarry = false;
            return around.quarry;
        };
        self.grudge = Some(Grudge {
            ticks_left: grudge.ticks_left - 1,
            ..grudge
        });
        Quarry {
            feet: centre - DVec3::Y * shape.half_height,
            centre,
            chest: centre,
            eye: centre,
            radius: shape.radius,
            velocity: DVec3::ZERO,
            is_fair_game: true,
        }
    }

    /// Brings the other enemy's id up to date, after the level has been loaded again.
    pub fn renumber_grudge(&mut self, new_id: impl Fn(EntityId) -> Option<EntityId>) {
        self.grudge = self.grudge.and_then(|grudge| {
            let against = new_id(grudge.against)?;
            Some(Grudge { against, ..grudge })
        });
    }
}
