//! The world's objects as models in poses, at a moment between two ticks.

use glam::{DVec3, Vec3};

use super::skinning::{ClipBlend, PosedModel};

use crate::assets::{Model, ModelId};
use crate::bsp::Polygon;
use crate::draw::draw_list::{Material, Shading};
use crate::game::{Enemy, Pickup, Projectile, TICK, World, is_switch_on, turn_between};
use crate::geom::{Bounds, Pose, look_rotation};
use crate::level::{Class, EntityId, Level, ObjectProgress};

/// Drawing is a little behind the simulation, so that motion is smooth at any frame rate.
#[derive(Clone, Copy)]
pub struct Interpolation<'a> {
    pub before: &'a World,
    pub after: &'a World,
    /// From 0, which is `before`, to 1.
    pub fraction: f64,
}

/// A model in the world.
#[derive(Clone, Copy, Debug)]
pub struct ModelInstance {
    /// `None` for what comes and goes, such as a projectile.
    pub entity: Option<EntityId>,
    pub model: ModelId,
    pub pose: Pose,
    pub bounds: Bounds,
    /// Only this one of the model's parts.
    pub part: Option<usize>,
    /// The clips that pose it. Without any, it is drawn from the static buffers.
    pub blend: Option<ClipBlend>,
    /// Multiplies its colour.
    pub tint: Vec3,
    /// The light where it stands.
    pub light: Vec3,
}

impl ModelInstance {
    /// What multiplies the colour of its polygons in `material`. Those that glow take no light.
    pub fn light_for(&self, material: &Material) -> Vec3 {
        if material.shading == Shading::Object {
            self.tint * self.light
        } else {
            self.tint
        }
    }

    /// Whether one of its model's polygons is in its `part`.
    pub fn holds(&self, polygon: &Polygon, model: &Model) -> bool {
        self.part.is_none_or(|part| part == model.part_of(polygon))
    }

    /// `None` if no clip poses it.
    pub fn posed<'a>(&self, level: &'a Level, eye: DVec3) -> Option<PosedModel<'a>> {
        let posed = |blend| {
            PosedModel::new(
                &level.catalog[self.model],
                Some(blend),
                self.pose.to_model(eye),
            )
        };
        self.blend.map(posed)
    }

    /// Something that comes and goes, and so is no entity.
    pub fn loose(model: ModelId, pose: Pose, level: &Level) -> Self {
        Self {
            entity: None,
            model,
            pose,
            bounds: pose.world_bounds(&level.catalog[model].bounds()),
            part: None,
            blend: None,
            tint: Vec3::ONE,
            light: Vec3::ONE,
        }
    }
}

impl<'a> Interpolation<'a> {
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

    pub fn blend(&self, measure: impl Fn(&World) -> f64) -> f64 {
        let before = measure(self.before);
        before + (measure(self.after) - before) * self.fraction
    }

    pub fn seconds(&self) -> f64 {
        self.blend(|world| world.ticks as f64 * TICK)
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

    /// `None` if it is not there.
    pub fn object(&self, level: &Level, id: EntityId) -> Option<ModelInstance> {
        let entity = &level.entities[id];
        let after = self.after.objects.progress(id)?;
        let progress = self.blend(|world| world.objects.progress(id).unwrap_or(after));
        let shape = entity.shape.filter(|shape| shape.is_drawn)?;
        let model = match &entity.class {
            Class::Switch(switch) if is_switch_on(self.after, level, id) => switch.model_when_on,
            _ => shape.model,
        };
        Some(ModelInstance {
            entity: Some(id),
            model,
            part: None,
            blend: None,
            tint: Vec3::ONE,
            light: Vec3::ONE,
            pose: entity.pose_at(progress),
            bounds: entity.bounds_at(progress),
        })
    }

    /// Each enemy that is present, before and after.
    pub fn enemies(&self) -> impl Iterator<Item = [&'a Enemy; 2]> + use<'a> {
        let pairs = self.before.enemies.iter().zip(&self.after.enemies);
        pairs
            .filter(|(_, after)| after.is_present())
            .map(<[_; 2]>::from)
    }

    pub fn enemy(&self, level: &Level, [before, after]: [&Enemy; 2]) -> ModelInstance {
        let yaw = before.yaw + turn_between(before.yaw, after.yaw) * self.fraction;
        let pose = Pose::new(self.point(before.walker.feet, after.walker.feet), yaw, 1.0);
        let model = level.catalog.enemies[after.kind].model;
        ModelInstance {
            entity: Some(after.id),
            ..ModelInstance::loose(model, pose, level)
        }
    }

    pub fn pickup(&self, level: &Level, pickup: &Pickup) -> ModelInstance {
        /// Degrees a second.
        const TURNING: f64 = 80.0;
        /// Metres above the floor, and to each side of that.
        const HOVER: f64 = 0.25;
        const BOB: f64 = 0.06;
        // Neighbours are out of step.
        let seconds = self.seconds() + pickup.at.x + pickup.at.z;
        let at = pickup.at + DVec3::Y * (HOVER + BOB * (2.5 * seconds).sin());
        let model = level.catalog.pickups[pickup.kind].model;
        ModelInstance::loose(model, Pose::new(at, TURNING * seconds, 1.0), level)
    }

    pub fn projectile(&self, level: &Level, projectile: &Projectile) -> ModelInstance {
        /// Metres. A shot shrinks within this of the eye, where it would fill the screen.
        const CLOSE: f64 = 2.0;
        let Projectile { at, velocity, .. } = *projectile;
        let yaw = (-velocity.x).atan2(-velocity.z);
        let pitch = velocity.y.atan2(velocity.with_y(0.0).length());
        let pose = Pose {
            at: at - velocity * TICK * (1.0 - self.fraction),
            rotation: look_rotation(yaw.to_degrees(), pitch.to_degrees()),
            scale: (at.distance(self.eye()) / CLOSE).clamp(0.1, 1.0).powi(2),
        };
        ModelInstance::loose(projectile.model, pose, level)
    }
}
