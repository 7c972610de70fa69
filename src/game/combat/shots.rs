//! Shots on their way: those that land at once, and projectiles.

use std::f64::consts::TAU;

use glam::DVec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::areas;
use super::damage::{self, Damage, Victim};
use super::strikes::{Hitboxes, Strike, strikes};
use crate::assets::ModelId;
use crate::bsp::Sweep;
use crate::format::kinds::{Attack, Blast, ProjectileKind, PuddleKind};
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::game::{TICK, ai, ticks_in};
use crate::geom::yaw_rotation;
use crate::level::{EntityId, Level};

/// Metres. A projectile bursts this far short of what it hits, so that its blast starts outside it.
const STAND_OFF: f64 = 0.05;
/// Seconds for which a lobbed projectile may go on falling after it has covered its range.
const LONGEST_FALL: f64 = 3.0;
/// Seconds. A lob at something very near is slowed to take this long.
const QUICKEST_LOB: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shooter {
    Player,
    #[serde(rename = "Entity")]
    Enemy(EntityId),
    /// An enemy that an older save does not name, or that an edit has removed.
    #[serde(rename = "Enemy")]
    Unknown,
}

impl Shooter {
    /// Whether its shots and blasts leave an enemy alone.
    pub fn spares(self, enemy: EntityId, level: &Level) -> bool {
        match self {
            Self::Player => false,
            Self::Enemy(id) => ai::are_allies(id, enemy, level),
            Self::Unknown => true,
        }
    }
}

/// One pull of a trigger.
pub struct Shot<'a> {
    pub shooter: Shooter,
    pub from: DVec3,
    pub direction: DVec3,
    /// The point that an enemy means it to reach.
    pub target: Option<DVec3>,
    pub attack: &'a Attack,
    pub projectile: Option<ModelId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub model: ModelId,
    pub at: DVec3,
    /// Metres a second.
    pub velocity: DVec3,
    pub shooter: Shooter,
    pub damage: i32,
    blast: Option<Blast>,
    ticks_left: u32,
    /// Metres a second, each second.
    #[serde(default)]
    pub gravity: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puddle: Option<PuddleKind>,
}

/// Fires this tick's `shots`, and then moves every projectile.
pub fn tick(world: &mut World, level: &Level, shots: &[Shot], damages: &mut Vec<Damage>) {
    if shots.is_empty() && world.projectiles.is_empty() {
        return;
    }
    let hitboxes = Hitboxes::new(world, level);
    for shot in shots {
        fire(world, level, &hitboxes, shot, damages);
    }
    fly(world, level, &hitboxes, damages);
}

fn fire(
    world: &mut World,
    level: &Level,
    hitboxes: &Hitboxes,
    shot: &Shot,
    damages: &mut Vec<Damage>,
) {
    if shot.shooter == Shooter::Player {
        ai::hear(world, level, shot.from);
    }
    for pellet in 0..shot.attack.pellets {
        match shot.projectile.zip(shot.attack.projectile.as_ref()) {
            Some((model, kind)) => launch(world, shot, pellet, model, kind),
            None => {
                let direction = pellet_direction(shot.direction, shot, pellet, &mut world.rng);
                land_at_once(world, level, hitboxes, shot, direction, damages);
            }
        }
    }
}

fn launch(world: &mut World, shot: &Shot, pellet: u8, model: ModelId, kind: &ProjectileKind) {
    let is_lobbed = shot.attack.is_lobbed();
    let (aim, speed) = match shot.target.filter(|_| is_lobbed) {
        Some(target) => {
            let velocity = lob(target - shot.from, kind);
            (velocity.normalize_or(DVec3::Y), velocity.length())
        }
        None => (shot.direction, kind.speed.0),
    };
    let fall = if is_lobbed { LONGEST_FALL } else { 0.0 };
    world.projectiles.push(Projectile {
        model,
        at: shot.from,
        velocity: pellet_direction(aim, shot, pellet, &mut world.rng) * speed,
        shooter: shot.shooter,
        damage: shot.attack.damage,
        blast: kind.blast,
        ticks_left: ticks_in(shot.attack.range.0 / kind.speed.0 + fall),
        gravity: kind.gravity,
        puddle: kind.puddle,
    });
}

/// The velocity whose arc ends at the far end of `way`.
fn lob(way: DVec3, kind: &ProjectileKind) -> DVec3 {
    let seconds = (way.with_y(0.0).length() / kind.speed.0).max(QUICKEST_LOB);
    way / seconds + DVec3::Y * kind.gravity * seconds / 2.0
}

