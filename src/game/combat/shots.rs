//! Shots on their way: those that land at once, and projectiles.

use std::f64::consts::TAU;

use glam::DVec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::damage::{self, Damage, Victim};
use crate::assets::ModelId;
use crate::bsp::{Cylinder, Sweep};
use crate::format::kinds::{Attack, Blast};
use crate::format::placements::EntityType;
use crate::game::event::GameEvent;
use crate::game::mechanisms::awaits_a_shot;
use crate::game::world::World;
use crate::game::{TICK, ai, ticks_in};
use crate::level::Level;

/// Metres. A projectile bursts this far short of what it hits, so that its blast starts outside it.
const STAND_OFF: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shooter {
    Player,
    /// Machines do not shoot each other.
    Enemy,
}

/// One pull of a trigger.
pub struct Shot<'a> {
    pub shooter: Shooter,
    pub from: DVec3,
    pub direction: DVec3,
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
}

/// Where a line of fire ends.
struct Strike {
    at: DVec3,
    normal: DVec3,
    victim: Option<Victim>,
}

pub fn fire(world: &mut World, level: &Level, shots: &[Shot], damages: &mut Vec<Damage>) {
    for shot in shots {
        let attack = shot.attack;
        if shot.shooter == Shooter::Player {
            ai::hear(world, level, shot.from);
        }
        for _ in 0..attack.pellets {
            let direction = scattered(shot.direction, attack.spread, &mut world.rng);
            if let Some((model, kind)) = shot.projectile.zip(attack.projectile.as_ref()) {
                world.projectiles.push(Projectile {
                    model,
                    at: shot.from,
                    velocity: direction * kind.speed.0,
                    shooter: shot.shooter,
                    damage: attack.damage,
                    blast: kind.blast,
                    ticks_left: ticks_in(attack.range.0 / kind.speed.0),
                });
            } else if let Some(strike) = strike(
                world,
                level,
                shot.shooter,
                &Sweep::ray(shot.from, shot.from + direction * attack.range.0),
            ) {
                land(
                    &strike,
                    attack.damage,
                    shot.from,
                    &mut world.events,
                    damages,
                );
            }
        }
    }
}

/// Moves every projectile for one tick.
pub fn fly(world: &mut World, level: &Level, damages: &mut Vec<Damage>) {
    for mut projectile in std::mem::take(&mut world.projectiles) {
        let path = Sweep::ray(projectile.at, projectile.at + projectile.velocity * TICK);
        if let Some(strike) = strike(world, level, projectile.shooter, &path) {
            land(
                &strike,
                projectile.damage,
                projectile.at - projectile.velocity,
                &mut world.events,
                damages,
            );
            if let Some(blast) = projectile.blast {
                let centre = strike.at
                    - projectile.velocity.normalize_or_zero()
                        * STAND_OFF.min(strike.at.distance(path.from));
                damage::explode(world, level, centre, blast, damages);
            }
        } else if projectile.ticks_left > 0 {
            projectile.at = path.to;
            projectile.ticks_left -= 1;
            world.projectiles.push(projectile);
        }
    }
}

/// A direction spread evenly over a cone of `degrees` round `aim`.
fn scattered(aim: DVec3, degrees: f64, rng: &mut Pcg32) -> DVec3 {
    let (across, up) = aim.any_orthonormal_pair();
    let (sin, cos) = libm::sincos(rng.random::<f64>() * TAU);
    let stray = degrees.to_radians() * rng.random::<f64>().sqrt();
    (aim + (across * cos + up * sin) * stray).normalize_or(aim)
}

