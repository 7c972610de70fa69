//! Switches, and the reach of the use button.

use std::collections::BTreeSet;

use glam::DVec3;

use super::targets::{fire_targets, signal_all};
use crate::bsp::Sweep;
use crate::format::placements::EntityType;
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::ticks_in;
use crate::game::world::World;
use crate::geom::{Bounds, forward};
use crate::level::{Class, EntityId, Level, SWITCH_RECESS, Switch};

/// Seconds for which a switch that repeats stays on, and between one refusal and the next.
const COOLDOWN: f64 = 1.0;

pub fn tick_switches(world: &mut World, level: &Level, command: &Command) {
    let objects = &mut world.objects;
    objects.cooldowns.retain(|id, ticks_left| {
        *ticks_left = ticks_left.saturating_sub(1);
        if *ticks_left == 0 {
            objects.pressed.remove(id);
        }
        *ticks_left > 0
    });
    if !command.activate || world.player.flying {
        return;
    }
    for (id, switch) in level.entities.of(EntityType::Switch) {
        if !world.objects.hidden.contains(&id) && can_use(world, level, id, &switch.bounds) {
            press(world, level, id);
        }
    }
}

/// The player's press, by hand or with a shot.
pub fn press(world: &mut World, level: &Level, id: EntityId) {
    let entity = &level.entities[id];
    let Class::Switch(switch) = &entity.class else {
        return;
    };
    if world.objects.cooldowns.contains_key(&id) {
        return;
    }

    if world.objects.pressed.contains(&id) {
        // Anything else that it targets has had its signal, and must not count another.
        let movers = movers_come_back(world, level, id);
        if !movers.is_empty() {
            world
                .events
                .push(GameEvent::sound("switch", Some(entity.bounds.centre())));
            signal_all(world, level, id, &movers);
        }
    } else if let Some(message) = world.player.inventory.lacking(switch.key.as_deref()) {
        world.objects.cooldowns.insert(id, ticks_in(COOLDOWN));
        world.events.extend(GameEvent::refusal(message));
    } else if turn_on(world, level, id, switch) {
        fire_targets(world, level, id);
    }
}

/// Says whether it was off.
pub fn turn_on(world: &mut World, level: &Level, id: EntityId, switch: &Switch) -> bool {
    let was_off = world.objects.pressed.insert(id);
    if was_off {
        let at = level.entities[id].bounds.centre();
        world.events.push(GameEvent::sound("switch", Some(at)));
        world.objects.cooldowns.remove(&id);
        world
            .objects
            .cooldowns
            .extend(switch.repeats.then_some((id, ticks_in(COOLDOWN))));
    }
    was_off
}

/// A switch whose door has gone back shows as off, and can be pressed again.
pub fn is_switch_on(world: &World, level: &Level, id: EntityId) -> bool {
    world.objects.pressed.contains(&id)
        && (world.objects.cooldowns.contains_key(&id)
            || movers_come_back(world, level, id).is_empty())
}

/// Those that a switch has set off, itself or through relays, and that are at rest again.
fn movers_come_back(world: &World, level: &Level, switch: EntityId) -> Vec<EntityId> {
    let (mut met, mut waiting, mut movers) = (BTreeSet::new(), vec![switch], Vec::new());
    while let Some(source) = waiting.pop() {
        let targets = level.entities[source].action.targets.iter();
        for &id in targets.filter(|&&id| met.insert(id)) {
            let state = world.objects.movers.get(&id);
            let count = world.signals.counts.get(&id).copied().unwrap_or(0);
            match &level.entities[id].class {
                Class::Relay(relay) if count >= relay.needs => waiting.push(id),
                Class::Mover(mover) if state.is_some_and(|state| state.has_come_back(mover)) => {
                    movers.push(id)
                }
                _ => {}
            }
        }
    }
    movers
}

/// Whether an object, which is at `bounds`, is within the player's reach, ahead of them, and not
/// behind a wall.
pub fn can_use(world: &World, level: &Level, id: EntityId, bounds: &Bounds) -> bool {
    let centre = world.player.centre();
    let nearest = bounds.nearest(centre);
    let facing = forward(world.player.yaw);
    let is_in_sight = |point: DVec3| {
        let ray = Sweep::ray(centre, point.move_towards(centre, SWITCH_RECESS));
        let obstacle = world.objects.collision(level).trace(&ray);
        obstacle.is_none_or(|obstacle| obstacle.object == Some(id))
    };
    centre.distance(nearest) <= level.movement.use_range()
        && facing.dot(nearest - centre) >= -level.movement.radius
        && (is_in_sight(nearest) || is_in_sight(bounds.centre()))
}