/// Its place in the attack's fan, from which it strays evenly over a cone.
fn pellet_direction(aim: DVec3, shot: &Shot, pellet: u8, rng: &mut Pcg32) -> DVec3 {
    let attack = shot.attack;
    let aim = match attack.pellets {
        count @ 2.. if attack.fan != 0.0 => {
            let share = f64::from(pellet) / f64::from(count - 1);
            yaw_rotation(attack.fan * (0.5 - share)) * aim
        }
        _ => aim,
    };
    let (across, up) = aim.any_orthonormal_pair();
    let (sin, cos) = libm::sincos(rng.random::<f64>() * TAU);
    let stray = attack.spread.to_radians() * rng.random::<f64>().sqrt();
    (aim + (across * cos + up * sin) * stray).normalize_or(aim)
}

fn land_at_once(
    world: &mut World,
    level: &Level,
    hitboxes: &Hitboxes,
    shot: &Shot,
    direction: DVec3,
    damages: &mut Vec<Damage>,
) {
    let (attack, from) = (shot.attack, shot.from);
    let ray = Sweep::ray(from, from + direction * attack.range.0);
    let mut to = ray.to;
    let strikes = strikes(world, level, hitboxes, shot.shooter, &ray);
    for (passed, strike) in strikes.iter().enumerate() {
        let is_a_body = land(world, level, strike, from);
        damages.extend(strike.damage(attack.damage, from, shot.shooter));
        if !is_a_body || passed >= attack.pierces.into() {
            to = strike.at;
            break;
        }
    }
    let beam = attack.beam.map(|color| GameEvent::Beam { from, to, color });
    world.events.extend(beam);
}

fn fly(world: &mut World, level: &Level, hitboxes: &Hitboxes, damages: &mut Vec<Damage>) {
    for mut projectile in std::mem::take(&mut world.projectiles) {
        projectile.velocity.y -= projectile.gravity * TICK;
        let path = Sweep::ray(projectile.at, projectile.at + projectile.velocity * TICK);
        if let Some(strike) = strikes(world, level, hitboxes, projectile.shooter, &path).first() {
            burst(world, level, &projectile, strike, damages);
        } else if projectile.ticks_left > 0 {
            projectile.at = path.to;
            projectile.ticks_left -= 1;
            world.projectiles.push(projectile);
        }
    }
}

fn burst(
    world: &mut World,
    level: &Level,
    projectile: &Projectile,
    strike: &Strike,
    damages: &mut Vec<Damage>,
) {
    let (from, shooter) = (projectile.at - projectile.velocity, projectile.shooter);
    let stand_off = STAND_OFF.min(strike.at.distance(projectile.at));
    let centre = strike.at - projectile.velocity.normalize_or_zero() * stand_off;
    match projectile.puddle {
        Some(kind) => areas::spill(world, level, centre, kind, shooter),
        None => _ = land(world, level, strike, from),
    }
    damages.extend(strike.damage(projectile.damage, from, shooter));
    if let Some(blast) = projectile.blast {
        damage::explode(world, level, centre, blast, Some(shooter), damages);
    }
}

impl Strike {
    fn damage(&self, amount: i32, from: DVec3, by: Shooter) -> Option<Damage> {
        Some(Damage {
            victim: self.victim?,
            amount,
            from: Some(from),
            by: Some(by),
        })
    }
}

/// Gives the sight and the sound of a strike, and says whether it is on a body with no shield.
fn land(world: &mut World, level: &Level, strike: &Strike, from: DVec3) -> bool {
    let Strike { at, normal, victim } = *strike;
    let enemy = match victim {
        Some(Victim::Player) => return true,
        Some(Victim::Enemy(id)) => world.enemy(id),
        _ => None,
    };
    let shielded = enemy.filter(|enemy| enemy.is_shielded_from(Some(from), world, level));
    let on_target = enemy.is_some() && shielded.is_none();
    let shield_sound = shielded.and_then(|enemy| enemy.rules(level).sounds.shield.as_deref());
    let sound = shield_sound.unwrap_or(if on_target { "hit" } else { "ricochet" });
    // One sound is enough for all of a spread gun's pellets.
    let is_impact = |event: &GameEvent| matches!(event, GameEvent::Impact { .. });
    if !world.events.iter().any(is_impact) {
        world.events.push(GameEvent::sound(sound, Some(at)));
    }
    world.events.push(GameEvent::Impact {
        at,
        normal,
        on_target,
    });
    on_target
}
