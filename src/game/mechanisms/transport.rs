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
use crate::geom::yaw_rotation;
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
    let box_of = |(_, walker, shape): &Body| walker.bounds(*shape);
    for body in Vec::from_iter(world.bodies(level)) {
        let Some(&(id, pad)) = pads.iter().find(|&&(id, pad)| {
            pad.is_touched_by(&box_of(&body)) && takes(world, (id, pad), body.0)
        }) else {
            continue;
        };
        let earlier = before.iter().find(|earlier| earlier.0 == body.0);
        let is_new = !earlier.is_some_and(|earlier| pad.is_touched_by(&box_of(earlier)));
        let (who, walker, _) = body;
        match pad.class {
            Class::Push { velocity } => {
                world.put_body(
                    who,
                    Walker {
                        velocity,
                        ground: None,
                        ..walker
                    },
                    0.0,
                );
                if is_new {
                    announce(world, level, (id, who), "push");
                }
            }
            Class::Teleporter(teleporter) if is_new || teleporter.is_on_signal => {
                teleport(world, level, (id, who), teleporter)
            }
            _ => {}
        }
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
    let mut arrived = Walker {
        feet,
        ..Walker::default()
    };
    arrived.velocity += yaw_rotation(yaw + degrees) * DVec3::NEG_Z * speed;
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
