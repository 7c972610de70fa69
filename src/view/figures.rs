//! The world's objects as models in poses, at a moment between two ticks.

use glam::DVec3;

use crate::game::{World, turn_between};
use crate::geom::{Bounds, Pose};
use crate::level::{Level, ModelId};

/// Drawing is a little behind the simulation, so that motion is smooth at any frame rate.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub before: &'a World,
    pub after: &'a World,
    /// From 0, which is `before`, to 1.
    pub fraction: f64,
}

/// A model in the world.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The same in every frame. The fixtures come first, and then the enemies.
    pub number: usize,
    pub model: ModelId,
    pub pose: Pose,
    pub bounds: Bounds,
}

impl<'a> Moment<'a> {
    pub fn still(world: &'a World) -> Self {
        Self {
            before: world,
            after: world,
            fraction: 1.0,
        }
    }

    pub fn eye(&self) -> DVec3 {
        self.point(self.before.player.eye(), self.after.player.eye())
    }

    fn point(&self, before: DVec3, after: DVec3) -> DVec3 {
        /// Metres. Nothing walks or falls this far in a tick, so it was put there.
        const LEAP: f64 = 2.0;
        if before.distance(after) > LEAP {
            after
        } else {
            before.lerp(after, self.fraction)
        }
    }

    pub(super) fn fixture(&self, level: &Level, index: usize) -> Figure {
        let fixture = &level.fixtures[index];
        let offset_in = |world: &World| fixture.offset(world.fixtures[index].openness);
        let offset = self.point(offset_in(self.before), offset_in(self.after));
        Figure {
            number: index,
            model: fixture.model,
            pose: fixture.pose.moved(offset),
            bounds: fixture.bounds.moved(offset),
        }
    }

    pub(super) fn enemy(&self, level: &Level, index: usize) -> Figure {
        let (before, after) = (&self.before.enemies[index], &self.after.enemies[index]);
        let yaw = before.yaw + turn_between(before.yaw, after.yaw) * self.fraction;
        let pose = Pose::new(self.point(before.walker.feet, after.walker.feet), yaw, 1.0);
        let model = level.catalog.enemies[after.kind].model;
        Figure {
            number: level.fixtures.len() + index,
            model,
            pose,
            bounds: pose.world_bounds(&level.catalog[model].bounds()),
        }
    }
}
