//! Teleporters and jump pads, which act on enemies as they do on the player.

use glam::DVec3;

use super::targets::fire_targets;
use crate::format::placements::EntityType;
use crate::game::ai::{Activity, find_enemy};
use crate::game::bodies::Body;
use crate::game::combat::damage::Victim;
use crate::game::event::GameEvent;
use crate::game::physics::Walker;
use crate::game::world::World;
use crate::game::{ticks_in, turn_between};
use crate::geom::forward;
use crate::level::{Class, Entity, EntityId, Level, Teleporter, nearest_free_place};

/// For a teleporter that works only when it is targeted.
pub fn switch_on_teleporter(world: &mut World, id: EntityId) {
    /// Seconds.
    const ON_TIME: f64 = 0.2;
    world.objects.cooldowns.insert(id, ticks_in(ON_TIME));
}

fn takes(world: &World, (id, pad): (EntityId, &Entity), who: Victim) -> bool {
    let Class::Teleporter(teleporter) = pad.class else {
        return true;
    };
    (who == Victim::Player || !teleporter.is_player_only)
        && (!teleporter.is_on_signal || world.objects.cooldowns.contains_key(&id))
}

/// `before` has the bodies as they began the tick. A teleporter acts only on one that has just come
/// in, so two that lead into each other do not pass it to and fro. One that was just targeted takes
/// whoever is in it.
pub fn tick_transport(world: &mut World, level: &Level, before: &[Body]) {
    let entities = &level.entities;
    let pads = entities
        .of(EntityType::Teleporter)
        .chain(entities.of(EntityType::Push));
    let pads = pads.filter(|(id, _)| !world.objects.hidden.contains(id));
    let pads: Vec<_> = pads.collect();
    if pads.is_empty() {
        return;
    }
    for body in Vec::from_iter(world.bodies(level)) {
        let takes_body = |&&(id, pad): &&(EntityId, &Entity)| {
            pad.is_touched_by(&body.bounds()) && takes(world, (id, pad), body.who)
        };
        if let Some(&(id, pad)) = pads.iter().find(takes_body) {
            let earlier = before.iter().find(|earlier| earlier.who == body.who);
            let is_new = !earlier.is_some_and(|earlier| pad.is_touched_by(&earlier.bounds()));
            work_pad(world, level, id, body, is_new);
        }
    }
}

fn work_pad(world: &mut World, level: &Level, id: EntityId, body: Body, is_new: bool) {
    match level.entities[id].class {
        Class::Push { velocity } => {
            let thrown = Walker {
                velocity,
                ..Walker::at(body.walker.feet)
            };
            world.put_body(body.who, thrown, 0.0);
            if is_new {
                announce(world, level, (id, body.who), "push");
            }
        }
        Class::Teleporter(teleporter) if is_new || teleporter.is_on_signal => {
            teleport(world, level, (id, body.who), teleporter)
        }
        _ => {}
    }
}

fn teleport(
    world: &mut World,
    level: &Level,
    (id, who): (EntityId, Victim),
    Teleporter {
        to, facing, speed, ..
    }: Teleporter,
) {
    let Some(feet) = nearest_free_place(&world.objects.collision(level), to) else {
        return;
    };
    let yaw = world.yaw_of(who);
    let degrees = facing.map_or(0.0, |facing| turn_between(yaw, facing));
    let mut arrived = Walker::at(feet);
    arrived.velocity += forward(yaw + degrees) * speed;
    world.put_body(who, arrived, degrees);
    if who == Victim::Player {
        world.player.leave_liquid();
    }
    // One that stood idle would otherwise hang where it arrives.
    if let Victim::Enemy(id) = who
        && let Some(enemy) =
            find_enemy(&mut world.enemies, id).filter(|enemy| enemy.activity == Activity::Idle)
    {
        enemy.wake(level, &mut world.events);
    }
    announce(world, level, (id, who), "teleport");
    world.events.push(GameEvent::appearance(feet + DVec3::Y));
}

/// Only the player sets off a pad's targets.
fn announce(world: &mut World, level: &Level, (id, who): (EntityId, Victim), sound: &str) {
    let at = (who != Victim::Player).then_some(level.entities[id].pose.at);
    world.events.push(GameEvent::sound(sound, at));
    if who == Victim::Player {
        fire_targets(world, level, id);
    }
}
