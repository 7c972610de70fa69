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
use crate::geom::{Bounds, yaw_rotation};
use crate::level::{CollisionWorld, Level};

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
    awake: bool,
    /// Or giving warning of an attack.
    attacking: bool,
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
        Self {
            eye: player.eye(),
            yaw: player.yaw,
            pitch: player.pitch,
            weapons: &player.inventory.weapons,
            enemies: enemies(world, level, collision),
            projectiles: projectiles(world, collision),
            room: std::array::from_fn(|index| {
                room(player, collision, 360.0 * index as f64 / BEARINGS as f64)
            }),
        }
    }
}

/// Those with nothing in between. One that is behind the player has to be awake, and so audible.
fn enemies<'a>(world: &World, level: &'a Level, collision: &CollisionWorld) -> Vec<SeenEnemy<'a>> {
    let eye = world.player.eye();
    let facing = yaw_rotation(world.player.yaw) * DVec3::NEG_Z;
    let all = world.enemies.iter().enumerate();
    all.filter(|(_, enemy)| enemy.is_present())
        .map(|(id, enemy)| SeenEnemy {
            id,
            kind: &level.catalog.enemies[enemy.kind].name,
            at: enemy.centre(level),
            awake: enemy.is_awake(),
            attacking: matches!(
                enemy.activity,
                Activity::Signalling { .. } | Activity::Attacking { .. }
            ),
        })
        .filter(|seen| seen.awake || facing.dot(seen.at - eye) > 0.0)
        .filter(|seen| collision.trace_shot(eye, seen.at).is_none())
        .collect()
}

fn projectiles(world: &World, collision: &CollisionWorld) -> Vec<SeenProjectile> {
    let all = world.projectiles.iter();
    all.filter(|projectile| projectile.shooter == Shooter::Enemy)
        .filter(|projectile| collision.is_clear(&Sweep::ray(world.player.eye(), projectile.at)))
        .map(|projectile| SeenProjectile {
            at: projectile.at,
            velocity: projectile.velocity,
        })
        .collect()
}

fn room(player: &Player, collision: &CollisionWorld, yaw: f64) -> f64 {
    let pace = yaw_rotation(yaw) * DVec3::NEG_Z * PACE;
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
