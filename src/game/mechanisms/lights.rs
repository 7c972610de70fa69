//! Whether each light is on. How bright it looks is no part of the game.

use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::level::{EntityId, Level, Light};

pub fn is_light_on(world: &World, id: EntityId, light: &Light) -> bool {
    light.starts_on != world.objects.switched_lights.contains(&id)
}

/// Says whether it is now on.
pub fn switch_light(world: &mut World, level: &Level, id: EntityId, light: &Light) -> bool {
    let switched = &mut world.objects.switched_lights;
    if !switched.remove(&id) {
        switched.insert(id);
    }
    let at = level.entities[id].pose.at;
    world.events.push(GameEvent::sound("switch", Some(at)));
    is_light_on(world, id, light)
}
