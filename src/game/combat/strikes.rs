//! What a line of fire meets.

use glam::DVec3;

use super::damage::Victim;
use super::shots::Shooter;
use crate::bsp::{Cylinder, Sweep};
use crate::format::placements::EntityType;
use crate::game::ai::Hitbox;
use crate::game::mechanisms::awaits_a_shot;
use crate::game::world::World;
use crate::geom::tolerance::ROUNDING;
use crate::level::Level;

pub struct Strike {
    pub at: DVec3,
    pub normal: DVec3,
    pub victim: Option<Victim>,
}

/// The enemies that are present, in order of x. A projectile's step is short, so that order rules
/// out nearly all of a crowd. No enemy moves or dies while a tick's shots are traced.
pub struct Hitboxes {
    by_x: Vec<Hitbox>,
    /// Metres: the largest radius.
    widest: f64,
}

impl Hitboxes {
    pub fn new(world: &World, level: &Level) -> Self {
        let present = world.enemies.iter().filter(|enemy| enemy.is_present());
        let mut by_x: Vec<Hitbox> = present.map(|enemy| enemy.hitbox(level)).collect();
        by_x.sort_unstable_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        let widest = by_x.iter().map(|one| one.shape.radius).fold(0.0, f64::max);
        Self { by_x, widest }
    }

    /// Among them are all that `ray` meets.
    fn near(&self, ray: &Sweep) -> impl Iterator<Item = &Hitbox> {
        let margin = self.widest + ROUNDING;
        let least = ray.from.x.min(ray.to.x) - margin;
        let most = ray.from.x.max(ray.to.x) + margin;
        let first = self.by_x.partition_point(|one| one.centre.x < least);
        self.by_x[first..]
            .iter()
            .take_while(move |one| one.centre.x <= most)
    }
}

/// The bodies and the volumes that `ray` meets, nearest first, and then any wall or object.
pub fn strikes(
    world: &World,
    level: &Level,
    hitboxes: &Hitboxes,
    shooter: Shooter,
    ray: &Sweep,
) -> Vec<Strike> {
    let wall = world.objects.collision(level).trace_shot(ray.from, ray.to);
    let is_before_wall =
        |(fraction, _): &(f64, Victim)| wall.is_none_or(|wall| *fraction < wall.fraction);
    let targets = bodies_struck(world, level, hitboxes, shooter, ray)
        .chain(volumes_struck(world, level, ray));
    let mut targets: Vec<_> = targets.filter(is_before_wall).collect();
    targets.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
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
    hitboxes: &Hitboxes,
    shooter: Shooter,
    ray: &Sweep,
) -> impl Iterator<Item = (f64, Victim)> {
    let player = pierces(ray, world.player.centre(), world.player.body())
        .filter(|_| shooter != Shooter::Player)
        .map(|fraction| (fraction, Victim::Player));
    let enemies = hitboxes.near(ray).filter_map(move |enemy| {
        let fraction = pierces(ray, enemy.centre, enemy.shape)?;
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
    /// Square metres. Kept from zero, an upright ray needs no case of its own.
    const LEAST_SQUARE: f64 = 1e-18;
    let (start, way) = (ray.from - centre, ray.to - ray.from);
    let (level_start, level_way) = (start.with_y(0.0), way.with_y(0.0));
    let length_squared = level_way.length_squared().max(LEAST_SQUARE);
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

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;
    use crate::game::Setup;
    use crate::level::EntityId;
    use crate::testing::{level, room};

    #[test]
    fn a_ray_meets_each_enemy_that_it_grazes_and_equals_in_the_order_of_their_ids() {
        let places = [
            (0.25, -4.0),
            (-0.25, -4.0),
            (3.0, -3.0),
            (0.0, -2.0),
            (-3.0, -3.0),
        ];
        let entries =
            places.map(|(x, z)| format!("[[enemy]]\nkind = 'grunt'\nat = [{x}, 0, {z}]\n"));
        let level = level(room([-9., 0., -9.], [9., 4., 9.]), &entries.concat());
        let world = World::new(&level, &Setup::default());
        let ray = Sweep::ray(dvec3(0.0, 1.0, 0.0), dvec3(0.0, 1.0, -8.0));
        let hitboxes = Hitboxes::new(&world, &level);
        let strikes = strikes(&world, &level, &hitboxes, Shooter::Player, &ray);
        let victims = Vec::from_iter(strikes.iter().map(|strike| strike.victim));
        let enemy = |index| Some(Victim::Enemy(EntityId::from_index(index)));
        assert_eq!(victims, [3, 0, 1].map(enemy));
    }
}
