//! Choosing a target and a weapon, and keeping out of the way.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use crate::game::{Enemy, Projectile, Row, ticks_in};
use crate::input::{Wish, turn_towards};
use crate::walking::across;

/// Metres within which the bot takes on an enemy that is awake, and one that is not.
const ANSWERING_RANGE: f64 = 22.0;
const PROVOKING_RANGE: f64 = 14.0;
/// The present target counts as this much nearer than it is, so that the aim does not dither.
const LOYALTY: f64 = 0.6;
/// Seconds from seeing an enemy to firing at it, and from one change of weapon to the next.
const REACTION_TIME: f64 = 0.45;
const WEAPON_TIME: f64 = 1.2;
/// Metres by which the aim may miss an enemy's middle.
const TOLERANCE: f64 = 0.35;
/// Metres from an enemy within which the bot backs away.
const TOO_CLOSE: f64 = 4.5;
/// Metres within which a projectile will pass for it to be worth a sidestep.
const NEAR_MISS: f64 = 1.2;
/// Metres that the bot strays from where it left its route, and that it keeps from walls and drops.
const LEASH: f64 = 2.5;
const MARGIN: f64 = 1.0;

struct Weapon {
    name: &'static str,
    slot: u8,
    ammo: &'static str,
    /// The least and the most metres at which it is the one to use.
    range: [f64; 2],
    /// Its shots are too slow for anything quicker than this kind.
    only_for: Option<&'static str>,
}

/// The best first.
const WEAPONS: [Weapon; 3] = [
    Weapon {
        name: "launcher",
        slot: 3,
        ammo: "pods",
        range: [8.0, 20.0],
        only_for: Some("grunt"),
    },
    Weapon {
        name: "scatter",
        slot: 2,
        ammo: "shells",
        range: [0.0, 8.0],
        only_for: None,
    },
    Weapon {
        name: "nailer",
        slot: 1,
        ammo: "nails",
        range: [0.0, f64::INFINITY],
        only_for: None,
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
            && self.only_for.is_none_or(|kind| kind == enemy.kind)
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
    target: Option<usize>,
    /// The ticks from which it may fire, and change weapons.
    ready_at: u64,
    may_change_at: u64,
    steps_left: bool,
}

impl Fight {
    /// Where to look and whether to fire, if there is anything to fire at.
    pub fn aim(&mut self, row: &Row) -> Option<Wish> {
        let target = self.choose_target(row);
        if self.target.is_none() {
            self.ready_at = row.tick + ticks_in(REACTION_TIME);
        }
        self.target = target.map(|enemy| enemy.id);
        let enemy = target?;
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
        wish.buttons.fire = row.tick >= self.ready_at
            && miss < TOLERANCE
            && held.is_some_and(|weapon| weapon.is_safe(gaze.length()));
        Some(wish)
    }

    fn choose_target<'a>(&self, row: &'a Row) -> Option<&'a Enemy> {
        let remoteness = |enemy: &Enemy| {
            let is_target = Some(enemy.id) == self.target;
            enemy.at.distance(row.senses.eye) * if is_target { LOYALTY } else { 1.0 }
        };
        let is_in_range = |enemy: &&Enemy| {
            let range = if enemy.awake {
                ANSWERING_RANGE
            } else {
                PROVOKING_RANGE
            };
            remoteness(enemy) < range && weapon_for(enemy, row).is_some()
        };
        let candidates = row.senses.enemies.iter().filter(is_in_range);
        candidates.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
    }

    /// The way to go so as not to be hit, staying near `post`. Zero if all is well.
    pub fn footwork(&mut self, row: &Row, post: DVec3) -> DVec3 {
        let is_open = |way: DVec3| {
            let offset = across(post, row.feet);
            room_along(way, row) >= MARGIN && (offset.length() < LEASH || offset.dot(way) < 0.0)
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

/// Metres, along the nearest bearing that the game reports.
fn room_along(way: DVec3, row: &Row) -> f64 {
    let room = &row.senses.room;
    let likeness = |index: usize| {
        let yaw = TAU * index as f64 / room.len() as f64;
        way.dot(DQuat::from_rotation_y(yaw) * DVec3::NEG_Z)
    };
    let nearest = (0..room.len()).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)));
    nearest.map_or(0.0, |index| room[index])
}
