//! Teleporters and jump pads, which act on enemies as they do on the player.

use glam::DVec3;

use super::targets::fire_targets;
use crate::format::placements::EntityType;
use crate::game::bodies::Body;
use crate::game::combat::damage::Victim;
use crate::game::event::GameEvent;
use crate::game::physics::Walker;
use crate::game::turn_between;
use crate::game::world::World;

use crate::level::{Class, EntityId, Level, nearest_free_place};

/// `before` has the bodies as they began the tick. A teleporter acts only on one that has just come
/// in, so two that lead into each other do not pass it to and fro.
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
        let Some(&(id, pad)) = pads
            .iter()
            .find(|(_, pad)| pad.is_touched_by(&box_of(&body)))
        else {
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
            Class::Teleporter { to, facing } if is_new => {
                teleport(world, level, (id, who), to, facing)
            }
            _ => {}
        }
    }
}

fn teleport(
    world: &mut World,
    level: &Level,
    (id, who): (EntityId, Victim),
    to: DVec3,
    facing: Option<f64>,
) {
    let Some(feet) = nearest_free_place(&world.objects.collision(level), to) else {
        return;
    };
    let degrees = facing.map_or(0.0, |yaw| turn_between(world.yaw_of(who), yaw));
    world.put_body(
        who,
        Walker {
            feet,
            ..Walker::default()
        },
        degrees,
    );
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
