//! One enemy calling up others. The level keeps entities in reserve for them.

use glam::DVec3;

use super::nav::{LONGEST_DROP, is_hazardous};
use super::{AiContext, Enemy, find_enemy};
use crate::bsp::Sweep;
use crate::format::kinds::{Locomotion, Summon};
use crate::game::bodies::Body;
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::geom::forward;
use crate::level::{EntityId, Level, has_room};

/// Degrees from the way that the summoner faces, in the order in which they are tried.
const BEARINGS: [f64; 8] = [50.0, -50.0, 95.0, -95.0, 0.0, 140.0, -140.0, 180.0];
/// Metres between the summoner and one that appears.
const GAP: f64 = 0.8;
/// Metres above the floor at which it appears, so that it is clear of a slope.
const CLEARANCE: f64 = 0.2;

impl Enemy {
    pub fn summoner(&self, level: &Level) -> Option<EntityId> {
        level.entities[self.id].as_enemy()?.summoner
    }

    pub(super) fn may_summon(&self, summon: &Summon, around: &AiContext) -> bool {
        let (level, crowd) = (around.collision.level, around.crowd.iter());
        let alive = crowd.filter(|other| answers(other.id, self.id, summon, level));
        alive.count() < summon.most.into()
    }
}

/// Whether the enemy `id` is one of those that `summoner` has for this summons.
fn answers(id: EntityId, summoner: EntityId, summon: &Summon, level: &Level) -> bool {
    level.entities[id].as_enemy().is_some_and(|spawn| {
        spawn.summoner == Some(summoner)
            && level.catalog.enemies[spawn.kind].name == summon.kind.to_lowercase()
    })
}

pub fn call_up(world: &mut World, level: &Level, summoner: EntityId, summon: &Summon) {
    let all = world.enemies.iter();
    let all = all.filter(|enemy| answers(enemy.id, summoner, summon, level));
    let alive = all.clone().filter(|enemy| enemy.is_present()).count();
    let wanted = usize::from(summon.most).saturating_sub(alive);
    let fresh = all
        .filter(|enemy| !enemy.is_present())
        .filter_map(|enemy| Enemy::spawn(enemy.id, level, world.difficulty));
    let fresh: Vec<_> = fresh.take(wanted.min(summon.count.into())).collect();
    for mut enemy in fresh {
        let place =
            |leader: &Enemy| Some((place_beside(leader, &enemy, world, level)?, leader.yaw));
        let Some(place) = world.enemy(summoner).and_then(place) else {
            return;
        };
        (enemy.walker.feet, enemy.yaw) = place;
        enemy.summon(level, &mut world.events);
        let sound = GameEvent::sound("teleport", Some(enemy.centre(level)));
        world.events.push(sound);
        if let Some(reserve) = find_enemy(&mut world.enemies, enemy.id) {
            *reserve = enemy;
        }
    }
}

/// Where the feet of `enemy` can go: on the near side of any wall, and in nobody else's place.
fn place_beside(leader: &Enemy, enemy: &Enemy, world: &World, level: &Level) -> Option<DVec3> {
    let (collision, centre) = (world.objects.collision(level), leader.centre(level));
    let (shape, rules) = (enemy.target(level), enemy.rules(level));
    let distance = leader.target(level).radius + shape.radius + GAP;
    let place_at = |bearing: f64| {
        let beside = centre + forward(leader.yaw + bearing) * distance;
        let down = Sweep::ray(beside, beside.with_y(leader.walker.feet.y - LONGEST_DROP));
        let feet = match rules.locomotion() {
            Locomotion::Fly => beside,
            Locomotion::Walk => down.at(collision.trace(&down)?.fraction) + DVec3::Y * CLEARANCE,
        };
        let is_apart =
            |other: Body| other.walker.feet.distance(feet) > other.shape.radius + shape.radius;
        let is_free = collision.is_clear(&Sweep::ray(centre, beside))
            && has_room(&collision, feet, enemy.body(level))
            && !is_hazardous(&collision, feet)
            && world.bodies(level).all(is_apart);
        is_free.then_some(feet)
    };
    BEARINGS.into_iter().find_map(place_at)
}
