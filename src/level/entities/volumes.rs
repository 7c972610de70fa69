//! Spawns the boxes that act on whoever is in them.

use glam::{DVec3, dvec3};

use super::spawn::{Spawn, SpawnContext};
use super::{Class, Entity, Shape};
use crate::bsp::{SurfaceFlags, Sweep, Tree};
use crate::diag::Diagnostics;
use crate::format::placements::{
    ActsOn, Destination, ExitEntry, HazardEntry, LadderEntry, Positive, PushEntry, SecretEntry,
    TeleporterEntry, TriggerEntry,
};
use crate::geom::{Bounds, forward};

#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    pub repeats: bool,
    /// Seconds from one time that it acts to the next. Without this, it waits for another entry.
    pub interval: Option<f64>,
    /// The yaw that the player has to look along, give or take a right angle.
    pub facing: Option<f64>,
    pub acts_on: ActsOn,
}

#[derive(Clone, Copy, Debug)]
pub struct Teleporter {
    pub to: DVec3,
    pub facing: Option<f64>,
    /// Metres a second, ahead.
    pub speed: f64,
    /// It works only for a moment after each signal.
    pub is_on_signal: bool,
    pub is_player_only: bool,
}

impl SpawnContext<'_, '_> {
    fn volume(&self, class: Class, size: [Positive; 3]) -> Entity {
        self.standing(class, Positive::size(size), false)
    }

    /// A volume that is marked by a plate on the floor, in a frame.
    fn pad(&mut self, class: Class, size: [Positive; 3], texture: &str, is_drawn: bool) -> Entity {
        /// Metres.
        const THICKNESS: f64 = 0.04;
        let extent = Bounds::standing(DVec3::ZERO, Positive::size(size));
        let plate = Bounds::standing(DVec3::ZERO, extent.size().with_y(THICKNESS));
        let shape = Shape {
            model: self.textured_blocks(&[plate], texture),
            solid: None,
            extent: extent.union(&plate),
            is_drawn,
            is_own: false,
        };
        self.volume(class, size).with_shape(shape, 0.0, 1.0)
    }
}

impl Spawn for TriggerEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let trigger = Trigger {
            repeats: self.repeats || self.interval.is_some(),
            interval: self.interval.map(|seconds| seconds.0),
            facing: self.facing,
            acts_on: self.acts_on,
        };
        Ok(context.volume(Class::Trigger(trigger), self.size))
    }
}

impl Spawn for HazardEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let damage_per_second = self.damage.0;
        Ok(context.volume(Class::Hazard { damage_per_second }, self.size))
    }
}

impl Spawn for SecretEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        Ok(context.volume(Class::Secret(self.acts_on), self.size))
    }
}

impl Spawn for ExitEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let next_level = self.next.clone();
        Ok(context.volume(Class::Exit { next_level }, self.size))
    }
}

impl Spawn for TeleporterEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        // A name is looked up once every entity is spawned.
        let to = match self.to {
            Destination::Point(point) => point,
            Destination::Name(_) => self.at,
        };
        let teleporter = Teleporter {
            to,
            facing: self.facing,
            speed: self.speed,
            is_on_signal: self.on_signal,
            is_player_only: self.player_only,
        };
        Ok(context.pad(
            Class::Teleporter(teleporter),
            self.size,
            "pad_teleporter.png",
            self.visible,
        ))
    }

    fn destination(&self) -> Option<&str> {
        match &self.to {
            Destination::Name(name) => Some(name),
            Destination::Point(_) => None,
        }
    }
}

impl Spawn for PushEntry {
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let velocity = self.velocity;
        Ok(context.pad(
            Class::Push { velocity },
            self.size,
            "pad_push.png",
            self.visible,
        ))
    }
}

impl Spawn for LadderEntry {
    /// In the model, the ladder's wall is towards -z.
    fn spawn(&self, context: &mut SpawnContext) -> Result<Entity, Diagnostics> {
        let (mut size, mut yaw) = (Positive::size(self.size), self.yaw);
        if size.x < size.z {
            (size, yaw) = (dvec3(size.z, size.y, size.x), yaw + 90.0);
        }
        // One that has no wall leans on the edge of the floor at its top.
        let heights = [size.y / 2.0, size.y - 0.05].map(|height| self.at + DVec3::Y * height);
        let gap = |yaw: f64| heights.map(|from| gap_to_wall(context.tree, from, yaw, size.z));
        if gap(yaw + 180.0) < gap(yaw) {
            yaw += 180.0;
        }
        let extent = Bounds::standing(DVec3::ZERO, size);
        let shape = Shape {
            model: context.textured_blocks(&rails_and_rungs(&extent), "skin_yellow.png"),
            solid: None,
            extent,
            is_drawn: self.visible,
            is_own: false,
        };
        let ladder = context.volume(Class::Ladder, self.size);
        Ok(Entity {
            yaw: self.yaw,
            ..ladder.with_shape(shape, yaw, 1.0)
        })
    }
}

/// How far it is to a wall, from 0 to 1. One that is not near counts as 1.
fn gap_to_wall(tree: &Tree, from: DVec3, yaw: f64, ladder_depth: f64) -> f64 {
    /// Metres.
    const NEAR: f64 = 1.0;
    let ray = Sweep::ray(from, from + forward(yaw) * (ladder_depth + NEAR));
    tree.trace(&ray, SurfaceFlags::SOLID)
        .map_or(1.0, |hit| hit.fraction)
}

/// The bars of a ladder, close to the wall of the box that it fills.
fn rails_and_rungs(extent: &Bounds) -> Vec<Bounds> {
    /// Metres.
    const BAR: f64 = 0.06;
    const RUNG_SPACING: f64 = 0.3;
    const MOST_RUNGS: f64 = 200.0;
    let size = extent.size();
    let bar = BAR.min(size.min_element() / 3.0);
    let z = extent.min.z + 1.5 * bar;
    let rail = |side: f64| {
        Bounds::standing(
            dvec3(side * (size.x - bar) / 2.0, 0.0, z),
            dvec3(bar, size.y, bar),
        )
    };
    let count = (size.y / RUNG_SPACING).clamp(1.0, MOST_RUNGS) as u32;
    let rung = |number: u32| {
        let height = (f64::from(number) + 0.5) / f64::from(count) * size.y;
        Bounds::around(
            dvec3(0.0, height, z),
            dvec3(size.x / 2.0 - bar, bar / 3.0, bar / 3.0),
        )
    };
    (0..count).map(rung).chain([-1.0, 1.0].map(rail)).collect()
}
