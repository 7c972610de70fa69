//! What a mover does to the bodies on it and in its way.

use glam::DVec3;

use crate::bsp::{Cylinder, Sweep};
use crate::game::physics::{CharacterController, Walker};
use crate::game::world::World;
use crate::level::{CollisionWorld, EntityId, Level, PLAYER_BODY};

/// Carries bodies along with a mover that is about to reach `progress`. Says no, and changes
/// nothing, if the mover would press into one.
pub fn make_room(world: &mut World, level: &Level, id: EntityId, progress: f64) -> bool {
    let region = level.entities[id].travel();
    let player = (!world.player.flying).then_some((&mut world.player.walker, PLAYER_BODY));
    let enemies = world.enemies.iter_mut().filter(|enemy| enemy.is_present());
    let enemies = enemies.map(|enemy| {
        let body = enemy.body(level);
        (&mut enemy.walker, body)
    });
    let mut moves = Vec::new();
    for (walker, body) in player.into_iter().chain(enemies) {
        if region.nearest(walker.feet).distance(walker.feet) > 2.0 * body.half_size().length() {
            continue;
        }
        match carried(walker, body, &world.objects.collision(level), id, progress) {
            Some(feet) => moves.push((walker, feet)),
            None => return false,
        }
    }
    for (walker, feet) in moves {
        walker.feet = feet;
    }
    true
}

/// Where a body's feet will be once the mover has moved, or `None` if it would be pressed.
fn carried(
    walker: &Walker,
    body: Cylinder,
    collision: &CollisionWorld,
    id: EntityId,
    progress: f64,
) -> Option<DVec3> {
    let CollisionWorld { level, objects } = *collision;
    let entity = &level.entities[id];
    let (solid, pose) = (
        &level.catalog[entity.shape?.solid?],
        entity.pose_at(progress),
    );
    let presses_into = |feet: DVec3| {
        let centre = feet + DVec3::Y * body.half_height;
        let rest = Sweep {
            from: centre,
            to: centre,
            body,
        };
        let rest = rest.in_model(&pose);
        solid.tree.overlaps(rest.from, rest.body)
    };
    let mut feet = walker.feet;
    let by = entity.offset_at(progress) - entity.offset_at(objects.progress(id)?);
    // A rising lift also picks up someone who is in the air just above it.
    if walker.is_riding(id) || (by.y > 0.0 && presses_into(feet) && !presses_into(feet + by)) {
        let objects = &|other: EntityId| objects.progress(other).filter(|_| other != id);
        let collision = &CollisionWorld { level, objects };
        (feet, _) = CharacterController { collision, body }.sweep(feet, by);
    }
    (!presses_into(feet)).then_some(feet)
}
