//! Boxes that act on the player: triggers, hazards, secrets and exits.

use serde::{Deserialize, Serialize};

use super::targets::fire_targets;
use crate::format::placements::{ActsOn, EntityType};
use crate::game::combat::damage::{Damage, Victim};
use crate::game::event::GameEvent;
use crate::game::world::{State, World};
use crate::game::{ticks_in, turn_between};
use crate::level::{Class, Entity, EntityId, Level};

const VOLUME_TYPES: [EntityType; 5] = [
    EntityType::Ladder,
    EntityType::Trigger,
    EntityType::Hazard,
    EntityType::Secret,
    EntityType::Exit,
];

/// A volume has one from when it is first entered or set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VolumeState {
    /// For how long the player has now been in it.
    ticks_inside: u32,
}

pub fn tick_volumes(world: &mut World, level: &Level, damages: &mut Vec<Damage>) {
    if world.player.flying {
        return;
    }
    let body = world.player.bounds();
    let volumes = VOLUME_TYPES
        .into_iter()
        .flat_map(|of_type| level.entities.of(of_type));
    for (id, volume) in volumes {
        if volume.is_touched_by(&body)
            && !world.objects.hidden.contains(&id)
            && heeds_entry(volume, world.player.yaw)
        {
            affect_player(world, level, id, damages);
        } else if let Some(state) = world.volumes.get_mut(&id) {
            state.ticks_inside = 0;
        }
    }
    let per_second = world.player.liquid_damage;
    damages.extend(Damage::over_time(Victim::Player, per_second, world.ticks));
}

fn heeds_entry(volume: &Entity, yaw: f64) -> bool {
    let facing = match volume.class {
        Class::Trigger(trigger) => trigger.facing,
        _ => None,
    };
    !matches!(volume.acts_on(), Some(ActsOn::Signal | ActsOn::Shot))
        && facing.is_none_or(|facing| turn_between(yaw, facing).abs() <= 90.0)
}

/// Whether a volume is there to be shot, and has not been used up.
pub fn awaits_a_shot(world: &World, id: EntityId, volume: &Entity) -> bool {
    let repeats = matches!(volume.class, Class::Trigger(trigger) if trigger.repeats);
    volume.is_worked_by_shots()
        && !world.objects.hidden.contains(&id)
        && (repeats || !world.volumes.contains_key(&id))
}

/// Notes that a volume is entered, shot or targeted, and says whether it is to set off its targets.
/// `is_new` is false for a player who was in it already.
pub fn trip(world: &mut World, level: &Level, id: EntityId, is_new: bool) -> bool {
    let is_first = !world.volumes.contains_key(&id);
    world.volumes.entry(id).or_default();
    match level.entities[id].class {
        Class::Trigger(trigger) if trigger.repeats => {
            let Some(seconds) = trigger.interval else {
                return is_new;
            };
            let is_ready = !world.objects.cooldowns.contains_key(&id);
            world
                .objects
                .cooldowns
                .entry(id)
                .or_insert(ticks_in(seconds));
            return is_ready;
        }
        Class::Secret(_) if is_first => world.events.extend([
            GameEvent::Message("You found a secret".into()),
            GameEvent::sound("secret", None),
        ]),
        _ => {}
    }
    is_first
}

fn affect_player(world: &mut World, level: &Level, id: EntityId, damages: &mut Vec<Damage>) {
    let ticks_before = world.volumes.get(&id).map_or(0, |state| state.ticks_inside);
    if trip(world, level, id, ticks_before == 0) {
        fire_targets(world, level, id);
    }
    world.volumes.entry(id).or_default().ticks_inside = ticks_before.saturating_add(1);
    match &level.entities[id].class {
        Class::Hazard { damage_per_second } => {
            damages.extend(Damage::over_time(
                Victim::Player,
                *damage_per_second,
                ticks_before.into(),
            ));
        }
        Class::Exit { next_level } => {
            world.state = State::Won {
                next: next_level.clone(),
            }
        }
        _ => {}
    }
}
