//! One entity setting off others.

use crate::game::ai::find_enemy;
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::level::{Class, EntityId, Level};

/// Shows the message of the entity `source`, and tells each of its targets.
pub fn fire_targets(world: &mut World, level: &Level, source: EntityId) {
    let action = &level.entities[source].action;
    world
        .events
        .extend(action.message.clone().map(GameEvent::Message));
    for &id in &action.targets {
        match &level.entities[id].class {
            Class::Mover(_) => world.objects.movers.entry(id).or_default().signal(),
            Class::Enemy(spawn) if spawn.difficulty <= world.difficulty => {
                if let Some(enemy) = find_enemy(&mut world.enemies, id) {
                    enemy.summon(level, &mut world.events);
                }
            }
            _ => {}
        }
    }
}
