//! Boxes that act on the player: triggers, hazards, secrets and exits.

use serde::{Deserialize, Serialize};

use super::targets::fire_targets;
use crate::format::placements::EntityType;
use crate::game::combat::damage::{Damage, Victim};
use crate::game::event::GameEvent;

use crate::game::world::{State, World};

use crate::level::{Class, EntityId, Level};

const VOLUME_TYPES: [EntityType; 5] = [
    EntityType::Ladder,
    EntityType::Trigger,
    EntityType::Hazard,
    EntityType::Secret,
    EntityType::Exit,
];

/// A volume has one from when it is first entered.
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
        if volume.is_touched_by(&body) && !world.objects.hidden.contains(&id) {
            affect_player(world, level, id, damages);
        } else if let Some(state) = world.volumes.get_mut(&id) {
            state.ticks_inside = 0;
        }
    }
    let per_second = world.player.liquid_damage;
    damages.extend(Damage::over_time(Victim::Player, per_second, world.ticks));
}

fn affect_player(world: &mut World, level: &Level, id: EntityId, damages: &mut Vec<Damage>) {
    let is_first_visit = !world.volumes.contains_key(&id);
    let state = world.volumes.entry(id).or_default();
    let ticks_before = state.ticks_inside;
    state.ticks_inside = ticks_before.saturating_add(1);
    let class = &level.entities[id].class;
    if is_first_visit || (ticks_before == 0 && matches!(class, Class::Trigger { repeats: true })) {
        fire_targets(world, level, id);
    }
    match class {
        Class::Hazard { damage_per_second } => {
            damages.extend(Damage::over_time(
                Victim::Player,
                *damage_per_second,
                ticks_before.into(),
            ));
        }
        Class::Secret if is_first_visit => {
            world.events.extend([
                GameEvent::Message("You found a secret".into()),
                GameEvent::sound("secret", None),
            ]);
        }
        Class::Exit { next_level } => {
            world.state = State::Won {
                next: next_level.clone(),
            }
        }
        _ => {}
    }
}
