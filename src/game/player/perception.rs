//! What a player could know at one moment, for a program that plays in their place.

use std::collections::BTreeSet;

use glam::DVec3;
use serde::Serialize;

use super::Player;
use crate::bsp::{Cylinder, Sweep};
use crate::format::placements::EntityType;
use crate::game::ai::Activity;
use crate::game::combat::shots::Shooter;
use crate::game::world::World;
use crate::geom::{Bounds, forward};
use crate::level::{CollisionWorld, EntityId, Level};

/// The directions in which the room to move is felt out, evenly spaced from yaw 0.
const BEARINGS: usize = 16;
/// Metres from one place that is tried to the next, and how many are.
const PACE: f64 = 0.5;
const PACES: u32 = 4;
/// Metres up or down. Ground that changes by more in one pace is an obstacle or a drop.
const UNEVENNESS: f64 = 0.4;

#[derive(Serialize)]
pub struct Perception<'a> {
    eye: DVec3,
    yaw: f64,
    pitch: f64,
    weapons: &'a BTreeSet<String>,
    enemies: Vec<SeenEnemy<'a>>,
    /// The enemies' only.
    projectiles: Vec<SeenProjectile>,
    /// Those that harm the player.
    puddles: Vec<SeenArea>,
    waves: Vec<SeenArea>,
    /// The title of a boss that is awake.
    boss: Option<&'a str>,
    /// The middles of the things in sight that keep up an enemy's shield.
    shield_sources: Vec<DVec3>,
    /// Metres that can be walked along each bearing with no wall, drop or hazard.
    room: [f64; BEARINGS],
}

#[derive(Serialize)]
struct SeenEnemy<'a> {
    /// Its place in the placement file, from 0.
    id: usize,
    kind: &'a str,
    /// Its middle.
    at: DVec3,
    radius: f64,
    yaw: f64,
    awake: bool,
    /// Or giving warning of an attack.
    attacking: bool,
    /// A shot from here would do it no harm.
    shielded: bool,
}

#[derive(Serialize)]
struct SeenArea {
    at: DVec3,
    radius: f64,
    /// Metres a second at which it spreads.
    speed: f64,
}

#[derive(Serialize)]
struct SeenProjectile {
    at: DVec3,
    velocity: DVec3,
}

impl<'a> Perception<'a> {
    pub fn of(world: &'a World, level: &'a Level) -> Self {
        let player = &world.player;
        let collision = &world.objects.collision(level);
        let area = |at, radius, speed| SeenArea { at, radius, speed };
        let puddles = world.areas.puddles.iter().filter(|one| !one.is_friendly);
        let waves = world.areas.waves.iter();
        Self {
            eye: player.eye(),
            yaw: player.yaw,
            pitch: player.pitch,
            weapons: &player.inventory.weapons,
            enemies: enemies(world, level, collision),
            projectiles: projectiles(world, collision),
            puddles: puddles
                .map(|puddle| area(puddle.at, puddle.kind.radius, 0.0))
                .collect(),
            waves: waves
                .map(|wave| area(wave.at, wave.radius, wave.kind.speed))
                .collect(),
            boss: world.boss(level).map(|boss| boss.title),
            shield_sources: shield_sources(world, level, collision),
            room: std::array::from_fn(|index| {
                room(player, collision, 360.0 * index as f64 / BEARINGS as f64)
            }),
        }
    }
}

/// Those with nothing in between. One that is behind the player has to be awake, and so audible.
fn enemies<'a>(world: &World, level: &'a Level, collision: &CollisionWorld) -> Vec<SeenEnemy<'a>> {
    let eye = world.player.eye();
    let facing = forward(world.player.yaw);
    let all = world.enemies.iter().enumerate();
    all.filter(|(_, enemy)| enemy.is_present())
        .map(|(id, enemy)| SeenEnemy {
            id,
            kind: &level.catalog.enemies[enemy.kind].name,
            at: enemy.centre(level),
            radius: enemy.target(level).radius,
            yaw: enemy.yaw,
            awake: enemy.is_awake(),
            shielded: enemy.is_shielded_from(Some(eye), world, level),
            attacking: matches!(
                enemy.activity,
                Activity::Signalling { .. } | Activity::Attacking { .. }
            ),
        })
        .filter(|seen| seen.awake || facing.dot(seen.at - eye) > 0.0)
        .filter(|seen| collision.trace_shot(eye, seen.at).is_none())
        .collect()
}

fn shield_sources(world: &World, level: &Level, collision: &CollisionWorld) -> Vec<DVec3> {
    let awake = world.enemies.iter().filter(|enemy| enemy.is_awake());
    let sources = awake.flat_map(|enemy| enemy.shield_sources(world, level));
    let is_in_sight = |&(id, at): &(EntityId, DVec3)| {
        let first = collision.trace_shot(world.player.eye(), at);
        first.is_none_or(|first| first.object == Some(id))
    };
    sources.filter(is_in_sight).map(|(_, at)| at).collect()
}

fn projectiles(world: &World, collision: &CollisionWorld) -> Vec<SeenProjectile> {
    let all = world.projectiles.iter();
    all.filter(|projectile| projectile.shooter != Shooter::Player)
        .filter(|projectile| collision.is_clear(&Sweep::ray(world.player.eye(), projectile.at)))
        .map(|projectile| SeenProjectile {
            at: projectile.at,
            velocity: projectile.velocity,
        })
        .collect()
}

fn room(player: &Player, collision: &CollisionWorld, yaw: f64) -> f64 {
    let pace = forward(yaw) * PACE;
    let places = std::iter::successors(Some(player.walker.feet), |&feet| {
        safe_footing(collision, feet, pace)
    });
    places.skip(1).take(PACES as usize).count() as f64 * PACE
}

/// Where the feet come down after one pace, if it is safe to take.
fn safe_footing(collision: &CollisionWorld, feet: DVec3, pace: DVec3) -> Option<DVec3> {
    let body = Cylinder {
        half_height: collision.level.movement.body().half_height - UNEVENNESS / 2.0,
        ..collision.level.movement.body()
    };
    let from = feet + DVec3::Y * (UNEVENNESS + body.half_height);
    let to = from + pace;
    let rise = DVec3::Y * UNEVENNESS;
    let plumb = Sweep::ray(feet + pace + rise, feet + pace - rise);
    let floor = plumb.at(collision.trace(&plumb)?.fraction);

    let standing = Bounds::around(to, collision.level.movement.body().half_size() + rise);
    let is_harmful = collision.touches(EntityType::Hazard, standing);
    (!is_harmful && collision.is_clear(&Sweep { from, to, body })).then_some(floor)
}
