//! Switches, and the reach of the use button.

use glam::DVec3;

use super::targets::fire_targets;
use crate::bsp::Sweep;
use crate::format::placements::EntityType;
use crate::game::command::Command;
use crate::game::event::GameEvent;
use crate::game::world::World;
use crate::geom::yaw_rotation;
use crate::level::{EntityId, Level, PLAYER_BODY};

/// Metres from the player's middle.
const USE_RANGE: f64 = 2.0 + PLAYER_BODY.radius;
/// Metres. A switch may be sunk this far into its wall.
const RECESS: f64 = 0.1;

/// A switch works once, and stays on.
pub fn tick_switches(world: &mut World, level: &Level, command: &Command) {
    if !command.activate || world.player.flying {
        return;
    }
    for (id, switch) in level.entities.of(EntityType::Switch) {
        if can_use(world, level, id) && world.objects.pressed.insert(id) {
            world
                .events
                .push(GameEvent::sound("switch", Some(switch.bounds.centre())));
            fire_targets(world, level, id);
        }
    }
}

/// Whether an object is within the player's reach, ahead of them, and not behind a wall.
pub fn can_use(world: &World, level: &Level, id: EntityId) -> bool {
    let (centre, bounds) = (world.player.centre(), level.entities[id].bounds);
    let nearest = bounds.nearest(centre);
    let facing = yaw_rotation(world.player.yaw) * DVec3::NEG_Z;
    let is_in_sight = |point: DVec3| {
        let ray = Sweep::ray(centre, point.move_towards(centre, RECESS));
        let obstacle = world.objects.collision(level).trace(&ray);
        obstacle.is_none_or(|obstacle| obstacle.object == Some(id))
    };
    centre.distance(nearest) <= USE_RANGE
        && facing.dot(nearest - centre) >= -PLAYER_BODY.radius
        && (is_in_sight(nearest) || is_in_sight(bounds.centre()))
}
