//! Choosing a target and a weapon.

use crate::game::{Enemy, Row, ticks_in};
use crate::input::{Wish, turn_towards};
use crate::walking::room_along;

/// Metres within which the bot takes on an enemy that is awake, and one that is not.
const ANSWERING_RANGE: f64 = 22.0;
const PROVOKING_RANGE: f64 = 14.0;
/// The kinds that it answers at any range.
const FAR_REACHING: [&str; 3] = ["pruner", "gardener", SHIELD_SOURCE];
/// The kind whose shield it can get round. Any other that is shielded is left alone.
pub const FLANKED: &str = "warden";
/// The kind that it gives to a thing that keeps up a shield.
const SHIELD_SOURCE: &str = "shield source";
/// A shielded target counts as this much further than it is.
const RELUCTANCE: f64 = 1.8;
/// Metres that have to be open ahead for a weapon that can hurt its owner.
const BLAST_ROOM: f64 = 2.0;
/// The present target counts as this much nearer than it is, so that the aim does not dither.
const LOYALTY: f64 = 0.6;
/// Seconds from seeing an enemy to firing at it, and from one change of weapon to the next.
const REACTION_TIME: f64 = 0.45;
const WEAPON_TIME: f64 = 1.2;
/// The share of an enemy's radius by which the aim may miss its middle.
const TOLERANCE: f64 = 0.8;

struct Weapon {
    name: &'static str,
    slot: u8,
    ammo: &'static str,
    /// The least and the most metres at which it is the one to use.
    range: [f64; 2],
    /// The kinds that are slow enough for its shots, or worth them. Without any, all.
    only_for: &'static [&'static str],
}

/// The best first.
const WEAPONS: [Weapon; 4] = [
    Weapon {
        name: "launcher",
        slot: 3,
        ammo: "pods",
        range: [8.0, 20.0],
        only_for: &["grunt", "sprayer", "gardener"],
    },
    Weapon {
        name: "scatter",
        slot: 2,
        ammo: "shells",
        range: [0.0, 8.0],
        only_for: &[],
    },
    Weapon {
        name: "lance",
        slot: 4,
        ammo: "cells",
        range: [0.0, f64::INFINITY],
        only_for: &["pruner", "sprayer", "warden", "gardener"],
    },
    Weapon {
        name: "nailer",
        slot: 1,
        ammo: "nails",
        range: [0.0, f64::INFINITY],
        only_for: &[],
    },
];

impl Weapon {
    fn is_loaded(&self, row: &Row) -> bool {
        row.senses.weapons.contains(self.name)
            && row.ammo.get(self.ammo).is_some_and(|&left| left > 0)
    }

    fn is_safe(&self, distance: f64) -> bool {
        distance >= self.range[0]
    }

    fn suits(&self, enemy: &Enemy, distance: f64) -> bool {
        self.is_safe(distance)
            && distance <= self.range[1]
            && (self.only_for.is_empty() || self.only_for.contains(&&*enemy.kind))
    }
}

/// The best one, or else any that can be fired. `None` if the enemy has to be left alone.
fn weapon_for(enemy: &Enemy, row: &Row) -> Option<&'static Weapon> {
    let distance = enemy.at.distance(row.senses.eye);
    let mut usable = WEAPONS
        .iter()
        .filter(|weapon| weapon.is_loaded(row) && weapon.is_safe(distance));
    let best = usable.clone().find(|weapon| weapon.suits(enemy, distance));
    best.or(usable.next())
}

#[derive(Default)]
pub struct Fight {
    pub target: Option<Enemy>,
    /// The ticks from which it may fire, and change weapons.
    ready_at: u64,
    may_change_at: u64,
}

impl Fight {
    /// Where to look and whether to fire, if there is anything to fire at.
    pub fn aim(&mut self, row: &Row) -> Option<Wish> {
        let target = self.choose_target(row);
        if self.target.is_none() {
            self.ready_at = row.tick + ticks_in(REACTION_TIME);
        }
        self.target = target;
        let enemy = self.target.as_ref()?;
        let gaze = enemy.at - row.senses.eye;
        let mut wish = Wish {
            gaze,
            is_aiming: true,
            ..Wish::default()
        };
        let wanted = weapon_for(enemy, row)?;
        if wanted.name != row.weapon && row.tick >= self.may_change_at {
            wish.weapon = Some(wanted.slot);
            self.may_change_at = row.tick + ticks_in(WEAPON_TIME);
        }
        let held = WEAPONS.iter().find(|weapon| weapon.name == row.weapon);
        let miss = turn_towards(gaze, &row.senses).length().to_radians() * gaze.length();
        // On the move, a pillar may come between at any moment.
        let is_hemmed_in = row.senses.boss.is_some() && room_along(gaze, row) < BLAST_ROOM;
        let clear = if is_hemmed_in { 0.0 } else { gaze.length() };
        wish.buttons.fire = row.tick >= self.ready_at
            && !enemy.shielded
            && miss < TOLERANCE * enemy.radius
            && held.is_some_and(|weapon| weapon.is_safe(clear));
        Some(wish)
    }

    fn choose_target(&self, row: &Row) -> Option<Enemy> {
        let remoteness = |enemy: &Enemy| {
            let is_target = self.target.as_ref().is_some_and(|old| old.id == enemy.id);
            enemy.at.distance(row.senses.eye) * if is_target { LOYALTY } else { 1.0 }
        };
        let is_worth_it = |enemy: &Enemy| {
            let range = match enemy.awake {
                true if FAR_REACHING.contains(&&*enemy.kind) => f64::INFINITY,
                true => ANSWERING_RANGE,
                false => PROVOKING_RANGE,
            };
            remoteness(enemy) < range
                && (!enemy.shielded || (enemy.awake && enemy.kind == FLANKED))
                && weapon_for(enemy, row).is_some()
        };
        let cost =
            |enemy: &Enemy| remoteness(enemy) * if enemy.shielded { RELUCTANCE } else { 1.0 };
        let all = row
            .senses
            .enemies
            .iter()
            .cloned()
            .chain(shield_sources(row));
        all.filter(is_worth_it)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}

/// They are shot at as enemies are.
fn shield_sources(row: &Row) -> impl Iterator<Item = Enemy> {
    /// Metres.
    const RADIUS: f64 = 0.5;
    let sources = row.senses.shield_sources.iter().enumerate();
    sources.map(|(index, &at)| Enemy {
        id: usize::MAX - index,
        kind: SHIELD_SOURCE.into(),
        at,
        radius: RADIUS,
        awake: true,
        ..Enemy::default()
    })
}