fn land(
    strike: &Strike,
    damage: i32,
    from: DVec3,
    events: &mut Vec<GameEvent>,
    damages: &mut Vec<Damage>,
) {
    damages.extend(strike.victim.map(|victim| Damage {
        victim,
        amount: damage,
        from: Some(from),
    }));
    if strike.victim == Some(Victim::Player) {
        return;
    }
    let on_target = matches!(strike.victim, Some(Victim::Enemy(_)));
    // One sound is enough for all of a spread gun's pellets.
    let is_first = !events
        .iter()
        .any(|event| matches!(event, GameEvent::Impact { .. }));
    if is_first {
        events.push(GameEvent::sound(
            if on_target { "hit" } else { "ricochet" },
            Some(strike.at),
        ));
    }
    events.push(GameEvent::Impact {
        at: strike.at,
        normal: strike.normal,
        on_target,
    });
}

/// The first wall, object or body of the other side that `ray` meets.
fn strike(world: &World, level: &Level, shooter: Shooter, ray: &Sweep) -> Option<Strike> {
    let wall = world.objects.collision(level).trace_shot(ray.from, ray.to);
    let body = match shooter {
        Shooter::Enemy => pierces(ray, world.player.centre(), world.player.body())
            .map(|fraction| (fraction, Victim::Player)),
        Shooter::Player => {
            let standing = world.enemies.iter().filter(|enemy| enemy.is_present());
            let hits = standing.filter_map(|enemy| {
                Some((
                    pierces(ray, enemy.centre(level), enemy.target(level))?,
                    Victim::Enemy(enemy.id),
                ))
            });
            hits.min_by(|a, b| a.0.total_cmp(&b.0))
        }
    };
    let is_before_wall =
        |(fraction, _): &(f64, Victim)| wall.is_none_or(|wall| *fraction < wall.fraction);
    let targets = body.into_iter().chain(volumes_struck(world, level, ray));
    match targets
        .filter(is_before_wall)
        .min_by(|a, b| a.0.total_cmp(&b.0))
    {
        Some((fraction, victim)) => Some(Strike {
            at: ray.at(fraction),
            normal: (ray.from - ray.to).normalize_or_zero(),
            victim: Some(victim),
        }),
        None => wall.map(|wall| Strike {
            at: ray.at(wall.fraction),
            normal: wall.normal,
            victim: wall.object.map(Victim::Object),
        }),
    }
}

/// The triggers and secrets that are there to be shot, each with how far along `ray` it is met.
fn volumes_struck(
    world: &World,
    level: &Level,
    ray: &Sweep,
) -> impl Iterator<Item = (f64, Victim)> {
    /// Metres, so that one that is flush with a wall is met before the wall.
    const MARGIN: DVec3 = DVec3::splat(0.02);
    let volumes = [EntityType::Trigger, EntityType::Secret].into_iter();
    let volumes = volumes.flat_map(|of_type| level.entities.of(of_type));
    volumes
        .filter(|&(id, volume)| awaits_a_shot(world, id, volume))
        .filter_map(|(id, volume)| {
            let fraction = volume.bounds.grown(MARGIN).entry(ray.from, ray.to)?;
            Some((fraction, Victim::Object(id)))
        })
}

/// How far along a ray it enters an upright cylinder, if it does.
fn pierces(ray: &Sweep, centre: DVec3, body: Cylinder) -> Option<f64> {
    let (start, way) = (ray.from - centre, ray.to - ray.from);
    let (level_start, level_way) = (start.with_y(0.0), way.with_y(0.0));
    // Kept from zero so that an upright ray needs no case of its own.
    let length_squared = level_way.length_squared().max(1e-18);
    let closest = -level_start.dot(level_way) / length_squared;
    let clearance =
        body.radius * body.radius - (level_start + level_way * closest).length_squared();
    if clearance < 0.0 {
        return None;
    }
    let half_chord = (clearance / length_squared).sqrt();
    // For a level ray these are infinite, with the signs that say whether it is at the right height.
    let (bottom, top) = (
        (-body.half_height - start.y) / way.y,
        (body.half_height - start.y) / way.y,
    );
    let enters = (closest - half_chord).max(bottom.min(top)).max(0.0);
    let leaves = (closest + half_chord).min(bottom.max(top)).min(1.0);
    (enters <= leaves).then_some(enters)
}
