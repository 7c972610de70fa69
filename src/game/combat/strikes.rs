//! What a line of fire meets.

use glam::DVec3;

use super::damage::Victim;
use super::shots::Shooter;
use crate::bsp::{Cylinder, Sweep};
use crate::format::placements::EntityType;
use crate::game::mechanisms::awaits_a_shot;
use crate::game::world::World;
use crate::geom::Bounds;
use crate::level::Level;

pub struct Strike {
    pub at: DVec3,
    pub normal: DVec3,
    pub victim: Option<Victim>,
}

/// The bodies and the volumes that `ray` meets, nearest first, and then any wall or object.
pub fn strikes(world: &World, level: &Level, shooter: Shooter, ray: &Sweep) -> Vec<Strike> {
    let wall = world.objects.collision(level).trace_shot(ray.from, ray.to);
    let is_before_wall =
        |(fraction, _): &(f64, Victim)| wall.is_none_or(|wall| *fraction < wall.fraction);
    let targets =
        bodies_struck(world, level, shooter, ray).chain(volumes_struck(world, level, ray));
    let mut targets: Vec<_> = targets.filter(is_before_wall).collect();
    targets.sort_by(|a, b| a.0.total_cmp(&b.0));
    let targets = targets.into_iter().map(|(fraction, victim)| Strike {
        at: ray.at(fraction),
        normal: (ray.from - ray.to).normalize_or_zero(),
        victim: Some(victim),
    });
    let wall = wall.map(|wall| Strike {
        at: ray.at(wall.fraction),
        normal: wall.normal,
        victim: wall.object.map(Victim::Object),
    });
    targets.chain(wall).collect()
}

/// Those that are not on the shooter's side, each with how far along `ray` it is met.
fn bodies_struck(
    world: &World,
    level: &Level,
    shooter: Shooter,
    ray: &Sweep,
) -> impl Iterator<Item = (f64, Victim)> {
    let player = pierces(ray, world.player.centre(), world.player.body())
        .filter(|_| shooter != Shooter::Player)
        .map(|fraction| (fraction, Victim::Player));
    // A projectile's step is short, so one box rules out nearly all of a crowd.
    let kinds = level.catalog.enemies.iter();
    let sizes = kinds.map(|kind| kind.rules.radius.0.max(kind.rules.height.0));
    let margin = DVec3::splat(sizes.fold(0.0, f64::max));
    let near = Bounds::of_points([ray.from, ray.to]).grown(margin);
    let is_near = move |feet: DVec3| near.min.cmple(feet).all() && feet.cmple(near.max).all();
    let all = world.enemies.iter();
    let standing = all.filter(move |enemy| is_near(enemy.walker.feet) && enemy.is_present());
    let enemies = standing.filter_map(move |enemy| {
        let fraction = pierces(ray, enemy.centre(level), enemy.target(level))?;
        (!shooter.spares(enemy.id, level)).then_some((fraction, Victim::Enemy(enemy.id)))
    });
    player.into_iter().chain(enemies)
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
