//! The parts of a route that are not walked: rides on lifts, and trips through teleporters.

use glam::{DVec3, dvec3};

use crate::format::placements::EntityType;
use crate::geom::Bounds;
use crate::level::{Class, CollisionWorld, Entity};

/// Metres from where a shortcut ends, within which a floor counts as reached by it.
const ARRIVAL_REACH: DVec3 = dvec3(0.6, 0.5, 0.6);

pub struct Shortcut {
    /// Where to stand, to be taken.
    pub entrance: DVec3,
    /// Round the places that it leads to.
    pub exit: Bounds,
}

pub fn shortcuts(collision: &CollisionWorld) -> Vec<Shortcut> {
    let entities = &collision.level.entities;
    let all = entities
        .of(EntityType::Lift)
        .chain(entities.of(EntityType::Teleporter));
    all.filter_map(|(id, entity)| shortcut_of(entity, collision.objects.progress(id)?))
        .collect()
}

/// A lift is one only while it waits at rest, since an enemy cannot call it.
fn shortcut_of(entity: &Entity, progress: f64) -> Option<Shortcut> {
    let top = |bounds: Bounds| Bounds {
        min: bounds.min.with_y(bounds.max.y),
        ..bounds
    };
    let (entrance, exit) = match &entity.class {
        Class::Teleporter(pad) if !pad.is_on_signal && !pad.is_player_only => {
            (entity.pose.at, Bounds::of_points([pad.to]))
        }
        Class::Mover(lift) if lift.admits_enemies() && progress == 0.0 => {
            (top(entity.bounds).centre(), top(entity.bounds_at(1.0)))
        }
        _ => return None,
    };
    Some(Shortcut {
        entrance,
        exit: exit.grown(ARRIVAL_REACH),
    })
}
