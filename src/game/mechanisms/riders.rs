//! What a mover does to the bodies on it and in its way.

use glam::DVec3;

use crate::bsp::Cylinder;
use crate::game::bodies::Body;
use crate::game::combat::damage::Victim;
use crate::game::physics::{CharacterController, Walker};
use crate::game::player::pickups;
use crate::game::turn_between;
use crate::game::world::World;
use crate::geom::{Pose, yaw_rotation};
use crate::level::{CollisionWorld, Entity, EntityId, Level, Motion, ObjectProgress};

/// One tick's move of a mover.
struct MoverStep<'a> {
    id: EntityId,
    entity: &'a Entity,
    /// Before and after.
    progress: [f64; 2],
    poses: [Pose; 2],
}

/// Carries and pushes bodies for a mover that is about to reach `progress`. If it would press into
/// any, nothing changes, and those are returned.
pub fn make_room(world: &mut World, level: &Level, id: EntityId, progress: f64) -> Vec<Victim> {
    let entity = &level.entities[id];
    let progress = [world.objects.progress(id).unwrap_or(progress), progress];
    let poses = progress.map(|progress| entity.pose_at(progress));
    let step = MoverStep {
        id,
        entity,
        progress,
        poses,
    };
    let (mut moves, mut blockers) = (Vec::new(), Vec::new());
    let collision = world.objects.collision(level);
    for Body { who, walker, shape } in world.bodies(level) {
        if entity.travel.distance_to(walker.feet) > 2.0 * shape.half_size().length() {
            continue;
        }
        match step.moved_feet(&walker, shape, &collision) {
            Some(feet) => moves.push((who, Walker { feet, ..walker })),
            None => blockers.push(who),
        }
    }
    if !blockers.is_empty() {
        return blockers;
    }
    pickups::carry(world, level, id, |point| step.displacement(point));
    let turn = step.turn();
    for (who, walker) in moves {
        let degrees = if walker.is_riding(id) { turn } else { 0.0 };
        world.put_body(who, walker, degrees);
    }
    blockers
}

impl MoverStep<'_> {
    /// How far a point that is fixed to the mover goes.
    fn displacement(&self, point: DVec3) -> DVec3 {
        match self.entity.as_mover().map(|mover| &mover.motion) {
            Some(Motion::Slide(slide)) => slide * self.progress[1] - slide * self.progress[0],
            _ => self.poses[1].to_world(self.poses[0].to_model(point)) - point,
        }
    }

    /// Degrees of yaw. A mover that tilts turns nobody.
    fn turn(&self) -> f64 {
        let [before, after] = self.poses;
        if before.rotation == after.rotation || !after.is_upright() {
            return 0.0;
        }
        turn_between(before.yaw(), after.yaw())
    }

    /// Where a body's feet will be once the mover has moved, or `None` if it would be pressed.
    fn moved_feet(
        &self,
        walker: &Walker,
        body: Cylinder,
        collision: &CollisionWorld,
    ) -> Option<DVec3> {
        let CollisionWorld { level, objects } = *collision;
        let solid = &level.catalog[self.entity.shape?.solid?].tree;
        let is_pressed =
            |feet: DVec3| solid.overlaps_posed(&self.poses[1], body.centre_over(feet), body);
        let objects = &|other: EntityId| objects.progress(other).filter(|_| other != self.id);
        let collision = &CollisionWorld { level, objects };
        let sweep =
            |feet: DVec3, by: DVec3| CharacterController { collision, body }.sweep(feet, by).0;

        let (mut feet, by) = (walker.feet, self.displacement(walker.feet));
        // A rising lift also picks up someone who is in the air just above it.
        if walker.is_riding(self.id) || (by.y > 0.0 && is_pressed(feet) && !is_pressed(feet + by)) {
            feet = sweep(feet, by);
        }
        if !is_pressed(feet) {
            return Some(feet);
        }
        self.entity.as_mover().filter(|mover| mover.pushes())?;
        let pushed =
            shoves(self.displacement(body.centre_over(feet))).map(|shove| sweep(feet, shove));
        pushed.into_iter().find(|&feet| !is_pressed(feet))
    }
}

/// The moves to try, shortest first, to get a body out of the way of a mover that goes `by` at the
/// body's middle. One that turns meets the body somewhere else, at another speed and angle.
fn shoves(by: DVec3) -> impl Iterator<Item = DVec3> {
    /// Metres.
    const LEAST: f64 = 0.01;
    const FACTORS: [f64; 3] = [1.0, 2.0, 4.0];
    let ahead = by.normalize_or_zero();
    let sideways = [45.0, -45.0].map(|degrees| yaw_rotation(degrees) * ahead);
    let ways = [ahead, sideways[0], sideways[1], DVec3::Y];
    let length = by.length().max(LEAST);
    FACTORS
        .into_iter()
        .flat_map(move |factor| ways.map(|way| way * length * factor))
}
