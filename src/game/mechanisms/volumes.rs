//! Boxes that act on the player: triggers, hazards, secrets and exits.

use serde::{Deserialize, Serialize};

use super::targets::fire_targets;
use crate::format::placements::EntityType;
use crate::game::combat::damage::{Damage, Victim};
use crate::game::event::GameEvent;
use crate::game::ticks_in;
use crate::game::world::{State, World};
use crate::geom::Bounds;
use crate::level::{Class, EntityId, Level, PLAYER_BODY};

/// Seconds between one bite of a hazard and the next.
const HAZARD_INTERVAL: f64 = 0.5;

const VOLUME_TYPES: [EntityType; 4] = [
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
    let body = Bounds::around(world.player.centre(), PLAYER_BODY.half_size());
    let volumes = VOLUME_TYPES
        .into_iter()
        .flat_map(|of_type| level.entities.of(of_type));
    for (id, volume) in volumes {
        if volume.bounds.meets(&body) {
            affect_player(world, level, id, damages);
        } else if let Some(state) = world.volumes.get_mut(&id) {
            state.ticks_inside = 0;
        }
    }
}

fn affect_player(world: &mut World, level: &Level, id: EntityId, damages: &mut Vec<Damage>) {
    let is_first_visit = !world.volumes.contains_key(&id);
    let state = world.volumes.entry(id).or_default();
    let ticks_before = state.ticks_inside;
    state.ticks_inside = ticks_before.saturating_add(1);
    match &level.entities[id].class {
        Class::Trigger { repeats } if ticks_before == 0 && (*repeats || is_first_visit) => {
            fire_targets(world, level, id);
        }
        Class::Hazard { damage_per_second }
            if ticks_before.is_multiple_of(ticks_in(HAZARD_INTERVAL)) =>
        {
            damages.push(Damage {
                victim: Victim::Player,
                amount: (damage_per_second * HAZARD_INTERVAL).ceil() as i32,
                from: None,
            });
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
